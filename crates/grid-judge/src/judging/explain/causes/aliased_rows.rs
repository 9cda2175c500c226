//! `aliased-rows`: in Python, `[row] * n` makes every row the same list. This is reported as the
//! cause if a copy of the solution that creates separate rows passes.

use super::Experiment;
use crate::Result;
use crate::judging::explain::Finding;
use crate::language::source::edits::{Edit, separate_rows};

/// The most lines with `[row] * n` that are tried, since each costs a build.
const MOST_LINES: usize = 8;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let Some((source, language)) = experiment.examiner.solution.code() else { return Ok(None) };
    let Some(syntax) = language.syntax else { return Ok(None) };
    let edits = separate_rows(&source.text, syntax);
    if edits.is_empty() || edits.len() > MOST_LINES {
        return Ok(None);
    }

    let passes_with = |edits: &[Edit]| {
        Ok(experiment.passes_as(Edit::joined(edits).apply(&source.text))?.is_some())
    };
    let lines = Edit::joined(&needed_edits(edits, passes_with)?).lines(&source.text);
    let Some((&first, others)) = lines.split_first() else { return Ok(None) };
    Ok(Some(Finding::AliasedRows { line: experiment.line(first), other_lines: others.to_vec() }))
}

/// The `edits` that the program cannot pass without. The list is empty if it fails even with all of
/// them.
fn needed_edits(
    mut edits: Vec<Edit>,
    passes_with: impl Fn(&[Edit]) -> Result<bool>,
) -> Result<Vec<Edit>> {
    if !passes_with(&edits)? {
        return Ok(Vec::new());
    }

    // Each edit that the program can pass without is dropped, so that its line is not blamed. For
    // example, `[row] * n` does no harm if the program later replaces every row.
    for index in (0..edits.len()).rev() {
        let mut others = edits.clone();
        others.remove(index);
        if passes_with(&others)? {
            edits = others;
        }
    }
    Ok(edits)
}

//! A cause by experiment: the source is changed in one named way, and the change is named only if the
//! failure then goes. Unlike a modelled mistake, this needs no knowledge of the problem, and it gives
//! the line.

use crate::Result;
use crate::examiner::{Examiner, Settings};
use crate::explain::Finding;
use crate::problem::{Case, Problem};
use crate::solution::{Mode, SourceLine};
use crate::source::edits::{Edit, separate_rows};
use crate::toolchain::Program;

/// Each costs a build.
const MOST_LINES: usize = 8;

/// A program, and the cases that a repair of it must pass: its failures, and the samples.
pub struct Suspect<'a> {
    pub program: &'a Program,
    pub problem: &'a dyn Problem,
    pub settings: &'a Settings<'a>,
    pub cases: Vec<Case>,
}

impl Suspect<'_> {
    fn passes_as(&self, text: String) -> Result<bool> {
        let Some(copy) = self.program.rebuild(text)? else { return Ok(false) };
        let examiner = Examiner::new(self.problem, &*copy, self.settings, Mode::Normal);
        let attempts = examiner.judge_until(&self.cases, |attempt| !attempt.passed())?;
        Ok(attempts.iter().all(|attempt| attempt.passed()))
    }
}

pub fn by_repair(suspect: &Suspect<'_>) -> Result<Option<Finding>> {
    let syntax = suspect.program.language.and_then(|language| language.syntax);
    let (Some(source), Some(syntax)) = (suspect.program.source(), syntax) else { return Ok(None) };
    let edits = separate_rows(&source.text, syntax);
    if edits.is_empty() || edits.len() > MOST_LINES {
        return Ok(None);
    }

    let passes_with = |edits: &[Edit]| suspect.passes_as(Edit::joined(edits).apply(&source.text));
    let lines = Edit::joined(&needed_edits(edits, passes_with)?).lines(&source.text);
    let Some((&number, other_lines)) = lines.split_first() else { return Ok(None) };
    let line = SourceLine { number, text: source.trimmed_line(number) };
    Ok(Some(Finding::AliasedRows { line, other_lines: other_lines.to_vec() }))
}

/// The `edits` that the program cannot pass without. None, if it fails even with all of them.
fn needed_edits(
    mut edits: Vec<Edit>,
    passes_with: impl Fn(&[Edit]) -> Result<bool>,
) -> Result<Vec<Edit>> {
    if !passes_with(&edits)? {
        return Ok(Vec::new());
    }

    // A table whose rows are all replaced later does no harm, and must not be blamed.
    for index in (0..edits.len()).rev() {
        let mut others = edits.clone();
        others.remove(index);
        if passes_with(&others)? {
            edits = others;
        }
    }
    Ok(edits)
}

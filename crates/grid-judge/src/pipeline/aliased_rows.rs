//! Python's `[row] * n` as the cause of a failure, shown by running a copy with separate rows.
//!
//! Unlike a modelled mistake, this needs no knowledge of the problem, and it gives the line.

use itertools::{Itertools, chain};

use super::Report;
use crate::Result;
use crate::examiner::{Examiner, Settings};
use crate::explain::Finding;
use crate::problem::{Origin, TestSet};
use crate::solution::{Mode, SourceLine};
use crate::source::edits::{Edit, separate_rows};
use crate::toolchain::Program;

/// Each costs a build.
const MOST_LINES: usize = 8;

/// Adds the finding to the `report`, if the copy is right on its failures and on the samples.
pub fn check_aliased_rows(
    program: &Program,
    tests: &TestSet,
    settings: &Settings<'_>,
    report: &mut Report,
) -> Result<()> {
    let syntax = program.language.and_then(|language| language.syntax);
    let (Some(source), Some(syntax), Some(counterexample)) =
        (program.source(), syntax, &report.counterexample)
    else {
        return Ok(());
    };
    if !report.verdict.is_wrong_result() || report.findings.iter().any(Finding::is_unsteady) {
        return Ok(());
    }
    let edits = separate_rows(&source.text, syntax);
    if edits.is_empty() || edits.len() > MOST_LINES {
        return Ok(());
    }

    let failures = report.attempts.iter().filter(|it| !it.passed()).map(|it| &it.case);
    let samples = tests.cases.iter().filter(|case| case.origin == Origin::Sample);
    let cases = chain!([&counterexample.attempt.case], failures, samples)
        .unique_by(|case| &case.input)
        .cloned()
        .collect_vec();
    let passes_with = |edits: &[Edit]| -> Result<bool> {
        let Some(copy) = program.rebuild(Edit::joined(edits).apply(&source.text))? else {
            return Ok(false);
        };
        let examiner = Examiner::new(&*tests.problem, &*copy, settings, Mode::Normal);
        Ok(examiner.judge_until(&cases, |it| !it.passed())?.iter().all(|it| it.passed()))
    };

    let lines = Edit::joined(&needed_edits(edits, passes_with)?).lines(&source.text);
    let Some((&number, other_lines)) = lines.split_first() else { return Ok(()) };
    let line = SourceLine { number, text: source.trimmed_line(number) };
    let finding = Finding::AliasedRows { line, other_lines: other_lines.to_vec() };
    report.findings.retain(|modelled| modelled.mistake_names() != finding.mistake_names());
    report.add_findings([finding]);
    Ok(())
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

//! `reads-file` and `writes-file`.
//!
//! If a source mentions a file such as `input.txt`, the judge supplies the input in that file as
//! well as on stdin. The mention is often in a comment or behind `#ifndef ONLINE_JUDGE`, so the
//! judge also runs the solution without the file, to see whether it really reads it.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner};
use crate::judging::explain::Finding;
use crate::problem::{Case, TestSet};

/// How many cases with different outputs are tried. A program that gets no input may give one right
/// answer by chance, but not this many.
const PROBES: usize = 3;
/// The time for a run without the files. A program that finds no input may loop for ever, and a
/// small case takes far less than this.
const TIMEOUT: Duration = Duration::from_millis(700);

/// Whether the input files that the judge supplies cause the `failure`, as with a program that
/// prints debug output if it finds `input.txt`.
pub fn are_in_the_way(examiner: &Examiner<'_>, tests: &TestSet, failure: &Attempt) -> Result<bool> {
    if !failure.verdict.is_wrong_result() || !examiner.solution.names_input_files() {
        return Ok(false);
    }
    let without_files = examiner.without_files();
    let limits = |case: &Case| examiner.limits_for(case, failure.timeout());
    if !without_files.passes_again(&failure.case, limits(&failure.case))? {
        return Ok(false);
    }

    // With no input at all, a program may be right by chance, but not on cases with other answers.
    for case in tests.cases()?.iter().unique_by(|case| &case.expected).take(PROBES) {
        if !without_files.passes_again(case, limits(case))? {
            return Ok(false);
        }
    }
    Ok(!examiner.passes_again(&failure.case, limits(&failure.case))?)
}

pub fn findings(examiner: &Examiner<'_>, attempts: &[Arc<Attempt>]) -> Result<Vec<Finding>> {
    let written = attempts.iter().find_map(|attempt| attempt.run.written_file.clone());
    let mut findings = Vec::from_iter(written.map(|name| Finding::WritesFile { name }));
    if examiner.gives_files && examiner.solution.names_input_files() && reads_a_file(examiner)? {
        findings.push(Finding::ReadsFile);
    }
    Ok(findings)
}

/// Whether taking the files away changes a run that is otherwise the same every time.
fn reads_a_file(examiner: &Examiner<'_>) -> Result<bool> {
    let evidence = examiner.evidence();
    for attempt in evidence.iter().unique_by(|it| it.run.stdout.clone()).take(PROBES) {
        let limits = examiner.limits_for(&attempt.case, TIMEOUT + 3 * attempt.run.cost());
        let differs = |examiner: &Examiner<'_>| -> Result<bool> {
            let run = examiner.rerun(&attempt.case, limits)?;
            Ok(!run.is_like(&attempt.run) || run.written_file != attempt.run.written_file)
        };
        if differs(&examiner.without_files())? {
            return Ok(!differs(examiner)?);
        }
    }
    Ok(false)
}

//! `reads-file` and `writes-file`.
//!
//! A source that names a file is given its input under that name too. Whether it really needs the
//! file is then tried, since the line is often in a comment or behind `#ifndef ONLINE_JUDGE`.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner};
use crate::judging::explain::Finding;
use crate::language::solution::Mode;
use crate::problem::{Case, TestSet};

/// A program with no input may give one right answer by chance, but not this many.
const PROBES: usize = 3;
/// Without its input a program may spin. This is far more than a small case takes.
const TIMEOUT: Duration = Duration::from_millis(700);

/// Whether the `failure` is our doing, as with a program that prints more if it finds its file.
pub fn are_in_the_way(examiner: &Examiner<'_>, tests: &TestSet, failure: &Attempt) -> Result<bool> {
    let passes = |case: &Case, mode: Mode| -> Result<bool> {
        let limits = examiner.limits_for(case, failure.timeout());
        let Some(run) = examiner.rerun(case, mode, limits)? else { return Ok(false) };
        Ok(examiner.rate(case.clone(), run)?.passed())
    };
    if !failure.verdict.is_wrong_result() || !passes(&failure.case, Mode::WithoutFiles)? {
        return Ok(false);
    }

    // With no input at all, a program may be right by chance, but not on cases with other answers.
    for case in tests.cases()?.iter().unique_by(|case| &case.expected).take(PROBES) {
        if !passes(case, Mode::WithoutFiles)? {
            return Ok(false);
        }
    }
    Ok(!passes(&failure.case, Mode::Normal)?)
}

pub fn findings(examiner: &Examiner<'_>, attempts: &[Arc<Attempt>]) -> Result<Vec<Finding>> {
    let written = attempts.iter().find_map(|attempt| attempt.run.written_file.clone());
    let mut findings = Vec::from_iter(written.map(|name| Finding::WritesFile { name }));
    if examiner.mode() == Mode::Normal && reads_a_file(examiner)? {
        findings.push(Finding::ReadsFile);
    }
    Ok(findings)
}

/// Whether taking the files away changes a run that is otherwise the same every time.
fn reads_a_file(examiner: &Examiner<'_>) -> Result<bool> {
    let evidence = examiner.evidence();
    for attempt in evidence.iter().unique_by(|it| it.run.stdout.clone()).take(PROBES) {
        let limits = examiner.limits_for(&attempt.case, TIMEOUT + 3 * attempt.run.cost());
        let differs = |mode: Mode| -> Result<bool> {
            let run = examiner.rerun(&attempt.case, mode, limits)?;
            Ok(run.is_some_and(|run| {
                !run.is_like(&attempt.run) || run.written_file != attempt.run.written_file
            }))
        };
        if differs(Mode::WithoutFiles)? {
            return Ok(!differs(Mode::Normal)?);
        }
    }
    Ok(false)
}

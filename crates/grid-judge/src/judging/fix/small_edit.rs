//! `small-edit`: a copy with one of the likeliest edits is right on all the quick cases.
//!
//! This is the start of the search for a fix, and costs about two builds. It runs no large
//! case, and claims only what it ran.

use std::time::Duration;

use itertools::{Itertools, chain};

use super::{
    LIKELIEST_EDITS, Retrial, Search, Verification, changed_lines, likeliest_edits,
    may_explain_the_change, try_edits,
};
use crate::Result;
use crate::judging::explain::Finding;
use crate::language::solution::SourceLine;
use crate::problem::{Case, TestSet};
use crate::support::budget::Budget;

/// The search ends after this long. That must leave time to build one round of copies in C++, which
/// takes about four seconds on two cores, or the work is thrown away.
const MOST_TIME: Duration = Duration::from_secs(5);
/// How many of the edits that pass screening are judged on all the quick cases. Each takes a build
/// of its own.
const MOST_RETRIALS: usize = 3;
/// With fewer cases than this, or fewer different answers than `LEAST_ANSWERS`, a wrong edit may
/// pass by chance.
const LEAST_CASES: usize = 20;
const LEAST_ANSWERS: usize = 2;

pub fn small_edit(search: &Search<'_>) -> Result<Option<Finding>> {
    let Some(cases) = quick_cases(search) else { return Ok(None) };
    let Some(mut edits) = likeliest_edits(search) else { return Ok(None) };
    edits.truncate(LIKELIEST_EDITS);

    let mut retrials = 0..MOST_RETRIALS;
    let verify = |edited: &str| match retrials.next() {
        Some(_) => retry(search, edited, &cases),
        None => Ok(Verification::Failed(None)),
    };
    Ok(try_edits(search, &edits, &Budget::on_the_clock(MOST_TIME), verify)?.passed)
}

/// The cases that an edit must pass: the counterexample, and then all the quick ones. It is `None`
/// if they are too few to show anything, or the counterexample is large.
fn quick_cases(search: &Search<'_>) -> Option<Vec<Case>> {
    let failure = &search.original.failure.filter(|failure| failure.case.is_quick())?.case;
    let tried = search.original.attempts.iter().map(|attempt| &attempt.case);
    let cases = chain!([failure], search.tests.cases().ok()?, tried)
        .filter(|case| case.is_quick())
        .unique_by(|case| &case.input)
        .cloned()
        .collect_vec();
    let answers = cases.iter().map(|case| &case.expected).unique().count();
    (cases.len() >= LEAST_CASES && answers >= LEAST_ANSWERS).then_some(cases)
}

/// The finding, if the `edited` source passes the `cases` with no undefined behaviour. A case that it
/// fails is handed back, so that edits with the same flaw do not use up the retrials.
fn retry(search: &Search<'_>, edited: &str, cases: &[Case]) -> Result<Verification<Finding>> {
    let lines = changed_lines(search.program, edited);
    let (Some((first, others)), Some(copy)) =
        (lines.split_first(), search.program.rebuild(edited.to_owned())?)
    else {
        return Ok(Verification::Failed(None));
    };
    let tests = TestSet::of(search.tests.problem.clone(), search.tests.seed, cases.to_vec());
    let (cases, findings) = match (search.judge)(&tests, &*copy)? {
        Retrial::Accepted { cases, findings } => (cases, findings),
        Retrial::Failed(attempt) => return Ok(Verification::Failed(Some(attempt))),
        Retrial::NoVerdict => return Ok(Verification::Failed(None)),
    };
    if findings.iter().any(|finding| may_explain_the_change(finding, &[], false)) {
        return Ok(Verification::Failed(None));
    }

    Ok(Verification::Passed(Finding::SmallEdit {
        line: SourceLine { number: first.number, text: Some(first.before.trim().to_owned()) },
        after: first.after.trim().to_owned(),
        other_lines: others.iter().map(|line| line.number).collect(),
        cases,
    }))
}

//! `small-edit`: a copy with one of the likeliest edits is right on all the quick cases.
//!
//! This is the start of the search for a fix, and costs about two builds. It runs no large
//! case, and claims only what it ran.

use std::time::{Duration, Instant};

use itertools::{Itertools, chain};

use super::screening::Screening;
use super::{Retrial, Search, changed_lines, editable_source, may_explain_the_change, ranking};
use crate::Result;
use crate::explain::Finding;
use crate::parallel::in_parallel;
use crate::problem::{Case, QUICK_INPUT, TestSet};
use crate::solution::SourceLine;

const EDITS: usize = 120;
/// A backstop, for a program whose copies all loop for ever.
const MOST_TIME: Duration = Duration::from_secs(3);
/// Each takes a build of its own.
const MOST_RETRIALS: usize = 3;
/// With fewer different answers, a wrong edit may pass by chance.
const LEAST_CASES: usize = 20;
const LEAST_ANSWERS: usize = 2;

pub fn small_edit(search: &Search<'_>) -> Result<Option<Finding>> {
    let Search { program, settings, .. } = *search;
    let Some((source, syntax)) = editable_source(program) else { return Ok(None) };
    let Some(cases) = quick_cases(search) else { return Ok(None) };

    let deadline = Instant::now() + MOST_TIME;
    let is_late = || Instant::now() > deadline;
    let mut edits = ranking::likeliest_first(&source.text, syntax, Vec::new());
    edits.truncate(EDITS);
    let batch_size = edits.len().div_ceil(settings.workers).clamp(1, program.batch_size());
    let batches = edits.chunks(batch_size).collect_vec();

    let screening = Screening::new(search)?;
    let survivors = in_parallel(settings.workers, batches.len(), |index| -> Result<_> {
        if is_late() {
            return Ok(Vec::new());
        }
        let (_, members) = screening.screen(program, source, batches[index], &is_late)?;
        Ok(members.into_iter().map(|member| &batches[index][member]).collect_vec())
    });

    for edit in survivors.into_iter().flatten_ok().take(MOST_RETRIALS) {
        let edited = edit?.apply(&source.text);
        if let Some(finding) = retry(search, &source.text, edited, &cases)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// The failure's first. `None` if they are too few to show anything.
fn quick_cases(search: &Search<'_>) -> Option<Vec<Case>> {
    let failure =
        &search.original.failure.filter(|failure| failure.case.input.len() <= QUICK_INPUT)?.case;
    let tried = search.original.attempts.iter().map(|attempt| &attempt.case);
    let cases = chain!([failure], search.tests.cases().ok()?, tried)
        .filter(|case| case.input.len() <= QUICK_INPUT)
        .unique_by(|case| &case.input)
        .cloned()
        .collect_vec();
    let answers = cases.iter().map(|case| &case.expected).unique().count();
    (cases.len() >= LEAST_CASES && answers >= LEAST_ANSWERS).then_some(cases)
}

/// The finding, if the `edited` source passes the `cases` for no doubtful reason.
fn retry(
    search: &Search<'_>,
    source: &str,
    edited: String,
    cases: &[Case],
) -> Result<Option<Finding>> {
    let lines = changed_lines(source, &edited);
    let (Some((first, others)), Some(copy)) =
        (lines.split_first(), search.program.rebuild(edited)?)
    else {
        return Ok(None);
    };
    let tests = TestSet::of(search.tests.problem.clone(), search.tests.seed, cases.to_vec());
    let Retrial::Accepted { cases, findings } = (search.judge)(&tests, &*copy)? else {
        return Ok(None);
    };
    if findings.iter().any(|finding| may_explain_the_change(finding, &[], false)) {
        return Ok(None);
    }

    Ok(Some(Finding::SmallEdit {
        line: SourceLine { number: first.number, text: Some(first.before.trim().to_owned()) },
        after: first.after.trim().to_owned(),
        other_lines: others.iter().map(|line| line.number).collect(),
        cases,
    }))
}

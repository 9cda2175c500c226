//! From the first failure to the one that is worth showing.

use std::sync::Arc;

use itertools::Itertools;

use super::Counterexample;
use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Scope, Stage};
use crate::judging::shrink::{self, Reached};
use crate::problem::{Case, Origin, TestSet, USUAL_CASES};

/// More than this many further cases add little to any explanation.
const MOST_SURVEYED: usize = 300;
/// This many cases are enough to see what the solution's outputs have in common.
const CASES_FOR_PATTERNS: usize = 16;
/// An input of at most this many bytes is small enough that no smaller one is looked for.
const TINY_INPUT: usize = 8;

/// The failure to show the user: the `first` one or a smaller one like it, shrunk if that is
/// possible.
pub fn find(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    first: &Arc<Attempt>,
) -> Result<Counterexample> {
    let unshrunk = Counterexample::unshrunk;
    if examiner.settings.scope != Scope::Explain {
        return Ok(unshrunk(first));
    }

    examiner.announce(Stage::Explaining);
    let first = &without_a_caveat(examiner, tests, first)?;
    let failure = match tests.problem.insight() {
        Some(_) => survey(examiner, tests, first)?,
        // No smaller case is looked for in these two situations. If the judge made the failing
        // input, all the authors' cases have already passed. If a sample exceeded a limit, no cases
        // other than the samples have been made yet.
        None if first.case.origin.is_derived()
            || first.case.origin == Origin::Sample && !first.verdict.is_wrong_result() =>
        {
            first.clone()
        }
        None => smallest_failure(examiner, tests.cases()?, first)?,
    };
    if !failure.verdict.is_wrong_result() {
        return Ok(unshrunk(&failure));
    }
    if tests.problem.inputs().reductions(&failure.case)?.changes.is_empty() {
        // This input cannot be shrunk, so the only way to find a smaller failure is to try more
        // generated cases.
        let is_tiny = failure.case.input.len() <= TINY_INPUT;
        let smallest =
            if is_tiny { failure } else { smallest_failure(examiner, tests.pool()?, &failure)? };
        return Ok(unshrunk(&smallest));
    }

    let Reached { attempt, shrinking } = shrink::shrink(examiner, &failure, true)?;
    Ok(Counterexample { attempt, shrinking, ..unshrunk(&failure) })
}

/// A failure on an input with no caveat, or the `first` failure if none is found. A user might
/// dismiss a failure on an input that Baekjoon may never have tried.
fn without_a_caveat(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    first: &Arc<Attempt>,
) -> Result<Arc<Attempt>> {
    if first.case.caveats.is_empty() {
        return Ok(first.clone());
    }
    let is_fit = |case: &&Case| case.caveats.is_empty() && case.is_quick();
    let others = tests.pool()?.iter().skip(tests.cases()?.len()).filter(is_fit).collect_vec();
    let is_wrong = |attempt: &Arc<Attempt>| attempt.verdict.is_wrong_result();

    let budget = &examiner.budget(examiner.settings.effort.survey, first);
    Ok(examiner.probe_for(&others, is_wrong, budget)?.unwrap_or_else(|| first.clone()))
}

/// If the `shown` failure is an edge case, finds a failure on an ordinary input too, which may have
/// another cause.
pub fn ordinary_failure(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    shown: &Attempt,
) -> Result<Option<Arc<Attempt>>> {
    if !shown.case.is_an_edge_case() || examiner.settings.scope != Scope::Explain {
        return Ok(None);
    }
    let is_ordinary = |case: &Case| !case.is_an_edge_case() && case.caveats.is_empty();
    let known = examiner
        .evidence()
        .into_iter()
        .filter(|failure| !failure.passed() && is_ordinary(&failure.case));
    let mut failure = known.min_by_key(|it| it.case.input.len());

    if failure.is_none() {
        let cases = tests.cases()?.iter().filter(|case| is_ordinary(case)).cloned().collect_vec();
        examiner.pass_in_batches(&cases)?;
        failure = examiner.judge_until(&cases, |it| !it.passed())?.pop().filter(|it| !it.passed());
    }
    Ok(match failure {
        Some(wrong) if wrong.verdict.is_wrong_result() => {
            Some(shrink::shrink(examiner, &wrong, false)?.attempt)
        }
        other => other,
    })
}

/// Runs the rest of the quick cases, which may show the failure on a smaller input.
fn survey(examiner: &Examiner<'_>, tests: &TestSet, first: &Arc<Attempt>) -> Result<Arc<Attempt>> {
    let is_fit = |case: &&Case| case.is_quick() && case.has_no_caveat_beyond(&first.case);
    let cases = if tests.cases()?.len() >= USUAL_CASES { tests.cases()? } else { tests.pool()? };
    let quick = cases.iter().filter(is_fit).take(MOST_SURVEYED).collect_vec();
    let budget = &examiner.budget(examiner.settings.effort.survey, first);
    let (first_few, others) = quick.split_at(quick.len().min(2 * CASES_FOR_PATTERNS));
    let mut surveyed = examiner.probe(first_few, budget)?;
    if !examiner.fails_all_alike() {
        surveyed.extend(examiner.probe(others, budget)?);
    }

    let smallest =
        surveyed.iter().filter(|it| can_stand_in(it, first)).min_by_key(|it| it.case.input.len());
    let is_wanted = !first.case.is_small() || !first.verdict.is_wrong_result();
    Ok(smallest.filter(|_| is_wanted).unwrap_or(first).clone())
}

/// Runs the cases that are smaller than the `first` failure, from the smallest up, until one fails.
fn smallest_failure(
    examiner: &Examiner<'_>,
    cases: &[Case],
    first: &Arc<Attempt>,
) -> Result<Arc<Attempt>> {
    let budget = &examiner.budget(examiner.settings.effort.survey / 3, first);
    let is_quick = |case: &&Case| case.origin == Origin::Generated && case.is_quick();
    examiner
        .probe(&cases.iter().filter(is_quick).take(CASES_FOR_PATTERNS).collect_vec(), budget)?;

    let smaller = cases.iter().filter(|case| case.input.len() < first.case.input.len());
    let smaller = smaller.sorted_by_cached_key(|case| case.input.len()).collect_vec();
    examiner.probe_for(&smaller, |attempt| can_stand_in(attempt, first), budget)?;

    let failures = examiner.evidence().into_iter().filter(|it| can_stand_in(it, first));
    for failure in failures.sorted_by_cached_key(|it| it.case.input.len()) {
        if failure.case.input.len() >= first.case.input.len() {
            break;
        }
        if examiner.is_firm(&failure)? {
            return Ok(failure);
        }
        examiner.forget(&failure);
    }
    Ok(first.clone())
}

/// Whether the `other` attempt may be shown in place of the `first` failure. A wrong result says
/// more than a time-out does, so it may replace one, but is never replaced by one.
fn can_stand_in(other: &Attempt, first: &Attempt) -> bool {
    other.verdict.is_wrong_result() && (other.fails_like(first) || !first.verdict.is_wrong_result())
}

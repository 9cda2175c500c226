//! From the first failure to the one that is worth showing.

use std::sync::Arc;

use itertools::Itertools;

use super::{Counterexample, Shrinking};
use crate::examiner::{Attempt, Examiner, Scope, Stage};
use crate::problem::{Case, QUICK_INPUT, SMALL_INPUT, TestSet, USUAL_CASES};
use crate::{Result, shrink};

/// More than this many further cases add little to any explanation.
const MOST_SURVEYED: usize = 300;

pub fn find(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    first: &Arc<Attempt>,
) -> Result<Counterexample> {
    let unshrunk = |attempt: &Arc<Attempt>| Counterexample {
        attempt: attempt.clone(),
        origin: attempt.case.origin,
        shrinking: Shrinking::NotTried,
    };
    if examiner.settings.scope != Scope::Explain {
        return Ok(unshrunk(first));
    }

    (examiner.settings.progress)(Stage::Explaining, 0, 0);
    let failure = survey(examiner, tests, first)?;
    if !failure.verdict.is_wrong_result() {
        return Ok(unshrunk(&failure));
    }

    let budget = examiner.budget(examiner.settings.effort.shrinking, failure.timeout());
    let reached = shrink::shrink(examiner, &failure, budget)?;
    let shrinking = if reached.is_finished { Shrinking::Minimal } else { Shrinking::RanOut };
    Ok(Counterexample { attempt: reached.attempt, shrinking, ..unshrunk(&failure) })
}

/// Runs the rest of the quick cases, which may show the failure on a smaller input.
fn survey(examiner: &Examiner<'_>, tests: &TestSet, first: &Arc<Attempt>) -> Result<Arc<Attempt>> {
    let is_fit =
        |case: &&Case| case.input.len() <= QUICK_INPUT && case.has_no_caveat_beyond(&first.case);
    let cases = if tests.cases.len() >= USUAL_CASES { &tests.cases } else { tests.pool()? };
    let quick = cases.iter().filter(is_fit).take(MOST_SURVEYED).collect_vec();
    let budget = examiner.budget(examiner.settings.effort.survey, first.timeout());
    let surveyed = examiner.probe(&quick, budget)?;

    // A wrong result says more than running out of time does, and is never given up for that.
    let is_wrong = first.verdict.is_wrong_result();
    let can_stand_in = |other: &&Arc<Attempt>| {
        other.verdict.is_wrong_result() && (other.fails_like(first) || !is_wrong)
    };
    let smallest = surveyed.iter().filter(can_stand_in).min_by_key(|it| it.case.input.len());
    let is_wanted = first.case.input.len() > SMALL_INPUT || !is_wrong;
    Ok(smallest.filter(|_| is_wanted).unwrap_or(first).clone())
}

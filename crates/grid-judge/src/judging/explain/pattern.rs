//! `pattern`, in the outputs: a rule that relates the solution's wrong answers to the right ones.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::Experiment;
use crate::Result;
use crate::judging::examiner::{Attempt, Verdict};
use crate::judging::explain::{Finding, Pattern, Tally};
use crate::language::solution::words;
use crate::problem::Answer;
use crate::support::parallel::in_parallel;

/// A rule must hold on inputs with this many different right answers.
const LEAST_DISTINCT_ANSWERS: usize = 5;
/// A rule must hold on this share of the inputs, since an offset or a factor may miss an edge case
/// or two.
const LEAST_SHARE: f64 = 0.9;
/// This many failures must be reorderings, since one or two small outputs may be so by chance.
const LEAST_REORDERED: usize = 3;
/// The moduli that problems usually ask for. They are large enough that no match is chance.
const USUAL_MODULI: [i128; 8] = [
    1_000_000_007,
    1_000_000_009,
    1_000_000_003,
    1_000_000_000,
    998_244_353,
    1_000_000,
    15_746,
    10_007,
];

/// How often the counterexample is run again, both before and after the experiments. A result that
/// depends on one random bit goes unnoticed once in about 250 times.
const RERUNS: usize = 4;
/// A program that takes longer is run again only once.
const QUICK_RUN: Duration = Duration::from_millis(200);

/// Whether the counterexample gives another result when it is run again.
pub fn unsteady(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let Experiment { examiner, failure, .. } = experiment;
    let limits = examiner.limits_for(&failure.case, failure.timeout());
    let count = if failure.run.cost() < QUICK_RUN { RERUNS } else { 1 };

    for again in
        in_parallel(examiner.settings.workers, count, |_| examiner.rerun(&failure.case, limits))
    {
        let run = again?;
        if run.finished() && !run.is_like(&failure.run) {
            return Ok(Some(Finding::Pattern(Pattern::Unsteady)));
        }
    }
    Ok(None)
}

pub fn in_answers(evidence: &[Arc<Attempt>]) -> Option<Finding> {
    let failures = evidence.iter().filter(|it| !it.passed()).collect_vec();
    if !failures.is_empty() && failures.iter().all(|failure| failure.is_silently_wrong()) {
        let tally = Tally { count: failures.len(), of: evidence.len() };
        return Some(Finding::Pattern(Pattern::PrintsNothing(tally)));
    }
    if let Some(pattern) = in_words(&failures) {
        return Some(Finding::Pattern(pattern));
    }
    if failures.iter().map(|it| &it.case.expected).unique().count() < LEAST_DISTINCT_ANSWERS {
        return None;
    }

    let pattern = if let Some(printed) = same_number(evidence) {
        Pattern::Constant { printed, inputs: evidence.len() }
    } else if let Some((difference, tally)) =
        usual(evidence, |printed, right| printed.checked_sub(right))
    {
        Pattern::OffBy { difference, tally }
    } else if let Some((factor, tally)) = usual(evidence, exact_factor) {
        Pattern::Multiple { factor, tally }
    } else if let Some((printed, failures)) = commonest_number(&failures) {
        Pattern::SameWrongAnswer { printed, failures }
    } else if failures.iter().all(|it| is_a_detour(it)) {
        Pattern::Detours { failures: failures.len() }
    } else {
        return None;
    };
    Some(Finding::Pattern(pattern))
}

/// What the words of all the `failures` have in common with the right ones.
fn in_words(failures: &[&Arc<Attempt>]) -> Option<Pattern> {
    let mut outputs = Vec::new();
    for failure in failures {
        let printed = failure.run.words().collect_vec();
        let right = words(&failure.case.expected).collect_vec();
        if failure.verdict != Verdict::WrongAnswer || printed == right {
            return None;
        }
        outputs.push(WrongOutput { printed, right });
    }

    if outputs.is_empty() {
        return None;
    }
    if outputs.len() >= LEAST_REORDERED && outputs.iter().all(WrongOutput::is_reordered) {
        return Some(Pattern::OtherOrder { failures: outputs.len() });
    }
    let explains_all =
        |&modulus: &i128| outputs.iter().all(|output| output.is_right_modulo(modulus));
    USUAL_MODULI.into_iter().find(explains_all).map(|modulus| Pattern::Unreduced { modulus })
}

/// The words of an output, beside the right ones.
struct WrongOutput<'a> {
    printed: Vec<&'a str>,
    right: Vec<&'a str>,
}

impl WrongOutput<'_> {
    fn is_reordered(&self) -> bool {
        self.printed.iter().counts() == self.right.iter().counts()
    }

    fn is_right_modulo(&self, modulus: i128) -> bool {
        let mut pairs = self.printed.iter().zip(&self.right);
        self.printed.len() == self.right.len()
            && pairs.all(|(printed, right)| reduces_to(printed, right, modulus))
    }
}

/// Whether the `printed` number leaves the `right` one as its remainder. Words that are not both
/// numbers must be the same.
fn reduces_to(printed: &str, right: &str, modulus: i128) -> bool {
    match (printed.parse::<i128>(), right.parse::<i128>()) {
        (Ok(printed), Ok(right)) => printed.rem_euclid(modulus) == right,
        _ => printed == right,
    }
}

fn is_a_detour(attempt: &Attempt) -> bool {
    match (attempt.number(), attempt.case.typed.as_ref().map(|typed| typed.answer)) {
        (Some(printed), Some(Answer::Moves(Some(right)))) => printed > right.into(),
        _ => false,
    }
}

fn exact_factor(printed: i128, right: i128) -> Option<i128> {
    (printed.checked_rem(right)? == 0 && printed > right).then(|| printed / right)
}

fn same_number(attempts: &[Arc<Attempt>]) -> Option<String> {
    let numbers = attempts.iter().map(|attempt| attempt.number());
    Some(numbers.dedup().exactly_one().ok()??.to_string())
}

/// The number that nearly all of the `failures` print.
fn commonest_number(failures: &[&Arc<Attempt>]) -> Option<(String, Tally)> {
    let counts = failures.iter().filter_map(|attempt| attempt.number()).counts();
    let (number, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    let tally = Tally { count, of: failures.len() };
    (tally.share() >= LEAST_SHARE).then(|| (number.to_string(), tally))
}

/// The commonest value of `relation(printed, right)` among the failures, such as their difference,
/// with a tally of the inputs that gave it. Inputs whose answer is "no route" are ignored. Returns
/// `None` unless nearly all the other inputs fail with this value.
fn usual(
    evidence: &[Arc<Attempt>],
    relation: fn(i128, i128) -> Option<i128>,
) -> Option<(i128, Tally)> {
    let with_route = evidence.iter().filter(|attempt| !attempt.case.has_blank_answer());
    let value = |attempt: &Arc<Attempt>| {
        relation(
            attempt.number().filter(|_| !attempt.passed())?,
            attempt.case.expected.parse().ok()?,
        )
    };
    let values = with_route.map(value).collect_vec();

    let (&value, count) =
        values.iter().flatten().counts().into_iter().max_by_key(|&(_, count)| count)?;
    let tally = Tally { count, of: values.len() };
    (tally.share() >= LEAST_SHARE).then_some((value, tally))
}

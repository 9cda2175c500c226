//! `nearby-input`: the solution's answer is the right one for an input that is one change away.
//!
//! The experiment needs only our own solvers, and no run of the solution. On a tiny input some
//! change matches almost any answer, so the same kind of change must explain the other failures
//! too, and more often than chance would.

use itertools::{Itertools, chain};

use super::TypedAttempt;
use crate::judging::explain::{Finding, Tally};
use crate::problem::{Answer, Nearby, Origin, SMALL_INPUT};

const MOST_FAILURES: usize = 30;
const MOST_PASSES: usize = 60;
const LEAST_EXPLAINED: usize = 4;
const LEAST_SHARE: f64 = 0.8;
/// A change that can be made in only one way also predicts the solution's output on the inputs that
/// it passed. This many of those predictions may be wrong, for each failure that the change
/// explains.
const MOST_CONTRADICTIONS_PER_MATCH: f64 = 0.15;
const MOST_CHANCE: f64 = 1e-4;

/// A wrong answer, and the right answers to its nearby inputs.
struct Neighbourhood {
    expected: Answer,
    printed: Answer,
    nearby: Vec<(Nearby, Answer)>,
}

impl Neighbourhood {
    fn of(attempt: &TypedAttempt) -> Option<Self> {
        let printed = attempt.answer().filter(|_| attempt.case.is_quick())?;
        let solved = attempt.instance.nearby().into_iter().map(|nearby| {
            let answer = nearby.instance.solve();
            (nearby, answer)
        });
        Some(Self { expected: attempt.expected, printed, nearby: solved.collect() })
    }

    /// Estimates the probability that this kind of `change` matches the printed answer by
    /// coincidence, as it might match any wrong answer about as far from the right one. Returns
    /// `None` if no change of this kind gives the printed answer.
    fn chance_of_match(&self, change: &str) -> Option<f64> {
        let answers =
            self.nearby.iter().filter(|(it, _)| it.change == change).map(|&(_, answer)| answer);
        let answers = answers.filter(|&answer| answer != self.expected).unique().collect_vec();
        if !answers.contains(&self.printed) {
            return None;
        }
        // Many different faults make a program print "no route", so such a match is no evidence.
        if !self.printed.has_route() {
            return Some(1.0);
        }

        // The lengths of all the routes across one board are taken to be all odd or all even, so
        // only every second number is a possible answer.
        let step = if matches!(self.expected, Answer::Moves(_)) { 2 } else { 1 };
        let distance = |answer: Answer| answer.number().abs_diff(self.expected.number());
        let reach = if self.expected.has_route() {
            2 * distance(self.printed)
        } else {
            distance(self.printed)
        };
        let within = answers
            .iter()
            .filter(|&&answer| answer.has_route() && distance(answer) <= reach)
            .count();
        Some((within as f64 / (reach / step).max(1) as f64).min(1.0))
    }
}

pub fn find(failure: &TypedAttempt, evidence: &[TypedAttempt]) -> Option<Finding> {
    let own = Neighbourhood::of(failure)?;
    let independent = || evidence.iter().filter(|attempt| attempt.case.origin != Origin::Derived);
    let failures =
        independent().filter(|other| !other.passed() && other.case.input != failure.case.input);
    let failures =
        failures.sorted_by_cached_key(|failure| failure.case.input.len().max(2 * SMALL_INPUT));
    let others = failures.filter_map(Neighbourhood::of).take(MOST_FAILURES).collect_vec();
    let passes = independent().filter(|attempt| attempt.passed() && attempt.case.is_small());
    let passes = passes.take(MOST_PASSES).collect_vec();

    let matching = own.nearby.iter().filter(|(_, answer)| *answer == own.printed);
    let mut candidates = Vec::new();
    for (nearby, _) in matching.unique_by(|(nearby, _)| nearby.change) {
        let chances =
            chain([&own], &others).map(|wrong| wrong.chance_of_match(nearby.change)).collect_vec();
        let explains: Tally = chances.iter().map(Option::is_some).collect();
        let chance: f64 = chances.iter().flatten().product();

        let is_convincing = if nearby.is_one_of_many {
            chance <= MOST_CHANCE
        } else {
            let contradictions = contradictions(nearby.change, &passes) as f64;
            (explains.count >= LEAST_EXPLAINED || chance <= MOST_CHANCE)
                && contradictions <= MOST_CONTRADICTIONS_PER_MATCH * explains.count as f64
                && !passes.is_empty()
                && (chance < 1.0 || passes.iter().any(|it| it.expected.has_route()))
        };
        if is_convincing && explains.share() >= LEAST_SHARE {
            candidates.push((nearby, explains));
        }
    }

    let merit = |(nearby, explains): &(&Nearby, Tally)| (explains.count, !nearby.is_one_of_many);
    let (nearby, explains) = candidates.into_iter().rev().max_by_key(merit)?;
    let input = nearby.instance.to_string();
    Some(Finding::NearbyInput { claim: nearby.claim.clone(), input, explains })
}

/// On how many of the `passes` the solution would have been wrong, if it always made this change.
fn contradictions(change: &str, passes: &[&TypedAttempt]) -> usize {
    let contradicts = |attempt: &TypedAttempt| {
        let changed = attempt.instance.nearby().into_iter().find(|nearby| nearby.change == change);
        changed.is_some_and(|nearby| nearby.instance.solve() != attempt.expected)
    };
    passes.iter().filter(|attempt| contradicts(attempt)).count()
}

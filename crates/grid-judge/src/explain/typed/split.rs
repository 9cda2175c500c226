//! `pattern`, in the inputs: a feature that separates the failures from the passes.
//!
//! A feature counts only if every failure has it, or if every input that has it fails. Fisher's
//! exact test then says whether that could be chance, and picks among those that are left.

use itertools::Itertools;

use super::{TypedAttempt, TypedInquiry};
use crate::Result;
use crate::explain::{Finding, Pattern, Tally};
use crate::problem::{Bound, Origin, SMALL_INPUT};
use crate::words::{Text, findings as words};

/// About fifty features are tried, so each must be far less likely than one in fifty.
const MOST_CHANCE: f64 = 1e-4;
/// A feature that all failures have says little, unless it often brings failure.
const LEAST_SHARE_INSIDE: f64 = 0.5;
/// One that always brings failure says little, unless it accounts for most failures.
const LEAST_SHARE_OF_FAILURES: f64 = 0.7;
const MOST_SHARE_OUTSIDE: f64 = 0.2;
/// Features take a few solves each, so only the first and the last runs are looked at.
const MOST_RUNS: usize = 700;
/// Inputs that were made from each other all look alike, so they must split perfectly, and be many.
const MOST_CHANCE_IF_DERIVED: f64 = 1e-8;
/// With fewer failures than this, more are looked for among inputs with the same answer.
const FEW_FAILURES: usize = 8;

/// A feature, and for each run whether its input has it.
struct Candidate<'a> {
    feature: Text,
    runs: Vec<(&'a TypedAttempt, bool)>,
    is_among_small: bool,
}

/// A rare failure may hang on one value of the answer, such as the program's mark for "not visited".
pub fn probe_like_answers(inquiry: &TypedInquiry<'_>) -> Result<()> {
    let evidence = inquiry.evidence();
    let failures = evidence.iter().filter(|it| !it.passed() && it.case.origin != Origin::Derived);
    if failures.count() >= FEW_FAILURES {
        return Ok(());
    }

    let mut cases = Vec::new();
    for instance in inquiry.failure.instance.with_like_answers() {
        let input = instance.to_string();
        cases.extend(inquiry.examiner.problem.validate("", Origin::Generated, input.as_bytes())?);
    }
    inquiry.probe(&cases.iter().collect_vec(), inquiry.budget()).map(drop)
}

pub fn find(
    header: &[Bound],
    failure: &TypedAttempt,
    evidence: &[TypedAttempt],
) -> Option<Finding> {
    let mut runs = evidence.iter().collect_vec();
    if runs.len() > MOST_RUNS {
        let (independent, derived): (Vec<_>, Vec<_>) =
            runs.iter().partition(|it| it.case.origin != Origin::Derived);
        runs =
            independent.into_iter().chain(derived.into_iter().rev().take(MOST_RUNS / 2)).collect();
    }

    let mut candidates = by_label(failure, &runs, false, |attempt| {
        let mut features = attempt.instance.features();
        features.push(if attempt.expected.has_route() {
            words::WITH_ROUTE
        } else {
            words::WITHOUT_ROUTE
        });
        features
    });
    candidates.extend(by_quantity(header, &runs));
    if failure.case.input.len() <= SMALL_INPUT {
        runs.retain(|it| it.case.input.len() <= SMALL_INPUT);
        let moves = |it: &TypedAttempt| {
            it.instance.needed_moves().iter().map(words::needing_move).collect()
        };
        candidates.extend(by_label(failure, &runs, true, moves));
    }

    let rated =
        candidates.into_iter().filter_map(|candidate| Some((candidate.chance()?, candidate)));
    let (_, best) = rated.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
    let [inside, outside] = best.tallies(|_| true);
    let Candidate { feature, is_among_small, .. } = best;
    Some(Finding::Pattern(Pattern::Split { feature, inside, outside, is_among_small }))
}

/// One candidate for each feature of the counterexample.
fn by_label<'a>(
    failure: &TypedAttempt,
    runs: &[&'a TypedAttempt],
    is_among_small: bool,
    features: impl Fn(&TypedAttempt) -> Vec<Text>,
) -> Vec<Candidate<'a>> {
    let of_each = runs.iter().map(|&attempt| (attempt, features(attempt))).collect_vec();
    let candidate = |feature: Text| {
        let runs =
            of_each.iter().map(|(attempt, all)| (*attempt, all.contains(&feature))).collect();
        Candidate { feature, runs, is_among_small }
    };
    features(failure).into_iter().map(candidate).collect()
}

/// For each number of the header, and for the answer: the range in which the failures lie.
fn by_quantity<'a>(header: &[Bound], runs: &[&'a TypedAttempt]) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for index in 0..=header.len() {
        let value = |attempt: &TypedAttempt| match attempt.instance.header().get(index) {
            Some(&number) => i128::from(number),
            None => attempt.expected.number(),
        };
        let failing = runs.iter().filter(|it| !it.passed()).map(|it| value(it));
        let Some((least, most)) = failing.minmax().into_option() else { continue };

        let label = |relation: &str, bound: i128| match header.get(index) {
            Some(number) => words::with_number(number.name, relation, bound),
            None => words::with_answer(relation, bound),
        };
        // Inputs that were made from each other share an answer by descent, not as a cause.
        let is_independent =
            |it: &&&TypedAttempt| !it.passed() && it.case.origin != Origin::Derived;
        if least == most
            && index == header.len()
            && runs.iter().filter(is_independent).count() < FEW_FAILURES / 2
        {
            continue;
        }
        let ranges = if least == most {
            vec![(label("=", least), least..=most)]
        } else {
            vec![(label("≥", least), least..=i128::MAX), (label("≤", most), i128::MIN..=most)]
        };
        for (feature, range) in ranges {
            let runs =
                runs.iter().map(|&attempt| (attempt, range.contains(&value(attempt)))).collect();
            candidates.push(Candidate { feature, runs, is_among_small: false });
        }
    }
    candidates
}

impl Candidate<'_> {
    /// The failures among the runs with the feature, and among those without.
    fn tallies(&self, counts: impl Fn(&TypedAttempt) -> bool) -> [Tally; 2] {
        [true, false].map(|side| {
            let runs = self.runs.iter().filter(|(attempt, has)| *has == side && counts(attempt));
            runs.map(|(attempt, _)| !attempt.passed()).collect()
        })
    }

    /// The logarithm of the chance of so clean a split, if it is clean and unlikely enough.
    fn chance(&self) -> Option<f64> {
        let [inside, outside] = self.tallies(|_| true);
        let [fair_inside, fair_outside] = self.tallies(|it| it.case.origin != Origin::Derived);

        let is_necessary = outside.count == 0 && fair_inside.share() >= LEAST_SHARE_INSIDE;
        let is_sufficient = inside.rest() == 0
            && outside.share() <= MOST_SHARE_OUTSIDE
            && inside.count as f64
                >= LEAST_SHARE_OF_FAILURES * (inside.count + outside.count) as f64;
        let chance = log_chance(fair_inside, fair_outside);
        if (is_necessary || is_sufficient) && chance <= MOST_CHANCE.ln() {
            return Some(chance);
        }

        let is_perfect = outside.count == 0 && inside.rest() == 0;
        (is_perfect && log_chance(inside, outside) <= MOST_CHANCE_IF_DERIVED.ln())
            .then_some(chance.max(MOST_CHANCE.ln()))
    }
}

/// The hypergeometric probability that the failures fall just so, if the feature has no effect.
fn log_chance(inside: Tally, outside: Tally) -> f64 {
    let log_choose = |Tally { count, of }: Tally| -> f64 {
        (0..count).map(|index| ((of - index) as f64 / (index + 1) as f64).ln()).sum()
    };
    let all = Tally { count: inside.count + outside.count, of: inside.of + outside.of };
    log_choose(inside) + log_choose(outside) - log_choose(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_of_four_against_none_of_four_is_one_in_seventy() {
        let chance = log_chance(Tally { count: 4, of: 4 }, Tally { count: 0, of: 4 }).exp();
        assert!((chance - 1.0 / 70.0).abs() < 1e-12);
    }
}

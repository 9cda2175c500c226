//! `pattern`, in the inputs: a feature that separates the failures from the passes.
//!
//! A feature counts only if every failure has it, or if every input that has it fails. Fisher's
//! exact test then removes the features that could do so by chance, and picks the best of the rest.
//! That feature is reported only if it still holds on new inputs that are chosen to refute it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::features::{Feature, Profile};
use super::{TypedAttempt, TypedExperiment};
use crate::Result;
use crate::judging::explain::{Finding, Pattern, Tally};
use crate::problem::{Bound, Case, Origin};
use crate::support::words::{Locale, Text, findings as words};

/// The greatest chance of a coincidence that a feature may have. About fifty features are tried, so
/// it must be far below one in fifty.
const MOST_CHANCE: f64 = 1e-4;
/// A feature that all the failures have counts only if this share of the inputs that have it fail.
const LEAST_SHARE_INSIDE: f64 = 0.5;
const LEAST_SHARE_INSIDE_A_BOUND: f64 = 0.8;
/// A feature that always brings failure counts only if it accounts for this share of the failures.
const LEAST_SHARE_OF_FAILURES: f64 = 0.7;
const MOST_SHARE_OUTSIDE: f64 = 0.2;
/// Of the runs on inputs that shrinking made, only the last so many are used, since finding an
/// input's features takes a few solves.
const MOST_DERIVED_RUNS: usize = 350;
/// A stricter limit on chance, for when inputs that were derived from other inputs are counted too.
/// Such inputs resemble each other and are weak evidence, so a feature must then separate the
/// failures from the passes perfectly, and on many runs.
const MOST_CHANCE_IF_DERIVED: f64 = 1e-8;
/// With fewer failures than this, more are looked for among inputs with the same answer.
const FEW_FAILURES: usize = 8;

/// Each round runs up to this many inputs on each side of the best feature, to refute it.
const REFUTING_RUNS: usize = 8;
const MOST_ROUNDS: usize = 3;
/// How many small inputs are looked through, to find those that may refute a feature.
const MOST_SEARCHED: usize = 400;

/// The exponents of the powers of two at which numeric types overflow or lose precision. A bound
/// such as "≥ 2^31" tells the user more than the smallest failing value that happened to be tried.
const POWERS_OF_TWO: [u32; 4] = [31, 32, 53, 63];

struct Observation {
    input: Profile,
    has_failed: bool,
    is_derived: bool,
}

/// If failures are few, runs more inputs whose answers are like the counterexample's. A rare
/// failure may depend on one value of the answer, such as the program's mark for "not visited".
pub fn probe_like_answers(experiment: &TypedExperiment<'_>) -> Result<()> {
    let evidence = experiment.evidence();
    let failures = evidence
        .iter()
        .filter(|attempt| !attempt.passed() && attempt.case.origin != Origin::Derived);
    if failures.count() >= FEW_FAILURES {
        return Ok(());
    }

    let problem = experiment.examiner.problem;
    let mut cases = Vec::new();
    for instance in experiment.failure.instance.with_like_answers() {
        let input = instance.to_string();
        cases.extend(problem.validate_one("", Origin::Generated, input.as_bytes())?);
    }
    experiment.probe(&cases.iter().collect_vec(), &experiment.budget()).map(drop)
}

/// The feature that best separates the failures from the passes, if it survives inputs that were
/// chosen to refute it.
pub fn find(experiment: &TypedExperiment<'_>, header: &[Bound]) -> Result<Option<Finding>> {
    let budget = &experiment.budget();
    let mut seen = HashSet::new();
    let mut observations = Vec::new();
    let mut tested: Vec<Text> = Vec::new();

    loop {
        observations.extend(new_observations(experiment, &mut seen));
        let features = convincing_features(&experiment.failure.case, header, &observations);
        let Some(best) = features.first() else { return Ok(None) };
        // "Has a route" is true of nearly every input, so it is not worth reporting. If it is the
        // best feature, the others are weaker still, and nothing is reported.
        if *best.label() == words::WITH_ROUTE {
            return Ok(None);
        }
        if tested.contains(best.label()) {
            let [inside, outside] = tallies(best, observations.iter());
            let is_among_small = matches!(best, Feature::NeedsMove(_));
            let feature = best.label().clone();
            let split = Pattern::Split { feature, inside, outside, is_among_small };
            return Ok(Some(Finding::Pattern(split)));
        }

        let cases = refuting_cases(experiment, &features, &seen)?;
        if tested.len() == MOST_ROUNDS || experiment.probe(&cases, budget)?.len() < cases.len() {
            return Ok(None);
        }
        tested.push(best.label().clone());
    }
}

/// The runs whose inputs have not been `seen`.
fn new_observations(
    experiment: &TypedExperiment<'_>,
    seen: &mut HashSet<Arc<str>>,
) -> Vec<Observation> {
    let mut runs = experiment.evidence();
    runs.retain(|run| seen.insert(run.case.input.clone()));
    let (derived, independent): (Vec<_>, Vec<_>) =
        runs.iter().partition(|run| run.case.origin == Origin::Derived);

    let chosen = independent.into_iter().chain(derived.into_iter().rev().take(MOST_DERIVED_RUNS));
    let observe = |attempt: &TypedAttempt| {
        let input = Profile::of(&attempt.case, attempt.case.typed.as_ref()?);
        let is_derived = attempt.case.origin == Origin::Derived;
        Some(Observation { input, has_failed: !attempt.passed(), is_derived })
    };
    chosen.filter_map(observe).collect()
}

/// Chooses inputs that have not been run, to test the best feature, `features[0]`. Some have that
/// feature and some do not, and on each side no two have the same labels. Inputs on which the other
/// `features` disagree with the best one come first, since they show which feature matters.
fn refuting_cases<'a>(
    experiment: &'a TypedExperiment<'_>,
    features: &[Feature],
    seen: &HashSet<Arc<str>>,
) -> Result<Vec<&'a Case>> {
    let is_fit = |case: &Case| {
        case.is_quick()
            && !seen.contains(&case.input)
            && case.has_no_caveat_beyond(&experiment.failure.case)
    };
    let fit = experiment.pool()?.filter(|(case, _)| is_fit(case)).take(MOST_SEARCHED);
    let profiles = fit.map(|(case, typed)| (case, Profile::of(case, typed))).collect_vec();

    let mut cases = Vec::new();
    for side in [true, false] {
        let on_side = profiles.iter().filter(|(_, input)| features[0].holds(input) == Some(side));
        let rivals_apart = |input: &Profile| {
            features.iter().filter(|feature| feature.holds(input) == Some(!side)).count()
        };
        let telling = on_side.sorted_by_cached_key(|(_, input)| Reverse(rivals_apart(input)));
        let unlike = telling
            .unique_by(|(_, input)| input.labels.iter().map(|it| it.get(Locale::En)).join(""));
        cases.extend(unlike.take(REFUTING_RUNS).map(|(case, _)| *case));
    }
    Ok(cases)
}

/// The features that split the `observations` cleanly. The one that is least likely to do so by
/// chance comes first.
fn convincing_features(
    failure: &Case,
    header: &[Bound],
    observations: &[Observation],
) -> Vec<Feature> {
    let mut features = Vec::new();
    for own in failure.typed.iter().map(|typed| Profile::of(failure, typed)) {
        features.extend(own.labels.into_iter().map(Feature::Label));
        features.extend(own.needed_moves.into_iter().flatten().map(Feature::NeedsMove));
    }
    for index in 0..=header.len() {
        features.extend(ranges_of_failures(header, index, observations));
    }
    let rated =
        features.into_iter().filter_map(|feature| Some((chance(&feature, observations)?, feature)));
    let best_first = rated.sorted_by(|(one, _), (other, _)| one.total_cmp(other));
    best_first.map(|(_, feature)| feature).collect()
}

/// Features that say in which range the failures have the quantity at `index`: a number of the
/// `header`, or after those the answer.
fn ranges_of_failures(
    header: &[Bound],
    index: usize,
    observations: &[Observation],
) -> Vec<Feature> {
    let failures = || observations.iter().filter(|it| it.has_failed);
    let Some((least, most)) =
        failures().map(|run| run.input.quantities[index]).minmax().into_option()
    else {
        return Vec::new();
    };
    let feature = |relation: &str, bound: String, range: RangeInclusive<i128>| {
        let label = match header.get(index) {
            Some(number) => words::with_number(number.name, relation, bound),
            None => words::with_answer(relation, bound),
        };
        Feature::Quantity { index, range, label }
    };

    if least == most {
        // Inputs that were derived from one input often have the same answer for that reason alone.
        // So a shared answer counts as a feature only if enough independent inputs fail with it.
        let is_by_descent = index == header.len()
            && failures().filter(|it| !it.is_derived).count() < FEW_FAILURES / 2;
        let equal = feature("=", least.to_string(), least..=most);
        return if is_by_descent { Vec::new() } else { vec![equal] };
    }
    let below =
        observations.iter().map(|run| run.input.quantities[index]).filter(|&it| it < least).max();
    let power =
        POWERS_OF_TWO.into_iter().find(|&power| below < Some(1 << power) && 1 << power <= least);
    let from = power.map_or(least.to_string(), |exponent| format!("2^{exponent}"));
    vec![feature("≥", from, least..=i128::MAX), feature("≤", most.to_string(), i128::MIN..=most)]
}

/// The failures among the runs with the feature, and among those without.
fn tallies<'a>(
    feature: &Feature,
    runs: impl Iterator<Item = &'a Observation> + Clone,
) -> [Tally; 2] {
    [true, false].map(|side| {
        let on_side = runs.clone().filter(|run| feature.holds(&run.input) == Some(side));
        on_side.map(|run| run.has_failed).collect()
    })
}

/// The logarithm of the probability that the `feature` separates the failures from the passes this
/// well by chance. Returns `None` if it separates them too poorly, or if chance is too likely.
fn chance(feature: &Feature, observations: &[Observation]) -> Option<f64> {
    let [inside, outside] = tallies(feature, observations.iter());
    let [fair_inside, fair_outside] =
        tallies(feature, observations.iter().filter(|it| !it.is_derived));
    // Whatever the cause is, shrinking ends at some smallest failing size, so a bound such as "N ≥
    // 3" holds for all failures. A bound therefore counts only if most inputs within it fail.
    let is_a_bound =
        matches!(feature, Feature::Quantity { range, .. } if range.start() != range.end());
    let is_loose_bound = is_a_bound && inside.share() < LEAST_SHARE_INSIDE_A_BOUND;
    let is_necessary =
        outside.count == 0 && !is_loose_bound && fair_inside.share() >= LEAST_SHARE_INSIDE;
    let is_sufficient = inside.rest() == 0
        && outside.share() <= MOST_SHARE_OUTSIDE
        && inside.count as f64 >= LEAST_SHARE_OF_FAILURES * (inside.count + outside.count) as f64;
    let is_perfect = outside.count == 0 && inside.rest() == 0;

    // The feature "needs this move" must separate the failures from the passes perfectly. Nearly
    // every failing input needs the common moves, so a weaker test would blame a move that the
    // solution handles correctly.
    let is_clean = if matches!(feature, Feature::NeedsMove(_)) {
        is_perfect
    } else {
        is_necessary || is_sufficient
    };
    let chance = log_chance(fair_inside, fair_outside);
    if is_clean && chance <= MOST_CHANCE.ln() {
        return Some(chance);
    }
    (is_perfect && log_chance(inside, outside) <= MOST_CHANCE_IF_DERIVED.ln())
        .then_some(chance.max(MOST_CHANCE.ln()))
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

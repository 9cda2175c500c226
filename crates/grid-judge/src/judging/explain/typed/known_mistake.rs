//! `known-mistake`: the solution behaves like a modelled wrong solver, or like two together.
//!
//! A model is a solver that makes one known mistake on purpose. Each model that the runs so far do
//! not refute is tested further, as a hypothesis. Its mistake is reported only if the solution
//! gives the same wrong answers on many inputs, also agrees with it on nearly all other inputs, and
//! matches no other mistake equally well.

use itertools::{Itertools, chain};

use super::{TypedAttempt, TypedExperiment};
use crate::Result;
use crate::judging::examiner::{ProbeBudget, Verdict};
use crate::judging::explain::{Finding, Tally};
use crate::problem::{Instance, Mistake, Prediction, SMALL_INPUT};

/// A hypothesis is tested on up to this many inputs on which it gives a wrong answer. The solution
/// must agree on `LEAST_AGREEING` of them, besides the counterexample, and may disagree on one.
const PROBES: usize = 14;
const LEAST_AGREEING: usize = 6;
/// A hypothesis is first tested on only this many inputs, which refute most hypotheses.
const FIRST_PROBES: usize = 4;
const LEAST_LIKENESS: f64 = 0.9;
/// The share of runs on which a pair of mistakes must agree with the solution. There are thousands
/// of pairs, so one must fit more closely than a single mistake to be more than chance.
const LEAST_LIKENESS_OF_A_PAIR: f64 = 0.98;
/// A mistake may be half of a pair only if, alone, it disagrees with the solution on this many
/// runs.
const LEAST_NEEDED: usize = 3;
/// How many small runs the models are compared with. A model's time grows with its input, so far
/// fewer large runs are used.
const SMALL_RUNS: usize = 300;
const LARGE_RUNS_OF_EACH_KIND: usize = 8;
const MOST_BYTES_SEARCHED: usize = 1_500_000;
const MOST_PAIRS_PROBED: usize = 12;

/// One variant of one mistake.
struct Model<'a> {
    mistake: &'a Mistake,
    variant: usize,
}

/// One model, or two together.
#[derive(Clone)]
struct Hypothesis<'a>(Vec<&'a Model<'a>>);

/// How often a hypothesis agrees with the solution.
#[derive(Clone, Copy, Default)]
struct Score {
    overall: Tally,
    where_it_is_wrong: Tally,
    on_failures: Tally,
    /// On how many runs the solution printed its commonest output. A program that always prints
    /// that one number would agree with the solution this often, so a hypothesis must do better.
    of_a_constant: usize,
}

impl Hypothesis<'_> {
    fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|model| model.mistake.name).collect()
    }

    fn predicts(&self, instance: &dyn Instance) -> Prediction {
        instance.predict(&self.0.iter().map(|model| model.variant).collect_vec())
    }

    fn agrees_with(&self, attempt: &TypedAttempt) -> Option<bool> {
        agrees(self.predicts(&*attempt.instance), attempt)
    }

    /// How well this hypothesis fits the `attempts`. It is refuted, and the result is `None`, once
    /// it has twice predicted a wrong answer that the solution did not give.
    fn score(&self, attempts: &[TypedAttempt]) -> Option<Score> {
        let mut score = Score::default();
        let mut printed = Vec::new();
        for attempt in attempts {
            let prediction = self.predicts(&*attempt.instance);
            let Some(is_alike) = agrees(prediction, attempt) else { continue };
            score.overall.add(is_alike);
            if prediction.is_wrong(attempt.expected) {
                score.where_it_is_wrong.add(is_alike);
            }
            if !attempt.passed() {
                score.on_failures.add(is_alike);
            }
            if score.where_it_is_wrong.rest() > 1 {
                return None;
            }
            printed.extend(attempt.word());
        }
        score.of_a_constant = printed.into_iter().counts().into_values().max().unwrap_or(0);
        Some(score)
    }
}

/// Whether the solution did what was predicted, or `None` if the model predicts nothing.
fn agrees(prediction: Prediction, attempt: &TypedAttempt) -> Option<bool> {
    Some(match prediction {
        Prediction::Prints(number) => {
            attempt.printed_a_number() && attempt.word().map(low_bits) == Some(number)
        }
        Prediction::PrintsDouble(number) => {
            attempt.word().and_then(|word| word.parse().ok()) == Some(number)
        }
        Prediction::Crashes => attempt.verdict == Verdict::RuntimeError,
        Prediction::Unknown => return None,
    })
}

/// The low 64 bits of a decimal `number`. A wrong count can outgrow 64 bits, where the models wrap
/// round and languages with big integers do not.
fn low_bits(number: &str) -> i64 {
    let digits = number.chars().filter_map(|digit| digit.to_digit(10));
    let size = digits.fold(0_i64, |low, digit| low.wrapping_mul(10).wrapping_add(digit.into()));
    if number.starts_with('-') { size.wrapping_neg() } else { size }
}

pub fn find(experiment: &TypedExperiment<'_>, mistakes: &[Mistake]) -> Result<Option<Finding>> {
    let mut models = Vec::new();
    for mistake in mistakes {
        models.extend(mistake.variants.clone().map(|variant| Model { mistake, variant }));
    }
    let budget = &experiment.budget();

    let singles = models.iter().map(|model| Hypothesis(vec![model])).collect_vec();
    let mut named = best(experiment, unrefuted(experiment, singles), LEAST_LIKENESS, budget)?;

    let explains_all =
        named.as_ref().is_some_and(|(_, score)| score.on_failures.share() >= LEAST_LIKENESS);
    if !explains_all && experiment.failure.case.is_quick() {
        let pairs = needed_pairs(experiment, &models);
        named = best(experiment, pairs, LEAST_LIKENESS_OF_A_PAIR, budget)?.or(named);
    }
    Ok(named.map(|(hypothesis, score)| Finding::KnownMistake {
        mistakes: hypothesis.0.iter().map(|model| model.mistake.clone()).collect(),
        inputs: score.where_it_is_wrong.count,
    }))
}

/// The runs to compare models with: the small ones first, since they refute most at least cost.
fn runs(experiment: &TypedExperiment<'_>) -> Vec<TypedAttempt> {
    let evidence = experiment.evidence().into_iter();
    let (small, large): (Vec<_>, Vec<_>) = evidence.partition(|it| it.case.is_small());
    let (passed, failed): (Vec<_>, Vec<_>) = large.into_iter().partition(|it| it.passed());

    // The first and the last runs are kept. The last are the experiments' own, and the nearest to
    // the counterexample.
    let both_ends = |mut runs: Vec<TypedAttempt>, most: usize| {
        if runs.len() > most {
            runs.drain(most / 2..runs.len() - most / 2);
        }
        runs
    };
    let large = [passed, failed].map(|runs| both_ends(runs, 2 * LARGE_RUNS_OF_EACH_KIND)).concat();
    let large = large.into_iter().sorted_by_cached_key(|it| it.case.input.len());
    chain(both_ends(small, SMALL_RUNS), large).collect()
}

fn unrefuted<'a>(
    experiment: &TypedExperiment<'_>,
    mut hypotheses: Vec<Hypothesis<'a>>,
) -> Vec<Hypothesis<'a>> {
    let mut small = runs(experiment);
    small.retain(|attempt| attempt.case.is_small());
    hypotheses.retain(|hypothesis| hypothesis.score(&small).is_some());
    // This comes second, since the counterexample may be large.
    hypotheses.retain(|hypothesis| hypothesis.agrees_with(&experiment.failure) != Some(false));
    hypotheses
}

/// The pairs of models that together predict the first few failures. A mistake is used in a pair
/// only if it cannot explain the runs alone.
fn needed_pairs<'a>(
    experiment: &TypedExperiment<'_>,
    models: &'a [Model<'a>],
) -> Vec<Hypothesis<'a>> {
    let mut runs = runs(experiment);
    runs.retain(|it| it.case.is_quick());
    let failures = runs.iter().filter(|it| !it.passed()).take(PROBES).collect_vec();
    let is_needed = |other: &Model<'_>| {
        let misses =
            runs.iter().filter(|run| Hypothesis(vec![other]).agrees_with(run) == Some(false));
        misses.take(LEAST_NEEDED).count() == LEAST_NEEDED
    };

    let enough =
        models.iter().filter(|model| !is_needed(model)).map(|it| it.mistake.name).collect_vec();
    let lacking = models.iter().filter(|model| !enough.contains(&model.mistake.name)).collect_vec();
    let mut pairs = Vec::new();
    for [one, other] in lacking.into_iter().array_combinations() {
        let pair = Hypothesis(vec![one, other]);
        let may_fit = |failure: &TypedAttempt| pair.agrees_with(failure) != Some(false);
        let mut all_failures = chain([&experiment.failure], failures.iter().copied());
        if one.mistake.name != other.mistake.name && all_failures.all(may_fit) {
            pairs.push(pair);
        }
    }

    // If too many pairs fit, the runs cannot show which one is right, so none is returned.
    let pairs = unrefuted(experiment, pairs);
    if pairs.len() > MOST_PAIRS_PROBED { Vec::new() } else { pairs }
}

/// Tests the `hypotheses` on more inputs, and returns the one that is most like the solution, if no
/// other is as good.
fn best<'a>(
    experiment: &TypedExperiment<'_>,
    hypotheses: Vec<Hypothesis<'a>>,
    least_likeness: f64,
    budget: &ProbeBudget,
) -> Result<Option<(Hypothesis<'a>, Score)>> {
    let mut confirmed = Vec::new();
    for hypothesis in hypotheses {
        if survives_probes(experiment, &hypothesis, budget)? {
            confirmed.push(hypothesis);
        }
    }
    for [one, other] in
        confirmed.iter().array_combinations().filter(|[a, b]| a.names() != b.names())
    {
        let small = experiment.pool()?.filter(|(case, _)| case.is_small());
        let telling = small.filter(|(_, typed)| {
            let both = [one, other].map(|hypothesis| hypothesis.predicts(&*typed.instance));
            both[0] != both[1] && !both.contains(&Prediction::Unknown)
        });
        let cases = telling.map(|(case, _)| case).take(FIRST_PROBES).collect_vec();
        experiment.probe(&cases, budget)?;
    }

    let runs = runs(experiment);
    let scored =
        confirmed.into_iter().filter_map(|hypothesis| Some((hypothesis.score(&runs)?, hypothesis)));
    let convincing = scored.filter(|(score, _)| {
        score.where_it_is_wrong.count > LEAST_AGREEING
            && score.overall.count > score.of_a_constant
            && score.overall.share() >= least_likeness
    });
    // A model may make no prediction for some inputs, so two hypotheses can have the same rate of
    // agreement although one covers more runs. The one that explains more failures wins such a tie.
    let best = convincing.max_set_by(|(a, _), (b, _)| {
        let by_likeness = a.overall.share().total_cmp(&b.overall.share());
        by_likeness.then(a.on_failures.count.cmp(&b.on_failures.count))
    });
    let is_clear = best.iter().map(|(_, hypothesis)| hypothesis.names()).all_equal();
    let most_shown = best.into_iter().max_by_key(|(score, _)| score.where_it_is_wrong.count);
    Ok(most_shown.filter(|_| is_clear).map(|(score, hypothesis)| (hypothesis, score)))
}

/// Runs the solution on independent inputs on which the hypothesis gives a wrong answer, and
/// returns whether the hypothesis still stands.
fn survives_probes(
    experiment: &TypedExperiment<'_>,
    hypothesis: &Hypothesis<'_>,
    budget: &ProbeBudget,
) -> Result<bool> {
    let fit =
        experiment.pool()?.filter(|(case, _)| case.has_no_caveat_beyond(&experiment.failure.case));
    let mut probes = Vec::new();
    let mut bytes = 0;
    for (case, typed) in fit.sorted_by_cached_key(|(case, _)| case.input.len().max(SMALL_INPUT)) {
        // A model is slow on large inputs, so they are added only until there are just enough
        // probes to confirm the hypothesis.
        let enough = if case.is_small() { PROBES } else { LEAST_AGREEING + 1 };
        bytes += case.input.len();
        if probes.len() >= enough || bytes > MOST_BYTES_SEARCHED {
            break;
        }
        if hypothesis.predicts(&*typed.instance).is_wrong(typed.answer) {
            probes.push(case);
            if probes.len() == FIRST_PROBES
                && hypothesis.score(&experiment.probe(&probes, budget)?).is_none()
            {
                return Ok(false);
            }
        }
    }

    let mut attempts = experiment.probe(&probes, budget)?;
    attempts.retain(|attempt| attempt.passed() || attempt.verdict.is_wrong_result());
    Ok(hypothesis.score(&attempts).is_some())
}

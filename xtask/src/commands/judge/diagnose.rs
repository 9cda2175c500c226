//! Naming the mistake behind a failure, or declining to.
//!
//! A model is a suspect if it does not contradict the counterexample. It is named only if the
//! solution goes wrong in just its way on many other inputs, also behaves like it where it is right,
//! and matches no other mistake as well.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::{Itertools, chain};

use super::SMALL_INPUT;
use super::examiner::{Attempt, Examiner, Verdict};
use crate::problems::{Mistake, Prediction, Problem};
use crate::test_set::{self, Case};

/// Cases to choose probes from.
const POOL: usize = 1200;
/// Inputs on which a suspect is wrong: the first few weed out most suspects.
const FIRST_PROBES: usize = 4;
const PROBES: usize = 14;
const LEAST_AGREEING: usize = 6;
/// Inputs of every shape, to see that the solution is like the suspect in general.
const CONTROLS: usize = 30;
const LEAST_LIKENESS: f64 = 0.9;
/// Only a backstop, for a solution that is slow on the probes.
const MOST_TIME: Duration = Duration::from_secs(15);
/// The time that a model takes follows the input's size.
const MOST_BYTES_MODELLED: usize = 6_000_000;

#[derive(Clone, Copy)]
struct Suspect {
    mistake: &'static Mistake,
    variant: usize,
}

impl Suspect {
    fn predicts(self, case: &Case) -> Prediction {
        (self.mistake.model)(&case.input, self.variant)
    }

    /// `None` where the attempt is no evidence either way.
    fn agrees_with(self, attempt: &Attempt) -> Option<bool> {
        let printed = match attempt.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => Some(attempt.answer()),
            Verdict::RuntimeError => None,
            _ => return None,
        };
        Some(match self.predicts(&attempt.case) {
            Prediction::Prints(answer) => printed.is_some_and(|it| {
                it == answer || low_bits(&it).is_some_and(|low| low.to_string() == answer)
            }),
            Prediction::PrintsDouble(answer) => {
                printed.and_then(|it| it.parse().ok()) == Some(answer)
            }
            Prediction::Crashes => printed.is_none(),
            Prediction::Unknown => return None,
        })
    }

    /// How many of the `attempts` it agrees with, and how many it does not.
    fn score<'a>(self, attempts: impl IntoIterator<Item = &'a Attempt>) -> (usize, usize) {
        let verdicts =
            attempts.into_iter().filter_map(|attempt| self.agrees_with(attempt)).collect_vec();
        let agreeing = verdicts.iter().filter(|&&agrees| agrees).count();
        (agreeing, verdicts.len() - agreeing)
    }
}

/// A wrong count can outgrow 64 bits. The models wrap round, and languages with big integers do not.
fn low_bits(number: &str) -> Option<i64> {
    let append =
        |low: i64, digit: char| Some(low.wrapping_mul(10).wrapping_add(digit.to_digit(10)?.into()));
    number.chars().try_fold(0, append).filter(|_| number.len() > 18)
}

/// Runs the solution on each input at most once.
struct Evidence<'a> {
    examiner: &'a Examiner<'a>,
    deadline: Instant,
    attempts: HashMap<String, Attempt>,
}

impl Evidence<'_> {
    fn gather(&mut self, cases: &[&Case]) -> Result<Vec<&Attempt>> {
        let new =
            cases.iter().filter(|case| !self.attempts.contains_key(&case.input)).collect_vec();
        let attempts = self.examiner.race(
            new.len(),
            |index| Some((*new[index]).clone()),
            |_| false,
            Some(self.deadline),
        )?;
        self.attempts.extend(attempts.into_iter().flatten().map(|it| (it.case.input.clone(), it)));
        Ok(cases.iter().filter_map(|case| self.attempts.get(&case.input)).collect())
    }
}

pub fn diagnose(
    examiner: &Examiner<'_>,
    problem: &dyn Problem,
    failure: &Attempt,
    cases: &[Case],
) -> Result<Option<&'static Mistake>> {
    let suspects = problem
        .mistakes()
        .iter()
        .flat_map(|mistake| (0..mistake.variants).map(move |variant| Suspect { mistake, variant }))
        .filter(|suspect| suspect.agrees_with(failure) != Some(false))
        .collect_vec();
    if suspects.is_empty() {
        return Ok(None);
    }
    let pool = pool(problem, failure, cases);
    let mut evidence =
        Evidence { examiner, deadline: Instant::now() + MOST_TIME, attempts: HashMap::new() };
    let mut confirmed = Vec::new();
    for suspect in suspects {
        if goes_wrong_alike(suspect, &pool, &mut evidence)? {
            confirmed.push(suspect);
        }
    }
    if confirmed.is_empty() {
        return Ok(None);
    }
    let small = || pool.iter().take_while(|case| case.input.len() <= SMALL_INPUT);
    let telling_apart = confirmed.iter().array_combinations().flat_map(|[one, other]| {
        let are_rivals = one.mistake.name != other.mistake.name;
        small().filter(move |case| are_rivals && one.predicts(case) != other.predicts(case)).take(3)
    });
    evidence.gather(
        &chain!(small().step_by(7).take(CONTROLS), telling_apart)
            .unique_by(|it| &it.input)
            .collect_vec(),
    )?;

    let likeness = |suspect: &Suspect| {
        let (agreeing, differing) = suspect.score(evidence.attempts.values());
        agreeing as f64 / (agreeing + differing) as f64
    };
    let best = confirmed
        .iter()
        .map(|it| (likeness(it), it.mistake))
        .max_set_by(|a, b| a.0.total_cmp(&b.0));
    let is_clear = best.iter().map(|(_, mistake)| mistake.name).all_equal()
        && Instant::now() <= evidence.deadline;
    Ok(best
        .first()
        .filter(|(likeness, _)| is_clear && *likeness >= LEAST_LIKENESS)
        .map(|&(_, mistake)| mistake))
}

/// Distinct legal inputs: the small ones as they come, then larger ones by size.
fn pool(problem: &dyn Problem, failure: &Attempt, cases: &[Case]) -> Vec<Case> {
    let may_be_doubtful = problem.doubt(&failure.case.input).is_some();
    let mut bytes = 0;
    chain!(
        cases.iter().take(POOL).cloned(),
        test_set::generated(problem, u64::MAX, POOL.saturating_sub(cases.len()))
    )
    .filter(|case| case.input != failure.case.input)
    .filter(|case| may_be_doubtful || problem.doubt(&case.input).is_none())
    .unique_by(|case| case.input.clone())
    .sorted_by_key(|case| case.input.len().max(SMALL_INPUT))
    .take_while(|case| {
        bytes += case.input.len();
        bytes < MOST_BYTES_MODELLED
    })
    .collect()
}

fn goes_wrong_alike(suspect: Suspect, pool: &[Case], evidence: &mut Evidence<'_>) -> Result<bool> {
    let mut probes = Vec::new();
    for case in pool {
        // Large inputs are slow to model, so they only make up the least number of probes.
        let enough = if case.input.len() <= SMALL_INPUT { PROBES } else { LEAST_AGREEING + 1 };
        if probes.len() >= enough || Instant::now() > evidence.deadline {
            break;
        }
        if suspect.predicts(case).is_wrong(&case.expected) {
            probes.push(case);
            if probes.len() == FIRST_PROBES && suspect.score(evidence.gather(&probes)?).1 > 1 {
                return Ok(false);
            }
        }
    }
    let (agreeing, differing) = suspect.score(evidence.gather(&probes)?);
    Ok(agreeing >= LEAST_AGREEING && differing <= 1)
}

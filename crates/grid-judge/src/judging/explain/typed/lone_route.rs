//! `lone-route`: adding obstacles to a failing input, until the solution misses the only route that
//! is left, or finds a route where none is left.

use itertools::Itertools;

use super::{TypedAttempt, TypedExperiment};
use crate::Result;
use crate::judging::examiner::Stage;
use crate::judging::explain::Finding;
use crate::judging::shrink::Shrinker;
use crate::problem::{Answer, Case, Instance, Reductions};
use crate::support::words::Text;

/// If more obstacles than this could each be the one that the solution ignores, none is tried.
const MOST_SUSPECTS: usize = 6;
/// How many failures are tried as a start, since the search can get stuck.
const STARTS: usize = 5;

pub fn find(experiment: &TypedExperiment<'_>) -> Result<Option<Finding>> {
    let budget = &mut experiment.budget();
    for start in starts(experiment) {
        let is_missing = misses_routes(&start) == Some(true);
        let is_worth_a_run = |from: &Case, to: &Case| {
            let is_count = matches!(start.expected, Answer::Routes(_));
            let changes_nothing = is_count && to.expected == from.expected;
            !changes_nothing && (!to.has_blank_answer() || !is_missing)
        };
        let shrinker = Shrinker {
            stage: Stage::Explaining,
            changes: |_, case| {
                let obstructed = case.typed.iter().flat_map(|typed| typed.instance.obstructions());
                let changes = <dyn Instance>::changes(obstructed.collect());
                Ok(Reductions { changes, is_exhaustive: true })
            },
            is_worth_a_run: &is_worth_a_run,
            fails_alike: &|attempt| {
                TypedAttempt::of(attempt).and_then(|attempt| misses_routes(&attempt))
                    == Some(is_missing)
            },
            is_done: &|attempt| {
                TypedAttempt::of(attempt).is_some_and(|attempt| one_route_decides(&attempt))
            },
        };

        let reached = shrinker.follow(experiment.examiner, start.attempt.clone(), budget)?;
        let Some(attempt) = TypedAttempt::of(&reached.attempt) else { continue };
        // A special case, such as one cell or a wall on the goal, has no route to look at.
        if one_route_decides(&attempt) && !attempt.case.is_an_edge_case() {
            let decider = if is_missing { None } else { deciding_obstacle(experiment, &attempt)? };
            return Ok(Some(Finding::LoneRoute { attempt: reached.attempt, decider }));
        }
    }
    Ok(None)
}

/// The failures to start from: the counterexample, and then one for each power of two in size, from
/// small to large. A tiny input alone would have no room for obstacles.
fn starts(experiment: &TypedExperiment<'_>) -> Vec<TypedAttempt> {
    let size = |attempt: &TypedAttempt| attempt.case.input.len();
    let evidence = experiment.evidence();
    let failures = evidence.iter().filter(|it| !it.passed()).sorted_by_cached_key(|it| size(it));

    let mut starts: Vec<TypedAttempt> = Vec::new();
    for failure in [&experiment.failure].into_iter().chain(failures) {
        let is_usable = failure.case.is_quick() && misses_routes(failure).is_some();
        let is_repeated = starts.iter().any(|start| start.case.input == failure.case.input);
        let is_class_taken =
            starts.iter().skip(1).any(|start| size(start).ilog2() == size(failure).ilog2());
        if is_usable && !is_repeated && !is_class_taken {
            starts.push(failure.clone());
        }
    }
    starts.truncate(STARTS);
    starts
}

/// Whether the solution misses routes (`true`), or finds routes that are not there (`false`). It is
/// `None` if the solution is right, or prints no answer at all.
fn misses_routes(attempt: &TypedAttempt) -> Option<bool> {
    let answer = attempt.answer().filter(|_| attempt.verdict.is_wrong_result())?;
    Some(answer.misses_routes_of(attempt.expected))
}

fn one_route_decides(attempt: &TypedAttempt) -> bool {
    let TypedAttempt { expected, instance, .. } = attempt;
    attempt.answer().is_some_and(|answer| {
        if answer.has_route() { !expected.has_route() } else { instance.has_lone_route() }
    })
}

/// The sentence that names the obstacle that the solution ignores. That is the only obstacle whose
/// removal leaves the solution's output the same, and makes it right.
fn deciding_obstacle(
    experiment: &TypedExperiment<'_>,
    attempt: &TypedAttempt,
) -> Result<Option<Text>> {
    let mut suspects = Vec::new();
    for nearby in attempt.instance.nearby() {
        if let Some(sentence) = nearby.ignored_obstacle
            && let Some(case) = experiment.derive(&attempt.case, &*nearby.instance)?
            && Some(&*case.expected) == attempt.word()
        {
            suspects.push((case, sentence));
        }
    }
    if suspects.len() > MOST_SUSPECTS {
        return Ok(None);
    }

    let cases = suspects.iter().map(|(case, _)| case).collect_vec();
    let attempts = experiment.probe(&cases, &experiment.budget())?;
    if attempts.len() < suspects.len() {
        return Ok(None);
    }
    let ignored = suspects.into_iter().zip(attempts).filter(|(_, attempt)| attempt.passed());
    Ok(ignored.exactly_one().ok().map(|((_, sentence), _)| sentence))
}

//! `lone-route`: putting more in the way, until one route decides.

use std::sync::Arc;

use itertools::Itertools;

use super::Inquiry;
use crate::Result;
use crate::cases::{Case, QUICK_INPUT, SMALL_INPUT};
use crate::judge::shrink::Descent;
use crate::judge::{Attempt, Decider, Finding, Stage};
use crate::problems::Answer;

/// More obstacles than this that could each decide are not tried.
const MOST_SUSPECTS: usize = 6;
/// How many failures are tried as a start, since the search can get stuck.
const STARTS: usize = 5;

pub fn find(inquiry: &Inquiry<'_>) -> Result<Option<Finding>> {
    let budget = inquiry.budget();
    for start in starts(inquiry) {
        let is_missing = misses_routes(&start) == Some(true);
        let is_worth_a_run = |from: &Case, to: &Case| {
            let changes_nothing =
                matches!(to.expected, Answer::Routes(_)) && to.expected == from.expected;
            !changes_nothing && (to.expected.has_route() || !is_missing)
        };
        let descent = Descent {
            stage: Stage::Explaining,
            changes: |instance| instance.obstructions(),
            is_worth_a_run: &is_worth_a_run,
            fails_alike: &|attempt| misses_routes(attempt) == Some(is_missing),
            is_done: &one_route_decides,
        };

        let attempt =
            descent.follow(inquiry.examiner, inquiry.tests.problem, start, budget)?.attempt;
        if one_route_decides(&attempt) {
            let decider = if is_missing {
                deciding_move(inquiry, &attempt)
            } else {
                deciding_obstacle(inquiry, &attempt)?
            };
            return Ok(Some(Finding::LoneRoute { attempt, decider }));
        }
    }
    Ok(None)
}

/// The failure itself, and then one other of each size class, from small to large, since a tiny
/// input has no room for obstacles.
fn starts(inquiry: &Inquiry<'_>) -> Vec<Arc<Attempt>> {
    let size = |attempt: &Attempt| attempt.case.input.len();
    let evidence = inquiry.examiner.evidence();
    let failures = evidence.iter().filter(|it| !it.passed()).sorted_by_key(|it| size(it));

    let mut starts: Vec<Arc<Attempt>> = Vec::new();
    for failure in [inquiry.failure].into_iter().chain(failures) {
        let is_usable = size(failure) <= QUICK_INPUT && misses_routes(failure).is_some();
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

/// True if it misses routes, and false if it finds routes that are not there. `None` if it is
/// right, or prints no answer at all.
fn misses_routes(attempt: &Attempt) -> Option<bool> {
    let answer = attempt.answer().filter(|_| attempt.verdict.is_wrong_result())?;
    Some(answer.misses_routes_of(attempt.case.expected))
}

fn one_route_decides(attempt: &Attempt) -> bool {
    let Case { expected, instance, .. } = &attempt.case;
    attempt.answer().is_some_and(|answer| {
        if answer.has_route() { !expected.has_route() } else { instance.has_lone_route() }
    })
}

/// The one move of the route that the solution has never been seen to make.
fn deciding_move(inquiry: &Inquiry<'_>, attempt: &Attempt) -> Option<Decider> {
    let mut unseen = attempt.case.instance.needed_moves();
    let is_telling = |it: &Arc<Attempt>| it.passed() && it.case.input.len() <= SMALL_INPUT;
    for passed in inquiry.examiner.evidence().into_iter().filter(is_telling) {
        if !unseen.is_empty() {
            let made = passed.case.instance.needed_moves();
            unseen.retain(|one| !made.contains(one));
        }
    }

    // A route of one move leaves nothing to choose between.
    let has_others = attempt.case.instance.needed_moves().len() > 1;
    unseen.into_iter().exactly_one().ok().filter(|_| has_others).map(Decider::Move)
}

/// The one obstacle without which the solution's answer is right, and stays the same.
fn deciding_obstacle(inquiry: &Inquiry<'_>, attempt: &Attempt) -> Result<Option<Decider>> {
    let mut suspects = Vec::new();
    for nearby in attempt.case.instance.nearby() {
        if let Some(sentence) = nearby.ignored_obstacle
            && let Some(case) = attempt.case.derive(inquiry.tests.problem, nearby.instance)
            && Some(case.expected) == attempt.answer()
        {
            suspects.push((case, sentence));
        }
    }
    if suspects.len() > MOST_SUSPECTS {
        return Ok(None);
    }

    let cases = suspects.iter().map(|(case, _)| case).collect_vec();
    let attempts = inquiry.examiner.probe(&cases, inquiry.budget())?;
    if attempts.len() < suspects.len() {
        return Ok(None);
    }
    let ignored = suspects.into_iter().zip(attempts).filter(|(_, attempt)| attempt.passed());
    Ok(ignored.exactly_one().ok().map(|((_, sentence), _)| Decider::Obstacle(sentence)))
}

//! Changing a failing input, step by step, for as long as it still fails.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, ProbeBudget, Stage};
use crate::problem::{Case, Problem, Reductions};
use crate::support::parallel::locked;

/// The planned time for making one input and its answer with a problem's own programs.
const COST_OF_AN_INPUT: Duration = Duration::from_millis(4);
const COST_PER_BYTE: Duration = Duration::from_nanos(120);

/// A greedy search through changes to an input.
pub struct Shrinker<'a> {
    pub stage: Stage,
    pub changes: for<'c> fn(&'c dyn Problem, &'c Case) -> Result<Reductions<'c>>,
    /// Whether to run a changed case, given the current case and the changed one. It saves runs
    /// that cannot help.
    pub is_worth_a_run: &'a (dyn Fn(&Case, &Case) -> bool + Sync),
    pub fails_alike: &'a (dyn Fn(&Arc<Attempt>) -> bool + Sync),
    pub is_done: &'a dyn Fn(&Arc<Attempt>) -> bool,
}

/// The failure at which a search through changes ended.
pub struct Reached {
    pub attempt: Arc<Attempt>,
    pub shrinking: Shrinking,
}

/// How far a counterexample was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// Shrinking was not tried, or could not try every reduction.
    Unchecked,
    /// The time for shrinking ran out.
    RanOut,
    /// No single reduction fails in the same way.
    Minimal,
}

/// Takes any reduction of the `failure` that still fails in the same way, until none does. It moves
/// to an edge case of the problem only if `may_be_an_edge_case` is true.
pub fn shrink(
    examiner: &Examiner<'_>,
    failure: &Arc<Attempt>,
    may_be_an_edge_case: bool,
) -> Result<Reached> {
    // An input whose answer is in doubt would make a false counterexample.
    let has_met_a_doubt = AtomicBool::new(false);
    let is_sure = |attempt: &Arc<Attempt>| {
        let is_firm = examiner.is_firm(attempt).unwrap_or(false);
        has_met_a_doubt.fetch_or(!is_firm, Ordering::Relaxed);
        is_firm
    };
    let fails_alike = |attempt: &Arc<Attempt>| attempt.fails_like(failure) && is_sure(attempt);
    let shrinker = Shrinker {
        is_worth_a_run: &|_, to| may_be_an_edge_case || !to.is_an_edge_case(),
        ..Shrinker::reducing(&fails_alike)
    };
    let budget = &mut examiner.budget(examiner.settings.effort.shrinking, failure);
    let mut reached = shrinker.follow(examiner, failure.clone(), budget)?;
    if reached.shrinking == Shrinking::Minimal && has_met_a_doubt.into_inner() {
        reached.shrinking = Shrinking::Unchecked;
    }
    Ok(reached)
}

impl<'a> Shrinker<'a> {
    /// A search that takes the problem's own reductions, for as long as one `fails_alike`.
    pub fn reducing(fails_alike: &'a (dyn Fn(&Arc<Attempt>) -> bool + Sync)) -> Self {
        Self {
            stage: Stage::Shrinking,
            changes: |problem, case| problem.inputs().reductions(case),
            is_worth_a_run: &|_, _| true,
            fails_alike,
            is_done: &|_| false,
        }
    }

    /// Follows changes from the `current` failure until none is left or the budget is spent.
    pub fn follow(
        &self,
        examiner: &Examiner<'_>,
        mut current: Arc<Attempt>,
        budget: &mut ProbeBudget,
    ) -> Result<Reached> {
        let Self { stage, is_worth_a_run, fails_alike, .. } = *self;
        // After a change is taken, the search goes on from the same place in the list, since the
        // changes before it have just been tried in vain.
        let mut resume_at = 0;
        while !(self.is_done)(&current) {
            let from = current.case.clone();
            let Reductions { changes, is_exhaustive } = (self.changes)(examiner.problem, &from)?;
            let position = |turn: usize| (resume_at + turn) % changes.len();

            // Several changes often give the same input, which only the first of them tries.
            let first_turns = Mutex::new(HashMap::new());
            let case = |turn: usize| {
                (examiner.settings.progress)(stage, turn, changes.len());
                let is_first = |input: &String| {
                    turn <= *locked(&first_turns).entry(input.clone()).or_insert(turn)
                };
                let input = changes[position(turn)]()?
                    .filter(|input| *input != *from.input && is_first(input));
                let Some(input) = input else { return Ok(None) };
                Ok(from.derive(examiner.problem, &input)?.filter(|to| is_worth_a_run(&from, to)))
            };
            if from.typed.is_none() {
                budget.per_input = COST_OF_AN_INPUT + COST_PER_BYTE * from.input.len() as u32;
            }

            let mut attempts = examiner.probe_lazily(changes.len(), case, fails_alike, budget)?;
            let Some(next) = attempts.pop().flatten().filter(|it| fails_alike(it)) else {
                let if_finished =
                    if is_exhaustive { Shrinking::Minimal } else { Shrinking::Unchecked };
                let shrinking = if budget.is_spent() { Shrinking::RanOut } else { if_finished };
                return Ok(Reached { attempt: current, shrinking });
            };
            resume_at = position(attempts.len());
            current = next;
        }
        Ok(Reached { attempt: current, shrinking: Shrinking::Unchecked })
    }
}

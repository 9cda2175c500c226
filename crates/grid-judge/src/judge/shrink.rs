//! Changing a failing input, step by step, for as long as it still fails.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::{Attempt, Budget, Examiner, Stage};
use crate::Result;
use crate::cases::Case;
use crate::problems::{Instance, Lazy, Problem};

/// A greedy search through changes to an input.
pub struct Descent<'a> {
    pub stage: Stage,
    pub changes: for<'i> fn(&'i dyn Instance) -> Vec<Lazy<'i>>,
    /// Given the current case and a changed one. It saves runs that cannot help.
    pub is_worth_a_run: &'a (dyn Fn(&Case, &Case) -> bool + Sync),
    pub fails_alike: &'a (dyn Fn(&Attempt) -> bool + Sync),
    pub is_done: &'a dyn Fn(&Attempt) -> bool,
}

pub struct Reached {
    pub attempt: Arc<Attempt>,
    /// False if the budget ran out first.
    pub is_finished: bool,
}

/// Takes any reduction that still fails in the same way, until none does.
pub fn shrink(
    examiner: &Examiner<'_>,
    problem: &Problem,
    failure: &Arc<Attempt>,
    budget: Budget,
) -> Result<Reached> {
    // A table that is printed by mistake may shrink to a single number, and hide what went wrong.
    let fails_alike = |attempt: &Attempt| {
        attempt.verdict == failure.verdict
            && attempt.printed_something_else() == failure.printed_something_else()
    };
    let descent = Descent {
        stage: Stage::Shrinking,
        changes: |instance| instance.reductions(),
        is_worth_a_run: &|_, _| true,
        fails_alike: &fails_alike,
        is_done: &|_| false,
    };
    descent.follow(examiner, problem, failure.clone(), budget)
}

impl Descent<'_> {
    pub fn follow(
        &self,
        examiner: &Examiner<'_>,
        problem: &Problem,
        mut current: Arc<Attempt>,
        budget: Budget,
    ) -> Result<Reached> {
        // After a success it goes on where it was: the changes before that one have just failed.
        let mut resume_at = 0;
        while !(self.is_done)(&current) {
            let instance = current.case.instance.clone();
            let changes = (self.changes)(&*instance);
            let position = |turn: usize| (resume_at + turn) % changes.len();

            // Several changes often give the same input.
            let started = Mutex::new(HashSet::from([current.case.input.clone()]));
            let (from, is_worth_a_run, stage) = (&current.case, self.is_worth_a_run, self.stage);
            let case = |turn: usize| {
                (examiner.settings.progress)(stage, turn, changes.len());
                let case = from.derive(problem, changes[position(turn)]())?;
                let is_new = started.lock().is_ok_and(|mut it| it.insert(case.input.clone()));
                (is_new && is_worth_a_run(from, &case)).then_some(case)
            };

            let mut attempts =
                examiner.probe_until(changes.len(), case, self.fails_alike, budget)?;
            let Some(next) = attempts.pop().flatten().filter(|it| (self.fails_alike)(it)) else {
                return Ok(Reached { attempt: current, is_finished: !examiner.is_spent(budget) });
            };
            resume_at = position(attempts.len());
            current = next;
        }
        Ok(Reached { attempt: current, is_finished: true })
    }
}

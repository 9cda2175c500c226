//! Running the solution on more inputs as an experiment, within a budget.
//!
//! Each run is charged a planned time, which is calculated from the size of its input and is not
//! measured. So the same seed runs the same inputs, and gives the same report. The real time is
//! measured too, but only to end the experiment early if the program or the machine is slow.

use std::sync::Arc;
use std::time::Duration;

use super::{Attempt, Examiner};
use crate::Result;
use crate::language::solution::Request;
use crate::problem::Case;
use crate::process::Termination;
use crate::support::budget::Budget;

/// An experiment is stopped once its real time is this many times its planned time.
const MOST_OVERRUN: u32 = 3;
const SPARE_TIME: Duration = Duration::from_secs(1);
const COST_PER_BYTE: Duration = Duration::from_nanos(100);

/// What one experiment may spend.
pub struct ProbeBudget {
    planned: Budget,
    measured: Budget,
    /// A run that takes longer than this is stopped, and shows nothing.
    per_run: Duration,
    /// The planned time of making an input, whether or not it is then run.
    pub per_input: Duration,
}

impl ProbeBudget {
    pub fn is_spent(&self) -> bool {
        self.planned.is_spent() || self.measured.is_spent()
    }
}

impl Examiner<'_> {
    /// A budget with this much planned `time`, for an experiment on a `failure`.
    pub fn budget(&self, time: Duration, failure: &Attempt) -> ProbeBudget {
        let mut measured = Budget::of(MOST_OVERRUN * time);
        // A problem's own programs may be slow too, and only the clock shows their time.
        if !self.problem.inputs().are_cheap() {
            measured = measured.with_deadline(MOST_OVERRUN * time + SPARE_TIME);
        }
        let per_run = failure.timeout().min(self.allowance().most_time());
        ProbeBudget { planned: Budget::of(time), measured, per_run, per_input: Duration::ZERO }
    }

    /// Makes and runs `case(0)`, `case(1)` and so on below `count`. It stops after the first
    /// attempt that `ends_it`, or when the budget is spent. No input runs twice. An entry of the
    /// result is `None` where `case` gave none.
    pub fn probe_lazily(
        &self,
        count: usize,
        case: impl Fn(usize) -> Result<Option<Case>> + Sync,
        ends_it: impl Fn(&Arc<Attempt>) -> bool + Sync,
        budget: &ProbeBudget,
    ) -> Result<Vec<Option<Arc<Attempt>>>> {
        // What the threads spend depends on their timing, so they spend a copy of the budget.
        let tentative = budget.planned.copy();
        let probe = |index: usize, is_moot: &dyn Fn() -> bool| {
            if tentative.is_spent() || budget.measured.is_spent() {
                return Ok(None);
            }
            tentative.spend(budget.per_input);
            let Some(case) = case(index)? else { return Ok(None) };
            if let Some(known) = self.log().known(&case) {
                return Ok(Some(known));
            }

            let limits = self.limits_for(&case, budget.per_run);
            let run =
                self.run(&Request { is_cancelled: is_moot, ..self.request(&case, limits) })?;
            if run.termination == Termination::Cancelled {
                return Ok(None);
            }
            budget.measured.spend(run.cost() / self.settings.workers as u32);
            let attempt = self.rate(case, run)?;
            tentative.spend(self.planned_cost(&attempt, budget));
            Ok(Some(Arc::new(attempt)))
        };

        // The budget itself is spent in the order of the cases, as one core would have spent it.
        let mut afforded = Vec::new();
        for attempt in self.race(count, probe, ends_it)? {
            if budget.planned.is_spent() {
                break;
            }
            budget.planned.spend(budget.per_input);
            if let Some(new) = attempt.as_ref().filter(|attempt| self.log().add(attempt)) {
                budget.planned.spend(self.planned_cost(new, budget));
            }
            afforded.push(attempt);
        }
        Ok(afforded)
    }

    /// The attempts on as many of the `cases` as the budget allows.
    pub fn probe(&self, cases: &[&Case], budget: &ProbeBudget) -> Result<Vec<Arc<Attempt>>> {
        let case = |index: usize| Ok(Some(cases[index].clone()));
        Ok(self.probe_lazily(cases.len(), case, |_| false, budget)?.into_iter().flatten().collect())
    }

    /// The first attempt on the `cases` that `is_wanted`, if the budget reaches it.
    pub fn probe_for(
        &self,
        cases: &[&Case],
        is_wanted: impl Fn(&Arc<Attempt>) -> bool + Sync,
        budget: &ProbeBudget,
    ) -> Result<Option<Arc<Attempt>>> {
        let case = |index: usize| Ok(Some(cases[index].clone()));
        let mut attempts = self.probe_lazily(cases.len(), case, &is_wanted, budget)?;
        Ok(attempts.pop().flatten().filter(is_wanted))
    }

    fn planned_cost(&self, attempt: &Attempt, budget: &ProbeBudget) -> Duration {
        let if_stopped = if attempt.run.finished() { Duration::ZERO } else { budget.per_run / 2 };
        self.settings.effort.per_run + COST_PER_BYTE * attempt.case.input.len() as u32 + if_stopped
    }
}

//! Running a solution on cases: for a verdict, or as an experiment.
//!
//! Effort is counted in the time that the runs report, not on a clock. So a busy machine makes a
//! report later, but no different.

mod compare;
mod screening;
mod settings;
mod verdict;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::parallel::in_parallel;

pub use compare::{Difference, first_difference, is_acceptable};
pub use settings::{Effort, Progress, Scope, Settings, Stage};
pub use verdict::{Allowance, Attempt, Verdict};

use crate::Result;
use crate::parallel::locked;
use crate::problem::{Case, Problem};
use crate::process::{Limits, Termination};
use crate::solution::{Mode, Request, Response, Run, Solution};
use crate::words::errors;

/// What starting a run costs us, and what each byte of its input does. Measured on one core.
const OVERHEAD: Duration = Duration::from_millis(3);
const OVERHEAD_PER_BYTE: Duration = Duration::from_nanos(40);

pub struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    solution: &'a dyn Solution,
    pub settings: &'a Settings<'a>,
    /// [`Mode::Normal`], unless our input files turned out to be in the way.
    mode: Mode,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    /// In the order in which they would have run on one core.
    attempts: Vec<Arc<Attempt>>,
    by_input: HashMap<Arc<str>, Arc<Attempt>>,
    /// Passes that screening has found, which join the attempts when their turn comes.
    screened: HashMap<Arc<str>, Arc<Attempt>>,
    spent: Duration,
}

/// The limits of an experiment.
#[derive(Clone, Copy)]
pub struct Budget {
    /// No run starts once the examiner has spent this much in all.
    until: Duration,
    /// A run that takes longer shows nothing.
    per_run: Duration,
}

impl<'a> Examiner<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        solution: &'a dyn Solution,
        settings: &'a Settings<'a>,
        mode: Mode,
    ) -> Self {
        Self { problem, solution, settings, mode, log: Mutex::default() }
    }

    pub fn allowance(&self) -> Allowance {
        self.settings.allowance
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Every attempt so far that came to its own end, each input once.
    pub fn evidence(&self) -> Vec<Arc<Attempt>> {
        let shows = |it: &&Arc<Attempt>| it.passed() || it.verdict.is_wrong_result();
        self.log().attempts.iter().filter(shows).cloned().collect()
    }

    /// Takes an attempt out of the evidence, since its case cannot be trusted.
    pub fn forget(&self, attempt: &Arc<Attempt>) {
        self.log().attempts.retain(|other| !Arc::ptr_eq(other, attempt));
    }

    /// A budget of `time` from now, with all cores at work.
    pub fn budget(&self, time: Duration, per_run: Duration) -> Budget {
        Budget {
            until: self.log().spent + time,
            per_run: per_run.min(self.allowance().most_time()),
        }
    }

    /// Counts work that was done for an experiment, other than the solution's runs.
    pub fn charge(&self, work: Duration) {
        self.log().spent += work / self.settings.workers as u32;
    }

    pub fn is_spent(&self, budget: Budget) -> bool {
        self.log().spent >= budget.until
    }

    /// The attempts on `cases` in order, up to and with the first that `ends_it`.
    pub fn judge_until(
        &self,
        cases: &[Case],
        ends_it: impl Fn(&Arc<Attempt>) -> bool + Sync,
    ) -> Result<Vec<Arc<Attempt>>> {
        let attempt = |index: usize, is_moot: &dyn Fn() -> bool| {
            (self.settings.progress)(Stage::Judging, index, cases.len());
            if let Some(passed) = self.log().screened.get(&cases[index].input) {
                return Ok(Some(passed.clone()));
            }
            Ok(self.attempt(&cases[index], is_moot)?.map(Arc::new))
        };
        Ok(self.race(cases.len(), attempt, ends_it)?.into_iter().flatten().collect())
    }

    /// Tries `case(0..count)` up to and with the first that `ends_it`, and no input twice. An entry
    /// is `None` where there was no case, or no budget left.
    pub fn probe_until(
        &self,
        count: usize,
        case: impl Fn(usize) -> Result<Option<Case>> + Sync,
        ends_it: impl Fn(&Arc<Attempt>) -> bool + Sync,
        budget: Budget,
    ) -> Result<Vec<Option<Arc<Attempt>>>> {
        let probe = |index: usize, is_moot: &dyn Fn() -> bool| {
            if self.is_spent(budget) {
                return Ok(None);
            }
            let Some(case) = case(index)? else { return Ok(None) };
            if let Some(known) = self.log().by_input.get(&case.input) {
                return Ok(Some(known.clone()));
            }
            let run =
                self.start(&case, self.mode, self.limits_for(&case, budget.per_run), is_moot)?;
            run.map(|run| self.rate(case, run).map(Arc::new)).transpose()
        };
        self.race(count, probe, ends_it)
    }

    /// As many of the `cases` as the budget allows.
    pub fn probe(&self, cases: &[&Case], budget: Budget) -> Result<Vec<Arc<Attempt>>> {
        let case = |index: usize| Ok(Some(cases[index].clone()));
        Ok(self.probe_until(cases.len(), case, |_| false, budget)?.into_iter().flatten().collect())
    }

    /// The usual limits, but for the time.
    pub fn limits_for(&self, case: &Case, time: Duration) -> Limits {
        Limits { cpu: time, idle: time, ..self.allowance().limits(case) }
    }

    /// One more run, which is no part of the evidence.
    pub fn ask(&self, case: &Case, mode: Mode, limits: Limits) -> Result<Response> {
        self.respond(&Request::new(&case.input, mode, limits))
    }

    /// [`Self::ask`], where only a run is of interest.
    pub fn rerun(&self, case: &Case, mode: Mode, limits: Limits) -> Result<Option<Run>> {
        self.start(case, mode, limits, &|| false)
    }

    pub fn rate(&self, case: Case, run: Run) -> Result<Attempt> {
        let verdict = match Verdict::of_failed_run(&run, self.allowance()) {
            Some(verdict) => verdict,
            None if is_acceptable(self.problem, &case, &run.stdout)? => Verdict::Accepted,
            None => Verdict::WrongAnswer,
        };
        Ok(Attempt { case, verdict, run })
    }

    /// Runs `task` on `0..count` in parallel. The result is as if they ran in order, and stopped
    /// after the first that `ends_it`: a later one never wins by being quicker.
    fn race(
        &self,
        count: usize,
        task: impl Fn(usize, &dyn Fn() -> bool) -> Result<Option<Arc<Attempt>>> + Sync,
        ends_it: impl Fn(&Arc<Attempt>) -> bool + Sync,
    ) -> Result<Vec<Option<Arc<Attempt>>>> {
        let end = AtomicUsize::new(count);
        let mut results = in_parallel(self.settings.workers, count, |index| {
            let is_moot = || index >= end.load(Ordering::Relaxed);
            let result = if is_moot() { Ok(None) } else { task(index, &is_moot) };
            if result.as_ref().map_or(true, |attempt| attempt.as_ref().is_some_and(&ends_it)) {
                end.fetch_min(index + 1, Ordering::Relaxed);
            }
            result
        });
        results.truncate(end.into_inner());
        let attempts: Vec<Option<Arc<Attempt>>> = results.into_iter().collect::<Result<_>>()?;

        let mut log = self.log();
        for attempt in attempts.iter().flatten() {
            if log.by_input.insert(attempt.case.input.clone(), attempt.clone()).is_none() {
                log.attempts.push(attempt.clone());
            }
        }
        Ok(attempts)
    }

    /// A verdict that neither our flags nor our other runs have caused. `None` if it was cancelled.
    fn attempt(&self, case: &Case, is_moot: &dyn Fn() -> bool) -> Result<Option<Attempt>> {
        let allowance = self.allowance();
        let limits = Limits { stderr: self.settings.stderr_kept(), ..allowance.limits(case) };
        let request = Request {
            timed_against: Some(allowance.time),
            is_cancelled: is_moot,
            ..Request::new(&case.input, self.mode, limits)
        };
        let Response::Ran(mut run) = self.respond(&request)? else { return Ok(None) };

        // Runs side by side can slow each other, so a near miss is timed again alone.
        if run.finished() && run.usage.cpu > allowance.most_time() {
            let _alone = self.settings.machine.write().unwrap_or_else(PoisonError::into_inner);
            if let Response::Ran(again) = self.respond_unlocked(&request)?
                && again.finished()
            {
                run.usage.cpu = run.usage.cpu.min(again.usage.cpu);
            }
        }
        (!is_moot()).then(|| self.rate(case.clone(), run)).transpose()
    }

    /// `None` if the mode does not apply, or the run was cancelled.
    fn start(
        &self,
        case: &Case,
        mode: Mode,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Run>> {
        Ok(
            match self
                .respond(&Request { is_cancelled, ..Request::new(&case.input, mode, limits) })?
            {
                Response::Ran(run) if run.termination != Termination::Cancelled => Some(run),
                _ => None,
            },
        )
    }

    fn respond(&self, request: &Request<'_>) -> Result<Response> {
        let _shared = self.settings.machine.read().unwrap_or_else(PoisonError::into_inner);
        self.respond_unlocked(request)
    }

    fn respond_unlocked(&self, request: &Request<'_>) -> Result<Response> {
        let response = self.solution.run(request)?;
        let Response::Ran(run) = &response else { return Ok(response) };
        let cost = run.cost() + OVERHEAD + OVERHEAD_PER_BYTE * request.input.len() as u32;
        self.charge(cost);

        // Our extra runs may need more memory than the machine has, which only makes them useless.
        let is_for_a_verdict = request.mode == self.mode;
        match run.termination {
            Termination::Starved => Err(errors::starved()),
            Termination::Killed if is_for_a_verdict && run.usage.cpu < request.limits.cpu => {
                Err(errors::killed())
            }
            _ => Ok(response),
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        locked(&self.log)
    }
}

//! Running a solution on cases: for a verdict, or as an experiment.

mod batches;
mod probing;
mod review;
mod settings;
mod verdict;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use probing::ProbeBudget;
pub use review::{Dispute, Standing};
pub use settings::{Effort, Progress, Scope, Settings, Stage};
pub use verdict::{Allowance, Attempt, Verdict};

use crate::Result;
use crate::language::solution::{Fill, Request, Run, Solution};
use crate::language::tracing::{Probing, Tracing};
use crate::problem::{Case, NearMiss, Problem};
use crate::process::{Limits, Termination};
use crate::support::MEGABYTE;
use crate::support::parallel::{in_parallel, locked};
use crate::support::words::errors;

/// Runs one solution on one problem's cases, and remembers each attempt, so that no input runs
/// twice.
pub struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    pub solution: &'a dyn Solution,
    pub settings: &'a Settings<'a>,
    /// Whether a run also gets its input as the files that the source names, such as `input.txt`.
    /// This is turned off if those files are what makes the solution fail.
    pub gives_files: bool,
    log: Mutex<Log>,
}

/// The attempts that an examiner has made.
#[derive(Default)]
struct Log {
    /// The attempts, in the order in which they would have run on one core.
    attempts: Vec<Arc<Attempt>>,
    by_input: HashMap<Arc<str>, Arc<Attempt>>,
    /// The cases that passed in a batch run. Each joins `attempts` when its turn comes.
    batch_passes: HashMap<Arc<str>, Arc<Attempt>>,
}

impl Log {
    fn known(&self, case: &Case) -> Option<Arc<Attempt>> {
        self.by_input.get(&case.input).or_else(|| self.batch_passes.get(&case.input)).cloned()
    }

    /// Records an attempt, and returns whether its input is new.
    fn add(&mut self, attempt: &Arc<Attempt>) -> bool {
        let is_new = self.by_input.insert(attempt.case.input.clone(), attempt.clone()).is_none();
        self.attempts.extend(is_new.then(|| attempt.clone()));
        is_new
    }
}

impl<'a> Examiner<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        solution: &'a dyn Solution,
        settings: &'a Settings<'a>,
    ) -> Self {
        Self { problem, solution, settings, gives_files: true, log: Mutex::default() }
    }

    /// An examiner of the same solution, which gives it stdin alone and has run nothing yet.
    pub fn without_files(&self) -> Self {
        Self { gives_files: false, ..Self::new(self.problem, self.solution, self.settings) }
    }

    /// Tells the user's progress bar that a `stage` has begun.
    pub fn announce(&self, stage: Stage) {
        (self.settings.progress)(stage, 0, 0);
    }

    pub fn allowance(&self) -> Allowance {
        self.settings.allowance
    }

    /// Every attempt so far that ended without being stopped at a limit, each input once.
    pub fn evidence(&self) -> Vec<Arc<Attempt>> {
        let shows = |attempt: &&Arc<Attempt>| attempt.passed() || attempt.verdict.is_wrong_result();
        self.log().attempts.iter().filter(shows).cloned().collect()
    }

    /// Whether many inputs were tried, and all failed with the same output. Further experiments on
    /// such a solution would show nothing new.
    pub fn fails_all_alike(&self) -> bool {
        const MANY: usize = 24;
        let evidence = self.evidence();
        let is_alike = |attempt: &Arc<Attempt>| {
            !attempt.passed() && attempt.run.stdout == evidence[0].run.stdout
        };
        evidence.len() >= MANY && evidence.iter().all(is_alike)
    }

    pub fn near_miss(&self, attempt: &Attempt) -> Option<NearMiss> {
        let comparison = attempt.failed_comparison(self.problem)?;
        comparison.near_miss(&attempt.case.expected, &attempt.run.stdout)
    }

    /// Takes an attempt out of the evidence, since its case cannot be trusted.
    pub fn forget(&self, attempt: &Arc<Attempt>) {
        self.log().attempts.retain(|other| !Arc::ptr_eq(other, attempt));
    }

    /// Judges the `cases` in order, and stops after the first attempt for which `ends_it` is true.
    pub fn judge_until(
        &self,
        cases: &[Case],
        ends_it: impl Fn(&Arc<Attempt>) -> bool + Sync,
    ) -> Result<Vec<Arc<Attempt>>> {
        let attempt = |index: usize, is_moot: &dyn Fn() -> bool| {
            (self.settings.progress)(Stage::Judging, index, cases.len());
            if let Some(passed) = self.log().batch_passes.get(&cases[index].input) {
                return Ok(Some(passed.clone()));
            }
            Ok(self.attempt(&cases[index], is_moot)?.map(Arc::new))
        };
        let attempts: Vec<_> =
            self.race(cases.len(), attempt, ends_it)?.into_iter().flatten().collect();
        for attempt in &attempts {
            self.log().add(attempt);
        }
        Ok(attempts)
    }

    /// The usual limits for a `case`, with this `time` in place of the usual one.
    pub fn limits_for(&self, case: &Case, time: Duration) -> Limits {
        Limits { cpu: time, idle: time, ..self.allowance().limits(case) }
    }

    /// Runs a `case` again, without recording the attempt.
    pub fn rerun(&self, case: &Case, limits: Limits) -> Result<Run> {
        self.run(&self.request(case, limits))
    }

    /// Whether the solution passes a `case` when it is run again. The attempt is not recorded.
    pub fn passes_again(&self, case: &Case, limits: Limits) -> Result<bool> {
        Ok(self.rate(case.clone(), self.rerun(case, limits)?)?.passed())
    }

    /// Runs a `case` on a faster runtime for the same code, such as PyPy, and returns the run if it
    /// passes in time.
    pub fn pass_on_a_faster_runtime(&self, case: &Case) -> Result<Option<Run>> {
        let request = Request::new(&case.input, self.limits_for(case, self.allowance().time));
        let Some(run) = self.share(|solution| solution.run_on_faster_runtime(&request))? else {
            return Ok(None);
        };
        let attempt = self.rate(case.clone(), unless_starved(run)?)?;
        Ok(attempt.passed().then_some(attempt.run))
    }

    /// Runs a `case` under the sanitizers, with new memory filled as `fill` says. Returns `None` if
    /// they do not work on this machine.
    pub fn run_sanitized(&self, case: &Case, limits: Limits, fill: Fill) -> Result<Option<Run>> {
        let request = Request::new(&case.input, limits);
        let run = self.share(|solution| solution.run_sanitized(&request, fill))?;
        run.map(unless_starved).transpose()
    }

    /// Traces the solution on the input of an `attempt`, for at most this much CPU `time`.
    pub fn trace(&self, attempt: &Attempt, probing: Probing, time: Duration) -> Result<Tracing> {
        const ROOM_FOR_THE_TRACER: u64 = 64 * MEGABYTE;
        /// A loop that prints for ever must run long enough to be seen in two snapshots.
        const MORE_OUTPUT: u64 = 8 * MEGABYTE;
        let usual = self.limits_for(&attempt.case, time);
        let (memory, stdout) = (usual.memory + ROOM_FOR_THE_TRACER, usual.stdout + MORE_OUTPUT);
        let limits = Limits { memory, stdout, ..usual };
        self.share(|solution| {
            solution.trace(&self.request(&attempt.case, limits), probing, &attempt.run)
        })
    }

    /// Uses the solution while no other run needs the machine to itself.
    pub fn share<T>(&self, using: impl FnOnce(&dyn Solution) -> T) -> T {
        let _shared = self.settings.machine.read().unwrap_or_else(PoisonError::into_inner);
        using(self.solution)
    }

    /// Gives a finished `run` its verdict.
    pub fn rate(&self, case: Case, run: Run) -> Result<Attempt> {
        let verdict = match Verdict::of_failed_run(&run, self.allowance()) {
            Some(verdict) => verdict,
            None if self.problem.accepts_one(&case, &run.stdout)? => Verdict::Accepted,
            None => Verdict::WrongAnswer,
        };
        Ok(Attempt { case, verdict, run })
    }

    /// Runs `task` on `0..count` in parallel. The results are the same as if the tasks had run in
    /// order, and had stopped after the first error or the first attempt for which `ends_it` is
    /// true. So the results do not depend on which thread finishes first.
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
        results.into_iter().collect()
    }

    /// Runs a `case` for its verdict, taking care that the judge's other runs do not cause a
    /// time-out. Returns `None` if the run was cancelled, because its result `is_moot`.
    fn attempt(&self, case: &Case, is_moot: &dyn Fn() -> bool) -> Result<Option<Attempt>> {
        let allowance = self.allowance();
        let limits = Limits { stderr: self.settings.stderr_kept(), ..allowance.limits(case) };
        let request = Request {
            timed_against: Some(allowance.time),
            is_cancelled: is_moot,
            ..self.request(case, limits)
        };
        let mut run = self.run(&request)?;

        // Runs side by side can slow each other, so a run that ended a little too late is timed
        // again alone.
        if run.termination == Termination::Exit(0) && run.usage.cpu > allowance.most_time() {
            let _alone = self.settings.machine.write().unwrap_or_else(PoisonError::into_inner);
            let again = self.solution.run(&request)?;
            if again.finished() {
                run.usage.cpu = run.usage.cpu.min(again.usage.cpu);
            }
        }
        (!is_moot()).then(|| self.rate(case.clone(), run)).transpose()
    }

    fn request<'c>(&self, case: &'c Case, limits: Limits) -> Request<'c> {
        Request { gives_files: self.gives_files, ..Request::new(&case.input, limits) }
    }

    /// Runs the solution. If the system gave it too little CPU time, or killed it before its time
    /// limit, the solution is not to blame. So that gives an error, and never a verdict.
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        let run = unless_starved(self.share(|solution| solution.run(request))?)?;
        if run.termination == Termination::Killed && run.usage.cpu < request.limits.cpu {
            return Err(errors::killed());
        }
        Ok(run)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        locked(&self.log)
    }
}

fn unless_starved(run: Run) -> Result<Run> {
    if run.termination == Termination::Starved { Err(errors::starved()) } else { Ok(run) }
}

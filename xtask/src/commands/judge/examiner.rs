//! From one run to one verdict, and from many cases to the first that fails.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use grid_io::work::in_parallel;

use crate::run::{self, Ending, Limits, MEGABYTE, Program, Run, Usage};
use crate::terminal;
use crate::test_set::Case;

const MOST_OUTPUT: u64 = MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

/// What a solution may use on one case.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub memory: u64,
}

#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub verdict: Verdict,
    pub run: Run,
}

impl Attempt {
    /// What it printed, as tokens with one space between them.
    pub fn answer(&self) -> String {
        tokens(&self.run.stdout)
    }
}

fn tokens(output: &[u8]) -> String {
    String::from_utf8_lossy(output).split_whitespace().collect::<Vec<&str>>().join(" ")
}

pub struct Examiner<'a> {
    pub program: Program<'a>,
    allowance: Allowance,
    /// Every run holds it for reading, and one that must be alone for writing.
    machine: RwLock<()>,
}

impl<'a> Examiner<'a> {
    pub fn new(program: Program<'a>, allowance: Allowance) -> Self {
        Self { program, allowance, machine: RwLock::new(()) }
    }

    pub fn attempt(&self, case: &Case) -> Result<Attempt> {
        self.attempt_unless(case, &|| false)?.ok_or_else(|| anyhow::anyhow!("a run was cancelled"))
    }

    /// `None` if the deadline came first.
    pub fn attempt_until(&self, case: &Case, deadline: Instant) -> Result<Option<Attempt>> {
        self.attempt_unless(case, &|| Instant::now() > deadline)
    }

    fn attempt_unless(&self, case: &Case, cancelled: &dyn Fn() -> bool) -> Result<Option<Attempt>> {
        let Allowance { time, memory } = self.allowance;
        // It may run on past the limit, so that a near miss can be told from a hopeless one.
        let (cpu, wall) = (time.mul_f64(1.5), 2 * time + Duration::from_secs(2));
        let limits = Limits { cpu, wall, memory, output: MOST_OUTPUT, stack: None };
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        if cancelled() {
            return Ok(None);
        }
        let mut run = self.program.run(&case.input, limits, cancelled)?;
        drop(shared);
        if self.is_near_miss(&run.usage) {
            let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            run = self.program.run(&case.input, limits, cancelled)?;
        }
        let verdict = match run.usage.ending {
            Ending::Cancelled => return Ok(None),
            Ending::NotStarted(cause) => bail!("the program did not start: {cause}"),
            Ending::TooMuchOutput => Verdict::OutputLimit,
            _ if run.usage.memory > memory => Verdict::MemoryLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            _ if run.usage.cpu > time => Verdict::TimeLimit,
            Ending::OutOfCpuTime | Ending::OutOfWallTime => Verdict::TimeLimit,
            Ending::Exit(0) if tokens(&run.stdout) == case.expected => Verdict::Accepted,
            Ending::Exit(0) => Verdict::WrongAnswer,
            Ending::Exit(_) | Ending::Signal(_) => Verdict::RuntimeError,
        };
        Ok(Some(Attempt { case: case.clone(), verdict, run }))
    }

    /// It finished a little late, or it was busy and the wall clock ran out first.
    fn is_near_miss(&self, usage: &Usage) -> bool {
        let time = self.allowance.time;
        match usage.ending {
            Ending::Exit(_) => usage.cpu > time && usage.cpu < 2 * time,
            Ending::OutOfWallTime => usage.cpu > time / 10 && usage.cpu < time.mul_f64(1.5),
            _ => false,
        }
    }

    /// The attempts on `cases`, up to and with the first that is not accepted.
    pub fn until_failure(&self, cases: &[Case], activity: &'static str) -> Result<Vec<Attempt>> {
        let bar = terminal::progress_bar(activity, cases.len());
        let case = |index: usize| Some(cases[index].clone());
        let fails = |attempt: &Attempt| {
            bar.inc(1);
            attempt.verdict != Verdict::Accepted
        };
        Ok(self.race(cases.len(), case, fails, None)?.into_iter().flatten().collect())
    }

    /// Tries `case(0..count)` in parallel, up to and with the first that `ends_it`. The result is
    /// as if they ran in order: a later one never wins by being quicker. An entry is `None` where
    /// there was no case, or the deadline came first.
    pub fn race(
        &self,
        count: usize,
        case: impl Fn(usize) -> Option<Case> + Sync,
        ends_it: impl Fn(&Attempt) -> bool + Sync,
        deadline: Option<Instant>,
    ) -> Result<Vec<Option<Attempt>>> {
        let end = AtomicUsize::new(count);
        let mut attempts = in_parallel(run::cores(), count, |index| {
            let is_moot = || {
                index >= end.load(Ordering::Relaxed)
                    || deadline.is_some_and(|it| Instant::now() > it)
            };
            let Some(case) = (!is_moot()).then(|| case(index)).flatten() else { return Ok(None) };
            let attempt = self.attempt_unless(&case, &is_moot);
            if attempt.as_ref().map_or(true, |attempt| attempt.as_ref().is_some_and(&ends_it)) {
                end.fetch_min(index + 1, Ordering::Relaxed);
            }
            attempt
        });
        attempts.truncate(end.into_inner());
        attempts.into_iter().collect()
    }
}

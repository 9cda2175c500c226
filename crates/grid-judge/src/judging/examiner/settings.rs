//! How a solution is to be judged.

use std::sync::RwLock;
use std::time::Duration;

use super::{Allowance, Verdict};
use crate::problem::USUAL_CASES;
use crate::process::Limits;
use crate::support::MEGABYTE;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub allowance: Allowance,
    pub effort: Effort,
    pub scope: Scope,
    /// How many runs go on at once.
    pub workers: usize,
    /// Among how many processes a batch run is shared out. Each pays for the start of a runtime.
    pub batches: usize,
    /// A lock on the machine. Every run holds it for reading, and a run that must be timed alone
    /// holds it for writing.
    pub machine: &'a RwLock<()>,
    pub progress: Progress<'a>,
}

/// A callback that gets the current stage, the steps that are done and the steps in all. Any thread
/// may call it.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

/// How far judging goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Stop at the first failure, shrink it and explain it.
    Explain,
    /// Stop at the first failure.
    Verdict,
    /// Run every case, and keep all that it printed.
    EveryCase,
}

/// What the judge is doing, for the progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Preparing,
    Compiling,
    Judging,
    Searching,
    Growing,
    /// The verdict is known, and the rest only explains it.
    Failed(Verdict),
    Sanitizing,
    Shrinking,
    Explaining,
    Fixing,
}

/// How many cases a solution gets, and how much time its experiments get. The times add up to what
/// the report on a wrong answer may take.
#[derive(Clone, Copy)]
pub struct Effort {
    pub generated_cases: usize,
    /// For each generated case, how many small inputs the judge also tries to draw from the
    /// validator.
    pub plans_per_case: usize,
    /// How long slow generated cases may take in all, before others of their size are left out.
    /// With `None`, every case runs.
    pub slow_cases: Option<Duration>,
    /// The planned time of one run, which is counted against the times below. It is about what a
    /// run takes on two cores.
    pub per_run: Duration,
    /// The time for running more cases after the first failure, to see what the failures have in
    /// common.
    pub survey: Duration,
    pub shrinking: Duration,
    /// The time for each experiment that follows shrinking.
    pub experiment: Duration,
}

impl Effort {
    /// The effort for machine code, which starts in a millisecond.
    pub const NATIVE: Self = Self {
        generated_cases: 3 * USUAL_CASES,
        plans_per_case: 10,
        slow_cases: None,
        per_run: Duration::from_millis(2),
        survey: Duration::from_millis(600),
        shrinking: Duration::from_millis(1200),
        experiment: Duration::from_millis(500),
    };

    /// The effort for a runtime, such as the JVM, that takes 20 to 150 ms to start.
    pub const HOSTED: Self = Self {
        generated_cases: USUAL_CASES,
        plans_per_case: 5,
        slow_cases: None,
        per_run: Duration::from_millis(22),
        survey: Duration::from_millis(2500),
        shrinking: Duration::from_secs(4),
        experiment: Duration::from_millis(1800),
    };

    pub fn of_runtime(is_native: bool) -> Self {
        if is_native { Self::NATIVE } else { Self::HOSTED }
    }

    /// The effort for a problem that is not built in. Each input also costs runs of the problem's
    /// own programs, and its generators may print slow cases as often as quick ones.
    pub fn for_a_package(is_native: bool) -> Self {
        Self {
            generated_cases: USUAL_CASES,
            shrinking: Self::HOSTED.shrinking,
            slow_cases: Some(Duration::from_secs(6)),
            ..Self::of_runtime(is_native)
        }
    }
}

impl Settings<'_> {
    pub(super) fn stderr_kept(&self) -> u64 {
        if self.scope == Scope::EveryCase { 16 * MEGABYTE } else { Limits::USUAL_STDERR }
    }
}

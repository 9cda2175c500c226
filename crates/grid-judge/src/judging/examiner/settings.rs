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
    /// How many screens share a batch. Each pays for the start of a runtime.
    pub batches: usize,
    /// Every run holds it for reading, and one that must be alone for writing.
    pub machine: &'a RwLock<()>,
    pub progress: Progress<'a>,
}

/// Called now and then, from any thread, with the steps that are done and the steps in all.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Stop at the first failure, shrink it and explain it.
    Explain,
    /// Stop at the first failure.
    Verdict,
    /// Run every case, and keep all that it printed.
    EveryCase,
}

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

/// How much trying a solution gets. The times add up to what a wrong answer's report may take.
#[derive(Clone, Copy)]
pub struct Effort {
    pub generated_cases: usize,
    /// For each of those, how many plans the search for small inputs gets.
    pub plans_per_case: usize,
    /// How long the slow ones among those may take in all, before others of their size are left out.
    pub slow_cases: Option<Duration>,
    /// What one run counts for, against the times below. It is about what it takes on two cores.
    pub per_run: Duration,
    /// For more cases after the first failure, to see what the failures have in common.
    pub survey: Duration,
    pub shrinking: Duration,
    /// For each later experiment.
    pub experiment: Duration,
}

impl Effort {
    /// For machine code, which starts in a millisecond.
    pub const NATIVE: Self = Self {
        generated_cases: 3 * USUAL_CASES,
        plans_per_case: 10,
        slow_cases: None,
        per_run: Duration::from_millis(2),
        survey: Duration::from_millis(600),
        shrinking: Duration::from_millis(1200),
        experiment: Duration::from_millis(500),
    };

    /// For a runtime that takes 20 to 150 ms to start.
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

    /// Each of its inputs takes runs of the problem's own programs too, and its generators may draw
    /// slow cases as readily as quick ones.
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

//! Counting the work of a solve against its bound.
//!
//! *Work* is an estimate of time that is the same in every run. Each method prices its steps in
//! units of work, and `cargo bench -p xtask` checks those prices against the clock.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::options::OnProgress;
use crate::{Options, Progress, Remedy, TooCostly};

/// The most memory that a method may ask for, in bytes.
pub const MEMORY_LIMIT: u64 = 2_000_000_000;

/// The size of the processor's cache, as estimates of work assume it. Each access to a larger table
/// counts as more work.
pub const CACHE_BYTES: u64 = 1 << 24;

/// A prediction of work may be a little too low. So if the prediction was within the bound, the
/// solve may exceed the bound by `bound / OVERRUN_DIVISOR` before it is stopped. Work is reported
/// in batches, so the solve stops slightly later, but before it is 25% over the bound.
const OVERRUN_DIVISOR: u64 = 5;

/// Replaces the advice in a `refusal` with `remedy`, unless the solve was cancelled.
pub fn with_remedy(refusal: TooCostly, remedy: impl FnOnce() -> Remedy) -> TooCostly {
    if refusal.is_cancelled() { refusal } else { TooCostly { remedy: remedy(), ..refusal } }
}

/// Counts the work of one solve, reports its progress and stops it at the bound.
pub struct Meter<'a> {
    limit: u64,
    pub(super) spent: AtomicU64,
    predicted: OnceLock<u64>,
    #[cfg_attr(not(feature = "tuned"), expect(dead_code))]
    pub(super) threads: OnceLock<NonZeroUsize>,
    progress: Option<OnProgress<'a>>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Meter<'a> {
    /// Starts counting under the bound in `options`. It fails if the solve is cancelled already.
    pub fn start<M>(options: &Options<'a, M>) -> Result<Self, TooCostly> {
        let meter = Self {
            limit: options.work_limit,
            spent: AtomicU64::new(0),
            predicted: OnceLock::new(),
            threads: options.threads.map_or_else(OnceLock::new, OnceLock::from),
            progress: options.progress,
            cancel: options.cancel,
        };
        meter.allow(true).map(|()| meter)
    }

    /// Whether `work` is within the bound.
    pub fn affords(&self, work: u64) -> bool {
        work <= self.limit
    }

    /// Announces the whole solve's work, and refuses it at once if that is too much.
    pub fn predict(&self, work: u64) -> Result<(), TooCostly> {
        self.predicted.get_or_init(|| work);
        self.allow(self.affords(work))
    }

    /// Refuses a solve that needs more than [`MEMORY_LIMIT`]. `bytes` must count all that is
    /// allocated, and not only what is in use.
    pub fn check_memory(&self, bytes: u64) -> Result<(), TooCostly> {
        self.allow(bytes <= MEMORY_LIMIT)
    }

    /// Records `work` as done and reports the progress. It fails once the bound is exceeded, or the
    /// solve is cancelled.
    pub fn spend(&self, work: u64) -> Result<(), TooCostly> {
        let done = self.spent.fetch_add(work, Ordering::Relaxed).saturating_add(work);
        let total = self.predicted.get().map(|&total| total.max(done));
        if let Some(report) = self.progress {
            report(Progress { done, total });
        }

        let overrun = if total.is_some() { self.limit / OVERRUN_DIVISOR } else { 0 };
        self.allow(self.affords(done.saturating_sub(overrun)))
    }

    /// Runs `task` if its `work` is within the bound, and then records that work as done. Use this
    /// for a task that is too short to report its progress or to be cancelled midway.
    pub fn run<T>(&self, work: u64, task: impl FnOnce() -> T) -> Result<T, TooCostly> {
        self.predict(work)?;
        let result = task();
        self.spend(work).map(|()| result)
    }

    fn allow(&self, is_allowed: bool) -> Result<(), TooCostly> {
        let refuse = |remedy| Err(TooCostly { work_limit: self.limit, remedy });
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return refuse(Remedy::Retry);
        }
        if is_allowed { Ok(()) } else { refuse(Remedy::SmallerProblem) }
    }

    /// The advice for a count that was refused. `as_asked` is the work that the method `auto` would
    /// need for the same count, and `modular` is what it would need for the count modulo a number.
    pub fn remedy_for_count(&self, as_asked: u64, modular: u64) -> Remedy {
        match (self.affords(as_asked), self.affords(modular)) {
            (true, _) => Remedy::Auto,
            (false, true) => Remedy::Modulus,
            (false, false) => Remedy::SmallerProblem,
        }
    }
}

/// Work that is counted in small amounts, and handed to the [`Meter`] in larger ones.
pub struct BufferedMeter<'a> {
    meter: &'a Meter<'a>,
    unreported: u64,
}

impl<'a> BufferedMeter<'a> {
    /// Work is reported to the meter once this much has accumulated. The amount is large enough
    /// that reporting costs almost nothing, and small enough that a solve still stops close to its
    /// bound.
    const WORK_PER_REPORT: u64 = 1 << 15;

    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, unreported: 0 }
    }

    #[inline]
    pub fn add(&mut self, work: u64) -> Result<(), TooCostly> {
        self.unreported += work;
        if self.unreported < Self::WORK_PER_REPORT { Ok(()) } else { self.report() }
    }

    /// Hands the work that has gathered to the meter now.
    pub fn report(&mut self) -> Result<(), TooCostly> {
        self.meter.spend(std::mem::take(&mut self.unreported))
    }
}

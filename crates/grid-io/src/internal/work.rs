//! Counting work against its bound.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::options::OnProgress;
use crate::{Options, Progress, Remedy, TooCostly};

/// The most memory that a method may ask for, in bytes.
pub const MEMORY_LIMIT: u64 = 2_000_000_000;

/// A table that is larger than this is priced as one that is read from main memory.
pub const CACHE_BYTES: u64 = 1 << 24;

/// A solve whose prediction was accepted may pass the bound by one part in this many. With the work
/// between two checks, that stays under a quarter.
const OVERRUN: u64 = 5;

/// The same refusal with better advice. A cancellation stays what it is.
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
    /// It fails if the solve is cancelled already.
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

    pub fn affords(&self, work: u64) -> bool {
        work <= self.limit
    }

    /// Announces the whole solve's work, and refuses it at once if that is too much.
    pub fn predict(&self, work: u64) -> Result<(), TooCostly> {
        self.predicted.get_or_init(|| work);
        self.allow(self.affords(work))
    }

    /// `bytes` must count what is allocated, not only what is in use.
    pub fn check_memory(&self, bytes: u64) -> Result<(), TooCostly> {
        self.allow(bytes <= MEMORY_LIMIT)
    }

    pub fn spend(&self, work: u64) -> Result<(), TooCostly> {
        let done = self.spent.fetch_add(work, Ordering::Relaxed).saturating_add(work);
        let total = self.predicted.get().map(|&total| total.max(done));
        if let Some(report) = self.progress {
            report(Progress { done, total });
        }

        let overrun = if total.is_some() { self.limit / OVERRUN } else { 0 };
        self.allow(self.affords(done.saturating_sub(overrun)))
    }

    /// Accounts for a task that is too short to report its progress or to be cancelled midway.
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

    /// What to advise, given the work of `auto` on the count as it was asked for, and modulo a number.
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
    /// Enough that reporting costs nothing, and little enough to stop close to any useful bound.
    const WORK_PER_REPORT: u64 = 1 << 15;

    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, unreported: 0 }
    }

    #[inline]
    pub fn add(&mut self, work: u64) -> Result<(), TooCostly> {
        self.unreported += work;
        if self.unreported < Self::WORK_PER_REPORT { Ok(()) } else { self.report() }
    }

    pub fn report(&mut self) -> Result<(), TooCostly> {
        self.meter.spend(std::mem::take(&mut self.unreported))
    }
}

//! Counting work against its bound, and sharing it among threads. Plumbing for the solvers.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::{panic, thread};

use crate::options::{OnProgress, Options, Progress};

/// The most memory that a method may ask for, in bytes.
pub const MEMORY_LIMIT: u64 = 2_000_000_000;

/// Less work than this is done before a thread has started.
const WORTH_A_THREAD: u64 = 400_000;

/// What would solve a problem that was too costly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The default method.
    Auto,
    /// The default method, counting modulo some number.
    Modulus,
    /// Only a smaller problem, or a higher [`Options::work_limit`].
    SmallerProblem,
}

/// The problem is valid, but the method would pass its bound on work or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the input is valid, but too costly for this method, whose bound is {} units of work \
     (about a nanosecond each) and 2 GB; {}",
    self.work_limit,
    self.advice()
)]
pub struct TooCostly {
    work_limit: u64,
    remedy: Remedy,
}

impl TooCostly {
    /// What would work instead.
    pub fn remedy(&self) -> Remedy {
        self.remedy
    }

    #[doc(hidden)]
    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy, ..self }
    }

    fn advice(&self) -> &'static str {
        match self.remedy {
            Remedy::Auto => "use the method `auto` (--method auto)",
            Remedy::Modulus => "count modulo a number (--mod M) with the method `auto`",
            Remedy::SmallerProblem => "even `auto` needs a smaller problem",
        }
    }
}

/// Counts the work of one solve, reports its progress and stops it at the bound.
pub struct Meter<'a> {
    limit: u64,
    spent: AtomicU64,
    predicted: OnceLock<u64>,
    threads: OnceLock<NonZeroUsize>,
    progress: Option<OnProgress<'a>>,
}

impl<'a> Meter<'a> {
    pub fn new<M>(options: &Options<'a, M>) -> Self {
        Self {
            limit: options.work_limit,
            spent: AtomicU64::new(0),
            predicted: OnceLock::new(),
            threads: options.threads.map_or_else(OnceLock::new, OnceLock::from),
            progress: options.progress,
        }
    }

    pub fn affords(&self, work: u64) -> bool {
        work <= self.limit
    }

    /// Announces the whole solve's work, and refuses it at once if that is too much.
    pub fn predict(&self, work: u64) -> Result<(), TooCostly> {
        self.predicted.get_or_init(|| work);
        self.allow(self.affords(work))
    }

    pub fn check_memory(&self, bytes: u64) -> Result<(), TooCostly> {
        self.allow(bytes <= MEMORY_LIMIT)
    }

    /// Records work. A solve whose prediction was accepted may run over it, up to twice the bound.
    pub fn spend(&self, work: u64) -> Result<(), TooCostly> {
        let done = self.spent.fetch_add(work, Ordering::Relaxed).saturating_add(work);
        let total = self.predicted.get().map(|&total| total.max(done));
        if let Some(report) = self.progress {
            report(Progress { done, total });
        }
        self.allow(self.affords(if total.is_some() { done / 2 } else { done }))
    }

    fn allow(&self, allowed: bool) -> Result<(), TooCostly> {
        let refusal = TooCostly { work_limit: self.limit, remedy: Remedy::SmallerProblem };
        if allowed { Ok(()) } else { Err(refusal) }
    }

    /// What to advise, given the work of `auto` on the count as it was asked for, and modulo a number.
    pub fn remedy_for_count(&self, as_asked: u64, modular: u64) -> Remedy {
        match (self.affords(as_asked), self.affords(modular)) {
            (true, _) => Remedy::Auto,
            (false, true) => Remedy::Modulus,
            (false, false) => Remedy::SmallerProblem,
        }
    }

    /// How many threads `work` deserves.
    pub fn threads_for(&self, work: u64) -> usize {
        let worthwhile = usize::try_from(work / WORTH_A_THREAD).unwrap_or(usize::MAX);
        if worthwhile < 2 {
            return 1;
        }
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.get_or_init(cores).get().min(worthwhile)
    }
}

/// Runs `task` on each of `0..tasks`, on up to `threads` threads, and returns the results in order.
/// Where the system refuses a thread, the others do its share.
pub fn in_parallel<T: Send>(
    threads: usize,
    tasks: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    if threads.min(tasks) < 2 {
        return (0..tasks).map(task).collect();
    }
    let next = AtomicUsize::new(0);
    let worker = || -> Vec<(usize, T)> {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < tasks)
            .map(|index| (index, task(index)))
            .collect()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(tasks))
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
            .collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

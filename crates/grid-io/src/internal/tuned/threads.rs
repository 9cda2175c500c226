//! Sharing work among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::internal::work::Meter;

/// Less work than this is done before a thread has started.
const WORTH_A_THREAD: u64 = 400_000;

impl Meter<'_> {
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

//! Sharing work among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::internal::work::Meter;

/// Starting a thread takes about as long as this much work, so each thread must get at least as
/// much.
const MIN_WORK_PER_THREAD: u64 = 400_000;

impl Meter<'_> {
    /// The work of all threads so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// How many threads to share `work` among, within the limit that the solve's options set.
    pub fn threads_for(&self, work: u64) -> usize {
        let worthwhile = usize::try_from(work / MIN_WORK_PER_THREAD).unwrap_or(usize::MAX);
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
    let mut slots = Vec::new();
    slots.resize_with(tasks, || Mutex::new(None));
    share_out(threads, tasks, &|index| {
        let result = task(index);
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
}

/// Runs the tasks of [`in_parallel`]. It is not generic, so that the code for threads is compiled
/// once.
fn share_out(threads: usize, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= tasks {
                break;
            }
            task(index);
        }
    };

    thread::scope(|scope| {
        for _ in 1..threads.min(tasks) {
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}

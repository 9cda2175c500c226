//! Sharing tasks among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many programs to run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Locks a mutex, even a poisoned one. None of our mutexes holds a value that a panic could leave
/// half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The results of `task` on `0..count`. Tasks start in order, on up to `workers` threads.
pub fn in_parallel<T: Send>(
    workers: usize,
    count: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let mut slots = Vec::new();
    slots.resize_with(count, || Mutex::new(None));
    share_out(workers, count, &|index| {
        let result = task(index);
        *locked(&slots[index]) = Some(result);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
}

/// Runs `task` on `0..count` on up to `workers` threads. It is not generic, so that the code for
/// threads is compiled only once.
fn share_out(workers: usize, count: usize, task: &(dyn Fn(usize) + Sync)) {
    let waiting = Mutex::new(0..count);
    let next = || locked(&waiting).next();
    let work = || {
        while let Some(index) = next() {
            task(index);
        }
    };

    thread::scope(|scope| {
        for _ in 1..workers.min(count) {
            // Where the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

//! What a caller may choose about a solve, beyond the problem itself.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

/// How far a solve has come, in units of work. A unit takes about a nanosecond of one core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub done: u64,
    /// The work of the whole solve, if the method can predict it. It is never less than `done`.
    pub total: Option<u64>,
}

pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// The settings of a solve: the method, the threads, the bound on work, a progress callback and a
/// way to cancel. `M` is the type that lists a solver's methods.
///
/// ```
/// # use grid_io::{Options, Progress};
/// # #[derive(Clone, Copy, Default)] enum Method { #[default] Auto }
/// let report = |progress: Progress| eprintln!("{} done", progress.done);
/// let options = Options::new().method(Method::Auto).threads(1).progress(&report);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Options<'a, M> {
    pub(crate) method: M,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) work_limit: u64,
    pub(crate) progress: Option<OnProgress<'a>>,
    pub(crate) cancel: Option<&'a AtomicBool>,
}

impl<'a, M: Copy + Default> Options<'a, M> {
    /// The default options: the default method, as many threads as make it faster, a bound of 6·10¹⁰
    /// units of work, and no callback.
    pub fn new() -> Self {
        Self {
            method: M::default(),
            threads: None,
            work_limit: 60_000_000_000,
            progress: None,
            cancel: None,
        }
    }

    /// Solves by this method.
    pub fn method(self, method: M) -> Self {
        Self { method, ..self }
    }

    /// Uses at most this many threads. With 1, only the calling thread works. With 0, there may be one
    /// for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Makes the solve fail with `TooCostly` if it needs more than this many units of work. The
    /// crate's README says how much time the default limit corresponds to.
    pub fn work_limit(self, work_limit: u64) -> Self {
        Self { work_limit, ..self }
    }

    /// Calls `report` now and then, from any thread of the solve.
    pub fn progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Gives up soon after `flag` is set, by any thread or by the progress callback. The error is
    /// then a [`TooCostly`](crate::TooCostly) that [`is_cancelled`](crate::TooCostly::is_cancelled).
    pub fn cancel(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }
}

impl<M: Copy + Default> Default for Options<'_, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: fmt::Debug> fmt::Debug for Options<'_, M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options")
            .field("method", &self.method)
            .field("threads", &self.threads)
            .field("work_limit", &self.work_limit)
            .finish_non_exhaustive()
    }
}

//! Building a program and running it under limits. Nothing here knows a problem.

mod environment;
mod job;
pub mod launcher;
mod protocol;
mod runner;
pub mod system;
mod watchdog;

use std::thread;

pub use job::{Invocation, Job, Limits, Output, Termination, Usage};
pub use runner::Runner;

pub const MEGABYTE: u64 = 1 << 20;
/// Enough for recursion as deep as a judge's board has cells, in any language.
const STACK: u64 = 256 * MEGABYTE;

/// How many programs to run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

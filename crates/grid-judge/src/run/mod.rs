//! Building a program and running it under limits. Nothing here knows a problem.

mod compile_error;
mod environment;
mod input_files;
mod job;
pub mod language;
pub mod launcher;
mod program;
mod protocol;
mod quick_start;
mod runner;
mod solution;
pub mod system;
mod toolchain;
mod trace;
mod transcode;
mod variants;
mod watchdog;

use std::thread;

pub use compile_error::CompileError;
pub use job::{Invocation, Job, Limits, Output, Termination, Usage};
pub use language::Language;
pub use program::{Built, Program};
pub use runner::Runner;
pub use solution::{Fault, FaultKind, Fill, Mode, Request, Response, Run, Solution, SourceLine};
pub use toolchain::{Leniency, Toolbox};
pub use variants::Variants;

pub const MEGABYTE: u64 = 1 << 20;
/// Enough for recursion as deep as a judge's board has cells, in any language.
const STACK: u64 = 256 * MEGABYTE;

/// How many programs to run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

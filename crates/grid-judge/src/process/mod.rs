//! Running one command under limits: its confinement, its measurements and signals. Nothing here
//! knows a language.

mod environment;
pub mod interrupt;
mod job;
pub mod launcher;
mod runner;
pub mod system;
mod watchdog;

pub use environment::{Environment, Needs, absolute_entries};
pub use job::{Confinement, Invocation, Job, Limits, Output, Role, Task, Termination, Usage};
pub use runner::Runner;

use crate::support::MEGABYTE;

/// The stack size for a program. In any language, it is enough for a recursion that goes one level
/// deeper for each cell of a problem's board.
pub const STACK: u64 = 256 * MEGABYTE;
/// A batch ends once this many of its runs were out of time, since the rest may be as slow.
pub const MOST_TIME_OUTS: usize = 2;

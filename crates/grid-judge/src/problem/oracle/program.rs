//! The interface through which the oracle runs one of a problem's programs. Tests use a closure in
//! place of a real program.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::language::Call;
use crate::support::MEGABYTE;
use crate::support::words::Text;

/// The time that a generator, a validator or a checker gets. It gets `TIME_PER_MEGABYTE` more for
/// each megabyte that it reads.
const TIME: Duration = Duration::from_secs(10);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(2);

/// One of a problem's own programs. An error from any method is the machine's fault, and a fault of
/// the program is a [`Failure`].
pub trait ProblemProgram: Send + Sync {
    /// The name of the program's source file.
    fn name(&self) -> &str;

    /// Builds the program now, and returns the failure if it does not build.
    fn build(&self) -> Result<Option<Failure>>;

    /// An outcome for each of the `calls`. After a few time-outs, the remaining calls count as
    /// time-outs without being run.
    fn run_all(&self, calls: &[Call<'_>], terms: Terms) -> Result<Vec<Outcome>>;

    /// The same program under the sanitizers. `None` if its language has none, or they do not work here.
    fn sanitized(&self) -> Result<Option<&dyn ProblemProgram>>;

    /// Whether the program's language lets an overflow or an index out of bounds go unnoticed.
    fn may_be_undefined(&self) -> bool;
}

/// The limits for some calls of a program, and whether their results are cached.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The CPU time for each call.
    pub time: Duration,
    pub most_output: u64,
    /// Whether these calls are likely to be made again by a later command.
    pub is_cached: bool,
}

impl Terms {
    pub const MOST_OUTPUT: u64 = 64 * MEGABYTE;

    /// The terms for a generator, a validator or a checker that reads up to this many `bytes`.
    pub fn for_reading(bytes: usize) -> Self {
        let time = TIME + TIME_PER_MEGABYTE * (bytes as u64 / MEGABYTE) as u32;
        Self { time, most_output: Self::MOST_OUTPUT, is_cached: true }
    }

    pub fn uncached(self) -> Self {
        Self { is_cached: false, ..self }
    }
}

pub type Outcome = std::result::Result<Printed, Failure>;

/// A run that ended with status 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Printed {
    /// What the program printed, with `\n` for each `\r\n`.
    pub stdout: String,
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// The sentence that names the program's file, and quotes what the program said.
    pub reason: Text,
}

impl Failure {
    /// This failure, or an error if it only shows that something is not installed.
    pub fn unless_the_machine_lacks_a_tool(self) -> Result<Self> {
        match self.kind {
            FailureKind::NoToolchain => Err(self.reason.into()),
            _ => Ok(self),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The program's compiler or runtime is not installed, or a library that it uses. That is no
    /// fault of the problem.
    NoToolchain,
    DoesNotBuild,
    Status(i32),
    /// The program ended in a failed assertion or an uncaught exception, which its author may have
    /// meant as a refusal. This is not a `Status`, since in many languages an exception gives the
    /// status with which a checker rejects.
    Threw,
    /// The program ended in a way that no author intends, such as a bad access or a stack overflow.
    Crashed,
    /// The program ran out of time or memory, or printed too much.
    RanOut,
}

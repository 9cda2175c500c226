//! How the oracle sees one of a problem's programs. In tests, a closure is one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::language::toolchain::Call;
use crate::support::MEGABYTE;
use crate::support::words::Text;

/// For a generator, a validator or a checker; and on top of that, for each megabyte that it reads.
const TIME: Duration = Duration::from_secs(10);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(2);

/// An error from any method is the machine's fault. The program's own is a [`Failure`].
pub trait ProblemProgram: Send + Sync {
    /// Its file's.
    fn name(&self) -> &str;

    /// Builds it now, and tells why that failed if it did.
    fn build(&self) -> Result<Option<Failure>>;

    /// An outcome for each of the `calls`. After a few time-outs, the rest count as such with no run.
    fn run_all(&self, calls: &[Call<'_>], terms: Terms) -> Result<Vec<Outcome>>;

    /// The same program under the sanitizers. `None` if its language has none, or they do not work here.
    fn sanitized(&self) -> Result<Option<&dyn ProblemProgram>>;

    /// Whether its language lets an overflow or a stray index go unnoticed.
    fn may_be_undefined(&self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Terms {
    /// For each call.
    pub time: Duration,
    pub most_output: u64,
    /// Whether these calls are likely to be made again by a later command.
    pub is_cached: bool,
}

impl Terms {
    pub const MOST_OUTPUT: u64 = 64 * MEGABYTE;

    /// For a program that is no solution, and reads up to this many bytes.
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
    /// With plain newlines.
    pub stdout: String,
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// It names the file, and holds the program's own words.
    pub reason: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// Its compiler or its runtime is not installed.
    NoToolchain,
    DoesNotBuild,
    Status(i32),
    /// It ended in a failed assertion or an uncaught exception, which its author may have meant as a
    /// refusal. An exception ends many languages with the status that a checker rejects with.
    Threw,
    /// It ended in a way that no author means, such as a bad access or a stack overflow.
    Crashed,
    /// Of time, memory or output.
    RanOut,
}

//! One run of one command: what is asked, and what came of it.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MEGABYTE, system};
use crate::support::parallel::cores;

/// What to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Invocation {
    /// A program and its arguments.
    Words(Vec<OsString>),
    /// A line for the system's shell.
    Shell(OsString),
}

pub struct Job<'a> {
    pub invocation: Invocation,
    /// The working directory, or `None` for the judge's own.
    pub directory: Option<&'a Path>,
    pub environment: &'a [(&'a str, &'a str)],
    /// What the program may reach. This is `None` for the user's own command, and when a tool is
    /// only asked about itself.
    pub confinement: Option<Confinement>,
    pub limits: Limits,
}

impl Job<'_> {
    pub fn new(words: Vec<OsString>, limits: Limits) -> Self {
        Self {
            invocation: Invocation::Words(words),
            directory: None,
            environment: &[],
            confinement: None,
            limits,
        }
    }
}

/// What a run of other people's code may reach, beside the system itself. It also gets a fixed, small
/// environment. The paths are absolute.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confinement {
    pub role: Role,
    /// The run's own folder, which it may write to. Its temporary files go there too.
    pub folder: PathBuf,
    pub also_writable: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A solution, or one of a problem's programs.
    Program,
    /// A compiler, which reads other people's code and runs none of it.
    Compiler,
}

/// What differs between the runs of one job in a batch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Task {
    /// The arguments of this run, which follow those in the job's invocation.
    pub arguments: Vec<OsString>,
    /// The file that is the run's stdin, or `None` for an empty one.
    pub input: Option<PathBuf>,
}

/// The limits at which a program is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent neither running nor waiting for a core.
    pub idle: Duration,
    pub wall: Duration,
    /// The most memory that it may keep resident, in bytes.
    pub memory: u64,
    pub stdout: u64,
    /// The most bytes of stderr that are kept, from its start and its end. Printing more does not
    /// stop the program.
    pub stderr: u64,
}

impl Limits {
    /// Enough of stderr for the two ends of a stack trace.
    pub const USUAL_STDERR: u64 = 32 << 10;

    /// For a compiler, or a question to a tool. The slowest compiler takes a quarter of a minute on a
    /// quiet machine, and a busy machine may make it wait for a core many times as long.
    pub fn for_a_tool() -> Self {
        let cpu = Duration::from_secs(180);
        Self { cpu, idle: cpu, ..Self::generous(20 * cpu) }
    }

    /// Limits for a trusted program, of which only the `wall` time is meant to be reached.
    pub fn generous(wall: Duration) -> Self {
        Self {
            cpu: wall * cores() as u32,
            idle: wall,
            wall,
            memory: 4096 * MEGABYTE,
            stdout: 256 * MEGABYTE,
            stderr: 16 * MEGABYTE,
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    Exit(i32),
    /// The program crashed with this signal on Unix, or with this exception code on Windows.
    Crash(i32),
    OutOfCpuTime,
    /// The program slept or waited for too long.
    Idle,
    OutOfWallTime,
    OutOfMemory,
    TooMuchOutput,
    /// The program was ready to run, but the machine gave it next to no time.
    Starved,
    /// Something other than the judge ended the program, such as the kernel when memory ran out.
    Killed,
    Cancelled,
    /// There is no such program, or it cannot be executed. Stderr has the cause.
    NotStarted,
}

impl Termination {
    pub fn is_a_time_out(self) -> bool {
        matches!(self, Self::OutOfCpuTime | Self::Idle | Self::OutOfWallTime)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(out, "exit status {code}"),
            Self::Crash(code) => out.write_str(&system::describe_crash(*code).name),
            Self::OutOfCpuTime | Self::Idle | Self::OutOfWallTime => {
                out.write_str("the time limit")
            }
            Self::OutOfMemory => out.write_str("the memory limit"),
            Self::TooMuchOutput => out.write_str("the output limit"),
            Self::Starved => out.write_str("a machine that is too busy"),
            Self::Killed => out.write_str("a kill from outside"),
            Self::Cancelled => out.write_str("a cancellation"),
            Self::NotStarted => out.write_str("no start"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub idle: Duration,
    pub wall: Duration,
    /// The peak of its resident memory, in bytes.
    pub memory: u64,
}

/// A finished job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub termination: Termination,
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.termination == Termination::Exit(0)
    }

    /// Stderr and then stdout: all that a compiler had to say.
    pub fn diagnostics(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }
}

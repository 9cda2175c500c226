//! What one run of a program is given, and what comes of it.

use std::path::PathBuf;
use std::time::Duration;

use crate::process::{Limits, Output, Termination, Usage};

/// What one run is given.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a str,
    /// Whether the input is also put in the files that the source names.
    pub gives_files: bool,
    /// The limits of the run. The memory that an idle runtime takes is not counted against them.
    pub limits: Limits,
    /// The time allowed, if this run's time decides a verdict.
    pub timed_against: Option<Duration>,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Request<'a> {
    pub fn new(input: &'a str, limits: Limits) -> Self {
        Self { input, gives_files: true, limits, timed_against: None, is_cancelled: &|| false }
    }
}

/// What uninitialised memory is filled with in a sanitized run. If a program's output with
/// `Pattern` differs from its output with `Zero`, the program reads uninitialised memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Pattern,
    Zero,
}

/// What a program printed on one input of a batch.
#[derive(Clone, Debug)]
pub struct BatchOutput {
    pub stdout: String,
    /// The time that the job took. It is only exact enough to tell the slower inputs from the
    /// quicker.
    pub time: Duration,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub termination: Termination,
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
    /// What the runtime or the sanitizers reported, in order.
    pub faults: Vec<Fault>,
    /// The name of a file that the program left in its working directory.
    pub written_file: Option<String>,
    pub denial: Option<Denial>,
}

/// A sign that confinement has denied a run something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    /// The program printed an error such as "Permission denied".
    Reported,
    /// The program's source names this path, which the program may not open.
    HiddenPath(PathBuf),
}

impl Run {
    /// A run that printed `stdout` and ended well, in no time.
    pub fn printing(stdout: impl Into<String>) -> Self {
        Self::from(Output {
            termination: Termination::Exit(0),
            usage: Usage::default(),
            stdout: stdout.into(),
            stderr: String::new(),
        })
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.stdout)
    }

    /// Whether this run had a process of its own. A run in a batch is not measured.
    pub fn is_measured(&self) -> bool {
        self.usage != Usage::default()
    }

    /// Whether the program came to its own end, well or badly, and was not stopped.
    pub fn finished(&self) -> bool {
        matches!(self.termination, Termination::Exit(_) | Termination::Crash(_))
    }

    /// Whether both ended in the same way, and printed the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.termination == other.termination && self.words().eq(other.words())
    }

    /// How long the run would take on a machine with nothing else to do.
    pub fn cost(&self) -> Duration {
        self.usage.cpu + self.usage.idle
    }
}

/// `text`, split on ASCII white space.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_space = |c: char| c.is_ascii_whitespace() || c == '\x0b';
    text.split(is_space).filter(|word| !word.is_empty())
}

impl From<Output> for Run {
    fn from(Output { termination, usage, stdout, stderr }: Output) -> Self {
        Self {
            termination,
            usage,
            stdout,
            stderr,
            faults: Vec::new(),
            written_file: None,
            denial: None,
        }
    }
}

/// An exception, a panic or a sanitizer's finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// What went wrong, in the words of the runtime or the sanitizer.
    pub cause: String,
    pub line: Option<SourceLine>,
    /// If the stack ran out in a recursion, the name of the function that makes the recursive call
    /// on `line`.
    pub recursion: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    StackOverflow,
    /// Any other undefined behaviour.
    Undefined,
    /// An error that the language defines, and that nothing caught.
    Exception,
}

/// A line of the user's own source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The number of the line, counted from 1.
    pub number: usize,
    /// The text of the line. It is unknown when the solution is the user's own command.
    pub text: Option<String>,
}

/// A compiler's warning about one line of a source that builds successfully.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub line: usize,
    /// The compiler's own words.
    pub message: String,
    /// If the warning is about a variable that is too large for the memory limit, this is the
    /// variable's name and its size in bytes.
    pub huge_variable: Option<(String, u64)>,
}

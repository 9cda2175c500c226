//! How the judge sees a solution: one method, from an input to a run.

use std::path::PathBuf;
use std::time::Duration;

use crate::Result;
use crate::process::{Limits, Output, Termination, Usage};

/// A program is one, and in tests so is a closure.
pub trait Solution: Sync {
    fn run(&self, request: &Request<'_>) -> Result<Response>;
}

impl<F: Fn(&Request<'_>) -> Result<Response> + Sync> Solution for F {
    fn run(&self, request: &Request<'_>) -> Result<Response> {
        self(request)
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a str,
    /// For [`Mode::Screened`], in place of the one input.
    pub batch: &'a [&'a str],
    pub mode: Mode,
    /// Memory leaves out what an idle runtime takes.
    pub limits: Limits,
    /// The time allowed, if this run's time decides a verdict.
    pub timed_against: Option<Duration>,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Request<'a> {
    pub fn new(input: &'a str, mode: Mode, limits: Limits) -> Self {
        Self { input, batch: &[], mode, limits, timed_against: None, is_cancelled: &|| false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// With any input file that the source names.
    Normal,
    /// With stdin alone.
    WithoutFiles,
    /// On another runtime for the same language, as Python has in PyPy.
    FasterRuntime,
    Sanitized(Fill),
    /// With its stack sampled.
    Sampled,
    /// On a batch of small inputs, with one start of the runtime for all.
    Screened,
}

/// What uninitialised memory holds in a sanitized run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Pattern,
    Zero,
}

pub enum Response {
    Ran(Run),
    /// For each input of the batch, unless the program did not end well on it.
    Screened(Vec<Option<Screened>>),
    /// For each sample in order, the user's innermost line, if there was one.
    Sampled(Vec<Option<usize>>),
    /// The mode means nothing for this solution.
    NotApplicable,
    /// The mode needs something that this machine lacks.
    Unavailable,
}

#[derive(Clone, Debug)]
pub struct Screened {
    pub stdout: String,
    /// It only tells the slower inputs from the quicker.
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
    /// A file that it left in its working directory.
    pub written_file: Option<String>,
    pub denial: Option<Denial>,
}

/// A sign that confinement has denied a run something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    /// It printed an error that says so.
    Reported,
    /// Its source names this path, which it may not open.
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

    /// Whether it had a process of its own.
    pub fn is_measured(&self) -> bool {
        self.usage != Usage::default()
    }

    /// Whether it came to its own end, well or badly.
    pub fn finished(&self) -> bool {
        matches!(self.termination, Termination::Exit(_) | Termination::Crash(_))
    }

    /// Whether both ended in the same way, and printed the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.termination == other.termination && self.words().eq(other.words())
    }

    /// How long it would take on a machine with nothing else to do.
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
    /// In the tool's own words.
    pub cause: String,
    pub line: Option<SourceLine>,
    /// If the stack ran out in a recursion: the function that calls again from that line.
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
    /// From 1.
    pub number: usize,
    /// Unknown for a command.
    pub text: Option<String>,
}

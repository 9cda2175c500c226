//! From one run to one verdict.

use std::time::Duration;

use crate::cases::Case;
use crate::problems::{Answer, Problem};
use crate::process::{Limits, MEGABYTE, Termination};
use crate::solution::Run;
use crate::toolchain::{Language, language};

pub const MOST_OUTPUT_MEGABYTES: u64 = 1;
/// Our cases are harder than Baekjoon's, and machines differ.
const MARGIN: u32 = 2;
/// A run goes on for up to this long past its limit, so that a near miss can be told from a
/// hopeless one.
const MOST_OVERRUN: Duration = Duration::from_secs(2);
/// On top of twice its time, before a program that sleeps or waits is stopped.
const EXTRA_IDLE_TIME: Duration = Duration::from_secs(2);
/// No run that the launcher lets go on comes near this.
const NO_WALL_LIMIT: Duration = Duration::from_secs(1 << 30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }

    /// Whether the program came to its own end, and that was wrong.
    pub fn is_wrong_result(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    pub fn of(run: &Run, expected: Answer, allowance: Allowance) -> Self {
        let is_right = run.words().eq([expected.to_string()]);
        match run.termination {
            Termination::TooMuchOutput => Self::OutputLimit,
            Termination::OutOfMemory => Self::MemoryLimit,
            _ if run.usage.memory > allowance.memory => Self::MemoryLimit,
            _ if run.usage.cpu > allowance.most_time() => Self::TimeLimit,
            Termination::Exit(0) if is_right => Self::Accepted,
            Termination::Exit(0) => Self::WrongAnswer,
            Termination::Exit(_) | Termination::Crash(_) => Self::RuntimeError,
            _ => Self::TimeLimit,
        }
    }
}

/// What a solution may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// CPU time.
    pub time: Duration,
    /// Whether a run may take up to twice that.
    pub has_margin: bool,
    pub memory: u64,
}

impl Allowance {
    /// Baekjoon's. A command in no known language gets C's.
    pub fn usual(problem: &Problem, language: Option<&Language>) -> Self {
        let language = language.unwrap_or(&language::C);
        let limits = &problem.limits;
        Self {
            time: if limits.has_extra_time {
                language.time_allowed(limits.time)
            } else {
                limits.time
            },
            has_margin: true,
            memory: language.memory_allowed(limits.megabytes * MEGABYTE),
        }
    }

    pub fn most_time(self) -> Duration {
        if self.has_margin { MARGIN * self.time } else { self.time }
    }

    /// Where a run is stopped.
    pub fn limits(self) -> Limits {
        let most = self.most_time();
        Limits {
            cpu: most + MOST_OVERRUN.min(most / 2),
            idle: 2 * self.time + EXTRA_IDLE_TIME,
            wall: NO_WALL_LIMIT,
            memory: self.memory,
            stdout: MOST_OUTPUT_MEGABYTES * MEGABYTE,
            stderr: Limits::USUAL_STDERR,
        }
    }
}

/// One case, and what came of it.
#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub verdict: Verdict,
    pub run: Run,
}

impl Attempt {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The one word that it printed, if it ended well and printed just one.
    pub fn word(&self) -> Option<&str> {
        let mut words = self.run.words();
        let word = words.next().filter(|_| self.run.termination == Termination::Exit(0))?;
        words.next().is_none().then_some(word)
    }

    /// Whether that word is a whole number of any size, written in the usual way.
    pub fn printed_a_number(&self) -> bool {
        self.word().is_some_and(|word| {
            let digits = word.strip_prefix('-').unwrap_or(word);
            let starts_well = word == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
            starts_well && digits.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    pub fn number(&self) -> Option<i128> {
        self.word().filter(|_| self.printed_a_number())?.parse().ok()
    }

    /// The number, if it could be the answer to some input.
    pub fn answer(&self) -> Option<Answer> {
        self.case.expected.reading(self.number()?)
    }

    /// Whether it ended well and printed something other than one number.
    pub fn printed_something_else(&self) -> bool {
        self.verdict == Verdict::WrongAnswer
            && self.run.words().next().is_some()
            && !self.printed_a_number()
    }
}

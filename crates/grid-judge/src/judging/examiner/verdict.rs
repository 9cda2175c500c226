//! From one run to one verdict.

use std::time::Duration;

use crate::language::solution::{Run, words};
use crate::problem::{Case, Comparison, Problem};
use crate::process::{Limits, Termination};
use crate::support::MEGABYTE;

/// Where a problem states no output limit, a run may print twice the right output and this much
/// more.
const SPARE_OUTPUT: u64 = MEGABYTE;
/// A run in an experiment may always take this long. See [`Attempt::timeout`].
const LEAST_TIMEOUT: Duration = Duration::from_millis(700);
/// A run passes within this many times the time limit, since our cases are harder than Baekjoon's,
/// and machines differ.
const MARGIN: u32 = 2;
/// A run goes on for up to this long past its limit, so that a near miss can be told from a
/// hopeless one.
const MOST_OVERRUN: Duration = Duration::from_secs(2);
/// A program that sleeps or waits is stopped after twice its time limit and this much more.
const EXTRA_IDLE_TIME: Duration = Duration::from_secs(2);
/// Stands for no limit on the clock. The limits on CPU time and idle time end any run long before.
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

    /// Whether the program ended by itself, with a wrong output or a crash, and was not stopped at
    /// a limit.
    pub fn is_wrong_result(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    /// The verdict on a run that crashed or passed a limit. It is `None` for any other run, whose
    /// output decides.
    pub fn of_failed_run(run: &Run, allowance: Allowance) -> Option<Self> {
        Some(match run.termination {
            Termination::TooMuchOutput => Self::OutputLimit,
            Termination::OutOfMemory => Self::MemoryLimit,
            _ if run.usage.memory > allowance.memory => Self::MemoryLimit,
            _ if run.usage.cpu > allowance.most_time() => Self::TimeLimit,
            Termination::Exit(0) => return None,
            Termination::Exit(_) | Termination::Crash(_) => Self::RuntimeError,
            _ => Self::TimeLimit,
        })
    }
}

/// What a solution may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The limit on CPU time.
    pub time: Duration,
    /// Whether a run may take up to twice `time` and still pass.
    pub has_margin: bool,
    pub memory: u64,
    /// The memory limit that the problem states, if `memory` was raised above it because it may not
    /// have been meant for this language.
    pub stated_memory: Option<u64>,
    /// The limit on output in bytes, if the problem states one.
    pub output: Option<u64>,
}

impl Allowance {
    pub fn most_time(self) -> Duration {
        if self.has_margin { MARGIN * self.time } else { self.time }
    }

    /// The limits at which a run on this `case` is stopped.
    pub fn limits(self, case: &Case) -> Limits {
        let most = self.most_time();
        let answer = case.expected.len() as u64;
        // A limit that the answer itself is over cannot have been meant for this case.
        let stated_output = self.output.filter(|&limit| limit > answer);
        Limits {
            cpu: most + MOST_OVERRUN.min(most / 2),
            idle: 2 * self.time + EXTRA_IDLE_TIME,
            wall: NO_WALL_LIMIT,
            memory: self.memory,
            stdout: stated_output.unwrap_or(SPARE_OUTPUT + 2 * answer),
            stderr: Limits::USUAL_STDERR,
        }
    }
}

/// One run of a solution on one case, with its verdict.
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

    /// The comparison by which the output is a wrong answer. It is `None` for any other verdict, and
    /// where a checker decided.
    pub fn failed_comparison(&self, problem: &dyn Problem) -> Option<Comparison> {
        problem.comparison(&self.case).filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// The solution's output, if that is a single word and the exit status was 0.
    pub fn word(&self) -> Option<&str> {
        let mut words = self.run.words();
        let word = words.next().filter(|_| self.run.termination == Termination::Exit(0))?;
        words.next().is_none().then_some(word)
    }

    pub fn printed_a_number(&self) -> bool {
        self.word().is_some_and(is_number)
    }

    pub fn number(&self) -> Option<i128> {
        self.word().filter(|_| self.printed_a_number())?.parse().ok()
    }

    /// Whether the problem wants one number, and the solution ended normally but printed something
    /// else.
    pub fn printed_something_else(&self) -> bool {
        self.verdict == Verdict::WrongAnswer
            && self.case.typed.is_some()
            && !self.printed_nothing()
            && !self.printed_a_number()
    }

    /// Whether the last words that the solution printed are the right output.
    pub fn ends_with_the_answer(&self) -> bool {
        let answer: Vec<&str> = words(&self.case.expected).collect();
        self.run.words().collect::<Vec<_>>().ends_with(&answer)
    }

    /// Whether this is a wrong answer in which nothing was printed.
    pub fn is_silently_wrong(&self) -> bool {
        self.verdict == Verdict::WrongAnswer && self.printed_nothing()
    }

    pub fn printed_nothing(&self) -> bool {
        self.run.words().next().is_none()
    }

    /// How long an experiment's run may take, if it is about this failure.
    pub fn timeout(&self) -> Duration {
        let like_this =
            if self.verdict.is_wrong_result() { 3 * self.run.cost() } else { Duration::ZERO };
        like_this.max(LEAST_TIMEOUT)
    }

    /// Whether both attempts fail in the same way. Shrinking accepts a smaller input only if this
    /// is true. For example, a solution may print a whole table by mistake. On a tiny input the
    /// table would be a single number, and the user could no longer see what went wrong.
    pub fn fails_like(&self, other: &Self) -> bool {
        let thrown_at = |attempt: &Self| attempt.run.faults.first().map(|fault| fault.line.clone());
        self.verdict == other.verdict
            && (self.case.typed.is_some()
                || thrown_at(self) == thrown_at(other)
                    && self.printed_nothing() == other.printed_nothing())
            && self.printed_something_else() == other.printed_something_else()
    }
}

/// Whether `word` is a whole number of any size, written in the usual way.
fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let starts_well = word == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
    starts_well && digits.bytes().all(|byte| byte.is_ascii_digit())
}

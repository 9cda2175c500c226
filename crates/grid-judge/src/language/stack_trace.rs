//! Reading the cause of a crash, and the user's line, from what a runtime printed.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::run::{Fault, FaultKind, SourceLine};

/// Matches a file and a line in any runtime's stack trace.
static FRAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"([^\s"(/\\:]+\.[a-z]+)(?::line |", line |:)(\d+)"#));

/// Matches the function of a frame, as Python, the sanitizers, the JVM and Node print it.
static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"line \d+, in (\S+)|0x\w+ in (?:\S+::)?([^\s(]+)|at (?:\S+\.)?([^\s(.]+) ?\(")
});

/// How often a frame must repeat to count as a recursion. Python prints a repeated frame only this
/// often.
const LEAST_REPEATS: usize = 3;

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// How a runtime reports an error that the program did not catch.
#[derive(Clone, Copy)]
pub struct TraceFormat {
    /// A regular expression whose first group is the cause of the crash.
    pub cause: &'static str,
    /// Whether the frame in which the error arose comes last, and not first.
    pub is_innermost_last: bool,
    /// The words in a cause that mean that the stack ran out.
    pub full_stack: Option<&'static str>,
    /// The words on stderr that mean that the heap, which the judge caps at the memory limit, ran out.
    pub full_heap: Option<&'static str>,
    /// The prefix of the name of the file that the runtime itself writes when it crashes.
    pub dump_file: Option<&'static str>,
}

impl TraceFormat {
    pub const fn with_cause(cause: &'static str) -> Self {
        Self { cause, is_innermost_last: false, full_stack: None, full_heap: None, dump_file: None }
    }

    /// Reads the error from `stderr`. The error's line comes from the innermost stack frame that is
    /// in the user's code. `is_users` tells whether a file name belongs to the user's code.
    pub fn read(self, stderr: &str, is_users: impl Fn(&str) -> bool) -> Option<Fault> {
        let pattern = regex(self.cause);
        let mut causes = pattern.captures_iter(stderr);
        let mut lines = users_lines(stderr, &is_users);
        let (cause, line) = if self.is_innermost_last {
            (causes.last()?, lines.last())
        } else {
            (causes.next()?, lines.next())
        };
        let fault = Fault {
            kind: FaultKind::Exception,
            cause: cause[1].trim().to_owned(),
            line,
            recursion: None,
        };
        let is_stack_full = self.full_stack.is_some_and(|sign| fault.cause.contains(sign));
        Some(if is_stack_full { at_the_recursion(fault, stderr, &is_users) } else { fault })
    }
}

/// Moves the `fault` of a full stack to the line that repeats most often in the `trace`. The stack
/// often runs out in a harmless helper, while the recursion is to blame.
pub fn at_the_recursion(fault: Fault, trace: &str, is_users: impl Fn(&str) -> bool) -> Fault {
    let frames = trace.lines().filter_map(|frame| {
        let function = FUNCTION.captures(frame)?.iter().skip(1).flatten().next()?.as_str();
        Some((users_lines(frame, &is_users).next()?.number, function))
    });
    match frames.counts().into_iter().max_by_key(|&(frame, count)| (count, frame)) {
        Some(((number, function), LEAST_REPEATS..)) => Fault {
            line: Some(SourceLine { number, text: None }),
            recursion: Some(function.to_owned()),
            ..fault
        },
        _ => fault,
    }
}

pub fn users_lines(
    text: &str,
    is_users: impl Fn(&str) -> bool,
) -> impl Iterator<Item = SourceLine> {
    let frames = FRAME.captures_iter(text).filter(move |frame| is_users(&frame[1]));
    frames.filter_map(|frame| Some(SourceLine { number: frame[2].parse().ok()?, text: None }))
}

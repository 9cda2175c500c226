//! Reading the cause of a crash, and the user's line, from what a runtime or a sanitizer printed.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::language::solution::{Fault, FaultKind, SourceLine};

/// A file and a line in any runtime's stack trace.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"([^\s"(/\\:]+\.(?:c|cpp|java|kt|py|[cm]?js|rs|go|cs))(?::line |", line |:)(\d+)"#)
});

/// The start of a finding of UBSan, of ASan, or of the C++ library's own checks.
static SANITIZER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^.*?(?:runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)|(Assertion '.*' failed))",
    )
});

/// The function of a frame, as Python, the sanitizers, and the JVM or Node give it.
static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"line \d+, in (\S+)|0x\w+ in (?:\S+::)?([^\s(]+)|at (?:\S+\.)?([^\s(.]+) ?\(")
});

const DEEP_STACK: [&str; 4] =
    ["stack-overflow", "StackOverflowError", "RecursionError", "Maximum call stack"];
/// Python prints a repeated frame only this often.
const LEAST_REPEATS: usize = 3;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// How a runtime reports an uncaught error.
#[derive(Clone, Copy)]
pub struct Trace {
    /// Its first group is the cause.
    cause: &'static str,
    is_innermost_last: bool,
}

impl Trace {
    pub const CPP: Self = Self::innermost_first(r"(?:instance of '|exception of type )([\w:]*\w)");
    pub const JVM: Self = Self::innermost_first(r#"Exception in thread ".*?" (.*)"#);
    pub const NODE: Self = Self::innermost_first(r"(?m)^(\w*Error\b.*)");
    pub const RUST: Self = Self::innermost_first(r"panicked at .*\n(.*)");
    pub const GO: Self = Self::innermost_first(r"(?m)^(?:panic|fatal error): (.*)");
    pub const DOTNET: Self = Self::innermost_first(r"Unhandled [Ee]xception[.:]\s*(.*)");
    pub const PYTHON: Self =
        Self { cause: r"(?m)^([\w.]*(?:Error|Exception|Iteration)\b.*)", is_innermost_last: true };

    const fn innermost_first(cause: &'static str) -> Self {
        Self { cause, is_innermost_last: false }
    }

    /// The error in `stderr`, at the innermost line of a file that `is_users`.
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
        Some(at_the_recursion(fault, stderr, &is_users))
    }
}

/// The stack often runs out in a harmless helper. The fault is where the `trace` repeats itself.
fn at_the_recursion(fault: Fault, trace: &str, is_users: impl Fn(&str) -> bool) -> Fault {
    if !DEEP_STACK.iter().any(|sign| fault.cause.contains(sign)) {
        return fault;
    }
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

pub(super) fn users_lines(
    text: &str,
    is_users: impl Fn(&str) -> bool,
) -> impl Iterator<Item = SourceLine> {
    let frames = FRAME.captures_iter(text).filter(move |frame| is_users(&frame[1]));
    frames.filter_map(|frame| Some(SourceLine { number: frame[2].parse().ok()?, text: None }))
}

/// The sanitizers' findings that lead to a line of `file`. Any other may be their own fault.
pub fn sanitizer_faults(stderr: &str, file: &str) -> Vec<Fault> {
    let findings = SANITIZER.captures_iter(stderr).collect_vec();
    let start_of = |index: usize| Some(findings.get(index)?.get(0)?.start());

    let mut faults = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        let cause = finding.iter().skip(1).flatten().map(|group| group.as_str().trim()).join("");
        // A failed check aborts, and its stack trace comes with ASan's report of that.
        let is_check = finding.get(3).is_some();
        let end = start_of(index + 1 + usize::from(is_check)).unwrap_or(stderr.len());
        let report = &stderr[start_of(index).unwrap_or(0)..end];

        let Some(line) = users_lines(report, |name| name == file).next() else { continue };
        if cause != "ABRT" {
            let kind = if cause == "stack-overflow" {
                FaultKind::StackOverflow
            } else {
                FaultKind::Undefined
            };
            let fault = Fault { kind, cause, line: Some(line), recursion: None };
            faults.push(at_the_recursion(fault, report, |name| name == file));
        }
    }
    faults
}

/// The user's line at which a sanitized program aborted, as an uncaught exception makes it do.
pub fn line_of_abort(stderr: &str, file: &str) -> Option<SourceLine> {
    let (_, report) = stderr.split_once("AddressSanitizer: ABRT")?;
    users_lines(report, |name| name == file).next()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        Trace::PYTHON,
        "  File \"/x/a.py\", line 9, in <module>\n  File \"/x/a.py\", line 4, in f\n  File \"/lib/heapq.py\", line 70\nIndexError: out of range\n",
        "IndexError: out of range"
    )]
    #[case(
        Trace::JVM,
        "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.Scanner.next(Scanner.java:937)\n\tat a.f(a.java:4)\n\tat a.main(a.java:9)\n",
        "java.util.NoSuchElementException"
    )]
    #[case(
        Trace::RUST,
        "thread 'main' panicked at a.rs:4:5:\nindex out of bounds\n",
        "index out of bounds"
    )]
    fn the_users_innermost_line_is_found(
        #[case] trace: Trace,
        #[case] stderr: &str,
        #[case] cause: &str,
    ) {
        let fault = trace.read(stderr, |file| file.starts_with("a.")).unwrap();
        assert_eq!((fault.cause.as_str(), fault.line.unwrap().number), (cause, 4));
    }

    #[rstest]
    #[case(
        Trace::PYTHON,
        "",
        "  File \"a.py\", line 7, in walk\n",
        "  File \"a.py\", line 2, in inside\nRecursionError: too deep\n"
    )]
    #[case(
        Trace::JVM,
        "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.inside(a.java:2)\n",
        "\tat Main.walk(a.java:7)\n",
        ""
    )]
    #[case(
        Trace::NODE,
        "RangeError: Maximum call stack size exceeded\n    at inside (/x/a.js:2:1)\n",
        "    at walk (/x/a.js:7:3)\n",
        ""
    )]
    fn an_overflow_in_a_helper_is_put_down_to_the_recursion(
        #[case] trace: Trace,
        #[case] start: &str,
        #[case] frame: &str,
        #[case] end: &str,
    ) {
        let fault = trace
            .read(&format!("{start}{}{end}", frame.repeat(3)), |it| it.starts_with("a."))
            .unwrap();
        assert_eq!((fault.line.unwrap().number, fault.recursion.as_deref()), (7, Some("walk")));
    }

    #[test]
    fn a_sanitizers_finding_needs_a_line_of_the_user() {
        let stderr = "a.cpp:7:3: runtime error: signed integer overflow: 1 + 2 cannot be represented in type 'long long int'\n\
                      ==1==ERROR: AddressSanitizer: SEGV on unknown address\n    #0 0x1 in _dl_start\n";
        let faults = sanitizer_faults(stderr, "a.cpp");
        assert_eq!(faults.iter().map(|fault| fault.kind).collect_vec(), [FaultKind::Undefined]);
    }
}

//! The trace: what each line of a program did on one input.
//!
//! A copy of the source gets *probes*, which are calls to a small tracer from `programs/tracer`. The
//! copy is run like any other program, and its tracer writes a log. The trace is believed only if the
//! copy behaved as the program itself did.

mod code;
pub(super) mod log;
pub(super) mod probes;
mod targets;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::run::Run;

/// What the probes are to record.
#[derive(Clone, Copy, Debug)]
pub struct Probing {
    pub detail: Detail,
    /// The line on which the program is known to crash. What it reads is recorded too.
    pub crash_line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// How often each line ran, and what it printed. This slows a program far less than values do.
    Counts,
    Values,
}

/// How an attempt to trace a program came out.
pub enum Tracing {
    Done(Trace),
    /// Its language has no tracer, or it is a command.
    Unsupported,
    /// The copy with probes did not build, or left no log.
    Failed,
    /// The copy with probes printed something else, or ended in another way.
    Differs,
}

#[derive(Debug, Default)]
pub struct Trace {
    /// The lines that can run, by their numbers.
    pub lines: BTreeMap<usize, Line>,
    /// The start of stdout, or all of it, in the pieces that the lines wrote.
    pub written: Vec<Written>,
    /// What the line that crashed read when it last ran.
    pub operands: Vec<Operand>,
    /// Whether the trace reaches the end of the program. If not, it is the trace so far.
    pub is_whole: bool,
    pub has_values: bool,
    /// The line that had started for the first time, and had not ended, when the run was stopped.
    pub stuck_line: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Line {
    /// How often it ran. The line of a loop counts the rounds, and that of a function the calls.
    pub count: u64,
    /// For an `if` with its body on the same line, how often the body ran.
    pub times_true: Option<u64>,
    pub assigned: Vec<Assigned>,
    /// How often a timer found the program on this line, in the second half of the run.
    pub late_samples: usize,
    /// For a loop that went round, and did not start anew, in the second half of the run: all its rounds.
    pub unended_rounds: Option<u64>,
}

/// The values that one line gave to one variable, or to the elements of one array, in order.
#[derive(Debug)]
pub struct Assigned {
    pub first: Vec<Value>,
    /// The last ones, if some were left out after the `first`.
    pub last: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// Such as `best` or `dist[1][2]`.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: Value,
    /// Whether the value is the length of what has this name.
    pub is_a_length: bool,
}

#[derive(Debug)]
pub struct Written {
    pub line: usize,
    pub text: String,
}

impl Tracing {
    /// The `trace` of the `traced` run, if that run agrees with the `plain` one.
    pub(super) fn checked(mut trace: Trace, traced: &Run, plain: &Run) -> Self {
        // A run that was stopped has printed only the start of its output, perhaps up to half a character.
        let [ours, theirs] = [traced, plain].map(|run| run.stdout.replace("\r\n", "\n"));
        let starts = |whole: &str, start: &str| {
            let mut start = start.chars();
            start.next_back();
            whole.starts_with(start.as_str())
        };
        let agrees = match (traced.finished(), plain.finished()) {
            (true, true) => traced.termination == plain.termination && ours == theirs,
            (true, false) => starts(&ours, &theirs),
            (false, true) => starts(&theirs, &ours),
            (false, false) => starts(&ours, &theirs) || starts(&theirs, &ours),
        };
        if !agrees {
            return Self::Differs;
        }

        // The tracers do not see every way to print. A crash may also lose what was written last.
        trace.written.iter_mut().for_each(|piece| piece.text = piece.text.replace("\r\n", "\n"));
        let mut rest = theirs.as_str();
        let is_in_stdout =
            |piece: &&Written| rest.strip_prefix(&piece.text).map(|after| rest = after).is_some();
        let confirmed = trace.written.iter().take_while(is_in_stdout).count();
        trace.written.truncate(confirmed);
        trace.is_whole &= traced.finished();
        trace.stuck_line = trace.stuck_line.filter(|_| !traced.finished());
        Self::Done(trace)
    }

    pub fn trace(&self) -> Option<&Trace> {
        match self {
            Self::Done(trace) => Some(trace),
            _ => None,
        }
    }
}

impl Trace {
    /// All that the lines for which `is_wanted` holds have printed, in order.
    pub fn printed_by(&self, is_wanted: impl Fn(usize) -> bool) -> String {
        self.written.iter().filter(|it| is_wanted(it.line)).map(|it| it.text.as_str()).collect()
    }

    /// The lines that printed, in the order in which each first did.
    pub fn printing_lines(&self) -> Vec<usize> {
        self.written.iter().map(|piece| piece.line).unique().collect()
    }

    /// The line that printed the byte at this `offset` of stdout.
    pub fn line_that_printed(&self, offset: usize) -> Option<usize> {
        let mut end = 0;
        let holds_it = |piece: &&Written| {
            end += piece.text.len();
            offset < end
        };
        self.written.iter().find(holds_it).map(|piece| piece.line)
    }

    /// Whether the trace knows the line of every word of this `stdout`.
    pub fn accounts_for(&self, stdout: &str) -> bool {
        self.printed_by(|_| true).trim_end() == stdout.replace("\r\n", "\n").trim_end()
    }
}

impl Assigned {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.first.iter().chain(&self.last)
    }
}

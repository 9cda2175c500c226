//! What runs have shown about a solution, as types.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use crate::judging::examiner::Attempt;
use crate::language::solution::{Denial, Fault, SourceLine};
use crate::language::toolchain::Leniency;
use crate::problem::{Case, Caveat, Mistake, NearMiss, Shortfall, Vote};
use crate::process::Termination;
use crate::support::words::Text;

pub enum Finding {
    /// It fails every sample, and only a guess from its path named the problem.
    MayBeAnotherProblem,
    /// It failed an input that the judge made, and none of the authors' that were run.
    MadeInput {
        /// It lies in an empty corner, and no ordinary input was found that fails.
        is_an_edge_case: bool,
        case: Case,
    },
    FewCases(FewCases),
    UnusedFiles(Vec<String>),
    NearMiss {
        miss: NearMiss,
        attempt: Arc<Attempt>,
    },
    /// It passed this attempt by rounding an exact tie the other way than the answer does.
    RoundedATie(Arc<Attempt>),
    /// In bytes.
    NearMemoryLimit {
        used: u64,
        stated: u64,
    },
    /// The closest vote that the verdict rests on.
    ByMajority(Arc<Vote>),
    /// On a made input it was out of time, but in time on a faster runtime.
    NeedsFasterRuntime {
        case: String,
    },
    SmallInputsOnly(Shortfall),
    Denied(Denial),
    ReadsFile,
    WritesFile {
        name: String,
    },
    WouldNotSubmit(Leniency),
    /// Its error names this file, which lies beside it.
    NeedsFile {
        name: String,
    },
    UncalledSolution {
        line: SourceLine,
    },
    NearTimeLimit {
        slowest: Arc<Attempt>,
    },
    UndefinedBehaviour {
        fault: Fault,
        case: Case,
    },
    /// The run changes with what uninitialised memory holds.
    Uninitialised {
        case: Case,
        line: Option<SourceLine>,
        changes_answer: bool,
    },
    Crash {
        termination: Termination,
        fault: Option<Fault>,
        case: Case,
    },
    ExtraOutput(ExtraOutput),
    /// It gave the wrong answers of one modelled mistake, or of two together, on so many inputs.
    KnownMistake {
        mistakes: Vec<Mistake>,
        inputs: usize,
    },
    /// With separate rows in place of Python's `[row] * n` on these lines, it was right.
    AliasedRows {
        line: SourceLine,
        other_lines: Vec<usize>,
    },
    /// A copy with 64-bit integers was right. On this line a value first left the range of `int`.
    IntegerOverflow {
        line: Option<SourceLine>,
    },
    /// With `after` in place of this line, and a like edit of the others, it was right on so many cases.
    SmallEdit {
        line: SourceLine,
        after: String,
        other_lines: Vec<usize>,
        cases: usize,
    },
    /// Each of the input's test cases was right alone.
    LeftoverState {
        test_cases: usize,
    },
    /// So many `samples` of its stack were in this `span` of lines, and most of those on the `line`.
    SlowLine {
        line: SourceLine,
        span: RangeInclusive<usize>,
        samples: Tally,
    },
    LoneRoute {
        attempt: Arc<Attempt>,
        /// The sentence that names the obstacle that decides, if one does.
        decider: Option<Text>,
    },
    /// The same change `explains` so many of the wrong answers that were looked at.
    NearbyInput {
        claim: Text,
        input: String,
        explains: Tally,
    },
    Pattern(Pattern),
    /// On the counterexample. `is_only` says that every case without a caveat passed.
    Caveat {
        caveat: &'static Caveat,
        is_only: bool,
    },
    /// What the sanitizers found only on inputs with a caveat that explains it.
    Excused {
        excuse: Text,
        line: Option<SourceLine>,
    },
}

/// Why an acceptance on `count` cases says little.
pub enum FewCases {
    StoredOnly { count: usize },
    FewInputs { count: usize },
    OneAnswer { count: usize },
    MostFailuresDropped { count: usize, doubted: usize },
}

pub enum ExtraOutput {
    /// `right_at_end` counts the inputs on which its last word was the right answer, if it was on all.
    SeveralWords {
        words: usize,
        right_at_end: Option<usize>,
    },
    NotANumber(String),
    /// On all these inputs, the right output came at the end.
    BeforeTheAnswer {
        inputs: usize,
    },
    /// It was out of time, and had written more than so many bytes to stderr.
    OnStderr {
        bytes: usize,
    },
}

pub enum Pattern {
    /// The counterexample is in a corner, and this ordinary input fails too.
    AlsoFails {
        attempt: Arc<Attempt>,
        /// Both end at the same line, pass the same limit, print nothing, or print no plain number.
        is_alike: bool,
    },
    /// It printed the right answer, and then did not end.
    GoesOnAfterTheAnswer,
    /// The same input failed on one run and not on another.
    Unsteady,
    Constant {
        printed: String,
        inputs: usize,
    },
    PrintsNothing(Tally),
    /// So many failures, which are all of them, have the right words in another order.
    OtherOrder {
        failures: usize,
    },
    /// In every failure, each wrong number is a multiple of the `modulus` away from the right one.
    Unreduced {
        modulus: i128,
    },
    /// Of the inputs that have a route.
    OffBy {
        difference: i128,
        tally: Tally,
    },
    Multiple {
        factor: i128,
        tally: Tally,
    },
    SameWrongAnswer {
        printed: String,
        failures: Tally,
    },
    /// On each failing input, it finds a route, and one that is too long.
    Detours {
        failures: usize,
    },
    /// Failures among the inputs with a feature, and among the others.
    Split {
        feature: Text,
        inside: Tally,
        outside: Tally,
        is_among_small: bool,
    },
    /// The counterexample, written in another way, gets another answer.
    Equivalent {
        claim: Text,
        attempt: Arc<Attempt>,
    },
    Growth {
        conclusion: Text,
        timings: Vec<Timing>,
        /// From one of the steps to the next: how many times the size, and how many times the time.
        factors: Option<[f64; 2]>,
    },
    InTimeOnPyPy {
        time: Duration,
    },
}

pub struct Timing {
    pub label: String,
    pub size: Option<i64>,
    pub cpu: Duration,
    pub was_stopped: bool,
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: usize,
    pub of: usize,
}

impl Tally {
    /// It is 0 if there was nothing to count.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Adds one trial, which either `counts` or does not.
    pub fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }

    /// How many trials did not count.
    pub fn rest(self) -> usize {
        self.of - self.count
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(outcomes: I) -> Self {
        let mut tally = Self::default();
        outcomes.into_iter().for_each(|counts| tally.add(counts));
        tally
    }
}

impl Finding {
    /// The mistakes that it names.
    pub fn mistake_names(&self) -> Vec<&'static str> {
        match self {
            Self::KnownMistake { mistakes, .. } => mistakes.iter().map(|it| it.name).collect(),
            Self::AliasedRows { .. } => vec!["aliased-rows"],
            _ => Vec::new(),
        }
    }

    /// Whether it says that one input gave two results.
    pub fn is_unsteady(&self) -> bool {
        matches!(self, Self::Pattern(Pattern::Unsteady))
    }

    pub fn is_a_signed_overflow(&self) -> bool {
        matches!(self, Self::UndefinedBehaviour { fault, .. } if fault.cause.starts_with("signed integer overflow") || fault.cause.contains("shift"))
    }

    /// Whether it shows a fault in the program, whoever is right about the answer: a change that keeps
    /// the meaning of a sound program has changed its output to the other one.
    pub fn is_evidence_of_its_own(&self) -> bool {
        matches!(self, Self::IntegerOverflow { .. } | Self::AliasedRows { .. })
    }

    /// Whether both findings are of one kind, and point at the same line.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.line() == other.line()
    }

    /// Whether `other` says this already, as a crash does of what the sanitizers found on its line.
    pub fn repeats(&self, other: &Self) -> bool {
        matches!((self, other), (Self::UndefinedBehaviour { .. }, Self::Crash { .. }))
            && self.line() == other.line()
    }

    pub fn source_line(&self) -> Option<&SourceLine> {
        match self {
            Self::UndefinedBehaviour { fault, .. } | Self::Crash { fault: Some(fault), .. } => {
                fault.line.as_ref()
            }
            Self::Uninitialised { line, .. }
            | Self::Excused { line, .. }
            | Self::IntegerOverflow { line } => line.as_ref(),
            Self::AliasedRows { line, .. }
            | Self::SlowLine { line, .. }
            | Self::SmallEdit { line, .. }
            | Self::UncalledSolution { line } => Some(line),
            _ => None,
        }
    }

    /// The line of the user's source that it points at.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::WouldNotSubmit(Leniency::OddSpace { line }) => Some(*line),
            _ => self.source_line().map(|line| line.number),
        }
    }

    /// The input that it is about, if it has one of its own.
    pub fn input(&self) -> Option<String> {
        match self {
            Self::UndefinedBehaviour { case, .. } | Self::Uninitialised { case, .. } => {
                Some(case.input.to_string())
            }
            Self::LoneRoute { attempt, .. }
            | Self::RoundedATie(attempt)
            | Self::Pattern(
                Pattern::Equivalent { attempt, .. } | Pattern::AlsoFails { attempt, .. },
            ) => Some(attempt.case.input.to_string()),
            Self::NearbyInput { input, .. } => Some(input.clone()),
            _ => None,
        }
    }
}

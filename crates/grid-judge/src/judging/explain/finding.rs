//! What runs have shown about a solution, as types.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use crate::judging::examiner::Attempt;
use crate::language::Leniency;
use crate::language::solution::{Denial, Fault, SourceLine};
use crate::language::tracing::Operand;
use crate::problem::{Case, Caveat, Mistake, NearMiss, Shortfall, Vote};
use crate::process::Termination;
use crate::support::words::Text;

/// One thing that runs have shown about a solution. A report shows it as a warning or as a lead.
pub enum Finding {
    /// The solution fails every sample, and its problem was only guessed from its path.
    MayBeAnotherProblem,
    /// The solution failed an input that the judge made, and none of the authors' inputs that were
    /// run.
    MadeInput {
        /// Whether the input is an edge case, such as a size of 0, and no ordinary input was found
        /// that fails.
        is_an_edge_case: bool,
        case: Case,
    },
    FewCases(FewCases),
    UnusedFiles(Vec<String>),
    NearMiss {
        miss: NearMiss,
        attempt: Arc<Attempt>,
    },
    /// The solution passed this attempt, but rounded an exact tie the other way than the answer
    /// does.
    RoundedATie(Arc<Attempt>),
    /// The solution used more bytes than the problem states, but no more than its language is
    /// allowed.
    NearMemoryLimit {
        used: u64,
        stated: u64,
    },
    /// The answers came from votes among the solutions, and this was the closest of them.
    ByMajority(Arc<Vote>),
    /// On an input that the judge made, the solution ran out of time, but passed on a faster
    /// runtime.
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
    /// The solution's error names this file, which lies in the same folder.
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
        /// What the line of the fault read when it last ran.
        operands: Vec<Operand>,
    },
    /// One variable takes more than the memory limit. The program may have ended in a `crash`.
    HugeArray {
        line: SourceLine,
        name: String,
        bytes: u64,
        crash: Option<Termination>,
    },
    CompilerWarning {
        line: SourceLine,
        message: String,
    },
    /// The trace shows which lines printed the `extra` text. `beside` holds what was already known
    /// about the extra output from the outputs alone, if anything.
    ExtraText {
        extra: ExtraText,
        beside: Option<ExtraOutput>,
    },
    ExtraOutput(ExtraOutput),
    /// On this many `inputs`, the solution gave the same wrong answers as the model of one known
    /// mistake, or of two together.
    KnownMistake {
        mistakes: Vec<Mistake>,
        inputs: usize,
    },
    /// A copy with separate rows in place of Python's `[row] * n` on these lines was right.
    AliasedRows {
        line: SourceLine,
        other_lines: Vec<usize>,
    },
    /// A copy with 64-bit integers was right. On this line a value first left the range of `int`.
    IntegerOverflow {
        line: Option<SourceLine>,
    },
    /// A copy with `after` in place of this `line`, and a like edit of the `other_lines`, was right
    /// on this many `cases`.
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
    /// This many `samples` of the solution's stack were in this `span` of lines, and most of those
    /// were on the `line`.
    SlowLine {
        line: SourceLine,
        span: RangeInclusive<usize>,
        samples: Tally,
        within: Option<UnendedLoop>,
    },
    UnendedLoop(UnendedLoop),
    /// A traced run was stopped within the first run of this line.
    StuckLine {
        line: SourceLine,
    },
    /// The solution fails on an input that has exactly one route, or finds a route where there is
    /// none.
    LoneRoute {
        attempt: Arc<Attempt>,
        /// The sentence that names the obstacle that decides, if one does.
        decider: Option<Text>,
    },
    /// The solution's answer is the right one for this slightly different `input`. The same kind of
    /// change `explains` this many of its wrong answers.
    NearbyInput {
        claim: Text,
        input: String,
        explains: Tally,
    },
    Pattern(Pattern),
    /// The counterexample has a caveat: Baekjoon may never have tried such an input. `is_only` says
    /// that every case without a caveat passed.
    Caveat {
        caveat: &'static Caveat,
        is_only: bool,
    },
    /// The sanitizers found a fault on an input with a caveat, and the caveat explains the fault.
    /// The report shows the `excuse` in place of the sanitizers' message.
    Excused {
        excuse: Text,
        line: Option<SourceLine>,
    },
}

/// Extra text that the solution printed on the failing input. The output would be right without it.
pub struct ExtraText {
    /// The first line that printed some of it.
    pub line: SourceLine,
    pub other_lines: Vec<usize>,
    pub text: String,
}

/// A loop that was still going round when a traced run on a small input was stopped.
pub struct UnendedLoop {
    pub line: SourceLine,
    pub rounds: u64,
}

/// Why an acceptance on `count` cases says little.
pub enum FewCases {
    StoredOnly { count: usize },
    FewInputs { count: usize },
    OneAnswer { count: usize },
    MostFailuresDropped { count: usize, doubted: usize },
}

pub enum ExtraOutput {
    /// The solution printed several words where one number is wanted. If its last word was the
    /// right answer on every input, `right_at_end` counts those inputs.
    SeveralWords {
        words: usize,
        right_at_end: Option<usize>,
    },
    NotANumber(String),
    /// On all these inputs, the right output came at the end.
    BeforeTheAnswer {
        inputs: usize,
    },
    /// The solution ran out of time, and had written more than this many bytes to stderr.
    OnStderr {
        bytes: usize,
    },
}

/// Something that the solution's failures have in common.
pub enum Pattern {
    /// The counterexample is an edge case, and this ordinary input fails too.
    AlsoFails {
        attempt: Arc<Attempt>,
        /// Whether both runs crash on the same line, pass the same limit, print nothing, or print
        /// no plain number.
        is_alike: bool,
    },
    /// The solution printed the right answer, and then did not end.
    GoesOnAfterTheAnswer,
    /// The same input failed on one run and not on another.
    Unsteady,
    Constant {
        printed: String,
        inputs: usize,
    },
    PrintsNothing(Tally),
    /// Every one of these `failures` has the right words in another order.
    OtherOrder {
        failures: usize,
    },
    /// In every failure, each wrong number is a multiple of the `modulus` away from the right one.
    Unreduced {
        modulus: i128,
    },
    /// The output is off by the same `difference` on nearly all the inputs that have a route.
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
    /// On each failing input the solution finds a route, but one that is too long.
    Detours {
        failures: usize,
    },
    /// A `feature` of the input separates the failures from the passes. The tallies count the
    /// failures among the inputs that have it, and among the others.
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
        /// By what factor the size grew between the last two steps that ended, and by what factor
        /// the time did.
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

/// A count out of a total, such as 7 failures `of` 10 runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: usize,
    pub of: usize,
}

impl Tally {
    /// The count as a fraction of the total, or 0 if the total is 0.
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
    /// The names of the mistakes that this finding attributes to the solution.
    pub fn mistake_names(&self) -> Vec<&'static str> {
        match self {
            Self::KnownMistake { mistakes, .. } => mistakes.iter().map(|it| it.name).collect(),
            Self::AliasedRows { .. } => vec!["aliased-rows"],
            _ => Vec::new(),
        }
    }

    /// Whether this finding says that one input gave two different results.
    pub fn is_unsteady(&self) -> bool {
        matches!(self, Self::Pattern(Pattern::Unsteady))
    }

    pub fn is_a_signed_overflow(&self) -> bool {
        matches!(self, Self::UndefinedBehaviour { fault, .. } if fault.cause.starts_with("signed integer overflow") || fault.cause.contains("shift"))
    }

    /// Whether this finding proves a fault in the program even when the expected answer is
    /// disputed. That is so if the program printed the expected answer after an edit, such as wider
    /// integers, that cannot change the output of a correct program.
    pub fn is_evidence_of_its_own(&self) -> bool {
        matches!(self, Self::IntegerOverflow { .. } | Self::AliasedRows { .. })
    }

    /// Whether both findings are of one kind, and point at the same line.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.line() == other.line()
    }

    /// Whether `other` makes this finding redundant. That is so if this is undefined behaviour, and
    /// `other` is a crash on the same line.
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
            | Self::UnendedLoop(UnendedLoop { line, .. })
            | Self::StuckLine { line }
            | Self::HugeArray { line, .. }
            | Self::CompilerWarning { line, .. }
            | Self::ExtraText { extra: ExtraText { line, .. }, .. }
            | Self::SmallEdit { line, .. }
            | Self::UncalledSolution { line } => Some(line),
            _ => None,
        }
    }

    /// The number of the line of the user's source that this finding points at.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::WouldNotSubmit(Leniency::OddSpace { line }) => Some(*line),
            _ => self.source_line().map(|line| line.number),
        }
    }

    /// The input that this finding is about, if it has one apart from the counterexample.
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

//! How each finding is named, shown and ordered, in one table.

use super::{ExtraOutput, Finding, Pattern};
use crate::language::Leniency;
use crate::language::solution::{Denial, Fault};

struct Properties {
    /// The finding's name in JSON, which never changes.
    kind: &'static str,
    /// The finding's place in a report. The lower the rank, the more the finding tells about the
    /// verdict.
    rank: u8,
    traits: &'static [Trait],
}

#[derive(PartialEq)]
enum Trait {
    /// The report always shows the finding. Any other finding is a lead, and competes for one of a
    /// few places.
    Warning,
    /// The finding says why the program failed, so that no further advice is needed.
    Cause,
    /// The finding explains why the samples fail, so the report does not suggest that the solution
    /// is for another problem.
    ExplainsSamples,
}

use Trait::{Cause, ExplainsSamples, Warning};

impl Finding {
    pub fn kind(&self) -> &'static str {
        self.properties().kind
    }

    pub fn rank(&self) -> u8 {
        self.properties().rank
    }

    pub fn is_warning(&self) -> bool {
        self.properties().traits.contains(&Warning)
    }

    pub fn names_a_cause(&self) -> bool {
        self.properties().traits.contains(&Cause)
    }

    pub fn explains_failed_samples(&self) -> bool {
        self.properties().traits.contains(&ExplainsSamples)
    }

    fn properties(&self) -> Properties {
        let row = |kind, rank, traits| Properties { kind, rank, traits };
        match self {
            Self::MayBeAnotherProblem => row("other-problem", 0, &[Warning]),
            Self::Denied(Denial::Reported) => row("denied", 0, &[Warning, Cause, ExplainsSamples]),
            Self::Denied(_) => row("denied", 0, &[Warning, ExplainsSamples]),
            Self::WritesFile { .. } => row("writes-file", 0, &[Warning, Cause, ExplainsSamples]),
            Self::NeedsFile { .. } => row("would-not-submit", 0, &[Warning, Cause]),
            Self::UncalledSolution { .. } => row("would-not-submit", 0, &[Cause]),

            Self::Crash { fault: Some(Fault { recursion: Some(_), .. }), .. } => {
                row("crash", 1, &[Cause])
            }
            Self::Crash { .. } => row("crash", 1, &[]),
            Self::ExtraOutput(
                ExtraOutput::BeforeTheAnswer { .. }
                | ExtraOutput::SeveralWords { right_at_end: Some(_), .. },
            ) => row("extra-output", 1, &[Cause, ExplainsSamples]),
            Self::HugeArray { crash: Some(_), .. } => row("crash", 1, &[Cause, ExplainsSamples]),
            Self::HugeArray { .. } => row("compiler-warning", 1, &[Cause]),
            Self::ExtraText { beside: Some(_), .. } => {
                row("extra-output", 1, &[Cause, ExplainsSamples])
            }
            // This is not marked as a `Cause`, because a logic error can also print too much. The
            // search for a small edit should still run, since it may find that error.
            Self::ExtraText { .. } => row("extra-output", 2, &[ExplainsSamples]),
            Self::ExtraOutput(_) => row("extra-output", 1, &[Cause]),
            Self::NearMiss { .. } => row("near-miss", 1, &[Cause, ExplainsSamples]),

            Self::KnownMistake { .. } => row("known-mistake", 2, &[ExplainsSamples]),
            Self::AliasedRows { .. } => row("known-mistake", 2, &[Cause, ExplainsSamples]),
            Self::IntegerOverflow { .. } => row("integer-overflow", 2, &[Cause, ExplainsSamples]),
            Self::LeftoverState { .. } => row("leftover-state", 2, &[Cause, ExplainsSamples]),
            Self::SmallEdit { .. } => row("small-edit", 2, &[Cause, ExplainsSamples]),
            Self::SlowLine { .. } | Self::UnendedLoop(_) | Self::StuckLine { .. } => {
                row("slow-line", 2, &[])
            }
            Self::CompilerWarning { .. } => row("compiler-warning", 3, &[]),
            Self::UndefinedBehaviour { .. } | Self::Uninitialised { .. } => {
                row("undefined-behaviour", 3, &[])
            }

            Self::Pattern(Pattern::OffBy { .. } | Pattern::Multiple { .. }) => {
                row("pattern", 4, &[ExplainsSamples])
            }
            Self::Pattern(pattern) => row("pattern", rank_of(pattern), &[]),
            Self::NearbyInput { .. } => row("nearby-input", 6, &[ExplainsSamples]),
            Self::LoneRoute { .. } => row("lone-route", 10, &[]),

            Self::MadeInput { .. } => row("made-input", 10, &[Warning]),
            Self::NeedsFasterRuntime { .. } => row("made-input", 10, &[Warning]),
            Self::FewCases(_) => row("few-cases", 10, &[Warning]),
            Self::UnusedFiles(_) => row("unused-file", 10, &[Warning]),
            Self::RoundedATie(_) => row("near-miss", 10, &[Warning]),
            Self::NearMemoryLimit { .. } => row("near-memory-limit", 10, &[Warning]),
            Self::ByMajority(_) => row("by-majority", 10, &[Warning]),
            Self::SmallInputsOnly(_) => row("small-inputs-only", 10, &[Warning]),
            Self::NearTimeLimit { .. } => row("near-time-limit", 11, &[Warning]),
            Self::ReadsFile => row("reads-file", 11, &[Warning]),
            Self::WouldNotSubmit(Leniency::NewKindOfMain { old_jdk: Some(_) }) => {
                row("would-not-submit", 11, &[Warning, Cause])
            }
            Self::WouldNotSubmit(_) => row("would-not-submit", 11, &[Warning]),
            Self::Caveat { .. } | Self::Excused { .. } => row("caveat", 12, &[Warning]),
        }
    }
}

fn rank_of(pattern: &Pattern) -> u8 {
    match pattern {
        Pattern::Unsteady | Pattern::GoesOnAfterTheAnswer => 0,
        Pattern::AlsoFails { is_alike: false, .. } => 0,
        Pattern::AlsoFails { is_alike: true, .. } => 5,
        Pattern::Split { .. } => 7,
        Pattern::Equivalent { .. } => 8,
        Pattern::SameWrongAnswer { .. } | Pattern::Detours { .. } => 9,
        _ => 4,
    }
}

//! What the judge asks of a problem. Inputs and outputs are text, and no problem is here.

mod case;
mod comparison;
mod decimals;
mod evidence;
mod inputs;
mod insight;
mod instance;
mod mistake;
mod random;
mod test_set;

use std::time::Duration;

pub use case::{BATCHED_INPUT, Case, Caveat, Derivation, Origin, QUICK_INPUT, SMALL_INPUT, Typed};
pub use comparison::{Comparison, Difference, Ending, NearMiss, Spacing, Tolerance};
pub use decimals::{OtherRounding, differs_only_past_a_double, has_nan_for_a_number};
pub use evidence::{Batch, DropKind, Dropped, Provenance, Review, Vote};
pub use inputs::{Change, Draw, Frequency, Generator, Inputs, Reductions, Series, Shortfall, Step};
pub use insight::{Bound, Insight, Statement};
pub use instance::{
    Answer, AnyInstance, Equivalent, Instance, Lazy, Mistakes, Nearby, Neighbours, Picture,
    Pictures, Routes,
};
pub use mistake::{Mistake, Prediction};
pub use random::Random;
pub use test_set::{Count, TestSet, USUAL_CASES, generate};

use crate::support::cache::Key;
use crate::support::files::NewFile;
use crate::support::words::Text;
use crate::{Error, Result};

/// An error from any method is a fault of the problem or of the machine, and never a verdict.
pub trait Problem: Send + Sync {
    fn info(&self) -> &Info;

    /// The statement's examples. This runs no program.
    fn samples(&self) -> Result<Vec<Case>>;

    /// The cases that no seed changes: the samples first, and then from small to large.
    fn stored_cases(&self) -> Result<Batch>;

    /// Each of the `inputs` as a case with its right output, or why it is none.
    fn validate(&self, inputs: &[RawInput<'_>], origin: Origin) -> Result<Vec<Validated>>;

    /// How an output is held against the right one. `None` if a checker decides.
    fn comparison(&self, _case: &Case) -> Option<Comparison> {
        Some(Comparison::WORDS)
    }

    /// Whether each output is acceptable for its case.
    fn accepts(&self, outputs: &[(&Case, &str)]) -> Result<Vec<bool>> {
        let accepts =
            |(case, output): &(&Case, &str)| Comparison::WORDS.accepts(&case.expected, output);
        Ok(outputs.iter().map(accepts).collect())
    }

    /// Checks the problem's own answer to `case` before a solution is rejected on it. The `output` is
    /// given if that is what was wrong, and not after a crash or a time-out.
    fn review(&self, case: &Case, _output: Option<&str>) -> Result<Review> {
        Ok(Review::Upheld(case.provenance.clone()))
    }

    fn inputs(&self) -> &dyn Inputs;

    /// What only a problem that is typed in Rust can tell.
    fn insight(&self) -> Option<&Insight> {
        None
    }
}

impl dyn Problem + '_ {
    pub fn validate_one(&self, name: &str, origin: Origin, bytes: &[u8]) -> Result<Validated> {
        Ok(self.validate(&[RawInput { name, bytes }], origin)?.swap_remove(0))
    }

    pub fn accepts_one(&self, case: &Case, output: &str) -> Result<bool> {
        Ok(self.accepts(&[(case, output)])?[0])
    }
}

/// An input as somebody saved or typed it.
pub struct RawInput<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

pub type Validated = std::result::Result<Case, Dropped>;

#[derive(Clone)]
pub struct Info {
    /// What a user types for it.
    pub id: String,
    /// It changes when the problem behind the id does: its programs or its stored inputs.
    pub identity: Key,
    /// Its number, if it is Baekjoon's.
    pub number: Option<u32>,
    /// What the names of its saved cases start with.
    pub name: String,
    pub title: Text,
    pub link: Option<String>,
    pub resources: Resources,
    /// Whether more than one output may be right.
    pub has_checker: bool,
    /// Whether its programs are a collection's, and not the user's own.
    pub is_from_a_library: bool,
    /// As a problem with no input has.
    pub has_one_input: bool,
    /// Those that look like a case, a program or a setting, and have no role.
    pub unused_files: Vec<String>,
    /// What a folder of pairs needs, to compare outputs as this problem does. `None` if nothing can say that.
    pub files_for_comparing: Option<Vec<NewFile>>,
    /// Whether a right output may have other words than the answer, as with a checker or a tolerance.
    pub allows_other_words: bool,
    /// Why no solution can be judged, if that is known with no run.
    pub refusal: Option<Error>,
}

/// What a solution in C may use on one case.
#[derive(Clone, Copy)]
pub struct Resources {
    pub time: Duration,
    pub megabytes: u64,
    /// If it is none, an output may be somewhat longer than the answer.
    pub output_megabytes: Option<u64>,
    /// Whether the problem has a time limit that the judge could not find out.
    pub is_time_a_guess: bool,
    /// Whether slow languages get Baekjoon's extra time.
    pub has_extra_time: bool,
    pub has_extra_memory: bool,
    /// Whether the limit is so low that it may not have been meant for a language with a runtime.
    pub is_memory_in_doubt: bool,
}

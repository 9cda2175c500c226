//! What the judge asks of a problem. Inputs and outputs are text here, and no particular problem is
//! known.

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

/// A problem that solutions can be judged on. An error from any method is a fault of the problem or
/// of the machine, and never a verdict.
pub trait Problem: Send + Sync {
    fn info(&self) -> &Info;

    /// The statement's examples. This runs no program.
    fn samples(&self) -> Result<Vec<Case>>;

    /// The cases that no seed changes: the samples first, and then from small to large.
    fn stored_cases(&self) -> Result<Batch>;

    /// Each of the `inputs` as a case with its right output, or why it is none.
    fn validate(&self, inputs: &[RawInput<'_>], origin: Origin) -> Result<Vec<Validated>>;

    /// How an output is compared with the right one, or `None` if a checker decides.
    fn comparison(&self, _case: &Case) -> Option<Comparison> {
        Some(Comparison::WORDS)
    }

    /// Whether each output is acceptable for its case.
    fn accepts(&self, outputs: &[(&Case, &str)]) -> Result<Vec<bool>> {
        let accepts =
            |(case, output): &(&Case, &str)| Comparison::WORDS.accepts(&case.expected, output);
        Ok(outputs.iter().map(accepts).collect())
    }

    /// Checks the problem's own answer to `case` before a solution is rejected on it. The `output`
    /// is the solution's output if that was judged wrong, and `None` if the solution failed in
    /// another way, such as a crash or a time-out.
    fn review(&self, case: &Case, _output: Option<&str>) -> Result<Review> {
        Ok(Review::Upheld(case.provenance.clone()))
    }

    fn inputs(&self) -> &dyn Inputs;

    /// The statement and the known mistakes, which only a built-in problem has.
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

/// The facts about a problem that are known without running anything.
#[derive(Clone)]
pub struct Info {
    /// The word that a user types to name the problem.
    pub id: String,
    /// A hash of the problem's programs and stored inputs, which changes if the problem behind the
    /// id does.
    pub identity: Key,
    /// The problem's number, if it is Baekjoon's.
    pub number: Option<u32>,
    /// The name with which the files of the problem's saved counterexamples start.
    pub name: String,
    pub title: Text,
    pub link: Option<String>,
    pub resources: Resources,
    /// Whether more than one output may be right.
    pub has_checker: bool,
    /// Whether the problem's programs come from a library, and are not the user's own.
    pub is_from_a_library: bool,
    /// Whether the problem has only one possible input, as when it reads nothing. Few cases are
    /// then no reason for a warning.
    pub has_one_input: bool,
    /// The problem's files that look like a case, a program or a setting, but were not used.
    pub unused_files: Vec<String>,
    /// The files that an export of `.in` and `.out` pairs needs, to compare outputs as this problem
    /// does. It is `None` if no files can express that.
    pub files_for_comparing: Option<Vec<NewFile>>,
    /// Whether a right output may differ from the answer in its tokens, because the problem has a
    /// checker or a tolerance.
    pub allows_other_words: bool,
    /// Why no solution can be judged, if that is known with no run.
    pub refusal: Option<Error>,
}

/// What a solution in C may use on one case.
#[derive(Clone, Copy)]
pub struct Resources {
    pub time: Duration,
    pub megabytes: u64,
    /// The stated limit on output. With `None`, an output may be somewhat longer than the answer.
    pub output_megabytes: Option<u64>,
    /// Whether the problem has a time limit that the judge could not find out.
    pub is_time_a_guess: bool,
    /// Whether slow languages get Baekjoon's extra time.
    pub has_extra_time: bool,
    pub has_extra_memory: bool,
    /// Whether the memory limit is so low that it may not have been meant for languages such as
    /// Java or Python, whose runtimes need much memory of their own.
    pub is_memory_in_doubt: bool,
}

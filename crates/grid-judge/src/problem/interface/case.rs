//! An input that the problem allows, with its right output.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Answer, AnyInstance, Problem, Provenance};
use crate::Result;
use crate::support::words::Text;

/// The most bytes of an input that a person can take in at a glance.
pub const SMALL_INPUT: usize = 300;
/// On an input of up to this many bytes, an efficient solution takes little more time than its
/// process needs to start.
pub const QUICK_INPUT: usize = 2200;
/// An input of up to this many bytes may be part of a batch run, where many cases share one
/// process.
pub const BATCHED_INPUT: usize = 20_000;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// What the case's name means, if the judge chose that name.
    pub about: Option<Text>,
    /// The input, exactly as a solution gets it on stdin.
    pub input: Arc<str>,
    /// The right output, with no white space at its end.
    pub expected: Arc<str>,
    pub provenance: Provenance,
    /// The CPU time that the problem's own programs took to answer this input.
    pub cost: Duration,
    /// What is known of the input, if the judge drew it from the validator.
    pub derivation: Option<Arc<Derivation>>,
    pub caveats: Vec<&'static Caveat>,
    /// The input and the answer as values, if the problem has [`Insight`](super::Insight).
    pub typed: Option<Typed>,
}

/// What the judge knows of an input that it drew from a validator.
#[derive(Default)]
pub struct Derivation {
    /// For each call in the validator that reads a number, the greatest value that it read.
    pub most: BTreeMap<u16, i64>,
    /// Whether the input is an edge case, such as a size of 0, of a kind that does not occur in the
    /// authors' inputs.
    pub is_an_edge_case: bool,
}

/// A case's input and right output, as values.
#[derive(Clone)]
pub struct Typed {
    pub instance: AnyInstance,
    pub answer: Answer,
}

/// Where a case's input came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Origin {
    Sample,
    Fixed,
    Generated,
    /// The output of a generator that takes no seed.
    Large,
    /// The output of a generator whose random numbers the judge chose.
    Varied,
    /// Drawn from the validator, in the search for a small failure.
    Small,
    /// Drawn at the validator's bounds.
    Grown,
    User,
    /// Made from another case, for example by shrinking it. A failure on this input is therefore
    /// not independent of a failure on the original.
    Derived,
}

impl Origin {
    /// Whether the judge made the input, and not the problem's authors or the user.
    pub fn is_derived(self) -> bool {
        matches!(self, Self::Varied | Self::Small | Self::Grown | Self::Derived)
    }

    pub fn is_from_the_validator(self) -> bool {
        matches!(self, Self::Small | Self::Grown)
    }

    /// Whether a later command is likely to have the same inputs.
    pub fn is_worth_caching(self) -> bool {
        !matches!(self, Self::User | Self::Derived)
    }
}

/// A reason why Baekjoon's tests may not include an input like this one, although the input is
/// valid.
pub struct Caveat {
    /// The caveat in a few words, for a list.
    pub name: Text,
    pub explanation: Text,
    /// Takes the `cause` of an error that a sanitizer found. If this caveat explains the error, the
    /// function returns the text to report instead of that error.
    pub excuse: fn(cause: &str) -> Option<Text>,
}

impl Case {
    pub fn new(name: &str, origin: Origin, input: &str, expected: &str) -> Self {
        Self {
            name: name.to_owned(),
            origin,
            about: None,
            input: input.into(),
            expected: expected.trim_ascii_end().into(),
            provenance: Provenance::Solver,
            cost: Duration::ZERO,
            derivation: None,
            caveats: Vec::new(),
            typed: None,
        }
    }

    /// Makes a case from `input`, which is a changed version of this case's input. The result is
    /// `None` if `input` is not valid, or has a caveat that this case does not have.
    pub fn derive(&self, problem: &dyn Problem, input: &str) -> Result<Option<Self>> {
        let validated = problem.validate_one(&self.name, Origin::Derived, input.as_bytes())?;
        Ok(validated.ok().filter(|case| case.has_no_caveat_beyond(self)))
    }

    /// Whether the input has at most [`SMALL_INPUT`] bytes.
    pub fn is_small(&self) -> bool {
        self.input.len() <= SMALL_INPUT
    }

    /// Whether the input has at most [`QUICK_INPUT`] bytes.
    pub fn is_quick(&self) -> bool {
        self.input.len() <= QUICK_INPUT
    }

    /// The bytes of the input and the right output together, since a short input may ask for a long
    /// output.
    pub fn size(&self) -> usize {
        self.input.len() + self.expected.len()
    }

    pub fn has_no_caveat_beyond(&self, other: &Self) -> bool {
        self.caveats.iter().all(|caveat| other.caveats.iter().any(|it| it.name == caveat.name))
    }

    /// See [`Instance::is_an_edge_case`](super::Instance::is_an_edge_case).
    pub fn is_an_edge_case(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| typed.instance.is_an_edge_case())
    }

    /// Whether the judge drew this input as an edge case, which the validator may allow although
    /// the statement does not.
    pub fn may_be_ruled_out(&self) -> bool {
        self.derivation.as_ref().is_some_and(|derivation| derivation.is_an_edge_case)
    }

    /// Whether the answer is "there is no route", which a broken program often gives too.
    pub fn has_blank_answer(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| !typed.answer.has_route())
    }

    /// The right output, as a file holds it.
    pub fn answer_file(&self) -> String {
        format!("{}\n", self.expected)
    }
}

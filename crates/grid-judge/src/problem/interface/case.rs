//! An input that the problem allows, with its right output.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Answer, AnyInstance, Problem, Provenance};
use crate::Result;
use crate::support::words::Text;

/// An input of more bytes than this is no longer taken in at a glance.
pub const SMALL_INPUT: usize = 300;
/// One of up to this many costs a sound solution little more than starting does.
pub const QUICK_INPUT: usize = 2200;
/// One of up to this many may be screened in a batch.
pub const BATCHED_INPUT: usize = 20_000;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// What its name means, if we chose that.
    pub about: Option<Text>,
    /// In the judge's layout.
    pub input: Arc<str>,
    /// With no white space at its end.
    pub expected: Arc<str>,
    pub provenance: Provenance,
    /// The CPU time that the problem's own programs took to answer it.
    pub cost: Duration,
    /// For an input that was drawn from a validator.
    pub derivation: Option<Arc<Derivation>>,
    pub caveats: Vec<&'static Caveat>,
    /// For a problem that has [`Insight`](super::Insight).
    pub typed: Option<Typed>,
}

#[derive(Default)]
pub struct Derivation {
    /// The greatest value at each place in the validator that reads.
    pub most: BTreeMap<u16, i64>,
    /// Whether it lies in an empty corner that none of the authors' inputs does.
    pub is_an_edge_case: bool,
}

/// A case's input and right output, as values.
#[derive(Clone)]
pub struct Typed {
    pub instance: AnyInstance,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Origin {
    Sample,
    Fixed,
    Generated,
    /// From a generator that takes no seed.
    Large,
    /// From a generator whose random draws we chose.
    Varied,
    /// Drawn from the validator, in the search for a small failure.
    Small,
    /// Drawn at the validator's bounds.
    Grown,
    User,
    /// Made from another case, so that it is no independent evidence.
    Derived,
}

impl Origin {
    /// Whether the judge made it, and not the problem's authors or the user.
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

/// Why Baekjoon may never have tried an input, valid though it is.
pub struct Caveat {
    /// A few words, for a list.
    pub name: Text,
    pub explanation: Text,
    /// What to say in place of a sanitizer's finding with this cause, if the caveat explains it.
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

    /// A case made from this one, if it is valid and brings no caveat of its own.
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

    /// In bytes, with its output, since a short input may ask for a long one.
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

    /// Whether we drew it in a corner, where a validator may allow more than the statement does.
    pub fn may_be_ruled_out(&self) -> bool {
        self.derivation.as_ref().is_some_and(|derivation| derivation.is_an_edge_case)
    }

    /// Whether its answer is "none", which a broken program gives too.
    pub fn has_blank_answer(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| !typed.answer.has_route())
    }

    /// The right output, as a file holds it.
    pub fn answer_file(&self) -> String {
        format!("{}\n", self.expected)
    }
}

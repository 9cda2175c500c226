//! Making a problem's inputs.

use std::ops::Range;

use super::{Batch, Case};
use crate::Result;
use crate::support::words::{OrReason, Text};

/// The ways in which a problem can make inputs, beyond those that it stores.
pub trait Inputs: Sync {
    /// The problem's generators. Those that catch the most mistakes for their cost come first.
    fn generators(&self) -> &[Generator];

    /// Whether an input and its answer take next to no time, since no program is started for them.
    fn are_cheap(&self) -> bool {
        false
    }

    /// The input of one `draw`, or why it is not valid.
    fn generate(&self, draw: Draw) -> Result<OrReason<String>>;

    /// How many generated cases are worth their time, if that is limited.
    fn affordable_cases(&self) -> Result<Option<usize>> {
        Ok(None)
    }

    fn generated_cases(&self, draws: &[Draw]) -> Result<Batch>;

    /// The authors' large inputs, which are costly to make.
    fn large_cases(&self) -> Result<Batch> {
        Ok(Batch::default())
    }

    /// Small inputs that the judge makes. A seed gives an endless sequence of plans for such
    /// inputs, and `plans` chooses a part of it. The result is `None` if this problem cannot make
    /// any.
    fn small_cases(&self, _seed: u64, _plans: Range<usize>) -> Result<Option<Batch>> {
        Ok(None)
    }

    /// Inputs that the judge makes at the bounds, since the authors' own may all be small.
    fn grown_cases(&self, _seed: u64) -> Result<Batch> {
        Ok(Batch::default())
    }

    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Reductions<'a>>;

    /// If the input of `case` holds several test cases, returns each as an input of its own.
    fn test_cases(&self, _case: &Case) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Series of growing inputs, which show what the time depends on for a solution that is too
    /// slow on `case`.
    fn series(&self, case: &Case) -> Result<Vec<Series>>;

    /// How these `cases` fell short of the bounds, if they did.
    fn shortfall(&self, _cases: &[&Case]) -> Result<Option<Shortfall>> {
        Ok(None)
    }
}

/// One run of a generator.
#[derive(Clone, Copy)]
pub struct Draw {
    /// The generator's index in [`Inputs::generators`].
    pub generator: usize,
    pub seed: u64,
}

/// A function that makes a changed input, or `None` if the change does not apply. It is called only
/// when its turn comes.
pub type Change<'a> = Box<dyn Fn() -> Result<Option<String>> + Sync + 'a>;

/// Smaller inputs to try in place of a failing one, those that remove most first. They need not be
/// valid.
#[derive(Default)]
pub struct Reductions<'a> {
    pub changes: Vec<Change<'a>>,
    /// Whether the list has every possible reduction. If it does, and the solution fails on none of
    /// the changed inputs, then the failing input is minimal.
    pub is_exhaustive: bool,
}

/// A kind of generated case. The command line calls it a "shape".
pub struct Generator {
    pub name: String,
    pub about: Text,
    pub frequency: Frequency,
}

/// How often a generator runs. Cases are generated in rounds through the list of generators, and a
/// generator whose frequency has the value `n` runs once in every `n` rounds.
#[derive(Clone, Copy)]
pub enum Frequency {
    /// For inputs that cost a solution next to nothing.
    Often = 1,
    Sometimes = 4,
    /// For inputs that take a slow language seconds.
    Rarely = 50,
}

/// How the inputs that were run fell short of the problem's bounds.
pub enum Shortfall {
    /// Some sizes did not reach half of their bounds in any input. This is the one that reached the
    /// smallest fraction of its bound.
    Size { name: Text, reached: i64, bound: i64 },
    /// The validator has bounds, and this is why they could not be read.
    Unknown(Text),
}

/// Inputs in which one thing grows.
pub struct Series {
    /// The sentence to report if the solution's time grows with these inputs.
    pub conclusion: Text,
    /// Whether the steps are the failing case at smaller sizes. Their times are then worth showing
    /// even if they do not grow.
    pub is_like_the_case: bool,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// What the report calls this step, such as `K = 4`.
    pub label: String,
    /// The greatest of the input's sizes, in a series where they all grow together.
    pub size: Option<i64>,
    pub input: String,
}

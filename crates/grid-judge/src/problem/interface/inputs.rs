//! Making a problem's inputs.

use std::ops::Range;

use super::{Batch, Case};
use crate::Result;
use crate::support::words::{OrReason, Text};

pub trait Inputs: Sync {
    /// Those that catch most for their cost come first.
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

    /// Small inputs that we derive, by these `plans` of an endless row. `None` if none can be.
    fn small_cases(&self, _seed: u64, _plans: Range<usize>) -> Result<Option<Batch>> {
        Ok(None)
    }

    /// Inputs that we derive at the bounds, for a problem whose own may all be small.
    fn grown_cases(&self, _seed: u64) -> Result<Batch> {
        Ok(Batch::default())
    }

    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Reductions<'a>>;

    /// If `case` holds several test cases, each as an input of its own.
    fn test_cases(&self, _case: &Case) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Experiments on what the time follows, for a solution that is too slow on `case`.
    fn series(&self, case: &Case) -> Result<Vec<Series>>;

    /// How these `cases` fell short of the bounds, if they did.
    fn shortfall(&self, _cases: &[&Case]) -> Result<Option<Shortfall>> {
        Ok(None)
    }
}

/// One run of a generator.
#[derive(Clone, Copy)]
pub struct Draw {
    /// Its index.
    pub generator: usize,
    pub seed: u64,
}

/// Another input, which is made only when its turn comes.
pub type Change<'a> = Box<dyn Fn() -> Result<Option<String>> + Sync + 'a>;

/// Smaller inputs to try in place of one, the boldest first. They need not be valid.
#[derive(Default)]
pub struct Reductions<'a> {
    pub changes: Vec<Change<'a>>,
    /// Whether an input is minimal if none of them fails.
    pub is_exhaustive: bool,
}

/// A kind of generated case. On the command line it is a shape.
pub struct Generator {
    pub name: String,
    pub about: Text,
    pub frequency: Frequency,
}

/// A generator runs once in this many rounds through them all.
#[derive(Clone, Copy)]
pub enum Frequency {
    /// For inputs that cost a solution next to nothing.
    Often = 1,
    Sometimes = 4,
    /// For those that take a slow language seconds.
    Rarely = 50,
}

pub enum Shortfall {
    /// The size that stayed furthest below half of its bound.
    Size { name: Text, reached: i64, bound: i64 },
    /// The validator has bounds, and this is why they could not be read.
    Unknown(Text),
}

/// Inputs in which one thing grows.
pub struct Series {
    /// What it means if the time grows with them.
    pub conclusion: Text,
    /// Whether they are the failing case at smaller sizes, so that their times tell something anyway.
    pub is_like_the_case: bool,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// Such as `K = 4`.
    pub label: String,
    /// The greatest of its sizes, where they all grow together.
    pub size: Option<i64>,
    pub input: String,
}

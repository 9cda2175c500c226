//! What the judge asks of a problem. Inputs and outputs are text, and no problem is here.

mod case;
mod insight;
mod instance;
mod mistake;
mod random;
mod test_set;

use std::time::Duration;

pub use case::{Case, Caveat, Origin, QUICK_INPUT, SMALL_INPUT, Typed};
pub use insight::{Bound, Insight, Statement};
pub use instance::{
    Answer, AnyInstance, Equivalent, Instance, Lazy, Mistakes, Nearby, Neighbours, Picture,
    Pictures, Routes,
};
pub use mistake::{Mistake, Prediction};
pub use random::Random;
pub use test_set::{TestSet, USUAL_CASES};

use crate::Result;
use crate::words::Text;

/// An error from any method is a fault of the problem or of the machine, and never a verdict.
pub trait Problem: Send + Sync {
    fn info(&self) -> &Info;

    /// Builds what the other methods will run. It tells how many generated cases are worth their
    /// time, if that is limited.
    fn prepare(&self, _progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Option<usize>> {
        Ok(None)
    }

    /// The statement's examples. This runs no program.
    fn samples(&self) -> Result<Vec<Case>>;

    /// The cases that no seed changes: the samples first, and then from small to large.
    fn fixed_cases(&self) -> Result<Vec<Case>>;

    /// Those that catch most for their cost come first.
    fn generators(&self) -> &[Generator];

    /// The input that the generator with this index makes of `seed`, if that is a valid one.
    fn generate(&self, generator: usize, seed: u64) -> Result<Option<String>>;

    /// The `input` as a case with its right output, or why it is not valid.
    fn validate(&self, name: &str, origin: Origin, input: &[u8]) -> Result<Validated>;

    /// Whether `output` is acceptable. `None` leaves it to be compared with the right one.
    fn check(&self, _case: &Case, _output: &str) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Why `case` cannot be held against a solution after all. It is asked before any rejection.
    fn doubt(&self, _case: &Case) -> Result<Option<Text>> {
        Ok(None)
    }

    /// What to say if the right output of `case` rests on one program that nothing has checked.
    fn unchecked_answer(&self, _case: &Case) -> Result<Option<Text>> {
        Ok(None)
    }

    /// What a user should know of the problem's own programs, as far as they have run.
    fn notes(&self) -> Vec<Text> {
        Vec::new()
    }

    /// Smaller inputs to try in place of this one, the boldest first. They need not be valid.
    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Vec<Change<'a>>>;

    /// Experiments on what the time follows, for a solution that is too slow on `case`.
    fn series(&self, case: &Case) -> Result<Vec<Series>>;

    /// A few cases at the bounds, for a problem whose own cases may all be small.
    fn grow(&self, _seed: u64) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    /// A size that came nowhere near its bound in these `cases`.
    fn shortfall(&self, _cases: &[&Case]) -> Result<Option<Shortfall>> {
        Ok(None)
    }

    /// What only a problem that is typed in Rust can tell.
    fn insight(&self) -> Option<&Insight> {
        None
    }
}

pub type Validated = std::result::Result<Case, Text>;

/// Another input, which is made only when its turn comes.
pub type Change<'a> = Box<dyn Fn() -> Result<Option<String>> + Sync + 'a>;

#[derive(Clone)]
pub struct Info {
    /// What a user types for it.
    pub id: String,
    /// Its number, if it is Baekjoon's.
    pub number: Option<u32>,
    /// What the names of its saved cases start with.
    pub name: String,
    pub title: Text,
    pub link: Option<String>,
    pub resources: Resources,
    /// Whether more than one output may be right.
    pub has_checker: bool,
    /// Why no solution can be judged, if none can.
    pub refusal: Option<Text>,
}

/// What a solution in C may use on one case.
#[derive(Clone, Copy)]
pub struct Resources {
    pub time: Duration,
    pub megabytes: u64,
    /// Whether slow languages get Baekjoon's extra time.
    pub has_extra_time: bool,
    pub has_extra_memory: bool,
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

pub struct Shortfall {
    pub name: Text,
    pub reached: i64,
    pub bound: i64,
}

/// Inputs in which one thing grows.
pub struct Series {
    /// What it means if the time grows with them.
    pub conclusion: Text,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// Such as `K = 4`.
    pub label: String,
    pub input: String,
}

//! The cases that a solution is tried on. Every one is an input that the judge could have given.

pub mod generated;
mod stored;

use std::sync::{Arc, OnceLock};

pub use stored::Fixtures;

use crate::Result;
use crate::problems::{Answer, AnyInstance, Caveat, Problem};
use crate::words::Text;

/// An input of more bytes than this is no longer taken in at a glance.
pub const SMALL_INPUT: usize = 300;
/// One of up to this many costs a sound solution little more than starting does.
pub const QUICK_INPUT: usize = 2200;

/// How many cases an explanation has to choose from.
const POOL: usize = 1200;
const POOL_SEED: u64 = u64::MAX;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    pub instance: AnyInstance,
    /// In the judge's layout.
    pub input: Arc<str>,
    pub expected: Answer,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample,
    Fixture,
    /// With the name of its shape.
    Generated(&'static str),
    User,
    /// Made from another case, so that it is no independent evidence.
    Derived,
}

impl Case {
    /// The error says why the judge could not have given this input.
    pub fn new(
        problem: &Problem,
        name: String,
        origin: Origin,
        instance: AnyInstance,
    ) -> std::result::Result<Self, Text> {
        let expected = problem.admit(&*instance)?;
        let input = instance.to_string().into();
        Ok(Self { name, origin, input, expected, caveats: instance.caveats(), instance })
    }

    /// A case made from this one, if it is legal and brings no caveat of its own.
    pub fn derive(&self, problem: &Problem, instance: AnyInstance) -> Option<Self> {
        let case = Self::new(problem, self.name.clone(), Origin::Derived, instance).ok()?;
        case.has_no_caveat_beyond(self).then_some(case)
    }

    pub fn has_no_caveat_beyond(&self, other: &Self) -> bool {
        self.caveats.iter().all(|caveat| other.caveats.contains(caveat))
    }
}

pub struct TestSet {
    pub problem: &'static Problem,
    pub seed: u64,
    /// In the order in which they run.
    pub cases: Vec<Case>,
    pool: OnceLock<Result<Vec<Case>>>,
}

impl TestSet {
    /// The samples, the other fixtures from small to large, then `count` generated cases. No input
    /// comes twice.
    pub fn new(
        problem: &'static Problem,
        fixtures: &Fixtures,
        seed: u64,
        count: usize,
    ) -> Result<Self> {
        let mut cases = fixtures.cases(problem)?;
        generated::extend(&mut cases, problem, seed, count)?;
        // With these last, a failure on one of them shows that nothing else breaks the solution.
        cases.sort_by_key(|case| !case.caveats.is_empty());
        Ok(Self::of(problem, seed, cases))
    }

    pub fn of(problem: &'static Problem, seed: u64, cases: Vec<Case>) -> Self {
        Self { problem, seed, cases, pool: OnceLock::new() }
    }

    /// The cases and more like them, for an explanation to choose from.
    pub fn pool(&self) -> Result<&[Case]> {
        let pool = self.pool.get_or_init(|| {
            let mut pool = self.cases.iter().take(POOL).cloned().collect::<Vec<Case>>();
            let missing = POOL - pool.len();
            generated::extend(&mut pool, self.problem, POOL_SEED, missing)?;
            Ok(pool)
        });
        pool.as_deref().map_err(Clone::clone)
    }
}

#[cfg(test)]
mod tests;

//! The cases that a solution is tried on.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::{Case, Origin, Problem, Random};
use crate::Result;
use crate::parallel::{cores, in_parallel};

/// How many generated cases a solution that starts slowly can be given in a few seconds.
pub const USUAL_CASES: usize = 200;

/// How many cases an explanation has to choose from.
const POOL: usize = 1200;
const POOL_SEED: u64 = u64::MAX;
/// A rare generator first runs in this round, after the cheap ones have had their chance.
const FIRST_RARE_ROUND: usize = 3;
/// A problem with few inputs in all gives fewer cases than were asked for.
const MOST_DRAWS_PER_CASE: usize = 10;
/// The same, where each draw starts programs.
const MOST_COSTLY_DRAWS_PER_CASE: usize = 2;
const LARGEST_SEED: usize = 999_999_999;

pub struct TestSet {
    pub problem: Arc<dyn Problem>,
    pub seed: u64,
    /// In the order in which they run.
    pub cases: Vec<Case>,
    /// Whether cases at the bounds follow those.
    pub grows: bool,
    pool: OnceLock<Result<Vec<Case>>>,
    grown: OnceLock<Result<Vec<Case>>>,
}

impl TestSet {
    /// The fixed cases, then `count` generated ones, then the large ones. No input comes twice.
    pub fn new(problem: Arc<dyn Problem>, seed: u64, count: usize) -> Result<Self> {
        let cases = problem.fixed_cases()?;
        let mut tests = Self::of(problem, seed, cases);
        tests.generate(seed, count)?;
        // With these last, a failure on one of them shows that nothing else breaks the solution.
        tests.cases.sort_by_key(|case| (!case.caveats.is_empty(), case.origin == Origin::Large));
        Ok(tests)
    }

    pub fn of(problem: Arc<dyn Problem>, seed: u64, cases: Vec<Case>) -> Self {
        Self { problem, seed, cases, grows: false, pool: OnceLock::new(), grown: OnceLock::new() }
    }

    /// They are made only for a solution that has passed the others.
    pub fn grown(&self) -> Result<&[Case]> {
        let grow = || {
            let mut grown = if self.grows { self.problem.grow(self.seed)? } else { Vec::new() };
            grown.retain(|case| self.cases.iter().all(|other| other.input != case.input));
            Ok(grown)
        };
        self.grown.get_or_init(grow).as_deref().map_err(Clone::clone)
    }

    /// The cases and more like them, for an explanation to choose from.
    pub fn pool(&self) -> Result<&[Case]> {
        let pool = self.pool.get_or_init(|| {
            let cases = self.cases.iter().take(POOL).cloned().collect();
            let mut pool = Self::of(self.problem.clone(), self.seed, cases);
            let generated =
                self.cases.iter().filter(|case| case.origin == Origin::Generated).count();
            let is_cheap = self.problem.insight().is_some();
            pool.generate(
                POOL_SEED,
                if is_cheap { POOL - pool.cases.len() } else { generated.min(USUAL_CASES) / 2 },
            )?;
            Ok(pool.cases)
        });
        pool.as_deref().map_err(Clone::clone)
    }

    /// Adds `count` cases with new inputs, in rounds through the generators. The same seed gives the
    /// same cases, and a higher `count` only adds.
    pub fn generate(&mut self, seed: u64, count: usize) -> Result<()> {
        let problem = &*self.problem;
        let due_in = |round: usize| {
            problem.generators().iter().positions(move |generator| {
                let period = generator.frequency as usize;
                round % period == FIRST_RARE_ROUND.min(period - 1)
            })
        };
        let mut seeds = Random::new(seed);
        let per_case = if problem.insight().is_some() {
            MOST_DRAWS_PER_CASE
        } else {
            MOST_COSTLY_DRAWS_PER_CASE
        };
        let rounds = (0..per_case * count).flat_map(due_in).take(per_case * count);
        let mut draws = rounds.map(|generator| (generator, seeds.between(0..=LARGEST_SEED) as u64));

        let mut inputs: HashSet<Arc<str>> = self.cases.iter().map(|it| it.input.clone()).collect();
        let wanted = self.cases.len() + count;
        loop {
            let batch = draws.by_ref().take(wanted - self.cases.len()).collect_vec();
            if batch.is_empty() {
                return Ok(());
            }
            let case = |index: usize| generated_case(problem, batch[index].0, batch[index].1);
            for case in in_parallel(cores(), batch.len(), case) {
                self.cases.extend(case?.filter(|case| inputs.insert(case.input.clone())));
            }
        }
    }
}

fn generated_case(problem: &dyn Problem, generator: usize, seed: u64) -> Result<Option<Case>> {
    let Some(input) = problem.generate(generator, seed)? else { return Ok(None) };
    let name = format!("{} (seed {seed})", problem.generators()[generator].name);
    Ok(problem.validate(&name, Origin::Generated, input.as_bytes())?.ok())
}

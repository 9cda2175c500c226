//! The cases that a solution is tried on, in stages. A stage is made when a solution first reaches
//! it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::{Batch, Case, Draw, DropKind, Dropped, Origin, Problem, Random};
use crate::Result;
use crate::support::memo::Memo;
use crate::support::parallel::locked;
use crate::support::words::{Counted, Text, Unjudgeable, errors};

/// The usual number of generated cases. It is small enough that even a solution whose process
/// starts slowly can run them all in a few seconds.
pub const USUAL_CASES: usize = 200;

/// How many cases the experiments on a failure can choose from.
const POOL: usize = 1200;
const POOL_SEED: u64 = u64::MAX;
/// A rare generator first runs in this round, after the cheap ones have had their chance.
const FIRST_RARE_ROUND: usize = 3;
/// Generating gives up after this many draws for each case that was asked for, since a problem may
/// have few distinct inputs.
const MOST_DRAWS_PER_CASE: usize = 10;
/// The most draws for each case, where each draw has to start programs.
const MOST_COSTLY_DRAWS_PER_CASE: usize = 2;
const LARGEST_SEED: usize = 999_999_999;
/// The rounds of the search for small inputs start with this many plans, and grow to
/// `LONGEST_ROUND`.
const SHORTEST_ROUND: usize = 128;
const LONGEST_ROUND: usize = 512;

/// How many generated cases are wanted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    Exactly(usize),
    /// This many, or fewer if the problem's own programs are slow.
    AtMost(usize),
}

pub struct TestSet {
    pub problem: Arc<dyn Problem>,
    pub seed: u64,
    /// The statement's samples, which need none of the problem's programs but its checker.
    pub samples: Vec<Case>,
    /// Whether the judge makes inputs of its own, to run after the authors'.
    pub grows: bool,
    count: Count,
    authors: Memo<Batch>,
    rounds: Mutex<Vec<Arc<Batch>>>,
    large: Memo<Batch>,
    grown: Memo<Batch>,
    pool: Memo<Vec<Case>>,
}

impl TestSet {
    pub fn new(problem: Arc<dyn Problem>, seed: u64, count: Count) -> Result<Self> {
        let mut samples = problem.samples()?;
        samples.retain(|case| case.origin == Origin::Sample);
        let (authors, large) = Default::default();
        Ok(Self { samples, count, authors, large, ..Self::of(problem, seed, Vec::new()) })
    }

    /// A test set with these `cases` in place of the authors'.
    pub fn of(problem: Arc<dyn Problem>, seed: u64, cases: Vec<Case>) -> Self {
        let samples = cases.iter().take_while(|case| case.origin == Origin::Sample);
        Self {
            problem,
            seed,
            samples: samples.cloned().collect(),
            grows: false,
            count: Count::AtMost(USUAL_CASES),
            authors: Batch::of(cases).into(),
            rounds: Mutex::default(),
            large: Batch::default().into(),
            grown: Memo::default(),
            pool: Memo::default(),
        }
    }

    /// How many cases are to be generated. That is 0 if nothing can answer them.
    pub fn count(&self) -> Result<usize> {
        Ok(match (self.count, self.problem.inputs().affordable_cases()?) {
            (_, Some(0)) => 0,
            (Count::AtMost(count), Some(affordable)) => count.min(affordable),
            (Count::AtMost(count) | Count::Exactly(count), _) => count,
        })
    }

    /// The samples, the other stored cases, and then the generated ones. No input comes twice.
    pub fn authors(&self) -> Result<&Batch> {
        self.authors.get_or_make(|| {
            let mut batch = self.problem.stored_cases()?;
            batch.cases = batch.cases.into_iter().unique_by(|case| case.input.clone()).collect();
            let generated = generate(&*self.problem, self.seed, self.count()?, &batch.cases)?;
            batch.append(generated);
            // The cases with a caveat go last. If a solution first fails on one of them, it is then
            // known to have passed all the cases in this batch that have no caveat.
            batch.cases.sort_by_cached_key(|case| !case.caveats.is_empty());
            self.check_the_whole(&batch).map(|()| batch)
        })
    }

    pub fn cases(&self) -> Result<&[Case]> {
        Ok(&self.authors()?.cases)
    }

    /// Checks for the faults of a problem that no single input shows: a validator that refuses most
    /// inputs, and answers that are all empty.
    fn check_the_whole(&self, batch: &Batch) -> Result<()> {
        let at_fault =
            |reason: Text| Err(errors::problem_at_fault(&self.problem.info().id, &reason));
        let invalid = batch.dropped.iter().filter(|dropped| dropped.kind == DropKind::Invalid);
        let refused = batch.unvalidated.iter().chain(invalid);
        let refused = refused.unique_by(|dropped| &dropped.name).collect_vec();
        let all = batch.cases.len() + batch.dropped.len();
        if 2 * refused.len() > all {
            let (Dropped { name, reason, .. }, inputs) = (refused[0], Counted(all, "input"));
            return at_fault(errors::validator_refuses_most(refused.len(), inputs, name, reason));
        }
        if !batch.cases.is_empty()
            && batch.cases.iter().all(|case| case.expected.is_empty())
            && !self.problem.info().has_checker
        {
            let names = batch.cases[0].provenance.names();
            return at_fault(if names.is_empty() {
                errors::NO_STORED_ANSWER
            } else {
                errors::answers_are_empty(names.join(", "))
            });
        }
        Ok(())
    }

    /// The authors' large inputs.
    pub fn large(&self) -> Result<&Batch> {
        self.large.get_or_make(|| self.without_known(self.problem.inputs().large_cases()?))
    }

    /// Which plans this `round` of the search for small inputs tries. See
    /// [`Inputs::small_cases`](super::Inputs::small_cases).
    pub fn plans_of(round: usize) -> Range<usize> {
        let mut plans = 0..SHORTEST_ROUND;
        for _ in 0..round {
            plans = plans.end..plans.end + plans.end.min(LONGEST_ROUND);
        }
        plans
    }

    /// The new cases of one `round` of the search for small inputs, or `None` if the search has
    /// ended. The rounds must be asked for in order.
    pub fn small(&self, round: usize) -> Result<Option<Arc<Batch>>> {
        let mut rounds = locked(&self.rounds);
        let goes_on = rounds.last().is_none_or(|last| !last.is_the_last && !last.cases.is_empty());
        if round == rounds.len()
            && goes_on
            && self.grows
            && let Some(batch) =
                self.problem.inputs().small_cases(self.seed, Self::plans_of(round))?
        {
            let mut batch = self.without_known(batch)?;
            remove_known(&mut batch, rounds.iter().flat_map(|earlier| &earlier.cases));
            rounds.push(Arc::new(batch));
        }
        Ok(rounds.get(round).cloned())
    }

    /// The inputs that the judge makes at the validator's bounds.
    pub fn grown(&self) -> Result<&Batch> {
        self.grown.get_or_make(|| {
            if !self.grows {
                return Ok(Batch::default());
            }
            self.without_known(self.problem.inputs().grown_cases(self.seed)?)
        })
    }

    fn without_known(&self, mut batch: Batch) -> Result<Batch> {
        remove_known(&mut batch, self.cases()?);
        Ok(batch)
    }

    /// The cases and more like them, for an explanation to choose from.
    pub fn pool(&self) -> Result<&[Case]> {
        let pool = self.pool.get_or_make(|| {
            let mut pool = self.cases()?.iter().take(POOL).cloned().collect_vec();
            let generated = pool.iter().filter(|case| case.origin == Origin::Generated).count();
            let is_cheap = self.problem.inputs().are_cheap();
            let count = if is_cheap { POOL - pool.len() } else { generated.min(USUAL_CASES) / 2 };
            pool.extend(generate(&*self.problem, POOL_SEED, count, &pool)?.cases);
            Ok(pool)
        })?;
        Ok(pool)
    }

    /// Why there is nothing to run, given all that was `dropped`.
    pub fn lack_of_cases(dropped: &[Dropped]) -> crate::Error {
        match dropped.first() {
            Some(first) => errors::no_sure_cases(&first.name, &first.reason),
            None => errors::no_cases().because_it_is(Unjudgeable::NoInputs),
        }
    }
}

/// Removes each case whose input is among the `known` ones, or comes earlier in the `batch`.
fn remove_known<'a>(batch: &mut Batch, known: impl IntoIterator<Item = &'a Case>) {
    let mut inputs: HashSet<Arc<str>> = known.into_iter().map(|case| case.input.clone()).collect();
    batch.cases.retain(|case| inputs.insert(case.input.clone()));
}

/// Generates up to `count` cases that are not among the `known` ones, by running the generators in
/// rounds. The same `seed` gives the same cases. A higher `count` keeps those cases and adds more
/// after them.
pub fn generate(problem: &dyn Problem, seed: u64, count: usize, known: &[Case]) -> Result<Batch> {
    let due_in = |round: usize| {
        problem.inputs().generators().iter().positions(move |generator| {
            let period = generator.frequency as usize;
            round % period == FIRST_RARE_ROUND.min(period - 1)
        })
    };
    let is_cheap = problem.inputs().are_cheap();
    let most_draws =
        count * if is_cheap { MOST_DRAWS_PER_CASE } else { MOST_COSTLY_DRAWS_PER_CASE };
    let mut seeds = Random::new(seed);
    let generators = (0..most_draws).flat_map(due_in).take(most_draws);
    let mut draws = generators
        .map(|generator| Draw { generator, seed: seeds.between(0..=LARGEST_SEED) as u64 });

    let mut inputs: HashSet<Arc<str>> = known.iter().map(|case| case.input.clone()).collect();
    let mut all = Batch::default();
    loop {
        // If generating starts programs, a batch for only one or two missing cases is not worth its
        // cost. So each batch then makes at least a quarter of `count` draws.
        let missing = count.saturating_sub(all.cases.len());
        let wanted = if is_cheap || missing == 0 { missing } else { missing.max(count / 4) };
        let next = draws.by_ref().take(wanted).collect_vec();
        if next.is_empty() {
            all.cases.truncate(count);
            return Ok(all);
        }
        let mut batch = problem.inputs().generated_cases(&next)?;
        batch.cases.retain(|case| inputs.insert(case.input.clone()));
        all.append(batch);
    }
}

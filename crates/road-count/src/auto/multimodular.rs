//! The algorithm for a wide city with at least a few dozen closed roads. It computes the sums of
//! `inclusion_exclusion` modulo many word-sized numbers at once, and then rebuilds the exact count
//! by the Chinese remainder theorem.
//!
//! **Idea.** Once the factorials and their inverses are known modulo a number, a binomial
//! coefficient takes two multiplications. Each modulus uses one vector lane. Only the factorials
//! that some term needs are stored. The factors that lead from one stored factorial to the next are
//! multiplied into word-sized products. This is done only once, and all lanes use the products.
//!
//! **Why it is correct.** The moduli have no prime factor up to N + M, so every factorial has an
//! inverse. A prime that divides two moduli also divides their difference. The moduli are so close
//! together that every difference is smaller than their prime factors, so they are pairwise
//! coprime. Their product is greater than the count, so the remainders determine the count.
//!
//! **Cost.** For every 49 bits of the count: a multiplication for each two or three numbers up to
//! N + M, and a few for each term. No big number is touched until the end.

use std::array;

use grid_io::internal::arithmetic::binomial_bits;
use grid_io::internal::tuned::float_modulus::{FloatModulus, LIMIT};
use grid_io::internal::tuned::in_parallel;
use grid_io::internal::tuned::numbers::{product_cost, remainder};
use grid_io::internal::tuned::vectors::{Level, Simd, SimdBase, dispatch, f64x8};
use grid_io::internal::work::{BufferedMeter, MEMORY_LIMIT, Meter};
use num_modular::ModularUnaryOps;

use crate::auto::binomials::primes;
use crate::auto::geometry::Offset;
use crate::auto::inclusion_exclusion::{WORK_PER_COMPARISON, targets, work_of_comparisons};
use crate::{City, Count, Crossing, TooCostly};

/// The number of moduli in a batch. They fill enough vectors that the processor can always start
/// one multiplication while it waits for another.
const LANES: usize = 64;
/// Each modulus adds at least this many bits to the product of all moduli, because every modulus is
/// at most a few million below [`LIMIT`], which is 2⁵⁰.
const BITS_PER_MODULUS: f64 = 49.99;
/// The moduli are sieved from a window of at least this many numbers, which is enough for one
/// batch.
const LEAST_WINDOW: usize = 1 << 12;

// These costs are measured. Those from `WORK_PER_PRODUCT` on are for a whole batch of moduli.
const WORK_PER_NUMBER: u64 = 12;
const WORK_PER_FRESH_FACTORIAL: u64 = 600;
const WORK_PER_PRODUCT: u64 = 14;
const WORK_PER_ROW_FROM_MEMORY: u64 = 60;
const WORK_PER_INVERSION: u64 = 20_000;
/// More factorials than this do not stay in the cache.
const CACHED_FACTORIALS: u64 = 1 << 12;

/// A number modulo each modulus of a batch.
type Residues = [f64; LANES];

/// The predicted work of [`count`], if inclusion–exclusion has this many `terms`.
pub(crate) fn cost(city: &City, terms: u64) -> u64 {
    let numbers = (city.goal.x + city.goal.y) as u64;
    let factorials = (3 * terms).min(numbers);
    let moduli = modulus_count(city.goal) as u64;
    let numbers_per_word = u64::from(LIMIT.ilog(numbers.max(2)));

    let comparisons = work_of_comparisons(city);
    let batch = comparisons
        + table_work(numbers / numbers_per_word, factorials)
        + terms * term_work(factorials)
        + rebuilding_work(moduli);
    let once = comparisons
        + WORK_PER_NUMBER * numbers.max(LEAST_WINDOW as u64)
        + WORK_PER_FRESH_FACTORIAL * factorials
        + 2 * product_cost(moduli);
    once.saturating_add(batch.saturating_mul(moduli / LANES as u64))
}

/// The work of computing the factorials for one batch of moduli.
fn table_work(words: u64, factorials: u64) -> u64 {
    WORK_PER_PRODUCT * words + factorials * term_work(factorials) + WORK_PER_INVERSION
}

fn term_work(factorials: u64) -> u64 {
    let fetching = if factorials > CACHED_FACTORIALS { 3 * WORK_PER_ROW_FROM_MEMORY } else { 0 };
    4 * WORK_PER_PRODUCT + fetching
}

/// The work of one batch's part in the Chinese remainder theorem.
fn rebuilding_work(moduli: u64) -> u64 {
    WORK_PER_PRODUCT * moduli + WORK_PER_INVERSION
}

/// Counts the open routes to the goal. `predicted` is the work that [`cost`] expects this to take.
pub(crate) fn count(
    city: &City,
    predicted: u64,
    level: Level,
    meter: &Meter<'_>,
) -> Result<Count, TooCostly> {
    meter.predict(predicted)?;
    let moduli = choose_moduli(city.goal);
    let steps = FactorialSteps::new(city, meter)?;

    // Each thread has a table of its own, and uses it for one batch of moduli after another.
    let (batches, _) = moduli.as_chunks::<LANES>();
    let table_bytes = (steps.words.len() * size_of::<Factorial>()) as u64;
    let threads =
        meter.threads_for(predicted).min((MEMORY_LIMIT / 2 / table_bytes).max(1) as usize);
    let shares: Vec<_> = batches.chunks(batches.len().div_ceil(threads)).collect();
    let sums = in_parallel(threads, shares.len(), |share| {
        let mut work = BufferedMeter::new(meter);
        let mut table = Vec::with_capacity(steps.words.len());
        let mut numerators = Vec::new();
        for batch in shares[share] {
            numerators.extend(dispatch!(level, simd => {
                Moduli::new(simd, batch).numerators(city, &steps, &moduli, &mut table, &mut work)
            })?);
        }
        work.report()?;
        Ok(Fraction::sum(&numerators, shares[share].as_flattened()))
    });

    let mut sum = Fraction { numerator: 0.into(), denominator: 1.into() };
    for part in sums {
        sum = sum.add(&part?);
    }
    Ok(remainder(sum.numerator, &sum.denominator))
}

fn modulus_count(goal: Crossing) -> usize {
    let needed = (binomial_bits(goal.x, goal.y) / BITS_PER_MODULUS) as usize + 1;
    needed.next_multiple_of(LANES)
}

/// Numbers just below [`LIMIT`] that are coprime to each other and to (N + M)!.
///
/// A sieve takes a window of at least N + M consecutive numbers, and removes those that have a
/// prime factor up to the size of the window. By Mertens' theorem about 0.56 / ln(N + M) of the
/// numbers remain, which is at least 1 in 26. The count has at most N + M bits, and each modulus
/// provides more than 49 bits, so 1 in 49 would be enough. The extra numbers allow the number of
/// moduli to be rounded up to whole batches.
fn choose_moduli(goal: Crossing) -> Vec<u64> {
    let window = (goal.x + goal.y).max(LEAST_WINDOW);
    let first = LIMIT - window as u64;

    let mut has_small_factor = vec![false; window];
    for prime in primes(window) {
        let first_multiple = (first.next_multiple_of(prime.into()) - first) as usize;
        for place in (first_multiple..window).step_by(prime as usize) {
            has_small_factor[place] = true;
        }
    }

    let left = (0..window).filter(|&place| !has_small_factor[place]);
    left.map(|place| first + place as u64).take(modulus_count(goal)).collect()
}

/// The factorials that some term needs. Each one is stored as the factors that turn the previous
/// needed factorial into it. These factors are the same for every modulus, so they are computed
/// only once.
struct FactorialSteps {
    /// For each number whose factorial is needed, that factorial's place in the table.
    places: Vec<u32>,
    /// For each place in the table, the factors that lead to it from the place before. Neighbouring
    /// factors are multiplied together, as long as the product stays within [`LIMIT`].
    words: Vec<Vec<f64>>,
}

impl FactorialSteps {
    fn new(city: &City, meter: &Meter<'_>) -> Result<Self, TooCostly> {
        let mut is_needed = vec![false; city.goal.x + city.goal.y + 1];
        for (index, target) in targets(city).enumerate() {
            let sources = city.closed[..index].iter().map(|road| road.end());
            for source in sources.chain([Crossing::default()]) {
                if let Some(Offset { x, y }) = source.way_to(target) {
                    for number in [x, y, x + y] {
                        is_needed[number] = true;
                    }
                }
            }
            meter.spend(WORK_PER_COMPARISON * index as u64)?;
        }

        let mut steps = Self { places: Vec::new(), words: Vec::new() };
        let mut full_words = Vec::new();
        let mut word = 1_u64;
        for (number, &is_needed) in is_needed.iter().enumerate() {
            let factor = number.max(1) as u64;
            if word.saturating_mul(factor) > LIMIT {
                full_words.push(word as f64);
                word = 1;
            }
            word *= factor;

            steps.places.push(steps.words.len() as u32);
            if is_needed {
                steps.words.push(full_words.drain(..).chain([word as f64]).collect());
                word = 1;
            }
        }
        meter.spend(WORK_PER_NUMBER * steps.places.len() as u64)?;
        Ok(steps)
    }
}

struct Factorial {
    value: Residues,
    inverse: Residues,
}

/// One batch of moduli. Its hot methods are inlined, since only then do they get the chosen vector
/// instructions.
struct Moduli<S: Simd> {
    simd: S,
    values: [u64; LANES],
    vectors: [FloatModulus<S>; LANES / 8],
}

impl<S: Simd> Moduli<S> {
    fn new(simd: S, &values: &[u64; LANES]) -> Self {
        let vector = |index: usize| f64x8::from_fn(simd, |lane| values[8 * index + lane] as f64);
        Self { simd, values, vectors: array::from_fn(|index| FloatModulus::new(vector(index))) }
    }

    /// The batch's part in the Chinese remainder theorem. With P for the product of all moduli, the
    /// numerator for a modulus m is count / (P / m), modulo m. The fractions numerator / m then add
    /// up to count / P, plus a whole number.
    #[inline(always)]
    fn numerators(
        &self,
        city: &City,
        steps: &FactorialSteps,
        all_moduli: &[u64],
        table: &mut Vec<Factorial>,
        work: &mut BufferedMeter<'_>,
    ) -> Result<[u64; LANES], TooCostly> {
        self.fill_table(table, steps, work)?;
        let count = self.open_routes(city, steps, table, work)?;

        let mut others = [1.0; LANES];
        for &modulus in all_moduli {
            let factor = self.values.map(|own| if own == modulus { 1.0 } else { modulus as f64 });
            self.multiply(&mut others, &factor);
        }
        work.add(rebuilding_work(all_moduli.len() as u64))?;

        let mut numerators = self.inverses(&others);
        self.multiply(&mut numerators, &count);
        Ok(self.least_residues(&numerators))
    }

    /// Computes each factorial that is needed, and its inverse.
    #[inline(always)]
    fn fill_table(
        &self,
        table: &mut Vec<Factorial>,
        steps: &FactorialSteps,
        work: &mut BufferedMeter<'_>,
    ) -> Result<(), TooCostly> {
        // At first the field `inverse` holds the factorial's step: its ratio to the factorial
        // before it.
        table.clear();
        let mut value = [1.0; LANES];
        for words in &steps.words {
            let mut step = [words[0]; LANES];
            for &word in &words[1..] {
                self.multiply(&mut step, &[word; LANES]);
            }
            self.multiply(&mut value, &step);
            table.push(Factorial { value, inverse: step });
            work.add(WORK_PER_PRODUCT * words.len() as u64 + term_work(steps.words.len() as u64))?;
        }

        // Only the last factorial is inverted. A factorial's inverse times its step is the inverse
        // of the factorial before it.
        let mut inverse = self.inverses(&value);
        for factorial in table.iter_mut().rev() {
            let step = std::mem::replace(&mut factorial.inverse, inverse);
            self.multiply(&mut inverse, &step);
        }
        work.add(WORK_PER_INVERSION)
    }

    /// The open routes to the goal, by the recurrence of
    /// [`inclusion_exclusion`](crate::auto::inclusion_exclusion).
    #[inline(always)]
    fn open_routes(
        &self,
        city: &City,
        steps: &FactorialSteps,
        table: &[Factorial],
        work: &mut BufferedMeter<'_>,
    ) -> Result<Residues, TooCostly> {
        let factorial = |number: usize| &table[steps.places[number] as usize];
        let factors = |Offset { x, y }| {
            [&factorial(x + y).value, &factorial(x).inverse, &factorial(y).inverse]
        };

        let mut open_routes: Vec<Residues> = Vec::with_capacity(city.closed.len() + 1);
        for target in targets(city) {
            let mut routes = [1.0; LANES];
            for factor in factors(Offset { x: target.x, y: target.y }) {
                self.multiply(&mut routes, factor);
            }

            for (road, routes_to_road) in city.closed.iter().zip(&open_routes) {
                let Some(offset) = road.end().way_to(target) else { continue };
                let mut blocked = *routes_to_road;
                for factor in factors(offset) {
                    self.multiply(&mut blocked, factor);
                }
                self.subtract(&mut routes, &blocked);
                work.add(term_work(table.len() as u64))?;
            }
            work.add(WORK_PER_COMPARISON * open_routes.len() as u64)?;
            open_routes.push(routes);
        }
        Ok(open_routes[city.closed.len()])
    }

    #[inline(always)]
    fn multiply(&self, product: &mut Residues, factor: &Residues) {
        for (index, product) in product.chunks_exact_mut(8).enumerate() {
            let [left, right] = [self.load(product), self.load(&factor[8 * index..])];
            self.vectors[index].multiply(left, right).store_slice(product);
        }
    }

    #[inline(always)]
    fn subtract(&self, whole: &mut Residues, part: &Residues) {
        for (index, whole) in whole.chunks_exact_mut(8).enumerate() {
            let difference = self.load(whole) - self.load(&part[8 * index..]);
            self.vectors[index].reduce(difference).store_slice(whole);
        }
    }

    #[inline(always)]
    fn load(&self, residues: &[f64]) -> f64x8<S> {
        f64x8::from_slice(self.simd, &residues[..8])
    }

    /// Each residue as a number from 0 to its modulus.
    fn least_residues(&self, residues: &Residues) -> [u64; LANES] {
        array::from_fn(|lane| (residues[lane] as i64).rem_euclid(self.values[lane] as i64) as u64)
    }

    fn inverses(&self, residues: &Residues) -> Residues {
        let residues = self.least_residues(residues);
        array::from_fn(|lane| residues[lane].invm(&self.values[lane]).unwrap_or(0) as f64)
    }
}

struct Fraction {
    numerator: Count,
    denominator: Count,
}

impl Fraction {
    /// Adds up one or more fractions. It adds them as a balanced tree, since fast multiplication
    /// gains most on factors of equal length.
    fn sum(numerators: &[u64], denominators: &[u64]) -> Self {
        if let ([numerator], [denominator]) = (numerators, denominators) {
            return Self { numerator: (*numerator).into(), denominator: (*denominator).into() };
        }
        let half = numerators.len() / 2;
        let first = Self::sum(&numerators[..half], &denominators[..half]);
        first.add(&Self::sum(&numerators[half..], &denominators[half..]))
    }

    fn add(&self, other: &Self) -> Self {
        Self {
            numerator: &self.numerator * &other.denominator
                + &(&other.numerator * &self.denominator),
            denominator: &self.denominator * &other.denominator,
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn the_window_holds_enough_moduli(
        #[values(0, 1599, 1600, 2048, 3200, 4800, 6400, 100_000, City::MAX_SIDE)] side: usize,
    ) {
        let moduli = choose_moduli(Crossing::new(side, side));
        let bits: f64 = moduli.iter().map(|&modulus| (modulus as f64).log2()).sum();
        assert!(bits > 2.0 * side as f64 && moduli.len().is_multiple_of(LANES), "{bits}");
    }
}

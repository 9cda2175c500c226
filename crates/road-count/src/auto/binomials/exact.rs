//! Exact binomial coefficients, each computed as a product of primes.
//!
//! **Idea.** The power of each prime in C(a + b, a) follows from a and b alone, so no big number is
//! ever divided. The primes are packed into words, and the words multiplied as a balanced tree,
//! since fast multiplication gains most on factors of equal length. If a is far less than b, then
//! (b + 1) ⋯ (b + a) is cancelled against a! instead, which needs only the primes up to a.
//!
//! **Cost.** A test of each prime up to a + b, and the multiplications of the tree.

use std::iter;

use grid_io::internal::arithmetic::{Exact, binomial_bits};
use grid_io::internal::tuned::in_parallel;
use grid_io::internal::tuned::numbers::product_cost;
use grid_io::internal::work::BufferedMeter;

use super::{Binomials, Term, primes};
use crate::auto::geometry::Offset;
use crate::{Count, Crossing, TooCostly};

/// A product of up to this many words is faster one word at a time than as a tree.
const LEAF_WORDS: usize = 24;
/// [`by_cancelling`] is faster than [`by_primes`] once a + b is this many times the lesser of a and
/// b.
const MIN_RATIO_TO_CANCEL: usize = 32;

// The costs are fitted to timings.
const WORK_PER_SIEVED_NUMBER: u64 = 2;
const WORK_PER_TERM: u64 = 200;
const WORK_PER_PRIME: u64 = 5;

impl Binomials for Exact {
    type Table = Vec<u32>;

    fn table(self, goal: Crossing) -> Vec<u32> {
        primes(largest_prime_needed(goal))
    }

    fn sum_of_terms(
        self,
        primes: &Vec<u32>,
        terms: &[Term<'_, Count>],
        threads: usize,
        work: &mut BufferedMeter<'_>,
    ) -> Result<Count, TooCostly> {
        let mut sum = Count::default();
        for Term { factor, offset, work: term_work } in terms {
            work.add(*term_work)?;
            sum += &(*factor * &binomial(primes, offset.x, offset.y, threads));
        }
        Ok(sum)
    }

    fn subtract(self, whole: Count, part: &Count) -> Count {
        whole.checked_sub(part).unwrap_or_default()
    }

    fn table_cost(self, goal: Crossing) -> u64 {
        WORK_PER_SIEVED_NUMBER * largest_prime_needed(goal) as u64
    }

    fn term_costs(self, _: Crossing) -> impl Fn(Offset, Crossing) -> u64 {
        |Offset { x, y }, from| {
            let short = x.min(y);
            let words = 1 + binomial_bits(x, y) as u64 / 64;
            let factor_words = 1 + binomial_bits(from.x, from.y) as u64 / 64;
            let (fewer, more) = (words.min(factor_words), words.max(factor_words));
            let primes_tested = (short / 8 + short.min(2 * (x + y).isqrt())) as u64;
            // Each level of the product tree has twice as many products, of half the length.
            let tree = (1..=words.ilog2()).map(|level| product_cost(words >> level) << (level - 1));
            let coefficient = WORK_PER_TERM + WORK_PER_PRIME * primes_tested + tree.sum::<u64>();
            coefficient + product_cost(fewer) * more / fewer
        }
    }
}

/// Computes C(a + b, a) on up to `threads` threads.
pub(super) fn binomial(primes: &[u32], a: usize, b: usize, threads: usize) -> Count {
    let (short, long) = (a.min(b), a.max(b));
    let mut words = Words { full: Vec::new(), last: 1 };
    if short + long > MIN_RATIO_TO_CANCEL * short {
        by_cancelling(primes, short, long, &mut words);
    } else {
        by_primes(primes, short, long, &mut words);
    }
    words.full.push(words.last);
    product(&words.full, threads)
}

fn largest_prime_needed(Crossing { x, y }: Crossing) -> usize {
    (x + y).min(MIN_RATIO_TO_CANCEL * x.min(y))
}

/// Multiplies `words` by C(short + long, short), one prime at a time.
fn by_primes(primes: &[u32], short: usize, long: usize, words: &mut Words) {
    let sum = short + long;
    let up_to = |limit: usize| primes.partition_point(|&prime| prime as usize <= limit);
    let root = sum.isqrt();
    for &prime in &primes[..up_to(root)] {
        // `pow` cannot overflow, because a prime power that divides C(sum, short) is at most `sum`.
        words.multiply(prime.pow(multiplicity(prime, short, long)));
    }

    // A prime above the square root of `sum` divides the coefficient at most once. The first loop
    // tests such primes one by one, up to `last_tested`. The remaining primes are greater than
    // `short`. Each of them divides the coefficient exactly when some multiple `cofactor * prime`
    // lies in `long + 1..=sum`. For one cofactor, the primes that meet this condition are a
    // contiguous range of `primes`, so the second loop need not test them.
    let last_tested = short.max(8 * root).min(sum);
    for &prime in &primes[up_to(root)..up_to(last_tested)] {
        words.multiply(if sum as u32 % prime < short as u32 % prime { prime } else { 1 });
    }
    for cofactor in 1..=sum / (last_tested + 1) {
        let run = up_to((long / cofactor).max(last_tested))..up_to(sum / cofactor);
        primes[run].iter().for_each(|&prime| words.multiply(prime));
    }
}

/// The exponent of `prime` in C(a + b, a). By Kummer's theorem, it equals the number of carries
/// when a and b are added in base `prime`.
#[inline]
fn multiplicity(prime: u32, a: usize, b: usize) -> u32 {
    let (mut a, mut b, mut sum) = (a as u32, b as u32, (a + b) as u32);
    let mut carries = 0;
    while sum >= prime {
        (a, b, sum) = (a / prime, b / prime, sum / prime);
        carries += sum - a - b;
    }
    carries
}

/// Multiplies `words` by C(short + long, short), which is (long + 1) ⋯ (long + short) over short!.
///
/// Any `short` consecutive numbers include at least as many multiples of a prime power as 1 ..=
/// `short` does. So each prime of the denominator can be divided out of one of the numbers in the
/// numerator.
fn by_cancelling(primes: &[u32], short: usize, long: usize, words: &mut Words) {
    let mut numerator: Vec<u32> = (long as u32 + 1..).take(short).collect();
    for &prime in primes.iter().take_while(|&&prime| prime as usize <= short) {
        let powers =
            iter::successors(Some(prime as usize), |power| power.checked_mul(prime as usize));
        for power in powers.take_while(|&power| power <= short) {
            let multiples = numerator[power - 1 - long % power..].iter_mut().step_by(power);
            multiples.take(short / power).for_each(|multiple| *multiple /= prime);
        }
    }
    numerator.into_iter().for_each(|factor| words.multiply(factor));
}

/// A product of many small factors. They are multiplied into the `last` word until it would
/// overflow, and then it joins the `full` words.
struct Words {
    full: Vec<u64>,
    last: u64,
}

impl Words {
    #[inline]
    fn multiply(&mut self, factor: u32) {
        self.last = self.last.checked_mul(factor.into()).unwrap_or_else(|| {
            self.full.push(self.last);
            factor.into()
        });
    }
}

/// Multiplies the `words` as a balanced tree, on up to `threads` threads.
fn product(words: &[u64], threads: usize) -> Count {
    if words.len() > LEAF_WORDS {
        let halves: [&[u64]; 2] = words.split_at(words.len() / 2).into();
        let halves = in_parallel(threads, 2, |half| product(halves[half], threads / 2));
        return &halves[0] * &halves[1];
    }

    let mut product = Count::from(1);
    words.iter().for_each(|&word| product *= word);
    product
}

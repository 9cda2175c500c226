//! Binomial coefficients modulo any number, from a table of factorials.
//!
//! **Idea.** (a + b)! / (a! b!) needs inverses, and a number that shares a prime with the modulus
//! has none. So those *shared primes* are left out of the factorials, and their powers are put back
//! afterwards. Only primes up to N + M can be in a factorial, so the modulus is never fully
//! factored.
//!
//! **Cost.** Two multiplications for each entry of the table, and three for each term. The primes
//! that are put back take at most four more, however many they are, and no term takes a division.

use std::array;

use grid_io::internal::arithmetic::Arithmetic;
use grid_io::internal::tuned::numbers::Semiring;
use grid_io::internal::work::BufferedMeter;
use num_modular::{ModularUnaryOps, Normalized2by1Divisor};

use super::{Binomials, Term, primes};
use crate::auto::geometry::Offset;
use crate::{Crossing, Modulus, TooCostly};

/// The primes that divide the modulus are split into at most this many groups. The exponents of one
/// group are packed into one mixed-radix number, with a digit for each prime. The modulus that
/// needs the most groups is the product of the first 15 primes. It fills three groups and a part of
/// a fourth.
const GROUPS: usize = 4;
/// A group has at most this many combinations of exponents, so that its table of powers stays in
/// the cache.
const MOST_PER_GROUP: usize = 1 << 12;
/// The table is read for this many terms before any is multiplied, so that their cache misses
/// overlap.
const TERMS_PER_FETCH: usize = 128;

// The costs are measured.
const WORK_PER_ENTRY: u64 = 20;
const WORK_PER_TERM: u64 = 8;
const WORK_PER_REDUCTION: u64 = 4;
const WORK_PER_CACHE_MISS: u64 = 7;
/// A table with more entries than this does not stay in the cache.
const CACHED_ENTRIES: usize = 1 << 16;

pub(crate) struct Factorials {
    /// Entry n is n!, without the primes that it shares with the modulus.
    values: Vec<u64>,
    inverses: Vec<u64>,
    /// Entry n holds the exponents of the shared primes in n!, packed into one number for each
    /// group. The vector is empty if there is no shared prime.
    ///
    /// An exponent in n! can be too large for its digit, so the entries use wrapping arithmetic.
    /// The exponents of a binomial coefficient are one entry minus two others. That result is still
    /// correct: each prime power in the coefficient is at most N + M, so each of its exponents fits
    /// in its digit.
    exponents: Vec<[u16; GROUPS]>,
    /// `powers[group][packed]` is the product of the group's primes, each raised to the exponent
    /// that the number `packed` holds for it.
    powers: Vec<Vec<u64>>,
}

/// A binomial coefficient, as the factors that the table holds of it.
struct Coefficient {
    numerator: u64,
    inverses: [u64; 2],
    exponents: [u16; GROUPS],
}

impl Factorials {
    #[inline]
    fn coefficient(&self, Offset { x, y }: Offset) -> Coefficient {
        let mut exponents = [0; GROUPS];
        if !self.exponents.is_empty() {
            let [of_sum, of_x, of_y] = [x + y, x, y].map(|n| self.exponents[n]);
            exponents = array::from_fn(|group| {
                of_sum[group].wrapping_sub(of_x[group]).wrapping_sub(of_y[group])
            });
        }
        Coefficient {
            numerator: self.values[x + y],
            inverses: [self.inverses[x], self.inverses[y]],
            exponents,
        }
    }
}

impl Binomials for Modulus {
    type Table = Factorials;

    fn table(self, goal: Crossing) -> Factorials {
        let most = goal.x + goal.y;
        let groups = shared_primes(self, most);

        // `factors[k]` becomes k without its shared primes, and `exponents[k]` counts those primes.
        let mut factors: Vec<u32> = (0..=most as u32).collect();
        let mut exponents = vec![[0_u16; GROUPS]; if groups.is_empty() { 0 } else { most + 1 }];
        for (index, group) in groups.iter().enumerate() {
            for &SharedPrime { prime, place_value } in group {
                for power in (1..=most.ilog(prime)).map(|exponent| prime.pow(exponent)) {
                    for multiple in (power..=most).step_by(power) {
                        factors[multiple] /= prime as u32;
                        exponents[multiple][index] += place_value as u16;
                    }
                }
            }
        }
        for k in 1..exponents.len() {
            let (own, earlier) = (exponents[k], exponents[k - 1]);
            exponents[k] = array::from_fn(|group| own[group].wrapping_add(earlier[group]));
        }

        let mut values = vec![self.number(1); most + 1];
        for k in 1..=most {
            values[k] = self.multiply(&values[k - 1], &factors[k].into());
        }

        // Only the last factorial needs inverting, since 1 / (k − 1)! is k / k!.
        let mut inverses = vec![values[most].invm(&self.get()).unwrap_or(0); most + 1];
        for k in (1..=most).rev() {
            inverses[k - 1] = self.multiply(&inverses[k], &factors[k].into());
        }

        let powers = groups.iter().map(|group| products_of_powers(self, group, most)).collect();
        Factorials { values, inverses, exponents, powers }
    }

    fn sum_of_terms(
        self,
        table: &Factorials,
        terms: &[Term<'_, u64>],
        _: usize,
        work: &mut BufferedMeter<'_>,
    ) -> Result<u64, TooCostly> {
        // A product is reduced only if it does not fit in a `u64`. It is then reduced modulo a
        // multiple of the modulus, which does not change its remainder modulo the modulus. The
        // reduction by the modulus itself is done once, at the end.
        let multiple = Normalized2by1Divisor::<u64>::new(self.get() << self.get().leading_zeros());
        let multiply = |word: u64, residue: u64| {
            let product = u128::from(word) * u128::from(residue);
            u64::try_from(product).unwrap_or_else(|_| multiple.div_rem_2by1(product).1)
        };

        // The high and low words of the products are summed apart, so that neither sum overflows.
        let (mut high_sum, mut low_sum) = (0_u128, 0_u128);
        let mut fetched = Vec::with_capacity(TERMS_PER_FETCH);
        for terms in terms.chunks(TERMS_PER_FETCH) {
            work.add(terms.iter().map(|term| term.work).sum())?;
            fetched.clear();
            fetched.extend(terms.iter().map(|term| table.coefficient(term.offset)));

            for (term, coefficient) in terms.iter().zip(&fetched) {
                let left = multiply(*term.factor, coefficient.numerator);
                let mut right = multiply(coefficient.inverses[0], coefficient.inverses[1]);
                for (powers, exponents) in table.powers.iter().zip(coefficient.exponents) {
                    right = multiply(right, powers[usize::from(exponents)]);
                }

                let product = u128::from(left) * u128::from(right);
                high_sum += product >> u64::BITS;
                low_sum += u128::from(product as u64);
            }
        }

        let modulus = u128::from(self.get());
        Ok(((((high_sum % modulus) << u64::BITS) + low_sum) % modulus) as u64)
    }

    fn subtract(self, whole: u64, part: &u64) -> u64 {
        (whole + (self.get() - part)) % self.get()
    }

    fn table_cost(self, goal: Crossing) -> u64 {
        WORK_PER_ENTRY * (goal.x + goal.y) as u64
    }

    fn term_costs(self, goal: Crossing) -> impl Fn(Offset, Crossing) -> u64 {
        let groups = shared_primes(self, goal.x + goal.y).len() as u64;
        let reductions = groups + if self.get() > u32::MAX.into() { 2 } else { 0 };
        // If there are shared primes, each term also reads the table of exponents. That doubles the
        // reads and leaves less of the cache for each table, so a miss is charged three times.
        let tables = if groups == 0 { 1 } else { 3 };

        move |Offset { x, y }, _| {
            let misses = [x, y, x + y].into_iter().filter(|&index| index > CACHED_ENTRIES).count();
            WORK_PER_TERM
                + WORK_PER_REDUCTION * reductions
                + WORK_PER_CACHE_MISS * tables * misses as u64
        }
    }
}

/// A prime factor of the modulus. Its exponent is one digit of its group's packed number, and
/// `place_value` is what that digit is worth.
struct SharedPrime {
    prime: usize,
    place_value: usize,
}

/// The prime factors of the modulus up to `most`, divided into groups whose exponents are packed
/// together.
fn shared_primes(modulus: Modulus, most: usize) -> Vec<Vec<SharedPrime>> {
    let mut shared = Vec::new();
    let mut rest = modulus.get();
    for prime in primes(modulus.get().isqrt().min(most as u64) as usize) {
        if rest.is_multiple_of(prime.into()) {
            shared.push(prime as usize);
        }
        while rest.is_multiple_of(prime.into()) {
            rest /= u64::from(prime);
        }
    }
    if (2..=most as u64).contains(&rest) {
        shared.push(rest as usize);
    }

    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut place_value = 1;
    for prime in shared {
        let radix = most.ilog(prime) as usize + 1;
        if place_value * radix > MOST_PER_GROUP {
            groups.push(std::mem::take(&mut group));
            place_value = 1;
        }
        group.push(SharedPrime { prime, place_value });
        place_value *= radix;
    }
    groups.extend((!group.is_empty()).then_some(group));
    groups
}

/// For each packed number of a `group`, the product of the prime powers that it stands for.
fn products_of_powers(modulus: Modulus, group: &[SharedPrime], most: usize) -> Vec<u64> {
    let mut products = vec![modulus.number(1)];
    for &SharedPrime { prime, place_value } in group {
        for lesser in 0..place_value * most.ilog(prime) as usize {
            products.push(modulus.multiply(&products[lesser], &(prime as u64)));
        }
    }
    products
}

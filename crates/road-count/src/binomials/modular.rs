//! Coefficients modulo any number, from a table of factorials.
//!
//! **Idea.** (a + b)! / (a! b!) needs inverses, and a number that shares a prime with the modulus
//! has none. So the modulus's primes are left out of the factorials, and their powers are put back
//! afterwards. Only primes up to N + M can be in a factorial, so the modulus is never fully factored.
//!
//! **Cost.** Two multiplications for each entry of the table, and two for each coefficient, with a
//! few more for each small prime of the modulus.

use grid_io::internal::arithmetic::Arithmetic;

use super::{Binomials, multiplicity, primes};
use crate::road::Offset;
use crate::{Crossing, Modulus};

// The costs are measured. A small prime of the modulus takes divisions to put back.
const WORK_PER_ENTRY: u64 = 20;
const WORK_PER_TERM: u64 = 30;
const WORK_PER_SMALL_PRIME: u64 = 80;
const SMALL_PRIMES: [u64; 8] = [2, 3, 5, 7, 11, 13, 17, 19];

pub(crate) struct Factorials {
    shared_primes: Vec<u32>,
    /// n!, without the shared primes.
    values: Vec<u64>,
    inverses: Vec<u64>,
}

impl Binomials for Modulus {
    type Table = Factorials;

    fn table(self, goal: Crossing) -> Factorials {
        let most = goal.x + goal.y;
        let mut shared_primes = primes(most);
        shared_primes.retain(|&prime| self.get().is_multiple_of(prime.into()));

        // Each number, without the shared primes.
        let mut factors: Vec<u32> = (0..=most as u32).collect();
        for &prime in &shared_primes {
            let powers = (1..).map(|exponent| u64::from(prime).pow(exponent));
            for power in powers.take_while(|&power| power <= most as u64) {
                factors.iter_mut().step_by(power as usize).for_each(|factor| *factor /= prime);
            }
        }

        let mut values = vec![self.number(1); most + 1];
        for k in 1..=most {
            values[k] = self.multiply(&values[k - 1], &factors[k].into());
        }

        // One inversion serves for all, since 1 / (k − 1)! is k / k!.
        let mut inverses = vec![inverse(values[most], self); most + 1];
        for k in (1..=most).rev() {
            inverses[k - 1] = self.multiply(&inverses[k], &factors[k].into());
        }
        Factorials { shared_primes, values, inverses }
    }

    fn binomial(self, table: &Factorials, a: usize, b: usize, _: usize) -> u64 {
        let powers =
            table.shared_primes.iter().map(|&prime| prime.pow(multiplicity(prime, a, b)).into());
        let factors = [table.inverses[a], table.inverses[b]].into_iter().chain(powers);
        factors.fold(table.values[a + b], |product, factor| self.multiply(&product, &factor))
    }

    fn subtract(self, whole: u64, part: &u64) -> u64 {
        (whole + (self.get() - part)) % self.get()
    }

    fn table_cost(self, goal: Crossing) -> u64 {
        WORK_PER_ENTRY * (goal.x + goal.y) as u64
    }

    fn term_costs(self) -> impl Fn(Offset, Crossing) -> u64 {
        let shared = SMALL_PRIMES.iter().filter(|&&prime| self.get().is_multiple_of(prime));
        let work = WORK_PER_TERM + WORK_PER_SMALL_PRIME * shared.count() as u64;
        move |_, _| work
    }
}

/// By the extended Euclidean algorithm. `value` shares no prime with the modulus.
fn inverse(value: u64, modulus: Modulus) -> u64 {
    /// `remainder` is `multiple` times `value`, modulo the modulus.
    #[derive(Clone, Copy)]
    struct Row {
        remainder: u64,
        multiple: i128,
    }

    let mut larger = Row { remainder: modulus.get(), multiple: 0 };
    let mut smaller = Row { remainder: value, multiple: 1 };
    while let Some(quotient) = larger.remainder.checked_div(smaller.remainder) {
        let next = Row {
            remainder: larger.remainder % smaller.remainder,
            multiple: larger.multiple - i128::from(quotient) * smaller.multiple,
        };
        larger = smaller;
        smaller = next;
    }
    larger.multiple.rem_euclid(modulus.get().into()) as u64
}

//! Coefficients modulo any number, from a table of factorials.
//!
//! **Idea.** (a + b)! / (a! b!) needs inverses, and a number that shares a prime with the modulus
//! has none. So the modulus's primes are left out of the factorials, and their powers are put back
//! afterwards. Only primes up to N + M can be in a factorial, so the modulus is never fully factored.
//!
//! **Cost.** Two multiplications for each entry of the table, and two for each coefficient, with a
//! few more for each small prime of the modulus.

use grid_io::count::arithmetic::Arithmetic;

use super::{Binomials, multiplicity, primes};
use crate::Modulus;

pub(crate) struct Factorials {
    shared_primes: Vec<u32>,
    /// n!, without the shared primes.
    values: Vec<u64>,
    inverses: Vec<u64>,
}

impl Binomials for Modulus {
    type Table = Factorials;

    fn table(self, n: usize, m: usize) -> Factorials {
        let most = n + m;
        let mut shared_primes = primes(most);
        shared_primes.retain(|&prime| self.get().is_multiple_of(prime.into()));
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

    fn table_cost(self, n: usize, m: usize) -> u64 {
        20 * (n + m) as u64
    }

    fn term_cost(self, _: (usize, usize), _: (usize, usize)) -> u64 {
        // The smallest primes take the most divisions to put back.
        let divides = |prime: &&u64| self.get().is_multiple_of(**prime);
        30 + 80 * [2, 3, 5, 7, 11, 13, 17, 19].iter().filter(divides).count() as u64
    }
}

/// By the extended Euclidean algorithm. `value` shares no prime with the modulus.
fn inverse(value: u64, modulus: Modulus) -> u64 {
    let (mut remainders, mut multiples) = ((modulus.get(), value), (0_i128, 1_i128));
    while let Some(quotient) = remainders.0.checked_div(remainders.1) {
        remainders = (remainders.1, remainders.0 % remainders.1);
        multiples = (multiples.1, multiples.0 - i128::from(quotient) * multiples.1);
    }
    multiples.0.rem_euclid(modulus.get().into()) as u64
}

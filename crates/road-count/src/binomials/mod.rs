//! Binomial coefficients, exact or modulo any number.

mod exact;
mod modular;
mod numerators;

use grid_io::internal::sweep::Limbs;
use grid_io::internal::work::BufferedMeter;

use crate::road::Offset;
use crate::{Crossing, TooCostly};

/// A count, times the routes of an open city that cover an offset.
pub(crate) struct Term<'a, N> {
    pub factor: &'a N,
    pub offset: Offset,
    pub work: u64,
}

/// Numbers in which routes through an open city can be counted.
pub(crate) trait Binomials: Limbs {
    /// What is worked out once for all coefficients.
    type Table: Sync;

    /// The table for every offset up to `goal`.
    fn table(self, goal: Crossing) -> Self::Table;

    /// C(a + b, a).
    fn binomial(self, table: &Self::Table, a: usize, b: usize, threads: usize) -> Self::Number;

    fn sum_of_terms(
        self,
        table: &Self::Table,
        terms: &[Term<'_, Self::Number>],
        threads: usize,
        work: &mut BufferedMeter<'_>,
    ) -> Result<Self::Number, TooCostly> {
        let mut sum = Self::Number::default();
        for term in terms {
            work.add(term.work)?;
            self.add_term(&mut sum, table, term, threads);
        }
        Ok(sum)
    }

    fn add_term(
        self,
        sum: &mut Self::Number,
        table: &Self::Table,
        term: &Term<'_, Self::Number>,
        threads: usize,
    ) {
        let routes = self.binomial(table, term.offset.x, term.offset.y, threads);
        self.add(sum, &self.multiply(term.factor, &routes));
    }

    /// The difference of two counts, of which `part` is a part of `whole`.
    fn subtract(self, whole: Self::Number, part: &Self::Number) -> Self::Number;

    fn table_cost(self, goal: Crossing) -> u64;

    /// The work of a term, from its offset and the crossing whose routes are its factor.
    fn term_costs(self) -> impl Fn(Offset, Crossing) -> u64;
}

/// The primes up to `most`, by the sieve of Eratosthenes on odd numbers.
fn primes(most: usize) -> Vec<u32> {
    let mut is_composite = vec![false; most.div_ceil(2)];
    for odd in (3..=most.isqrt()).step_by(2) {
        if !is_composite[odd / 2] {
            is_composite[odd * odd / 2..].iter_mut().step_by(odd).for_each(|flag| *flag = true);
        }
    }

    let odd_primes = (1..is_composite.len()).filter(|&half| !is_composite[half]);
    (most >= 2).then_some(2).into_iter().chain(odd_primes.map(|half| 2 * half as u32 + 1)).collect()
}

/// How often `prime` divides C(a + b, a): the carries when a and b are added in that base (Kummer).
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

#[cfg(test)]
mod tests {
    use grid_io::internal::arithmetic::Exact;
    use itertools::iproduct;
    use rstest::rstest;

    use super::*;
    use crate::{Count, Modulus};

    const SIDE: usize = 260;

    fn pascal() -> Vec<Vec<Count>> {
        let mut table = vec![vec![Count::from(1); SIDE]; SIDE];
        for (a, b) in iproduct!(1..SIDE, 1..SIDE) {
            table[a][b] = &table[a - 1][b] + &table[a][b - 1];
        }
        table
    }

    #[test]
    fn exact_coefficients_are_pascals() {
        let (expected, table) = (pascal(), Exact.table(Crossing::new(SIDE, SIDE)));
        for (a, b) in iproduct!(0..SIDE, 0..SIDE) {
            assert_eq!(Exact.binomial(&table, a, b, 1), expected[a][b], "{a} {b}");
        }
    }

    #[rstest]
    fn lopsided_coefficients_follow_from_their_neighbours(#[values(1, 4)] threads: usize) {
        // C(a + b, a) · a = C(a − 1 + b, a − 1) · (a + b), on both sides of the switch to cancelling.
        let (b, table) = (30_000, Exact.table(Crossing::new(1100, 30_000)));
        let mut previous = Count::from(1);
        for a in 1..=1100 {
            let next = Exact.binomial(&table, a, b, threads);
            assert_eq!(&next * &Count::from(a as u64), &previous * &Count::from((a + b) as u64));
            previous = next;
        }
    }

    #[rstest]
    fn modular_coefficients_are_pascals(
        #[values(1, 2, 7, 720, 509, 1 << 62, 1_000_000_007, 614_889_782_588_491_410, u64::MAX / 2)]
        modulus: u64,
    ) {
        let modulus = Modulus::new(modulus).unwrap();
        let (expected, table) = (pascal(), modulus.table(Crossing::new(SIDE, SIDE)));
        for (a, b) in iproduct!(0..SIDE, 0..SIDE) {
            assert_eq!(
                modulus.binomial(&table, a, b, 1),
                expected[a][b].remainder(modulus),
                "{a} {b}"
            );
        }
    }
}

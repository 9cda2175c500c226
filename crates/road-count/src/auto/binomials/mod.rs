//! Binomial coefficients, exact or modulo any number.

mod exact;
mod modular;

use grid_io::internal::tuned::numbers::Semiring;
use grid_io::internal::work::BufferedMeter;

use crate::auto::geometry::Offset;
use crate::{Crossing, TooCostly};

/// A product in the sum of inclusion–exclusion: `factor` times the binomial coefficient that counts
/// the routes across `offset` when no road is closed.
pub(crate) struct Term<'a, N> {
    pub factor: &'a N,
    pub offset: Offset,
    /// The predicted work of computing the term.
    pub work: u64,
}

/// An arithmetic that has binomial coefficients, which count the routes when no road is closed.
pub(crate) trait Binomials: Semiring {
    /// What is worked out once and then used for every coefficient: primes, or factorials.
    type Table: Sync;

    /// Makes the table for every offset up to that of `goal`.
    fn table(self, goal: Crossing) -> Self::Table;

    fn sum_of_terms(
        self,
        table: &Self::Table,
        terms: &[Term<'_, Self::Number>],
        threads: usize,
        work: &mut BufferedMeter<'_>,
    ) -> Result<Self::Number, TooCostly>;

    /// Computes `whole - part`, where the routes that `part` counts are among those that `whole`
    /// counts.
    fn subtract(self, whole: Self::Number, part: &Self::Number) -> Self::Number;

    fn table_cost(self, goal: Crossing) -> u64;

    /// Returns a function that predicts the work of a term. Its arguments are the term's offset,
    /// and the crossing whose routes the term's factor counts.
    fn term_costs(self, goal: Crossing) -> impl Fn(Offset, Crossing) -> u64;
}

/// The primes up to `most`, by the sieve of Eratosthenes on odd numbers.
pub(crate) fn primes(most: usize) -> Vec<u32> {
    let mut is_composite = vec![false; most.div_ceil(2)];
    for odd in (3..=most.isqrt()).step_by(2) {
        if !is_composite[odd / 2] {
            is_composite[odd * odd / 2..].iter_mut().step_by(odd).for_each(|flag| *flag = true);
        }
    }

    let odd_primes = (1..is_composite.len()).filter(|&half| !is_composite[half]);
    (most >= 2).then_some(2).into_iter().chain(odd_primes.map(|half| 2 * half as u32 + 1)).collect()
}

#[cfg(test)]
mod tests {
    use grid_io::internal::arithmetic::Exact;
    use grid_io::internal::work::Meter;
    use itertools::iproduct;
    use rstest::rstest;

    use super::*;
    use crate::{Count, Modulus, Options};

    const SIDE: usize = 260;

    /// Computes C(a + b, a) as a sum that has only one term.
    fn binomial<B: Binomials>(numbers: B, table: &B::Table, a: usize, b: usize) -> B::Number {
        let meter = Meter::start(&Options::new()).unwrap();
        let term = Term { factor: &numbers.number(1), offset: Offset { x: a, y: b }, work: 0 };
        numbers.sum_of_terms(table, &[term], 1, &mut BufferedMeter::new(&meter)).unwrap()
    }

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
            assert_eq!(binomial(Exact, &table, a, b), expected[a][b], "{a} {b}");
            assert_eq!(exact::binomial(&table, a, b, 1), expected[a][b], "{a} {b}");
        }
    }

    #[rstest]
    fn lopsided_coefficients_follow_from_their_neighbours(#[values(1, 4)] threads: usize) {
        // C(a + b, a) · a = C(a − 1 + b, a − 1) · (a + b), on both sides of the switch to
        // cancelling.
        let (b, table) = (30_000, Exact.table(Crossing::new(1100, 30_000)));
        let mut previous = Count::from(1);
        for a in 1..=1100 {
            let next = exact::binomial(&table, a, b, threads);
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
                binomial(modulus, &table, a, b),
                expected[a][b].remainder(modulus),
                "{a} {b}"
            );
        }
    }

    #[rstest]
    fn the_most_shared_primes_fit_in_the_largest_city(
        #[values(614_889_782_588_491_410, 23 * 29 * 31 * 37 * 41 * 43 * 47 * 53 * 59 * 61 * 67)]
        modulus: u64,
    ) {
        let (modulus, goal) = (Modulus::new(modulus).unwrap(), Crossing::new(1_000_000, 1_000_000));
        let (primes, table) = (Exact.table(goal), modulus.table(goal));
        for (a, b) in [(1, 999_999), (48_577, 999_999), (531_440, 1), (2_000, 910_001)] {
            let expected = exact::binomial(&primes, a, b, 1).remainder(modulus);
            assert_eq!(binomial(modulus, &table, a, b), expected, "{a} {b}");
        }
    }
}

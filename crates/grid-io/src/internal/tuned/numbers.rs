//! What the tuned methods do with numbers, beyond the additions of a table.

pub use dashu_int::IBig as Signed;

use super::long_numbers;
use crate::count::{Count, Modulus};
use crate::internal::arithmetic::{Arithmetic, Exact};

/// An arithmetic whose finished counts can be added and multiplied.
pub trait Semiring: Arithmetic {
    /// The modulus, or `None` if the counts are exact.
    fn modulus(self) -> Option<Modulus>;

    /// Turns an exact count into one of these numbers.
    fn reduce(self, count: Count) -> Self::Number;

    fn sum(self, terms: impl Iterator<Item = Self::Number>) -> Self::Number;

    fn multiply(self, left: &Self::Number, right: &Self::Number) -> Self::Number;
}

impl Semiring for Exact {
    fn modulus(self) -> Option<Modulus> {
        None
    }

    fn reduce(self, count: Count) -> Count {
        count
    }

    fn sum(self, terms: impl Iterator<Item = Count>) -> Count {
        terms.sum()
    }

    fn multiply(self, left: &Count, right: &Count) -> Count {
        left * right
    }
}

impl Semiring for Modulus {
    fn modulus(self) -> Option<Modulus> {
        Some(self)
    }

    fn reduce(self, count: Count) -> u64 {
        count.remainder(self)
    }

    fn sum(self, terms: impl Iterator<Item = u64>) -> u64 {
        (terms.map(u128::from).sum::<u128>() % u128::from(self.get())) as u64
    }

    #[inline]
    fn multiply(self, left: &u64, right: &u64) -> u64 {
        match left.checked_mul(*right) {
            Some(product) => product % self.get(),
            None => (u128::from(*left) * u128::from(*right) % u128::from(self.get())) as u64,
        }
    }
}

/// The work of multiplying two counts that each have this many 64-bit words.
pub fn product_cost(words: u64) -> u64 {
    // These constants are fitted to measured times of dashu's multiplication. The exponent lies
    // between those of the Toom-3 algorithm (1.46) and of Karatsuba's algorithm (1.58).
    const OVERHEAD: u64 = 40;
    const FACTOR: f64 = 3.5;
    const EXPONENT: f64 = 1.55;
    let by_dashu = || OVERHEAD + (FACTOR * (words as f64).powf(EXPONENT)) as u64;
    long_numbers::product_cost(words).unwrap_or_else(by_dashu)
}

/// The remainder of `count` on division by `divisor`, which is not zero.
pub fn remainder(count: Count, divisor: &Count) -> Count {
    Count(count.0 % &divisor.0)
}

/// The absolute value of `number`, as a count.
pub fn magnitude(number: Signed) -> Count {
    Count(number.into_parts().1)
}

/// The count as a table shows it: modulo `modulus`, if there is one.
pub fn reduced(count: Count, modulus: Option<Modulus>) -> Count {
    modulus.map(|modulus| count.remainder(modulus).into()).unwrap_or(count)
}

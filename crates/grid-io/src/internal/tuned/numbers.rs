//! What the tuned methods do with numbers, beyond a table's additions.

use crate::count::{Count, Modulus};
use crate::internal::arithmetic::{Arithmetic, Exact, add_modulo};

pub trait Semiring: Arithmetic {
    fn add(self, sum: &mut Self::Number, term: &Self::Number);

    fn multiply(self, left: &Self::Number, right: &Self::Number) -> Self::Number;

    fn sum<'n>(self, terms: impl IntoIterator<Item = &'n Self::Number>) -> Self::Number
    where
        Self::Number: 'n,
    {
        let mut terms = terms.into_iter();
        let mut sum = terms.next().cloned().unwrap_or_default();
        terms.for_each(|term| self.add(&mut sum, term));
        sum
    }
}

impl Semiring for Exact {
    #[inline]
    fn add(self, sum: &mut Count, term: &Count) {
        *sum += term;
    }

    fn multiply(self, left: &Count, right: &Count) -> Count {
        left * right
    }
}

impl Semiring for Modulus {
    #[inline]
    fn add(self, sum: &mut u64, term: &u64) {
        *sum = add_modulo(*sum, *term, self.get());
    }

    #[inline]
    fn multiply(self, left: &u64, right: &u64) -> u64 {
        match left.checked_mul(*right) {
            Some(product) => product % self.get(),
            None => (u128::from(*left) * u128::from(*right) % u128::from(self.get())) as u64,
        }
    }
}

/// The quotient, rounded down. `divisor` is not zero.
pub fn divide(count: Count, divisor: u64) -> Count {
    Count(count.0 / divisor)
}

/// `divisor` is not zero.
pub fn remainder(count: Count, divisor: &Count) -> Count {
    Count(count.0 % &divisor.0)
}

/// One digit of a [`Count`].
pub type Limb = dashu_int::Word;
pub type DoubleLimb = dashu_int::DoubleWord;

/// The lowest first.
#[inline]
pub fn limbs(count: &Count) -> &[Limb] {
    count.0.as_words()
}

pub fn from_limbs(limbs: &[Limb]) -> Count {
    Count(dashu_int::UBig::from_words(limbs))
}

/// The count as a table shows it: modulo `modulus`, if there is one.
pub fn reduced(count: &Count, modulus: Option<Modulus>) -> Count {
    modulus.map_or_else(|| count.clone(), |modulus| count.remainder(modulus).into())
}

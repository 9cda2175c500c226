//! What the tuned methods do with numbers, beyond a table's additions.

pub use dashu_int::IBig as Signed;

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

/// `divisor` is not zero.
pub fn remainder(count: Count, divisor: &Count) -> Count {
    Count(count.0 % &divisor.0)
}

/// The absolute value of `number`, as a count.
pub fn magnitude(number: Signed) -> Count {
    Count(number.into_parts().1)
}

/// The count as a table shows it: modulo `modulus`, if there is one.
pub fn reduced(count: &Count, modulus: Option<Modulus>) -> Count {
    modulus.map_or_else(|| count.clone(), |modulus| count.remainder(modulus).into())
}

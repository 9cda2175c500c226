//! The kinds of number that a counting method can be written over. Plumbing for the solvers.

use super::{Count, Modulus};

/// How to count. A number's default is its zero.
pub trait Arithmetic: Copy + Sync {
    type Number: Clone + Default + Send + Sync;

    fn number(self, value: u64) -> Self::Number;

    fn add(self, sum: &mut Self::Number, term: &Self::Number);

    fn multiply(self, left: &Self::Number, right: &Self::Number) -> Self::Number;

    /// How many 64-bit words it takes to hold a count of up to `bits` bits.
    fn words(self, _bits: f64) -> u64 {
        1
    }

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

/// Whole numbers of any size.
#[derive(Clone, Copy)]
pub struct Exact;

impl Arithmetic for Exact {
    type Number = Count;

    fn number(self, value: u64) -> Count {
        value.into()
    }

    #[inline]
    fn add(self, sum: &mut Count, term: &Count) {
        *sum += term;
    }

    fn multiply(self, left: &Count, right: &Count) -> Count {
        left * right
    }

    fn words(self, bits: f64) -> u64 {
        1 + (bits / 64.0) as u64
    }
}

impl Arithmetic for Modulus {
    type Number = u64;

    #[inline]
    fn number(self, value: u64) -> u64 {
        value % self.get()
    }

    #[inline]
    fn add(self, sum: &mut u64, term: &u64) {
        let unreduced = *sum + term;
        *sum = unreduced.min(unreduced.wrapping_sub(self.get()));
    }

    #[inline]
    fn multiply(self, left: &u64, right: &u64) -> u64 {
        match left.checked_mul(*right) {
            Some(product) => product % self.get(),
            None => (u128::from(*left) * u128::from(*right) % u128::from(self.get())) as u64,
        }
    }
}

/// Floating point, for shading pictures and predicting costs.
#[derive(Clone, Copy)]
pub struct Rough;

impl Arithmetic for Rough {
    type Number = f64;

    fn number(self, value: u64) -> f64 {
        value as f64
    }

    #[inline]
    fn add(self, sum: &mut f64, term: &f64) {
        *sum += term;
    }

    fn multiply(self, left: &f64, right: &f64) -> f64 {
        left * right
    }
}

/// A little more than the length in bits of the binomial coefficient C(a + b, a).
pub fn binomial_bits(a: usize, b: usize) -> f64 {
    let part = |size: usize| size as f64 * ((a + b) as f64 / size as f64).log2();
    if a == 0 || b == 0 { 0.0 } else { part(a) + part(b) }
}

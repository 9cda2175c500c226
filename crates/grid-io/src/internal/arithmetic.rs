//! The kinds of number that a counting method can be written over.

use std::ops::Add;

use crate::count::{Count, Modulus};

/// How to count. A number's default is its zero.
pub trait Arithmetic: Copy + Sync {
    type Number: Clone + Default + Send + Sync;

    /// A number that adds with `+`, so that a recurrence can be written as it is on paper.
    type Summand: Clone + Default + for<'a> Add<&'a Self::Summand, Output = Self::Summand>;

    fn one(self) -> Self::Summand;

    fn value(self, sum: Self::Summand) -> Self::Number;

    fn number(self, value: u64) -> Self::Number;

    /// How many 64-bit words it takes to hold a count of up to `bits` bits.
    fn words(self, _bits: f64) -> u64 {
        1
    }
}

/// Whole numbers of any size.
#[derive(Clone, Copy)]
pub struct Exact;

impl Arithmetic for Exact {
    type Number = Count;
    type Summand = Count;

    fn one(self) -> Count {
        Count::from(1)
    }

    fn value(self, sum: Count) -> Count {
        sum
    }

    fn number(self, value: u64) -> Count {
        value.into()
    }

    fn words(self, bits: f64) -> u64 {
        1 + (bits / 64.0) as u64
    }
}

/// A remainder that knows its modulus. Zero is the same for all, and need not.
#[derive(Clone, Copy, Default)]
pub struct Residue {
    value: u64,
    modulus: u64,
}

impl Add<&Self> for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: &Self) -> Self {
        let modulus = self.modulus.max(other.modulus);
        Self { value: add_modulo(self.value, other.value, modulus), modulus }
    }
}

/// If the sum is below the modulus, the difference wraps round and is the larger.
#[inline]
pub(super) fn add_modulo(left: u64, right: u64, modulus: u64) -> u64 {
    let sum = left + right;
    sum.min(sum.wrapping_sub(modulus))
}

impl Arithmetic for Modulus {
    type Number = u64;
    type Summand = Residue;

    fn one(self) -> Residue {
        Residue { value: self.number(1), modulus: self.get() }
    }

    fn value(self, sum: Residue) -> u64 {
        sum.value
    }

    #[inline]
    fn number(self, value: u64) -> u64 {
        value % self.get()
    }
}

/// Floating point, for shading pictures and predicting costs.
#[derive(Clone, Copy)]
pub struct Rough;

impl Arithmetic for Rough {
    type Number = f64;
    type Summand = f64;

    fn one(self) -> f64 {
        1.0
    }

    fn value(self, sum: f64) -> f64 {
        sum
    }

    fn number(self, value: u64) -> f64 {
        value as f64
    }
}

/// A little more than the length in bits of the binomial coefficient C(a + b, a).
pub fn binomial_bits(a: usize, b: usize) -> f64 {
    let part = |size: usize| size as f64 * ((a + b) as f64 / size as f64).log2();
    if a == 0 || b == 0 { 0.0 } else { part(a) + part(b) }
}

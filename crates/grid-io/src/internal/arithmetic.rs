//! The number types that a counting method can use. Each method is generic over them.

use std::mem;

use crate::count::{Count, Modulus};

/// A way to count: exactly, modulo a number, or in floating point. The default value of each of its
/// types is zero.
pub trait Arithmetic: Copy + Sync {
    /// A finished count, as the caller gets it.
    type Number: Clone + Default + Send + Sync;

    /// A count inside a table. It is overwritten in place, so that filling the table allocates
    /// little.
    type Entry: Clone + Default;

    fn one(self) -> Self::Entry;

    /// Does `*sum = left + right`.
    fn add(self, sum: &mut Self::Entry, left: &Self::Entry, right: &Self::Entry);

    /// Turns an entry of a table into a finished count.
    fn value(self, entry: &Self::Entry) -> Self::Number;

    /// Turns a machine integer into a finished count.
    fn number(self, value: u64) -> Self::Number;

    /// How many 64-bit words it takes to hold a count of up to `bits` bits.
    fn words(self, _bits: f64) -> u64 {
        1
    }

    /// How much memory an entry of a table takes, if it holds a count of up to `bits` bits.
    fn entry_bytes(self, bits: f64) -> u64 {
        // Only an exact entry uses the heap. Each of its 16-byte digits holds 15 bytes of the
        // count, so a 64-bit word takes up to 9 bytes. The 24 bytes are the allocator's overhead.
        let on_the_heap =
            if mem::needs_drop::<Self::Entry>() { 24 + 9 * self.words(bits) } else { 0 };
        size_of::<Self::Entry>() as u64 + on_the_heap
    }
}

/// Whole numbers of any size.
#[derive(Clone, Copy)]
pub struct Exact;

/// An exact entry is written in base 2¹²⁰, so that the `u128` of each digit has room for a carry.
const DIGIT_BITS: u32 = 120;

impl Arithmetic for Exact {
    type Number = Count;
    /// The digits, least significant first. Adding these takes half as long as adding [`Count`]s.
    type Entry = Vec<u128>;

    fn one(self) -> Vec<u128> {
        vec![1]
    }

    #[inline(always)]
    fn add(self, sum: &mut Vec<u128>, left: &Vec<u128>, right: &Vec<u128>) {
        let (long, short) = if left.len() >= right.len() { (left, right) } else { (right, left) };
        // Reserve exactly the length that is needed. If `resize` chose the capacity, the vector
        // could take up to four times the memory that it needs.
        sum.reserve_exact(long.len().saturating_sub(sum.len()));
        sum.resize(long.len(), 0);

        let mut carry = 0;
        for (place, (digit, long_digit)) in sum.iter_mut().zip(long).enumerate() {
            let total = long_digit + short.get(place).unwrap_or(&0) + carry;
            *digit = total % (1 << DIGIT_BITS);
            carry = total >> DIGIT_BITS;
        }
        if carry > 0 {
            sum.reserve_exact(1);
            sum.push(carry);
        }
    }

    fn value(self, entry: &Vec<u128>) -> Count {
        from_digits::<DIGIT_BITS>(entry.iter().copied())
    }

    fn number(self, value: u64) -> Count {
        value.into()
    }

    fn words(self, bits: f64) -> u64 {
        1 + (bits / 64.0) as u64
    }
}

impl Arithmetic for Modulus {
    type Number = u64;
    type Entry = u64;

    fn one(self) -> u64 {
        self.number(1)
    }

    #[inline]
    fn add(self, sum: &mut u64, left: &u64, right: &u64) {
        // This reduces the total without a branch. If the total is below the modulus, the
        // subtraction wraps around to a huge number, so `min` picks the total. Otherwise `min`
        // picks the total minus the modulus.
        let total = left + right;
        *sum = total.min(total.wrapping_sub(self.get()));
    }

    fn value(self, entry: &u64) -> u64 {
        *entry
    }

    #[inline]
    fn number(self, value: u64) -> u64 {
        value % self.get()
    }
}

/// Floating point, which is close enough for shading a picture or predicting a cost.
#[derive(Clone, Copy)]
pub struct Float;

impl Arithmetic for Float {
    type Number = f64;
    type Entry = f64;

    fn one(self) -> f64 {
        1.0
    }

    #[inline]
    fn add(self, sum: &mut f64, left: &f64, right: &f64) {
        *sum = left + right;
    }

    fn value(self, entry: &f64) -> f64 {
        *entry
    }

    fn number(self, value: u64) -> f64 {
        value as f64
    }
}

/// The number with these digits in base 2^`BITS`, the least significant first. `BITS` is a multiple
/// of 8. Any higher bits are ignored in all digits but the last.
pub(crate) fn from_digits<const BITS: u32>(digits: impl ExactSizeIterator<Item = u128>) -> Count {
    let digit_bytes = BITS as usize / 8;
    let mut bytes = vec![0; digit_bytes * digits.len() + size_of::<u128>()];
    for (place, digit) in digits.enumerate() {
        bytes[digit_bytes * place..][..size_of::<u128>()].copy_from_slice(&digit.to_le_bytes());
    }
    Count::from_le_bytes(&bytes)
}

/// A little more than the length in bits of the binomial coefficient C(a + b, a).
pub fn binomial_bits(a: usize, b: usize) -> f64 {
    let part = |size: usize| size as f64 * ((a + b) as f64 / size as f64).log2();
    if a == 0 || b == 0 { 0.0 } else { part(a) + part(b) }
}

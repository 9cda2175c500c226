//! Exact modular multiplication in `f64`. SIMD instructions do it faster with floating-point
//! numbers than with integers.

use fearless_simd::{Simd, f64x8, prelude::*};

/// A modulus a little below 2⁵⁰ in each of 8 lanes. Its residues are whole numbers of either sign.
///
/// The arithmetic is exact only if the SIMD instruction set in use [has a fused
/// multiply-add](super::vectors::has_fused_multiply_add).
#[derive(Clone, Copy)]
pub struct FloatModulus<S: Simd> {
    value: f64x8<S>,
    reciprocal: f64x8<S>,
}

/// [`FloatModulus::multiply`] is exact for products up to the square of this number.
pub const LIMIT: u64 = 1 << 50;

impl<S: Simd> FloatModulus<S> {
    #[inline(always)]
    pub fn new(value: f64x8<S>) -> Self {
        Self { value, reciprocal: 1.0 / value }
    }

    /// A residue of `left * right`, whose magnitude is less than 0.8 times the modulus.
    ///
    /// A fused multiply-add gives the rounding error of a product exactly, so `high + low` is the
    /// whole product. Every later step gives a whole number below 2⁵³, and so is exact too.
    #[inline(always)]
    pub fn multiply(self, left: f64x8<S>, right: impl SimdInto<f64x8<S>, S> + Copy) -> f64x8<S> {
        let high = left * right.simd_into(left.simd);
        let low = left.mul_add(right, -high);
        self.reduce(high) + low
    }

    /// Subtracts the nearest multiple of the modulus from `number`, to within a rounding error.
    #[inline(always)]
    pub fn reduce(self, number: f64x8<S>) -> f64x8<S> {
        /// An `f64` near this number has no bits left for a fraction. So adding this number to a
        /// value and subtracting it again rounds the value to a whole number.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let quotient = number.mul_add(self.reciprocal, ROUNDER) - ROUNDER;
        quotient.mul_add(-self.value, number)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::internal::tuned::vectors::{available, dispatch, has_fused_multiply_add};

    #[test]
    fn products_at_the_edge_of_the_range_are_exact() {
        let limit = LIMIT as i64;
        let edges = [0, 1, -1, limit, -limit, limit - 1, limit / 2 + 1, 3 - limit / 3];
        let moduli = (1..2_000_000).step_by(9973).map(|below| limit - below);
        let levels = available().into_iter().filter(|&level| has_fused_multiply_add(level));

        for (level, left, right, value) in iproduct!(levels, edges, edges, moduli) {
            let residue = dispatch!(level, simd => {
                let modulus = FloatModulus::new(f64x8::splat(simd, value as f64));
                modulus.multiply(f64x8::splat(simd, left as f64), right as f64)[0]
            });
            let error = i128::from(left) * i128::from(right) - residue as i128;
            assert!(error % i128::from(value) == 0 && residue.abs() < 0.8 * value as f64);
        }
    }
}

//! Multiplying polynomials by the number-theoretic transform (NTT), the FFT modulo a prime.
//!
//! **Idea.** A product modulo x²ⁿ − r² can be computed from the products modulo xⁿ − r and modulo
//! xⁿ + r. The forward transform splits both factors in that way again and again, until each part
//! is one block of 8 coefficients. The blocks are multiplied by the schoolbook method, and the
//! inverse transform joins their products. A block is one SIMD vector, so the transforms work on
//! whole vectors and never have to move a value from one lane to another.
//!
//! **Why it is exact.** With p for the prime, a root is at most p/2 in magnitude and any other
//! value at most 1.6·p, so no product passes the limit of [`FloatModulus::multiply`].

use std::iter;
use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use crate::internal::tuned::float_modulus::{FloatModulus, LIMIT};

/// The most coefficients that two factors may have together.
pub const MAX_LENGTH: usize = 1 << 17;
const LANES: usize = 8;
const MAX_BLOCKS: usize = MAX_LENGTH / LANES;

/// This prime is 1 more than a multiple of `MAX_BLOCKS`, so it has roots of unity of that order.
const PRIME: u64 = LIMIT - MAX_BLOCKS as u64 + 1;
/// A root of unity modulo `PRIME` whose order is `MAX_BLOCKS`.
const ROOT_OF_UNITY: u128 = 971_709_613_313_032;

/// The root r by which one part of a polynomial is split, and its inverse.
struct Twiddle {
    root: f64,
    inverse: f64,
}

/// The twiddle factor of each part of a polynomial. The same table serves every level of splitting.
static TWIDDLES: LazyLock<Vec<Twiddle>> = LazyLock::new(|| {
    const COUNT: usize = MAX_BLOCKS / 2;
    let powers = iter::successors(Some(1), |power| Some(power * ROOT_OF_UNITY % u128::from(PRIME)));
    let centre = |power: u64| power as f64 - if power > PRIME / 2 { PRIME as f64 } else { 0.0 };
    let powers = Vec::from_iter(powers.take(COUNT + 1).map(|power| centre(power as u64)));

    // The root for a part is `ROOT_OF_UNITY` raised to an exponent, which is the part's index with
    // its bits reversed. Since `powers[COUNT]` is −1, the inverse of `powers[e]` is
    // `-powers[COUNT - e]`.
    let exponents = (0..COUNT).map(|part| part.reverse_bits() >> (usize::BITS - COUNT.ilog2()));
    let twiddle =
        |exponent: usize| Twiddle { root: powers[exponent], inverse: -powers[COUNT - exponent] };
    exponents.map(twiddle).collect()
});

/// Multiplies two polynomials, each given as its coefficients from the lowest. The result is padded
/// with at least one zero. Its coefficients must be less than `PRIME`, and the `level` must have a
/// fused multiply-add.
pub fn multiply(level: Level, left: &[u32], right: &[u32]) -> Vec<u64> {
    dispatch!(level, simd => multiply_with(simd, left, right))
}

/// The body of [`multiply`]. This function and its helpers must be inlined, because only code that
/// is inlined into `dispatch!` is compiled with the chosen SIMD instructions.
#[inline(always)]
fn multiply_with<S: Simd>(simd: S, left: &[u32], right: &[u32]) -> Vec<u64> {
    let field = FloatModulus::new(f64x8::splat(simd, PRIME as f64));
    let block_count = (left.len() + right.len()).div_ceil(LANES).next_power_of_two();
    let halvings = block_count.ilog2();

    let mut factors = [Vec::new(), Vec::new()];
    for (blocks, coefficients) in factors.iter_mut().zip([left, right]) {
        blocks.resize(block_count, f64x8::splat(simd, 0.0));
        for (block, coefficients) in blocks.iter_mut().zip(coefficients.chunks(LANES)) {
            for (lane, &coefficient) in coefficients.iter().enumerate() {
                block[lane] = coefficient.into();
            }
        }
        for pass in (0..halvings).rev() {
            butterflies::<S, true>(field, blocks, 1 << pass);
        }
    }

    // Each pass of the inverse transform doubles the values, so they are divided beforehand.
    // Modulo the prime, the inverse of 2ᵏ is −(PRIME − 1) / 2ᵏ.
    let inverse_of_count = field.reduce(f64x8::splat(simd, -(((PRIME - 1) >> halvings) as f64)));
    let [mut product, other] = factors;
    for (part, (block, &other)) in product.iter_mut().zip(&other).enumerate() {
        let root = TWIDDLES[part / 2].root * if part % 2 == 0 { 1.0 } else { -1.0 };
        *block = schoolbook(field, field.multiply(*block, inverse_of_count), other, root);
    }
    for pass in 0..halvings {
        butterflies::<S, false>(field, &mut product, 1 << pass);
    }

    let mut coefficients = Vec::with_capacity(block_count);
    for block in product {
        let least_residues = block.simd_lt(0.0).select(block + PRIME as f64, block);
        coefficients.push(least_residues.to_array().map(|residue| residue as u64));
    }
    coefficients.into_flattened()
}

/// One pass of a transform over parts of twice `half` blocks. The forward transform splits each
/// part in two, and the inverse transform joins the two again.
#[inline(always)]
fn butterflies<S: Simd, const IS_FORWARD: bool>(
    field: FloatModulus<S>,
    blocks: &mut [f64x8<S>],
    half: usize,
) {
    for (part, twiddle) in blocks.chunks_exact_mut(2 * half).zip(TWIDDLES.iter()) {
        let (lows, highs) = part.split_at_mut(half);
        for (low, high) in lows.iter_mut().zip(highs) {
            (*low, *high) = if IS_FORWARD {
                let (low, high) = (field.reduce(*low), field.multiply(*high, twiddle.root));
                (low + high, low - high)
            } else {
                (field.reduce(*low + *high), field.multiply(*low - *high, twiddle.inverse))
            };
        }
    }
}

/// The product of two blocks modulo x⁸ − `root`.
#[inline(always)]
fn schoolbook<S: Simd>(
    field: FloatModulus<S>,
    left: f64x8<S>,
    right: f64x8<S>,
    root: f64,
) -> f64x8<S> {
    // Modulo x⁸ − `root`, x⁸ equals `root`. So a coefficient that is shifted past x⁷ wraps around
    // to the low end of the block, multiplied by `root`.
    let wrapped = [field.multiply(right, root).to_array(), right.to_array()];
    let mut sum = field.multiply(right, left[0]);
    for power in 1..LANES {
        let shifted = &wrapped.as_flattened()[LANES - power..][..LANES];
        sum += field.multiply(f64x8::from_slice(right.simd, shifted), left[power]);
    }
    field.reduce(sum)
}

//! Adding vectors of limbs, exactly or modulo a number.

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

/// How a recurrence adds its vectors of counts.
pub trait Addition<V>: Copy {
    /// Whether sums outgrow their limb, so that carries must be passed on.
    const CARRIES: bool;

    fn add(self, one: V, other: V) -> V;
}

/// Addition for exact counts. A sum grows into its limb's spare bits until the carries are passed
/// on.
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl<S: Simd> Addition<u64x4<S>> for Plain {
    const CARRIES: bool = true;

    #[inline(always)]
    fn add(self, one: u64x4<S>, other: u64x4<S>) -> u64x4<S> {
        one + other
    }
}

/// Addition modulo a number, which this vector holds in every lane.
#[derive(Clone, Copy)]
pub(super) struct Modular<S: Simd>(pub u64x4<S>);

impl<S: Simd> Addition<u64x4<S>> for Modular<S> {
    const CARRIES: bool = false;

    #[inline(always)]
    fn add(self, one: u64x4<S>, other: u64x4<S>) -> u64x4<S> {
        // The modulus is below 2⁶³, so the difference is negative if the sum needs no reducing.
        let sum = one + other;
        let reduced = sum - self.0;
        let is_reduced_already = reduced.bitcast::<i64x4<S>>().simd_lt(0);
        is_reduced_already.select(sum, reduced)
    }
}

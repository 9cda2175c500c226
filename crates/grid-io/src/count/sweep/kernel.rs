//! The inner loop: a few diagonals of one plane, in registers.

use std::array;
use std::ops::{Add, BitAnd};

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

use super::{Lanes, Recurrence};

pub(super) const LANES: usize = 4;
/// Diagonals a pass. More of them load and store less, until the registers run out.
pub(super) const FUSED: usize = 4;

/// One digit of one track, for [`LANES`] neighbouring rows.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Quad(pub [u64; LANES]);

/// The two masks that a byte of gates stands for.
static MASKS: [[Quad; 2]; 256] = {
    let mut masks = [[Quad([0; LANES]); 2]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        masks[byte][bit / LANES].0[bit % LANES] = ((byte >> bit & 1) as u64).wrapping_neg();
        index += 1;
    }
    masks
};

#[derive(Clone, Copy)]
struct Vector<S: Simd, const MODULAR: bool> {
    lanes: u64x4<S>,
    modulus: u64x4<S>,
}

impl<S: Simd, const MODULAR: bool> Lanes for Vector<S, MODULAR> {}

impl<S: Simd, const MODULAR: bool> Add for Vector<S, MODULAR> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = self.lanes + other.lanes;
        if !MODULAR {
            return Self { lanes: sum, ..self };
        }
        // The modulus is below 2⁶³, so the sign of the difference tells whether it was too soon.
        let reduced = sum - self.modulus;
        let too_soon = reduced.bitcast::<i64x4<S>>().simd_lt(0);
        Self { lanes: too_soon.select(sum, reduced), ..self }
    }
}

impl<S: Simd, const MODULAR: bool> BitAnd for Vector<S, MODULAR> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { lanes: self.lanes & other.lanes, ..self }
    }
}

/// Moves `groups` on by `steps` diagonals, at most [`FUSED`]. Above the first group all is zero.
#[inline(always)]
pub(super) fn advance<S: Simd, R: Recurrence<TRACKS>, const TRACKS: usize, const MODULAR: bool>(
    simd: S,
    groups: &mut [[Quad; TRACKS]],
    gates: &[[u8; FUSED]],
    steps: usize,
    modulus: u64,
) {
    let zero =
        Vector::<S, MODULAR> { lanes: u64x4::splat(simd, 0), modulus: u64x4::splat(simd, modulus) };
    // What the group above held before each step. Its last row is above this group's first.
    let mut group_above = [[zero; TRACKS]; FUSED];
    for (group, gates) in groups.iter_mut().zip(gates) {
        let mut counts = [zero; TRACKS];
        for track in 0..TRACKS {
            counts[track].lanes = u64x4::load_array(simd, group[track].0);
        }
        for step in 0..steps.min(FUSED) {
            let mut above = std::mem::replace(&mut group_above[step], counts);
            for track in 0..TRACKS {
                above[track].lanes = above[track].lanes.slide::<{ LANES - 1 }>(counts[track].lanes);
            }
            let [first, second] = &MASKS[usize::from(gates[step])];
            let first = Vector { lanes: u64x4::load_array(simd, first.0), ..zero };
            let second = Vector { lanes: u64x4::load_array(simd, second.0), ..zero };
            counts = R::step(counts, above, [first, second]);
        }
        *group = array::from_fn(|track| Quad(counts[track].lanes.to_array()));
    }
}

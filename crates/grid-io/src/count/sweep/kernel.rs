//! The inner loop: a few diagonals of one plane, in registers.

use std::ops::{Add, BitAnd};

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

use super::{Lanes, Recurrence};

pub(super) const LANES: usize = 4;
/// Vectors in a group. Lane `l` of vector `v` is row `l * DEPTH + v`, so the rows above a vector are
/// the vector before it, and only one in a group needs a slow move across lanes.
pub(super) const DEPTH: usize = 4;
pub(super) const GROUP_ROWS: usize = LANES * DEPTH;
/// Diagonals a pass. More of them load and store less, until the registers run out.
pub(super) const FUSED: usize = 4;

/// One digit of one track, for [`LANES`] rows.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Quad(pub [u64; LANES]);

/// One digit of every track, for [`GROUP_ROWS`] neighbouring rows.
pub(super) type Group<const TRACKS: usize> = [[Quad; TRACKS]; DEPTH];

/// A group's gates for one pass: a byte for each vector and step.
pub(super) type GroupGates = [[u8; FUSED]; DEPTH];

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
    groups: &mut [Group<TRACKS>],
    gates: &[GroupGates],
    steps: usize,
    modulus: u64,
) {
    let zero =
        Vector::<S, MODULAR> { lanes: u64x4::splat(simd, 0), modulus: u64x4::splat(simd, modulus) };
    let load = |quad: &Quad| Vector { lanes: u64x4::load_array(simd, quad.0), ..zero };
    // The last vector of the group above, before each step.
    let mut last_above = [[zero; TRACKS]; FUSED];
    for (group, gates) in groups.iter_mut().zip(gates) {
        // Plain loops, since everything here must be inlined to be compiled for the vector level.
        let mut counts = [[zero; TRACKS]; DEPTH];
        for (count, quad) in counts.as_flattened_mut().iter_mut().zip(group.as_flattened()) {
            *count = load(quad);
        }
        for step in 0..steps.min(FUSED) {
            let last = counts[DEPTH - 1];
            let mut above = std::mem::replace(&mut last_above[step], last);
            for (above, last) in above.iter_mut().zip(last) {
                above.lanes = above.lanes.slide::<{ LANES - 1 }>(last.lanes);
            }
            for (here, gates) in counts.iter_mut().zip(gates) {
                let [first, second] = &MASKS[usize::from(gates[step])];
                (above, *here) = (*here, R::step(*here, above, [load(first), load(second)]));
            }
        }
        for (count, quad) in counts.as_flattened().iter().zip(group.as_flattened_mut()) {
            quad.0 = count.lanes.to_array();
        }
    }
}

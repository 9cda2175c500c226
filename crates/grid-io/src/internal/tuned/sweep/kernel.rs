//! The inner loop: a few anti-diagonals of one limb, in registers.

use std::ops::{Add, BitAnd};

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

use super::{Lanes, Recurrence};

pub(super) const LANES: usize = 4;
/// Vectors in a group. Lane `l` of vector `v` is row `l * DEPTH + v`, so the rows above a vector are
/// the vector before it, and only one in a group needs a slow move across lanes.
pub(super) const DEPTH: usize = 4;
pub(super) const GROUP_ROWS: usize = LANES * DEPTH;
/// Anti-diagonals per pass. More of them load and store less, until the registers run out.
pub(super) const FUSED: usize = 4;

/// One limb of one state, for [`LANES`] rows.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Quad(pub [u64; LANES]);

/// One limb of every state, for [`GROUP_ROWS`] neighbouring rows.
pub(super) type Group<const STATES: usize> = [[Quad; STATES]; DEPTH];

/// A group's masks for one pass: a byte for each vector and step.
pub(super) type GroupMasks = [[u8; FUSED]; DEPTH];

/// The two vectors that a byte of masks stands for.
static EXPANDED: [[Quad; 2]; 256] = {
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

/// Moves `groups` on by [`FUSED`] anti-diagonals, or by the `steps` that are left if those are fewer.
#[inline(always)]
pub(super) fn pass<S: Simd, R: Recurrence<STATES>, const STATES: usize>(
    simd: S,
    groups: &mut [Group<STATES>],
    masks: &[GroupMasks],
    steps: usize,
    modulus: Option<u64>,
) {
    // The constant lets the usual case be unrolled.
    match (modulus, steps) {
        (None, FUSED..) => advance::<S, R, STATES, false>(simd, groups, masks, FUSED, 0),
        (None, _) => advance::<S, R, STATES, false>(simd, groups, masks, steps, 0),
        (Some(modulus), FUSED..) => {
            advance::<S, R, STATES, true>(simd, groups, masks, FUSED, modulus)
        }
        (Some(modulus), _) => advance::<S, R, STATES, true>(simd, groups, masks, steps, modulus),
    }
}

/// Above the first group all is zero.
#[inline(always)]
fn advance<S: Simd, R: Recurrence<STATES>, const STATES: usize, const MODULAR: bool>(
    simd: S,
    groups: &mut [Group<STATES>],
    masks: &[GroupMasks],
    steps: usize,
    modulus: u64,
) {
    let zero =
        Vector::<S, MODULAR> { lanes: u64x4::splat(simd, 0), modulus: u64x4::splat(simd, modulus) };
    let load = |quad: &Quad| Vector { lanes: u64x4::load_array(simd, quad.0), ..zero };

    // The last vector of the group above, before each step.
    let mut last_above = [[zero; STATES]; FUSED];
    for (group, masks) in groups.iter_mut().zip(masks) {
        // Plain loops, since everything here must be inlined to be compiled for the vector level.
        let mut counts = [[zero; STATES]; DEPTH];
        for (count, quad) in counts.as_flattened_mut().iter_mut().zip(group.as_flattened()) {
            *count = load(quad);
        }

        for step in 0..steps.min(FUSED) {
            let last = counts[DEPTH - 1];
            let mut above = std::mem::replace(&mut last_above[step], last);
            for (above, last) in above.iter_mut().zip(last) {
                above.lanes = above.lanes.slide::<{ LANES - 1 }>(last.lanes);
            }

            // On the next anti-diagonal, what a row held is to the left of it and above the next row.
            for (here, masks) in counts.iter_mut().zip(masks) {
                let [first, second] = &EXPANDED[usize::from(masks[step])];
                let left = *here;
                *here = R::step(left, above, [load(first), load(second)]);
                above = left;
            }
        }

        for (count, quad) in counts.as_flattened().iter().zip(group.as_flattened_mut()) {
            quad.0 = count.lanes.to_array();
        }
    }
}

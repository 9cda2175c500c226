//! The inner loop of the sweep. It advances one group of rows by a few anti-diagonals. It handles
//! one limb at a time, so that the limb can stay in registers.
//!
//! [The parent module](super) defines its terms. This file has only plain loops and no closures,
//! since code gets the chosen vector instructions only if it is inlined.

use fearless_simd::{Simd, i64x4, prelude::*, u64x4};

use super::{Addition, Recurrence};

pub(super) const LANES: usize = 4;
pub(super) const LIMB_BITS: u32 = 56;
/// The number of anti-diagonals in a pass. A limb can double this many times, and then take a
/// carry, without overflowing its 64 bits.
pub(super) const STEPS: usize = 64 - LIMB_BITS as usize;

/// One number for each of [`LANES`] rows.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Quad(pub [u64; LANES]);

impl Quad {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array(simd, self.0)
    }
}

/// The same limb of every count in a group of rows. Any bits from [`LIMB_BITS`] on have been added
/// to the next limb already. They are cleared only when the limb is loaded, which saves a store.
pub(super) type Limb<const STATES: usize, const DEPTH: usize> = [[Quad; STATES]; DEPTH];

/// The bitwise "or" of all the numbers in a limb.
#[inline(always)]
pub(super) fn bits_of<S: Simd, const STATES: usize, const DEPTH: usize>(
    simd: S,
    limb: &Limb<STATES, DEPTH>,
) -> u64 {
    let mut bits = u64x4::splat(simd, 0);
    for quad in limb.as_flattened() {
        bits |= quad.load(simd);
    }
    let [a, b, c, d] = bits.to_array();
    a | b | c | d
}

/// The values that one limb has in a group's last row, before each step of a pass. The next group
/// needs them, because that row is directly above its own first row.
pub(super) type Edge<const STATES: usize> = [[u64; STATES]; STEPS];

/// The two masks of every row in a group, for one step.
type StepMasks<const DEPTH: usize> = [[Quad; 2]; DEPTH];

/// The masks of a group of rows for one pass. Each is a whole lane of ones or of zeros.
pub(super) struct Masks<const DEPTH: usize> {
    by_step: [StepMasks<DEPTH>; STEPS],
    steps: usize,
    /// This has a bit for each step, which is set if the first mask is set in every row.
    first_keeps_all: u64,
}

impl<const DEPTH: usize> Masks<DEPTH> {
    pub const EMPTY: Self =
        Self { by_step: [[[Quad::ZERO; 2]; DEPTH]; STEPS], steps: 0, first_keeps_all: 0 };

    /// Fills in the masks of `steps` steps from each row's two `words`, which have one bit for each
    /// step from `first_bit` on.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        simd: S,
        words: &[[[u64; 2]; DEPTH]; LANES],
        first_bit: usize,
        steps: usize,
    ) {
        self.steps = steps;
        self.first_keeps_all = u64::MAX;
        for [first, _] in words.as_flattened() {
            self.first_keeps_all &= first >> first_bit;
        }

        let zero = u64x4::splat(simd, 0);
        let mut bits = [[zero; 2]; DEPTH];
        for vector in 0..DEPTH {
            for mask in 0..2 {
                // Lane 0 has the last rows.
                let mut by_lane = Quad::ZERO;
                for lane in 0..LANES {
                    by_lane.0[lane] = words[LANES - 1 - lane][vector][mask];
                }
                bits[vector][mask] = by_lane.load(simd);
            }
        }

        for (step, masks) in self.by_step[..steps].iter_mut().enumerate() {
            let to_sign = (63 - first_bit - step) as u32;
            for (mask, &bits) in masks.as_flattened_mut().iter_mut().zip(bits.as_flattened()) {
                let is_set = (bits << to_sign).bitcast::<i64x4<S>>().simd_lt(0);
                mask.0 = is_set.select(!zero, zero).to_array();
            }
        }
    }
}

/// Advances a group's `limbs` by one step for each step in `masks`. For exact counts, each limb's
/// carry is then added to the next limb. The top limb has no next limb, so its carry stays in its
/// high bits for the caller to handle.
///
/// The `edges` come from the group above, and are replaced by this group's own.
#[inline(always)]
pub(super) fn pass<S, R, A, const STATES: usize, const DEPTH: usize>(
    simd: S,
    addition: A,
    limbs: &mut [Limb<STATES, DEPTH>],
    edges: &mut [Edge<STATES>],
    masks: &Masks<DEPTH>,
) where
    S: Simd,
    R: Recurrence<STATES, DEPTH>,
    A: Addition<u64x4<S>>,
{
    let limb_mask = u64x4::splat(simd, (1 << LIMB_BITS) - 1);

    let mut lower = &[[Quad::ZERO; STATES]; DEPTH];
    for (limb, edge) in limbs.iter_mut().zip(edges) {
        let mut counts = [[u64x4::splat(simd, 0); STATES]; DEPTH];
        for vector in 0..DEPTH {
            for state in 0..STATES {
                counts[vector][state] = limb[vector][state].load(simd);
                if A::CARRIES {
                    counts[vector][state] &= limb_mask;
                }
            }
        }

        // If there are few obstacles, the first mask is all ones in most steps, and a branch then
        // skips applying it. The branch goes the same way for every limb of a group, so the
        // processor soon predicts it. Counts modulo a number have only one limb, so the prediction
        // would be poor, and they always apply the mask.
        let mut keeps_all = masks.first_keeps_all;
        for (masks, edge) in masks.by_step[..masks.steps].iter().zip(edge) {
            let above = swap_edge::<S, R, STATES, DEPTH>(simd, &counts, edge);
            if A::CARRIES && keeps_all & 1 == 1 {
                step::<S, R, STATES, DEPTH>(simd, addition, &mut counts, above, masks, true);
            } else {
                step::<S, R, STATES, DEPTH>(simd, addition, &mut counts, above, masks, false);
            }
            keeps_all >>= 1;
        }

        for vector in 0..DEPTH {
            for state in 0..STATES {
                let mut count = counts[vector][state];
                if A::CARRIES {
                    count += lower[vector][state].load(simd) >> LIMB_BITS;
                }
                limb[vector][state].0 = count.to_array();
            }
        }
        lower = limb;
    }
}

/// Returns the counts of the rows above those of vector 0. One of those rows belongs to the group
/// above, so it is read from `edge`. This group's last row is then written there, for the group
/// below.
#[inline(always)]
fn swap_edge<S: Simd, R: Recurrence<STATES, DEPTH>, const STATES: usize, const DEPTH: usize>(
    simd: S,
    counts: &[[u64x4<S>; STATES]; DEPTH],
    edge: &mut [u64; STATES],
) -> [u64x4<S>; STATES] {
    let mut above_first = counts[DEPTH - 1];
    for state in 0..STATES {
        if R::READ_FROM_ABOVE[state] {
            let last = above_first[state];
            above_first[state] = last.slide::<1>(u64x4::splat(simd, edge[state]));
            edge[state] = last[0];
        }
    }
    above_first
}

/// Applies the recurrence once to `counts`, which holds the same limb (56-bit digit) of every count
/// in a group of rows. That moves them on by one anti-diagonal.
#[inline(always)]
fn step<S: Simd, R: Recurrence<STATES, DEPTH>, const STATES: usize, const DEPTH: usize>(
    simd: S,
    addition: impl Addition<u64x4<S>>,
    counts: &mut [[u64x4<S>; STATES]; DEPTH],
    above_first: [u64x4<S>; STATES],
    masks: &StepMasks<DEPTH>,
    first_keeps_all: bool,
) {
    // A row's new count depends on its own old count (the cell to the left) and on the old count of
    // the previous row (the cell above). The rows are updated from the bottom up, so that each old
    // count is overwritten only after its last use.
    for vector in (0..DEPTH).rev() {
        let above = if vector == 0 { above_first } else { counts[vector - 1] };
        let [first, second] = &masks[vector];
        let first = if first_keeps_all { u64x4::splat(simd, u64::MAX) } else { first.load(simd) };
        counts[vector] = R::step(addition, counts[vector], above, [first, second.load(simd)]);
    }
}

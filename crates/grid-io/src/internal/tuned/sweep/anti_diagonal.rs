//! Stores the counts of one anti-diagonal in groups of rows, and advances them across the
//! rectangle. The parent module defines the terms.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use super::addition::{Modular, Plain};
use super::kernel::{self, Edge, LANES, LIMB_BITS, Limb, Masks, Quad, STEPS};
use super::{Entry, Recurrence};
use crate::TooCostly;
use crate::count::Modulus;
use crate::internal::arithmetic::from_digits;
use crate::internal::tuned::numbers::Semiring;
use crate::internal::work::Meter;

/// The sweep asks a recurrence for the masks of this many anti-diagonals at once, one bit for each.
const DIAGONALS: usize = 64;
const PASSES: usize = DIAGONALS / STEPS;
/// A sweep reserves at most this much memory when it starts, and allocates more as its counts grow.
const MOST_RESERVED_BYTES: usize = 64 << 20;
/// A step that adds modulo a number takes this many times as long as a step on one limb of exact
/// counts, as measured with AVX2.
pub(super) const COST_OF_REDUCING: f64 = 2.0;

/// The work of one step on one limb of a group.
pub(super) fn step_cost(states: usize, depth: usize) -> f64 {
    // These are fitted to timings of recurrences with one state and with four, with AVX2.
    const PER_VECTOR: f64 = 0.4;
    const PER_STATE: f64 = 0.25;
    depth as f64 * (PER_VECTOR + PER_STATE * states as f64)
}

/// The counts on one anti-diagonal, by row.
pub(super) struct AntiDiagonal<const STATES: usize, const DEPTH: usize> {
    /// Each group's limbs, the least significant first, up to the last that is not zero.
    groups: Vec<Vec<Limb<STATES, DEPTH>>>,
    modulus: Option<Modulus>,
}

impl<const STATES: usize, const DEPTH: usize> AntiDiagonal<STATES, DEPTH> {
    const GROUP_ROWS: usize = LANES * DEPTH;
    const ZERO_LIMB: Limb<STATES, DEPTH> = [[Quad::ZERO; STATES]; DEPTH];
    const ZERO_EDGE: Edge<STATES> = [[0; STATES]; STEPS];

    /// The anti-diagonal on which the recurrence starts.
    fn first(recurrence: &impl Recurrence<STATES, DEPTH>, modulus: Option<Modulus>) -> Self {
        // A count at most doubles at each step, so it grows by at most one bit per anti-diagonal.
        // Each group reserves enough limbs for that, within `MOST_RESERVED_BYTES`, so that its
        // vector does not have to be reallocated as the counts grow.
        let most_limbs = match modulus {
            Some(_) => 1,
            None => recurrence.last_diagonal() / LIMB_BITS as usize + 2,
        };
        let mut groups = Vec::new();
        let group_count = recurrence.size().rows.div_ceil(Self::GROUP_ROWS);
        let affordable = MOST_RESERVED_BYTES / size_of::<Limb<STATES, DEPTH>>() / group_count;
        groups.resize_with(group_count, || Vec::with_capacity(most_limbs.min(affordable)));

        let start = recurrence.start();
        let one = u64::from(modulus.is_none_or(|modulus| modulus.get() > 1));
        let mut units = Self::ZERO_LIMB;
        let (vector, lane) = Self::place(start.row);
        for (quad, is_one) in units[vector].iter_mut().zip(start.ones) {
            quad.0[lane] = if is_one { one } else { 0 };
        }
        groups[0].push(units);
        Self { groups, modulus }
    }

    /// Runs the recurrence from its start, and returns its last anti-diagonal.
    pub fn sweep<R: Recurrence<STATES, DEPTH>>(
        recurrence: &R,
        modulus: Option<Modulus>,
        level: Level,
        meter: &Meter<'_>,
    ) -> Result<Self, TooCostly> {
        let last = recurrence.last_diagonal();
        let cost =
            step_cost(STATES, DEPTH) * if modulus.is_some() { COST_OF_REDUCING } else { 1.0 };

        let mut counts = Self::first(recurrence, modulus);
        let mut words = Vec::new();
        let mut edges = Default::default();
        for first in (recurrence.start().diagonal + 1..=last).step_by(DIAGONALS) {
            if counts.groups.iter().all(Vec::is_empty) {
                break;
            }

            let groups_reached =
                counts.groups.len().min((first + DIAGONALS) / Self::GROUP_ROWS + 1);
            words.clear();
            words.resize(groups_reached * Self::GROUP_ROWS, [u64::MAX; 2]);
            recurrence.clear_masks(first, &mut words);

            let steps = DIAGONALS.min(last + 1 - first);
            let limb_steps =
                dispatch!(level, simd => counts.advance::<_, R>(simd, &words, steps, &mut edges));
            meter.spend((limb_steps as f64 * cost) as u64)?;
        }
        Ok(counts)
    }

    /// Moves on by `steps` anti-diagonals, with each row's masks in `words`. It returns the number
    /// of steps summed over all limbs, which measures its work.
    #[inline(always)]
    fn advance<S: Simd, R: Recurrence<STATES, DEPTH>>(
        &mut self,
        simd: S,
        words: &[[u64; 2]],
        steps: usize,
        edges_by_pass: &mut [Vec<Edge<STATES>>; PASSES],
    ) -> usize {
        // An edge holds the row above a group. Above the first group every count is zero.
        for edges in edges_by_pass.iter_mut() {
            edges.clear();
        }

        let words_by_group = words.as_chunks::<DEPTH>().0.as_chunks::<LANES>().0;
        let mut masks = Masks::EMPTY;
        let mut limb_steps = 0;
        for (limbs, words) in self.groups.iter_mut().zip(words_by_group) {
            // Each group makes all its passes before the next group starts, so that its limbs stay
            // in the processor's cache from one pass to the next.
            for (first_step, edges) in (0..steps).step_by(STEPS).zip(edges_by_pass.iter_mut()) {
                Self::pad(limbs, edges);
                if limbs.is_empty() {
                    continue;
                }

                let pass_steps = STEPS.min(steps - first_step);
                masks.expand(simd, words, first_step, pass_steps);
                limb_steps += pass_steps * limbs.len();
                match self.modulus {
                    None => {
                        kernel::pass::<S, R, _, STATES, DEPTH>(simd, Plain, limbs, edges, &masks);
                    }
                    Some(modulus) => {
                        let addition = Modular(u64x4::splat(simd, modulus.get()));
                        kernel::pass::<S, R, _, STATES, DEPTH>(
                            simd, addition, limbs, edges, &masks,
                        );
                    }
                }

                Self::normalize(simd, limbs, edges, self.modulus.is_none());
            }
        }
        limb_steps
    }

    /// Appends zeros to a group's `limbs` or to its `edges`, so that both have the same length.
    #[inline(never)]
    fn pad(limbs: &mut Vec<Limb<STATES, DEPTH>>, edges: &mut Vec<Edge<STATES>>) {
        let length = limbs.len().max(edges.len());
        limbs.resize_with(length, || Self::ZERO_LIMB);
        edges.resize_with(length, || Self::ZERO_EDGE);
    }

    /// Removes the leading zeros of `limbs` and of `edges`. If `is_exact`, a carry out of the top
    /// limb becomes a new limb.
    #[inline(always)]
    fn normalize<S: Simd>(
        simd: S,
        limbs: &mut Vec<Limb<STATES, DEPTH>>,
        edges: &mut Vec<Edge<STATES>>,
        is_exact: bool,
    ) {
        while let Some(top) = limbs.last() {
            let bits = kernel::bits_of(simd, top);
            if is_exact && bits >> LIMB_BITS != 0 {
                Self::push_carries(limbs);
            }
            if bits != 0 {
                break;
            }
            limbs.pop();
        }

        while let Some(top) = edges.last()
            && top.as_flattened().iter().fold(0, |bits, count| bits | count) == 0
        {
            edges.pop();
        }
    }

    /// Appends a limb that holds the carries out of the top limb.
    #[inline(never)]
    fn push_carries(limbs: &mut Vec<Limb<STATES, DEPTH>>) {
        let mut carries = limbs[limbs.len() - 1];
        for Quad(lanes) in carries.as_flattened_mut() {
            *lanes = lanes.map(|lane| lane >> LIMB_BITS);
        }
        limbs.push(carries);
    }

    /// The vector and the lane of a row in its group.
    fn place(row: usize) -> (usize, usize) {
        (row % DEPTH, LANES - 1 - row % Self::GROUP_ROWS / DEPTH)
    }

    /// One count, put together from its limbs.
    pub fn count<N: Semiring>(&self, numbers: N, Entry { state, row }: Entry) -> N::Number {
        let (vector, lane) = Self::place(row);
        let value = |limb: &Limb<STATES, DEPTH>| u128::from(limb[vector][state].0[lane]);
        match &self.groups[row / Self::GROUP_ROWS][..] {
            [only] => numbers.number(value(only) as u64),
            limbs => numbers.reduce(from_digits::<LIMB_BITS>(limbs.iter().map(value))),
        }
    }
}

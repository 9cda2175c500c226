//! One anti-diagonal's counts, limb by limb, and moving it across the rectangle.

use std::ops::Range;
use std::{array, mem};

use fearless_simd::{Level, Simd, dispatch};

use super::kernel::{self, DEPTH, FUSED, GROUP_ROWS, Group, LANES, Quad};
use super::masks::{DIAGONALS, Masks};
use super::{Entry, Recurrence, Size, Start};
use crate::TooCostly;
use crate::count::Modulus;
use crate::internal::work::Meter;

pub(super) const LIMB_BITS: u32 = 48;
/// A limb doubles at most this often, and takes a carry, without leaving its 64 bits.
const STEPS_PER_CARRY: usize = 64 - LIMB_BITS as usize;
/// How many times longer a step takes when each addition reduces. Measured with AVX2.
pub(super) const COST_OF_REDUCING: f64 = 2.0;

/// The work of one step on one group.
pub(super) fn step_cost(states: usize) -> f64 {
    // Fitted to the times of one state and of four, with AVX2.
    const PER_VECTOR: f64 = 0.4;
    const PER_STATE: f64 = 0.25;
    DEPTH as f64 * (PER_VECTOR + PER_STATE * states as f64)
}

/// The same limb of every count on the anti-diagonal.
struct Limb<const STATES: usize> {
    groups: Vec<Group<STATES>>,
    /// The other groups are zero, or have left the rectangle.
    live: Range<usize>,
}

impl<const STATES: usize> Limb<STATES> {
    const ZERO: Group<STATES> = [[Quad([0; LANES]); STATES]; DEPTH];

    fn new(groups: usize) -> Self {
        Self { groups: vec![Self::ZERO; groups], live: 0..0 }
    }

    /// Takes in the groups that counts can reach before the next carry, as far as they are `inside`.
    fn widen(&mut self, inside: &Range<usize>) {
        if !self.live.is_empty() {
            let end = (self.live.end + STEPS_PER_CARRY.div_ceil(GROUP_ROWS)).min(inside.end);
            self.live = self.live.start.max(inside.start)..end;
        }
    }

    #[inline(always)]
    fn trim(&mut self) {
        while !self.live.is_empty() && self.groups[self.live.start] == Self::ZERO {
            self.live.start += 1;
        }
        while !self.live.is_empty() && self.groups[self.live.end - 1] == Self::ZERO {
            self.live.end -= 1;
        }
    }

    /// Adds the `carries` from the limb below, and leaves this limb's own in their place.
    #[inline(always)]
    fn carry(&mut self, carries: &mut Self) {
        let live = match (self.live.clone(), carries.live.clone()) {
            (own, carried) if own.is_empty() && carried.is_empty() => return,
            (empty, live) | (live, empty) if empty.is_empty() => live,
            (own, carried) => own.start.min(carried.start)..own.end.max(carried.end),
        };

        let own = self.groups[live.clone()].as_flattened_mut().as_flattened_mut();
        let carried = carries.groups[live.clone()].as_flattened_mut().as_flattened_mut();
        for (own, carried) in own.iter_mut().zip(carried) {
            let sums: [u64; LANES] =
                array::from_fn(|lane| own.0[lane].wrapping_add(carried.0[lane]));
            own.0 = sums.map(|sum| sum % (1 << LIMB_BITS));
            carried.0 = sums.map(|sum| sum >> LIMB_BITS);
        }

        self.live = live.clone();
        carries.live = live;
        carries.trim();
    }
}

/// The counts on one anti-diagonal, by row.
pub(super) struct AntiDiagonal<const STATES: usize> {
    /// The least significant first.
    limbs: Vec<Limb<STATES>>,
    carries: Limb<STATES>,
    modulus: Option<Modulus>,
}

impl<const STATES: usize> AntiDiagonal<STATES> {
    fn first(start: &Start<STATES>, groups: usize, modulus: Option<Modulus>) -> Self {
        let one = u64::from(modulus.is_none_or(|modulus| modulus.get() > 1));
        let mut units = Limb { live: 0..1, ..Limb::new(groups) };
        for (quad, is_one) in units.groups[0][start.row % DEPTH].iter_mut().zip(start.ones) {
            quad.0[start.row / DEPTH] = if is_one { one } else { 0 };
        }
        Self { limbs: vec![units], carries: Limb::new(groups), modulus }
    }

    /// The recurrence's last anti-diagonal.
    pub fn sweep<R: Recurrence<STATES>>(
        recurrence: &R,
        modulus: Option<Modulus>,
        level: Level,
        meter: &Meter<'_>,
    ) -> Result<Self, TooCostly> {
        let Size { rows, cols } = recurrence.size();
        let groups = rows.div_ceil(GROUP_ROWS);
        let start = recurrence.start();
        let last = recurrence.last_diagonal();
        let cost = step_cost(STATES) * if modulus.is_some() { COST_OF_REDUCING } else { 1.0 };

        let mut counts = Self::first(&start, groups, modulus);
        let mut masks = Masks::default();
        for first in (start.diagonal + 1..=last).step_by(DIAGONALS) {
            if counts.limbs.iter().all(|limb| limb.live.is_empty()) {
                break;
            }

            // One row early, since a cell in the last column reads the row above it.
            let first_group = first.saturating_sub(cols) / GROUP_ROWS;
            let inside = first_group..groups.min((first + DIAGONALS) / GROUP_ROWS + 1);
            masks.load(recurrence, first, inside.clone());

            let steps = DIAGONALS.min(last + 1 - first);
            let group_steps =
                dispatch!(level, simd => counts.advance::<_, R>(simd, &masks, &inside, steps));
            meter.spend((group_steps as f64 * cost) as u64)?;
        }
        Ok(counts)
    }

    /// Moves on by `steps` of the loaded anti-diagonals, and tells how many steps of a group that took.
    #[inline(always)]
    fn advance<S: Simd, R: Recurrence<STATES>>(
        &mut self,
        simd: S,
        masks: &Masks,
        inside: &Range<usize>,
        steps: usize,
    ) -> usize {
        let modulus = self.modulus.map(Modulus::get);
        let mut group_steps = 0;
        for first in (0..steps).step_by(STEPS_PER_CARRY) {
            for limb in &mut self.limbs {
                limb.widen(inside);
                for step in (first..steps.min(first + STEPS_PER_CARRY)).step_by(FUSED) {
                    if !limb.live.is_empty() {
                        let masks = masks.of_pass(step / FUSED, &limb.live);
                        let groups = &mut limb.groups[limb.live.clone()];
                        kernel::pass::<S, R, STATES>(simd, groups, masks, steps - step, modulus);
                        group_steps += FUSED * groups.len();
                    }
                }

                if modulus.is_none() {
                    limb.carry(&mut self.carries);
                }
                limb.trim();
            }

            // What the top limb carries out becomes a new limb.
            if !self.carries.live.is_empty() {
                let fresh = Limb::new(self.carries.groups.len());
                self.limbs.push(mem::replace(&mut self.carries, fresh));
            }
        }
        group_steps
    }

    /// The limbs of one count, least significant first.
    pub fn limbs(&self, Entry { state, row }: Entry) -> impl Iterator<Item = u64> {
        let group = row / GROUP_ROWS;
        let vector = row % DEPTH;
        let lane = row % GROUP_ROWS / DEPTH;

        let top = self.limbs.iter().rposition(|limb| limb.live.contains(&group));
        let limbs = &self.limbs[..top.map_or(0, |top| top + 1)];
        limbs.iter().map(move |limb| limb.groups[group][vector][state].0[lane])
    }
}

//! One diagonal's counts, as planes of digits, and moving it across the rectangle.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::gates::{DIAGONALS, Gates};
use super::kernel::{DEPTH, FUSED, GROUP_ROWS, Group, LANES, Quad, advance};
use super::{Recurrence, Start};
use crate::count::Modulus;
use crate::work::{Meter, TooCostly};

pub(super) const DIGIT_BITS: u32 = 48;
/// A digit doubles at most this often, and takes a carry, without leaving its 64 bits.
const STEPS_PER_CARRY: usize = 64 - DIGIT_BITS as usize;

/// The work of one step on one group.
pub(super) fn step_cost(tracks: usize) -> f64 {
    DEPTH as f64 * (0.4 + 0.25 * tracks as f64)
}

/// One digit of every count on the diagonal.
struct Plane<const TRACKS: usize> {
    groups: Vec<Group<TRACKS>>,
    /// The other groups are zero, or have left the rectangle.
    live: Range<usize>,
}

impl<const TRACKS: usize> Plane<TRACKS> {
    const ZERO: Group<TRACKS> = [[Quad([0; LANES]); TRACKS]; DEPTH];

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

    /// Adds the `carries` from the plane below, and leaves this plane's own in their place.
    #[inline(always)]
    fn carry(&mut self, carries: &mut Self) {
        let live = match (self.live.clone(), carries.live.clone()) {
            (own, carried) if own.is_empty() && carried.is_empty() => return,
            (empty, live) | (live, empty) if empty.is_empty() => live,
            (own, carried) => own.start.min(carried.start)..own.end.max(carried.end),
        };
        let digits = self.groups[live.clone()].as_flattened_mut().as_flattened_mut();
        for (digits, carries) in digits
            .iter_mut()
            .zip(carries.groups[live.clone()].as_flattened_mut().as_flattened_mut())
        {
            let sums: [u64; LANES] =
                std::array::from_fn(|lane| digits.0[lane].wrapping_add(carries.0[lane]));
            digits.0 = sums.map(|sum| sum % (1 << DIGIT_BITS));
            carries.0 = sums.map(|sum| sum >> DIGIT_BITS);
        }
        (self.live, carries.live) = (live.clone(), live);
        carries.trim();
    }
}

/// The counts on one diagonal, by row.
pub(super) struct Front<const TRACKS: usize> {
    planes: Vec<Plane<TRACKS>>,
    carries: Plane<TRACKS>,
    modulus: Option<Modulus>,
}

impl<const TRACKS: usize> Front<TRACKS> {
    pub fn sweep<R: Recurrence<TRACKS>>(
        recurrence: &R,
        last_diagonal: usize,
        modulus: Option<Modulus>,
        level: Level,
        meter: &Meter<'_>,
    ) -> Result<Self, TooCostly> {
        let (rows, cols) = recurrence.size();
        let groups = rows.div_ceil(GROUP_ROWS);
        let Start { diagonal, row, ones } = recurrence.start();
        let mut units = Plane { live: 0..1, ..Plane::new(groups) };
        for (quad, is_one) in units.groups[0][row % DEPTH].iter_mut().zip(ones) {
            quad.0[row / DEPTH] = u64::from(is_one) % modulus.map_or(2, Modulus::get);
        }
        let mut front = Self { planes: vec![units], carries: Plane::new(groups), modulus };
        let mut gates = Gates::default();
        for first in (diagonal + 1..=last_diagonal).step_by(DIAGONALS) {
            if front.planes.iter().all(|plane| plane.live.is_empty()) {
                break;
            }
            // One row early, since a cell in the last column reads the row above it.
            let inside = first.saturating_sub(cols) / GROUP_ROWS
                ..groups.min((first + DIAGONALS) / GROUP_ROWS + 1);
            gates.load(recurrence, first, inside.clone());
            let steps = DIAGONALS.min(last_diagonal + 1 - first);
            let group_steps =
                dispatch!(level, simd => front.advance::<_, R>(simd, &gates, &inside, steps));
            let reductions = if modulus.is_some() { 2.0 } else { 1.0 };
            meter.spend((group_steps as f64 * step_cost(TRACKS) * reductions) as u64)?;
        }
        Ok(front)
    }

    /// Moves on by `steps` of the loaded diagonals, and tells how many steps of a group that took.
    #[inline(always)]
    fn advance<S: Simd, R: Recurrence<TRACKS>>(
        &mut self,
        simd: S,
        gates: &Gates,
        inside: &Range<usize>,
        steps: usize,
    ) -> usize {
        let mut group_steps = 0;
        for first in (0..steps).step_by(STEPS_PER_CARRY) {
            for plane in &mut self.planes {
                plane.widen(inside);
                for step in (first..steps.min(first + STEPS_PER_CARRY)).step_by(FUSED) {
                    if plane.live.is_empty() {
                        break;
                    }
                    let line = gates.line(step / FUSED, &plane.live);
                    let groups = &mut plane.groups[plane.live.clone()];
                    // The constant lets the usual case be unrolled.
                    match (self.modulus.map(Modulus::get), steps - step) {
                        (None, FUSED..) => {
                            advance::<S, R, TRACKS, false>(simd, groups, line, FUSED, 0)
                        }
                        (None, rest) => advance::<S, R, TRACKS, false>(simd, groups, line, rest, 0),
                        (Some(m), FUSED..) => {
                            advance::<S, R, TRACKS, true>(simd, groups, line, FUSED, m)
                        }
                        (Some(m), rest) => {
                            advance::<S, R, TRACKS, true>(simd, groups, line, rest, m)
                        }
                    }
                    group_steps += FUSED * line.len();
                }
                if self.modulus.is_none() {
                    plane.carry(&mut self.carries);
                }
                plane.trim();
            }
            if !self.carries.live.is_empty() {
                let fresh = Plane::new(self.carries.groups.len());
                self.planes.push(std::mem::replace(&mut self.carries, fresh));
            }
        }
        group_steps
    }

    /// The digits of one count, least significant first.
    pub fn digits(&self, (track, row): (usize, usize)) -> impl Iterator<Item = u64> {
        let length = self.planes.iter().rposition(|plane| plane.live.contains(&(row / GROUP_ROWS)));
        let planes = &self.planes[..length.map_or(0, |top| top + 1)];
        planes.iter().map(move |plane| {
            plane.groups[row / GROUP_ROWS][row % DEPTH][track].0[row % GROUP_ROWS / DEPTH]
        })
    }
}

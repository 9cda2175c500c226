//! The dominance search's inner loop, over a list of arrivals.

use std::mem;

use grid_io::internal::BitSet;

use super::dominance::{ARRIVALS_PER_SLICE, Counts};
use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, REACH, WINDOW};
use crate::route::{JUMPS, STEPS};

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
type Buffer = [Arrival; RING];
const RING: usize = 1 << 10;

/// So many arrivals fit in the buffer, with all that one move leads to.
pub(super) const SMALL_FRONTIER: usize = RING / (1 + STEPS.len() + JUMPS.len());

/// The entry of a free cell before its first arrival.
pub(super) fn unreached(most_jumps: u32) -> u32 {
    most_jumps + 2
}

pub(super) trait Entry: Copy + Ord + Into<u32> {
    /// `entry` is at most that of a cell that is not reached.
    fn new(entry: u32) -> Self;
}

impl Entry for u8 {
    fn new(entry: u32) -> Self {
        entry as u8
    }
}

impl Entry for u32 {
    fn new(entry: u32) -> Self {
        entry
    }
}

/// Eleven moves in twelve are dominated, so the compiler should lay those out in a straight line.
#[cold]
#[inline]
fn unlikely() {}

/// The inner loop's state. Its `buffer` is a ring, which `end` goes round.
struct Expansion<'a> {
    grid: &'a PaddedGrid,
    can_jump: Option<&'a BitSet>,
    buffer: &'a mut Buffer,
    end: usize,
    new_cells: usize,
}

impl Expansion<'_> {
    fn add_to(&self, counts: &mut Counts, moves: u32, arrivals: usize) {
        counts.moves += moves;
        counts.arrivals += arrivals;
        counts.cells_seen += self.new_cells;
        counts.work += arrivals as u64 * self.grid.work_per_arrival;
    }

    /// Makes every move from `here`. Among many obstacles no branch could guess which steps are of use, so
    /// there they are `BRANCHLESS`: each is written down, and kept by moving on.
    #[inline(always)]
    fn move_from<E: Entry, const BRANCHLESS: bool>(&mut self, here: Arrival, entries: &mut [E]) {
        let Self { grid, can_jump, .. } = *self;
        // All the moves share one check of the bounds.
        let pitch = grid.pitch as usize;
        let window = &mut entries[grid.corner_of_window(here.cell)..][..2 * REACH * pitch + WINDOW];

        let mut arrive = |place: Place, offset: Cell, jumps: u32, is_branchless: bool| {
            let entry = &mut window[place.row.wrapping_mul(pitch).wrapping_add(place.col)];
            let (before, after) = (*entry, E::new(jumps + 1));
            if is_branchless || after < before {
                if !is_branchless {
                    unlikely();
                }
                self.new_cells += usize::from(before == E::new(unreached(grid.most_jumps)));
                *entry = after.min(before);
                self.buffer[self.end % RING] =
                    Arrival { cell: here.cell.wrapping_add(offset), jumps };
                self.end += usize::from(after < before);
            }
        };

        for (step, offset) in STEPS.into_iter().zip(grid.steps) {
            arrive(Place::after(step), offset, here.jumps, BRANCHLESS);
        }
        if here.jumps < grid.most_jumps
            && can_jump.is_none_or(|cells| cells.contains(here.cell as usize))
        {
            for (jump, &offset) in JUMPS.into_iter().zip(&grid.jumps) {
                arrive(Place::after(jump), offset, here.jumps + 1, false);
            }
        }
    }
}

/// Moves a list of arrivals on.
pub(super) struct Expander {
    /// The cells from which some jump lands, if they are few, as they are between thick walls.
    can_jump: Option<BitSet>,
    buffer: Buffer,
    /// Kept for its memory.
    next_frontier: Vec<Arrival>,
}

impl Expander {
    pub fn new(grid: &PaddedGrid) -> Self {
        let may_be_few = grid.most_jumps > 0 && !grid.terrain.is_irregular;
        let can_jump = may_be_few.then(|| grid.cells_that_can_jump());
        let can_jump = can_jump.filter(|cells| cells.count_ones() < grid.free_cells / 2);
        Self { can_jump, buffer: [Arrival { cell: 0, jumps: 0 }; _], next_frontier: Vec::new() }
    }

    /// Replaces the `level` by what follows from it. Inlined, it runs short of registers.
    #[inline(never)]
    pub fn expand<E: Entry>(
        &mut self,
        grid: &PaddedGrid,
        frontier: &mut Vec<Arrival>,
        entries: &mut [E],
        counts: &mut Counts,
    ) {
        let Self { can_jump, buffer, next_frontier } = self;
        let mut expansion =
            Expansion { grid, can_jump: can_jump.as_ref(), buffer, end: 0, new_cells: 0 };
        let is_branchless = grid.terrain.prefers_branchless;
        for batch in frontier.chunks(SMALL_FRONTIER) {
            if is_branchless {
                batch.iter().for_each(|&here| expansion.move_from::<E, true>(here, entries));
            } else {
                batch.iter().for_each(|&here| expansion.move_from::<E, false>(here, entries));
            }
            next_frontier.extend_from_slice(&expansion.buffer[..mem::take(&mut expansion.end)]);
        }
        expansion.add_to(counts, 1, frontier.len());
        mem::swap(frontier, next_frontier);
        next_frontier.clear();
    }

    /// Makes level after level within the `buffer`, while they are narrow. The first goes into the `targets`.
    #[inline(never)]
    pub fn expand_small<E: Entry>(
        &mut self,
        grid: &PaddedGrid,
        frontier: &mut Vec<Arrival>,
        [mut targets, mut sources]: [&mut [E]; 2],
        counts: &mut Counts,
    ) {
        let Self { can_jump, buffer, .. } = self;
        buffer[..frontier.len()].copy_from_slice(frontier);
        let can_jump = can_jump.as_ref();
        let mut expansion = Expansion { grid, can_jump, buffer, end: frontier.len(), new_cells: 0 };
        let (mut start, mut moves) = (0, 0);

        'moves: while (1..=SMALL_FRONTIER).contains(&(expansion.end - start))
            && start < ARRIVALS_PER_SLICE
        {
            let end = expansion.end;
            for index in start..end {
                let here = expansion.buffer[index % RING];
                if here.cell == grid.goal {
                    // The search ends with this level, so it is given back whole.
                    expansion.end = end;
                    break 'moves;
                }
                expansion.move_from::<E, false>(here, targets);
            }
            mem::swap(&mut targets, &mut sources);
            (start, moves) = (end, moves + 1);
        }

        frontier.clear();
        frontier.extend((start..expansion.end).map(|index| expansion.buffer[index % RING]));
        expansion.add_to(counts, moves, start);
    }
}

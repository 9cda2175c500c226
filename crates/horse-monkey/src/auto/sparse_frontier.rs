//! The inner loops for a sparse frontier: a list of arrivals, from each of which every move is
//! tried.

use std::mem;

use grid_io::internal::BitSet;

use super::dominance::{ARRIVALS_PER_SLICE, Counts};
use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, REACH, WINDOW};
use crate::route::{JUMPS, STEPS};

/// A ring buffer in which new arrivals gather before they join the next frontier. Unlike a `Vec` it
/// cannot grow, so the inner loop makes no call, and is about a twentieth faster.
type Buffer = [Arrival; RING];
const RING: usize = 1 << 10;

/// A frontier of at most this many arrivals fits in the [`Buffer`], together with all the arrivals
/// that one move can make from it.
pub(super) const SMALL_FRONTIER: usize = RING / (1 + STEPS.len() + JUMPS.len());

/// The entry of a free cell before its first arrival. It is as if K + 1 jumps had reached the cell,
/// so that any real arrival is better.
pub(super) fn unreached(most_jumps: u32) -> u32 {
    most_jumps + 2
}

/// A type of number that the dominance table can hold.
pub(super) trait Entry: Copy + Ord + Into<u32> {
    /// Converts an `entry` that is at most [`unreached`], and therefore fits.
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

/// Marks the branch that calls it as rare. About eleven moves in twelve are dominated, so the code
/// for those should run in a straight line.
#[cold]
#[inline]
fn unlikely() {}

/// The state of the inner loop.
struct Expansion<'a> {
    grid: &'a PaddedGrid,
    can_jump: Option<&'a BitSet>,
    buffer: &'a mut Buffer,
    /// The number of arrivals written so far. The next one goes to `buffer[end % RING]`.
    end: usize,
    /// The number of cells that were reached for the first time.
    new_cells: usize,
}

impl Expansion<'_> {
    /// Adds to the `counts` that this loop has made so many `moves`, from so many `arrivals` in
    /// all.
    fn add_to(&self, counts: &mut Counts, moves: u32, arrivals: usize) {
        counts.moves += moves;
        counts.arrivals += arrivals;
        counts.cells_seen += self.new_cells;
        counts.work += arrivals as u64 * self.grid.work_per_arrival;
    }

    /// Tries every move from `here`, and adds the arrivals that are not dominated to the buffer.
    ///
    /// Among many obstacles, the processor cannot predict which steps will be kept. With
    /// `BRANCHLESS`, every step is therefore written to the buffer, and `end` moves past it only if
    /// it is kept.
    #[inline(always)]
    fn move_from<E: Entry, const BRANCHLESS: bool>(&mut self, here: Arrival, entries: &mut [E]) {
        let Self { grid, can_jump, .. } = *self;
        // Every move lands within this window of entries, so one bounds check serves them all.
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

/// Makes moves from a sparse frontier.
pub(super) struct Expander {
    /// The cells from which some jump lands on a free cell, so that no jump is tried from the
    /// others. It is `None` unless most cells cannot jump, as between thick walls.
    can_jump: Option<BitSet>,
    buffer: Buffer,
    /// This list is empty between two moves, and is kept to reuse its allocation.
    next_frontier: Vec<Arrival>,
}

impl Expander {
    pub fn new(grid: &PaddedGrid) -> Self {
        // Among irregular obstacles nearly every cell can jump, so the set is not computed there.
        let may_be_few = grid.most_jumps > 0 && !grid.terrain.is_irregular;
        let can_jump = may_be_few.then(|| grid.cells_that_can_jump());
        let can_jump = can_jump.filter(|cells| cells.count_ones() < grid.free_cells / 2);
        Self { can_jump, buffer: [Arrival { cell: 0, jumps: 0 }; _], next_frontier: Vec::new() }
    }

    /// Replaces the `frontier` by the arrivals one move later, and records those in the `entries`
    /// of their colour. It is not inlined, because its loop would then run short of registers.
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

    /// Makes move after move without leaving the buffer, until the `frontier` is large, is empty or
    /// holds the goal, or the slice is over. In a corridor, a call for each move would take most of
    /// the time. The first move writes to `targets`, the second to `sources`, and so on in turn.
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
                    // The search ends here, so drop what this unfinished move has added.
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

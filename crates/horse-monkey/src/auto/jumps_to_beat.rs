//! The dominance search's number for each cell, and its inner loop over a list of arrivals.
//!
//! Every move changes the cell's colour on a chessboard. So each colour has an array of its own,
//! and one level of the search writes to just one of them.

use std::array;

use grid_io::internal::BitSet;

use super::blocks::{self, Blocks, Changes};
use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, WINDOW};
use crate::route::{JUMPS, STEPS};

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
type Buffer = [Arrival; 1 << u8::BITS];

/// A cell's entry is one more than the fewest jumps that have reached it, and 0 on an obstacle.
/// Before the first arrival it is as if K + 1 jumps had.
pub(super) struct JumpsToBeat<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    /// The cells from which some jump lands. Between thick walls there are few.
    can_jump: BitSet,
    buffer: Buffer,
}

/// By colour. With a small K most of the time goes on fetching memory, so a byte is used where it
/// is enough.
enum Entries {
    Narrow([Vec<u8>; 2]),
    Wide([Vec<u32>; 2]),
}

pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if unreached(most_jumps) <= u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

pub(super) fn unreached(most_jumps: u32) -> u32 {
    most_jumps + 2
}

trait Entry: Copy + Into<u32> {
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

impl<'a> JumpsToBeat<'a> {
    /// It must be restarted before it is used.
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let length = grid.free.bits() / 2 + blocks::overhang(grid);
        let entries = if bytes_per_cell(grid.most_jumps) == 1 {
            Entries::Narrow(array::from_fn(|_| vec![0; length]))
        } else {
            Entries::Wide(array::from_fn(|_| vec![0; length]))
        };
        Self {
            grid,
            entries,
            can_jump: grid.cells_that_can_jump(),
            buffer: [Arrival { cell: 0, jumps: 0 }; _],
        }
    }

    /// Forgets every arrival but the one at the start.
    pub fn restart(&mut self) {
        match &mut self.entries {
            Entries::Narrow(entries) => restart(self.grid, entries),
            Entries::Wide(entries) => restart(self.grid, entries),
        }
    }

    /// The best arrival at `cell` so far.
    #[inline]
    pub fn arrival_at(&self, cell: Cell) -> Option<Arrival> {
        let (colour, index) = (cell as usize % 2, cell as usize / 2);
        let entry = match &self.entries {
            Entries::Narrow(entries) => entries[colour][index].into(),
            Entries::Wide(entries) => entries[colour][index],
        };
        let jumps = entry.wrapping_sub(1);
        (jumps <= self.grid.most_jumps).then_some(Arrival { cell, jumps })
    }

    pub fn bytes(&self) -> usize {
        self.grid.free.bits() * bytes_per_cell(self.grid.most_jumps)
    }

    /// Adds to `next` the arrivals one move after `level` that are not dominated. They are on cells
    /// of this `colour`. It tells how many of their cells were new.
    #[inline]
    pub fn expand(&mut self, level: &[Arrival], colour: usize, next: &mut Vec<Arrival>) -> usize {
        let Self { grid, entries, can_jump, buffer } = self;
        match (entries, grid.terrain.is_broken_up) {
            (Entries::Narrow(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Narrow(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Wide(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Wide(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
        }
    }

    /// The same for a level that is held as `blocks`, which only a board with narrow entries has.
    pub fn expand_blocks(&mut self, blocks: &mut Blocks<'_>, colour: usize) -> Changes {
        let Entries::Narrow([even, odd]) = &mut self.entries else { return Changes::default() };
        let (sources, targets) = if colour == 0 { (odd, even) } else { (even, odd) };
        blocks.advance(sources, targets, colour)
    }
}

fn restart<E: Entry>(grid: &PaddedGrid, entries: &mut [Vec<E>; 2]) {
    // Vector instructions suit halves of a word.
    const CELLS: usize = 32;
    let unreached = unreached(grid.most_jumps);
    for (colour, entries) in entries.iter_mut().enumerate() {
        let (runs, _) = entries[..grid.free.bits() / 2].as_chunks_mut::<{ CELLS / 2 }>();
        for (index, run) in runs.iter_mut().enumerate() {
            let free = (grid.free.word(index / 2) >> (index % 2 * CELLS + colour)) as u32;
            *run = array::from_fn(|lane| {
                E::new(if free & 1 << (2 * lane) != 0 { unreached } else { 0 })
            });
        }
    }
    entries[grid.start as usize % 2][grid.start as usize / 2] = E::new(1);
}

/// Among obstacles no branch could guess which steps are of use, so there they are `BRANCHLESS`:
/// each is written down, and kept by moving on. Inlined, it runs short of registers.
#[inline(never)]
fn expand<E: Entry, const BRANCHLESS: bool>(
    grid: &PaddedGrid,
    can_jump: &BitSet,
    level: &[Arrival],
    entries: &mut [E],
    buffer: &mut Buffer,
    next_level: &mut Vec<Arrival>,
) -> usize {
    let PaddedGrid { steps, jumps, most_jumps, pitch, .. } = *grid;
    let mut new_cells = 0;

    for chunk in level.chunks(usize::from(u8::MAX) / (steps.len() + jumps.len())) {
        let mut count = 0_u8;
        for &here in chunk {
            let corner = grid.corner_of_window(here.cell);
            let mut arrive = |place: Place, offset: Cell, jumps: u32, is_branchless: bool| {
                // Moves into one row share a check of the bounds.
                let first = corner + place.row * pitch as usize;
                let entry = &mut entries[first..first + WINDOW][place.col];
                let (before, after): (u32, u32) = ((*entry).into(), jumps + 1);
                if is_branchless || after < before {
                    new_cells += usize::from(before == unreached(most_jumps));
                    *entry = E::new(after.min(before));
                    buffer[usize::from(count)] =
                        Arrival { cell: here.cell.wrapping_add(offset), jumps };
                    count += u8::from(after < before);
                }
            };

            for index in 0..steps.len() {
                arrive(Place::after(STEPS[index]), steps[index], here.jumps, BRANCHLESS);
            }
            if here.jumps < most_jumps && (BRANCHLESS || can_jump.contains(here.cell as usize)) {
                for index in 0..jumps.len() {
                    arrive(Place::after(JUMPS[index]), jumps[index], here.jumps + 1, false);
                }
            }
        }
        next_level.extend_from_slice(&buffer[..usize::from(count)]);
    }
    new_cells
}

//! The dominance search's number for each cell.
//!
//! Every move changes the cell's colour on a chessboard. So each colour has an array of its own,
//! and one level of the search writes to just one of them.

use std::array;

use grid_io::internal::BitSet;

use super::blocks::{self, Blocks, Changes};
use super::expansion::{Buffer, Entry, Levels, expand, expand_narrow, unreached};
use super::padded_grid::{Arrival, Cell, PaddedGrid};

/// A cell's entry is one more than the fewest jumps that have reached it, and 0 on an obstacle.
/// Before the first arrival it is as if K + 1 jumps had.
pub(super) struct JumpsToBeat<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    /// The cells from which some jump lands, if they are few, as they are between thick walls.
    can_jump: Option<BitSet>,
    buffer: Buffer,
}

/// By colour. With a small K most of the time goes on fetching memory, so a byte is used where it
/// is enough.
enum Entries {
    Bytes([Vec<u8>; 2]),
    Words([Vec<u32>; 2]),
}

pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if unreached(most_jumps) <= u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

impl<'a> JumpsToBeat<'a> {
    /// It must be restarted before it is used.
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let length = grid.free.bits() / 2 + blocks::overhang(grid);
        let entries = if bytes_per_cell(grid.most_jumps) == 1 {
            Entries::Bytes(array::from_fn(|_| vec![0; length]))
        } else {
            Entries::Words(array::from_fn(|_| vec![0; length]))
        };
        Self {
            grid,
            entries,
            can_jump: few_that_can_jump(grid),
            buffer: [Arrival { cell: 0, jumps: 0 }; _],
        }
    }

    /// Forgets every arrival but the one at the start.
    pub fn restart(&mut self) {
        match &mut self.entries {
            Entries::Bytes(entries) => restart(self.grid, entries),
            Entries::Words(entries) => restart(self.grid, entries),
        }
    }

    /// The best arrival at `cell` so far.
    #[inline]
    pub fn arrival_at(&self, cell: Cell) -> Option<Arrival> {
        let (colour, index) = (cell as usize % 2, cell as usize / 2);
        let entry = match &self.entries {
            Entries::Bytes(entries) => entries[colour][index].into(),
            Entries::Words(entries) => entries[colour][index],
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
        let can_jump = can_jump.as_ref();
        match (entries, grid.terrain.defeats_branches) {
            (Entries::Bytes(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Bytes(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Words(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Words(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
        }
    }

    /// Replaces a narrow `level` by the next again and again, until it is wide or empty or has the goal,
    /// or `most_arrivals` have moved on. In a corridor, a call for each level would take most of the time.
    pub fn expand_while_narrow(
        &mut self,
        level: &mut Vec<Arrival>,
        colour: usize,
        most_arrivals: usize,
    ) -> Levels {
        let Self { grid, entries, can_jump, buffer } = self;
        let can_jump = can_jump.as_ref();
        match entries {
            Entries::Bytes(it) => {
                expand_narrow(grid, can_jump, level, by_turn(colour, it), buffer, most_arrivals)
            }
            Entries::Words(it) => {
                expand_narrow(grid, can_jump, level, by_turn(colour, it), buffer, most_arrivals)
            }
        }
    }

    /// The same for a level that is held as `blocks`, which only a board with entries of a byte has.
    pub fn expand_blocks(&mut self, blocks: &mut Blocks<'_>, colour: usize) -> Changes {
        let Entries::Bytes(entries) = &mut self.entries else { return Changes::default() };
        let [targets, sources] = by_turn(colour, entries);
        blocks.advance(sources, targets, colour)
    }
}

/// Where the walls are broken up they are nearly all, and are not looked for.
fn few_that_can_jump(grid: &PaddedGrid) -> Option<BitSet> {
    if grid.most_jumps == 0 || grid.terrain.is_broken_up {
        return None;
    }
    let cells = grid.cells_that_can_jump();
    (cells.count_ones() < grid.free_cells / 2).then_some(cells)
}

/// The entries of this `colour`, which the next level writes, and then those of the other.
fn by_turn<E>(colour: usize, [even, odd]: &mut [Vec<E>; 2]) -> [&mut [E]; 2] {
    if colour == 0 { [even, odd] } else { [odd, even] }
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

//! The dominance search's number for each cell.
//!
//! Every move changes the cell's colour on a chessboard. So each colour has an array of its own,
//! and one level of the search writes to just one of them.

use std::array;

use super::dense_frontier::{self, DenseFrontier};
use super::dominance::Counts;
use super::padded_grid::{Arrival, Cell, PaddedGrid};
use super::sparse_frontier::{Entry, Expander, unreached};

/// A cell's entry is one more than the fewest jumps that have reached it, and 0 on an obstacle.
/// Before the first arrival it is as if K + 1 jumps had.
pub(super) struct DominanceTable<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    expander: Expander,
}

/// By colour. With a small K most of the time goes on fetching memory, so a byte is used where it
/// is enough.
enum Entries {
    Bytes([Vec<u8>; 2]),
    Words([Vec<u32>; 2]),
}

/// Evaluates `$body` with `$name` bound to the two arrays of `$entries`, whichever type they hold.
macro_rules! with_arrays {
    ($entries:expr, $name:ident => $body:expr) => {
        match $entries {
            Entries::Bytes($name) => $body,
            Entries::Words($name) => $body,
        }
    };
}

pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if unreached(most_jumps) <= u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

impl<'a> DominanceTable<'a> {
    /// It must be restarted before it is used.
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let length = grid.free.bits() / 2 + dense_frontier::overhang(grid);
        let entries = if bytes_per_cell(grid.most_jumps) == 1 {
            Entries::Bytes(array::from_fn(|_| vec![0; length]))
        } else {
            Entries::Words(array::from_fn(|_| vec![0; length]))
        };
        Self { grid, entries, expander: Expander::new(grid) }
    }

    /// Forgets every arrival.
    pub fn restart(&mut self) {
        with_arrays!(&mut self.entries, arrays => restart(self.grid, arrays));
    }

    /// The best arrival at `cell` so far.
    #[inline]
    pub fn arrival_at(&self, cell: Cell) -> Option<Arrival> {
        let jumps = self.entry(cell).wrapping_sub(1);
        (jumps <= self.grid.most_jumps).then_some(Arrival { cell, jumps })
    }

    /// Records the `arrival` if its cell is free and it is not dominated, and tells whether it did.
    #[inline(always)]
    pub fn improve(&mut self, arrival: Arrival) -> bool {
        let is_recorded = arrival.jumps + 1 < self.entry(arrival.cell);
        if is_recorded {
            self.set_entry(arrival.cell, arrival.jumps + 1);
        }
        is_recorded
    }

    /// Forgets the arrivals at a free `cell`.
    #[inline]
    pub fn forget(&mut self, cell: Cell) {
        self.set_entry(cell, unreached(self.grid.most_jumps));
    }

    #[inline]
    fn entry(&self, cell: Cell) -> u32 {
        let (colour, index) = (cell as usize % 2, cell as usize / 2);
        with_arrays!(&self.entries, arrays => Into::into(arrays[colour][index]))
    }

    #[inline]
    fn set_entry(&mut self, cell: Cell, entry: u32) {
        let (colour, index) = (cell as usize % 2, cell as usize / 2);
        with_arrays!(&mut self.entries, arrays => arrays[colour][index] = Entry::new(entry));
    }

    /// Replaces the `level` by the arrivals one move later that are not dominated.
    #[inline]
    pub fn expand(&mut self, frontier: &mut Vec<Arrival>, counts: &mut Counts) {
        let colour = self.grid.colour_after(counts.moves + 1);
        with_arrays!(&mut self.entries, arrays => {
            self.expander.expand(self.grid, frontier, &mut arrays[colour], counts);
        });
    }

    /// Replaces a narrow `level` by the next again and again, until it is wide or empty or has the goal,
    /// or a turn is over. In a corridor, a call for each level would take most of the time.
    pub fn expand_while_small(&mut self, frontier: &mut Vec<Arrival>, counts: &mut Counts) {
        let colour = self.grid.colour_after(counts.moves + 1);
        with_arrays!(&mut self.entries, arrays => {
            self.expander.expand_small(self.grid, frontier, targets_first(colour, arrays), counts);
        });
    }

    /// The same for a level that is held as `blocks`, which only a board with entries of a byte has.
    pub fn expand_dense(&mut self, dense: &mut DenseFrontier<'_>, counts: &mut Counts) {
        let Entries::Bytes(arrays) = &mut self.entries else { unreachable!("K is too large") };
        dense.advance(targets_first(self.grid.colour_after(counts.moves + 1), arrays), counts);
    }
}

/// The entries of this `colour`, which the next level writes, and then those of the other.
fn targets_first<E>(colour: usize, [even, odd]: &mut [Vec<E>; 2]) -> [&mut [E]; 2] {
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
}

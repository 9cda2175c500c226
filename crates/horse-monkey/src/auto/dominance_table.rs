//! The table that tells whether an arrival is dominated: the fewest jumps that have reached each
//! cell.
//!
//! Every move changes a cell's colour on a chessboard. So each colour has an array of its own, and
//! one move of the search reads one array and writes the other.

use std::array;

use super::dense_frontier::{self, DenseFrontier};
use super::dominance::Counts;
use super::padded_grid::{Arrival, Cell, PaddedGrid};
use super::sparse_frontier::{Entry, Expander, unreached};

/// One entry for each cell. It is one more than the fewest jumps that have reached the cell, and 0
/// on an obstacle, so that one comparison rejects both a dominated arrival and a blocked one. A
/// free cell that has not been reached has the entry [`unreached`].
pub(super) struct DominanceTable<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    expander: Expander,
}

/// The entries, in one array for each colour. With a small K, most of the time goes on fetching
/// memory, so an entry is a byte where that is enough.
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

/// The size of an entry when K is `most_jumps`.
pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if unreached(most_jumps) <= u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

impl<'a> DominanceTable<'a> {
    /// Makes a table in which every cell is an obstacle, until [`Self::restart`] is called.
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

    /// The arrival at `cell` with the fewest jumps so far, if the cell has been reached.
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

    /// Replaces a sparse `frontier` by the arrivals one move later that are not dominated.
    #[inline]
    pub fn expand(&mut self, frontier: &mut Vec<Arrival>, counts: &mut Counts) {
        let colour = self.grid.colour_after(counts.moves + 1);
        with_arrays!(&mut self.entries, arrays => {
            self.expander.expand(self.grid, frontier, &mut arrays[colour], counts);
        });
    }

    /// Makes move after move while a sparse `frontier` stays small. See [`Expander::expand_small`].
    pub fn expand_while_small(&mut self, frontier: &mut Vec<Arrival>, counts: &mut Counts) {
        let colour = self.grid.colour_after(counts.moves + 1);
        with_arrays!(&mut self.entries, arrays => {
            self.expander.expand_small(self.grid, frontier, targets_first(colour, arrays), counts);
        });
    }

    /// Makes one move from a `dense` frontier. Only a table of bytes can have such a frontier.
    pub fn expand_dense(&mut self, dense: &mut DenseFrontier<'_>, counts: &mut Counts) {
        let Entries::Bytes(arrays) = &mut self.entries else { unreachable!("K is too large") };
        dense.advance(targets_first(self.grid.colour_after(counts.moves + 1), arrays), counts);
    }
}

/// Orders the two arrays for a move that lands on this `colour`: first the array that the move
/// writes, and then the one that it reads.
fn targets_first<E>(colour: usize, [even, odd]: &mut [Vec<E>; 2]) -> [&mut [E]; 2] {
    if colour == 0 { [even, odd] } else { [odd, even] }
}

/// Sets the entry of each free cell to [`unreached`], and that of each obstacle to 0.
fn restart<E: Entry>(grid: &PaddedGrid, entries: &mut [Vec<E>; 2]) {
    // The compiler vectorises this loop when it takes the cells 32 at a time.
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

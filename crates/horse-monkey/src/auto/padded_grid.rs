//! The board as one flat array with a border of obstacles, so that a move is an addition and needs
//! no test against the edges.

use grid_io::internal::BitSet;
use grid_io::internal::tuned::free_bits;
use grid_io::internal::work::CACHE_BYTES;

use super::dense_frontier::LANES;
use super::dominance_table::bytes_per_cell;
use super::orientation::is_better_transposed;
use super::terrain::Terrain;
use crate::route::{JUMPS, STEPS};
use crate::{Board, Point};

/// An index into the padded grid. Its lowest bit is the cell's colour on a chessboard. Padding
/// makes the thinnest board five times as large, but even then every index fits in a `u32`.
pub(super) type Cell = u32;

/// A jump reaches this many rows or columns, so the border is this wide. The columns of border
/// after one row also serve as those before the next.
pub(super) const REACH: usize = 2;
/// In the array of one colour, the moves from a cell land within a *window* of five rows of this
/// many entries.
pub(super) const WINDOW: usize = 4;
/// When rows are padded to whole blocks, the pitch (the length of a row in the array of one colour)
/// is never a multiple of this. With such a pitch, the cells of a column would map to only a few
/// sets of the CPU cache, and would evict each other.
const PITCH_THAT_COLLIDES: usize = 256;
/// An arrival takes this many times the work when the dominance table does not fit in the cache.
const SLOWDOWN_PAST_THE_CACHE: u64 = 2;
/// The grid has this many unused bits at each end, so that a move from a whole word of cells stays
/// inside it.
const SPARE_BITS: usize = 128;

/// A board in the form that the searches use. It may be transposed, which [`Self::point`] undoes.
pub(super) struct PaddedGrid {
    pub free: BitSet,
    pub free_cells: usize,
    /// What each step adds to a [`Cell`], with wrapping. `jumps` holds the same for each jump.
    pub steps: [Cell; 4],
    pub jumps: [Cell; 8],
    pub start: Cell,
    pub goal: Cell,
    pub most_jumps: u32,
    /// The distance from a cell to the one below it. It is `2 * pitch + 1`, and being odd it makes
    /// the colours alternate down a column.
    pub stride: usize,
    /// The length of a row in the array of one colour, rounded down.
    pub pitch: u32,
    /// Whether a [dense frontier](super::dense_frontier) is possible: entries are bytes, and each
    /// row is padded to whole blocks.
    pub can_be_dense: bool,
    is_transposed: bool,
    pub terrain: Terrain,
    /// The estimated work of one arrival in a sparse frontier on this board.
    pub work_per_arrival: u64,
}

impl PaddedGrid {
    pub fn new(board: &Board) -> Self {
        let is_transposed = is_better_transposed(&board.grid, board.usable_jumps());
        let grid = if is_transposed { &board.grid.transposed() } else { &board.grid };
        let (rows, cols) = (grid.rows(), grid.cols());
        // No jump fits on a board of one row or one column, so none need be tried.
        let most_jumps = if rows.min(cols) == 1 { 0 } else { board.usable_jumps() as u32 };

        let can_be_dense = bytes_per_cell(most_jumps) == 1;
        let mut pitch = (cols + REACH) / 2;
        if can_be_dense {
            pitch = pitch.next_multiple_of(LANES);
            pitch += if pitch.is_multiple_of(PITCH_THAT_COLLIDES) { LANES } else { 0 };
        }
        let stride = 2 * pitch + 1;

        let mut free = BitSet::new(origin(stride));
        for row in 0..rows {
            // `free_bits` gives zeros past the last column, and those zeros make the border.
            for col in (0..stride).step_by(64) {
                free.push(free_bits(grid, row, col as isize), (stride - col).min(64));
            }
        }
        free.push_zeros(
            (free.bits() + REACH * stride + SPARE_BITS).next_multiple_of(64) - free.bits(),
        );

        let cell = |Point { row, col }: Point| {
            let (row, col) = if is_transposed { (col, row) } else { (row, col) };
            (origin(stride) + row * stride + col) as Cell
        };
        let offset = |(down, right): (isize, isize)| (down * stride as isize + right) as Cell;

        let terrain = Terrain::of(&free, stride);
        let bytes = (free.bits() * bytes_per_cell(most_jumps)) as u64;
        let slowdown = if bytes > CACHE_BYTES { SLOWDOWN_PAST_THE_CACHE } else { 1 };
        Self {
            work_per_arrival: slowdown * terrain.work_per_arrival,
            terrain,
            can_be_dense,
            is_transposed,
            pitch: pitch as u32,
            free_cells: free.count_ones(),
            free,
            steps: STEPS.map(offset),
            jumps: JUMPS.map(offset),
            start: cell(board.start),
            goal: cell(board.goal),
            most_jumps,
            stride,
        }
    }

    /// The index of the board's first cell.
    pub fn origin(&self) -> usize {
        origin(self.stride)
    }

    /// The index of the top left entry of the window around a `cell`, in the array of the other
    /// colour. A [`Place`] counts from there.
    #[inline]
    pub fn corner_of_window(&self, cell: Cell) -> usize {
        // The index is computed in `usize` because that takes the fewest instructions. Every
        // instruction counts here, since it adds to the delay after a mispredicted branch.
        ((cell as usize + 1) >> 1).wrapping_sub(REACH * (self.pitch as usize + 1))
    }

    /// The arrival at the goal of a route that has used all K jumps.
    pub fn goal_with_all_jumps(&self) -> Arrival {
        Arrival { cell: self.goal, jumps: self.most_jumps }
    }

    /// The colour of every cell that is reached after so many `moves` from the start.
    pub fn colour_after(&self, moves: u32) -> usize {
        (self.start + moves) as usize % 2
    }

    /// The free cells from which at least one jump lands on a free cell.
    pub fn cells_that_can_jump(&self) -> BitSet {
        let mut cells = BitSet::new(self.free.bits());
        for word in self.origin() / 64..=(self.free.bits() - self.origin()) / 64 {
            let landings = self
                .jumps
                .map(|jump| self.free.word_from((64 * word as Cell).wrapping_add(jump) as usize));
            let has_a_landing = landings.into_iter().fold(0, |all, landing| all | landing);
            cells.set_word(word, self.free.word(word) & has_a_landing);
        }
        cells
    }

    /// The row and column of a `cell` on the board as the caller gave it.
    pub fn point(&self, cell: Cell) -> Point {
        let index = cell - self.origin() as Cell;
        let stride = self.stride as Cell;
        let (row, col) = ((index / stride) as usize, (index % stride) as usize);
        if self.is_transposed { Point::new(col, row) } else { Point::new(row, col) }
    }

    /// The arrival after each move `from` this one, steps first. The caller must drop those that
    /// land on an obstacle or use more than K jumps.
    pub fn moves(&self, from: Arrival) -> impl Iterator<Item = Arrival> {
        let after =
            move |offset: Cell, jumps: u32| Arrival { cell: from.cell.wrapping_add(offset), jumps };
        let steps = self.steps.iter().map(move |&step| after(step, from.jumps));
        steps.chain(self.jumps.iter().map(move |&jump| after(jump, from.jumps + 1)))
    }

    /// Rounds `bound` up to a length that a route can have. Every move changes the cell's colour,
    /// so the lengths of all routes are even, or all are odd.
    pub fn next_length(&self, bound: u32) -> u32 {
        bound + (bound ^ self.start ^ self.goal) % 2
    }
}

/// Where a move lands, as a row and a column of the [window](WINDOW) around the cell that it
/// leaves.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: usize,
    pub col: usize,
}

impl Place {
    /// Returns the place where a move of `down` rows and `right` columns lands. The array of one
    /// colour holds every second cell. So one column to the right is half an entry further on in
    /// that array, and one row down is `pitch` entries and a half further on.
    ///
    /// The sum wraps because a check for overflow would keep the loops over the moves from being
    /// unrolled in a dev build.
    #[inline(always)]
    pub fn after((down, right): (isize, isize)) -> Self {
        Self {
            row: REACH.wrapping_add_signed(down),
            col: REACH.wrapping_add_signed(down.wrapping_add(right) >> 1),
        }
    }
}

/// A state of the search: a cell, and the number of jumps used on the way to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrival {
    pub cell: Cell,
    pub jumps: u32,
}

/// The index of the board's first cell, after the spare bits and the border above and to the left.
fn origin(stride: usize) -> usize {
    SPARE_BITS + REACH * stride + REACH
}

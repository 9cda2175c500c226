//! The board as one flat array with a blocked border, so that a move is an addition and needs no
//! test against the edges.

use grid_io::internal::BitSet;
use grid_io::internal::tuned::free_bits;
use grid_io::internal::work::CACHE_BYTES;

use super::dense_frontier::LANES;
use super::dominance_table::bytes_per_cell;
use super::orientation::is_better_transposed;
use super::terrain::Terrain;
use crate::route::{JUMPS, STEPS};
use crate::{Board, Point};

/// An index into the padded grid, whose lowest bit is its colour on a chessboard. The thinnest board
/// has five times its cells, which still fits.
pub(super) type Cell = u32;

/// A jump reaches this far, and so the border is as wide. Between rows one border serves both sides.
pub(super) const REACH: usize = 2;
/// In the array of one colour, the moves from a cell land within five rows of this many entries.
pub(super) const WINDOW: usize = 4;
/// With a multiple of this, a column would fall on few sets of the cache.
const PITCH_THAT_COLLIDES: usize = 256;
const SLOWDOWN_PAST_THE_CACHE: u64 = 2;
/// Spare bits at each end let whole words be moved like cells.
const SPARE_BITS: usize = 128;

pub(super) struct PaddedGrid {
    pub free: BitSet,
    pub free_cells: usize,
    /// Moves, as wrapping additions.
    pub steps: [Cell; 4],
    pub jumps: [Cell; 8],
    pub start: Cell,
    pub goal: Cell,
    pub most_jumps: u32,
    /// From one row to the next. It is always twice the `pitch`, and one.
    pub stride: usize,
    /// The same among the cells of one colour.
    pub pitch: u32,
    /// Whether the rows are whole [blocks](super::dense_frontier).
    pub can_be_dense: bool,
    is_transposed: bool,
    pub terrain: Terrain,
    /// What the search takes for one state here.
    pub work_per_arrival: u64,
}

impl PaddedGrid {
    pub fn new(board: &Board) -> Self {
        let is_transposed = is_better_transposed(&board.grid, board.usable_jumps());
        let grid = if is_transposed { &board.grid.transposed() } else { &board.grid };
        let (rows, cols) = (grid.rows(), grid.cols());
        // No jump fits on a single line, so none need be tried.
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
            // What lies past the last column is not free, which makes the border.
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

    /// The index from which the [`Place`]s around a `cell` count, in the other colour's array.
    #[inline]
    pub fn corner_of_window(&self, cell: Cell) -> usize {
        // In a whole word this takes fewest steps, and a mispredicted branch waits for each.
        ((cell as usize + 1) >> 1).wrapping_sub(REACH * (self.pitch as usize + 1))
    }

    /// The last arrival of a route that uses every jump.
    pub fn goal_with_all_jumps(&self) -> Arrival {
        Arrival { cell: self.goal, jumps: self.most_jumps }
    }

    /// That of every cell that so many `moves` lead to.
    pub fn colour_after(&self, moves: u32) -> usize {
        (self.start + moves) as usize % 2
    }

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

    pub fn point(&self, cell: Cell) -> Point {
        let index = cell - self.origin() as Cell;
        let stride = self.stride as Cell;
        let (row, col) = ((index / stride) as usize, (index % stride) as usize);
        if self.is_transposed { Point::new(col, row) } else { Point::new(row, col) }
    }

    /// Every move from `from`, steps first. It may land on an obstacle, or use a jump too many.
    pub fn moves(&self, from: Arrival) -> impl Iterator<Item = Arrival> {
        let after =
            move |offset: Cell, jumps: u32| Arrival { cell: from.cell.wrapping_add(offset), jumps };
        let steps = self.steps.iter().map(move |&step| after(step, from.jumps));
        steps.chain(self.jumps.iter().map(move |&jump| after(jump, from.jumps + 1)))
    }

    /// The least length from `bound` on that a route can have. Every move, step or jump, changes
    /// the cell's colour on a chessboard, so all routes are even or all are odd.
    pub fn next_length(&self, bound: u32) -> u32 {
        bound + (bound ^ self.start ^ self.goal) % 2
    }
}

/// Where a move lands, within the window around its start.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: usize,
    pub col: usize,
}

impl Place {
    /// A row down is a pitch and half an entry further on, and a column half an entry. A check for
    /// overflow here would keep the loops over the moves from being unrolled.
    #[inline(always)]
    pub fn after((down, right): (isize, isize)) -> Self {
        Self {
            row: REACH.wrapping_add_signed(down),
            col: REACH.wrapping_add_signed(down.wrapping_add(right) >> 1),
        }
    }
}

/// A state of the search.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrival {
    pub cell: Cell,
    /// How many have been used.
    pub jumps: u32,
}

fn origin(stride: usize) -> usize {
    SPARE_BITS + REACH * stride + REACH
}

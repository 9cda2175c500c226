//! The board as one flat array with a blocked border, so that a move is an addition and needs no
//! test against the edges.

use crate::route::{JUMPS, STEPS};
use crate::{Board, Point};

/// An index into the field. The thinnest board has five times its cells, which still fits.
pub(super) type Cell = u32;

/// A jump reaches two cells past the board. Between rows one border serves both sides.
const BORDER: usize = 2;

pub(super) struct Field {
    /// A bit a cell.
    pub open: Vec<u64>,
    pub open_cells: usize,
    /// Moves, as wrapping additions.
    pub steps: [Cell; 4],
    pub jumps: [Cell; 8],
    pub start: Cell,
    pub goal: Cell,
    pub most_jumps: u32,
    pub stride: usize,
}

impl Field {
    pub fn new(board: &Board) -> Self {
        let (rows, cols) = (board.grid.rows(), board.grid.cols());
        let stride = cols + BORDER;
        // A spare word at each end lets whole words be moved like cells.
        let mut open = vec![0_u64; (origin(stride) + (rows + BORDER) * stride) / 64 + 3];
        for row in 0..rows {
            for col in (0..cols).step_by(64) {
                let index = origin(stride) + row * stride + col;
                let free = u128::from(board.grid.free_bits(row, col as isize)) << (index % 64);
                open[index / 64] |= free as u64;
                open[index / 64 + 1] |= (free >> 64) as u64;
            }
        }
        let cell = |point: Point| (origin(stride) + point.row * stride + point.col) as Cell;
        let offset = |(down, right): (isize, isize)| (down * stride as isize + right) as Cell;
        Self {
            open_cells: open.iter().map(|word| word.count_ones() as usize).sum(),
            open,
            steps: STEPS.map(offset),
            jumps: JUMPS.map(offset),
            start: cell(board.start),
            goal: cell(board.goal),
            // No jump fits on a single line, so none need be tried.
            most_jumps: if rows.min(cols) == 1 { 0 } else { board.usable_jumps() as u32 },
            stride,
        }
    }

    pub fn point(&self, cell: Cell) -> Point {
        let (index, stride) = (cell - origin(self.stride) as Cell, self.stride as Cell);
        Point::new((index / stride) as usize, (index % stride) as usize)
    }

    /// Every move from `cell`, steps first: where it lands, and how many jumps it takes.
    pub fn moves(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let steps = self.steps.iter().map(move |&step| (cell.wrapping_add(step), 0));
        steps.chain(self.jumps.iter().map(move |&jump| (cell.wrapping_add(jump), 1)))
    }

    /// The least length from `bound` on that a route can have. Every move, step or jump, changes
    /// the cell's colour on a chessboard, so all routes are even or all are odd.
    pub fn next_length(&self, bound: u32) -> u32 {
        let (start, goal) = (self.point(self.start), self.point(self.goal));
        let parity = (start.row + start.col + goal.row + goal.col) as u32 % 2;
        bound + (bound ^ parity) % 2
    }
}

fn origin(stride: usize) -> usize {
    64 + BORDER * stride + BORDER
}

#[inline]
pub(super) fn has(bits: &[u64], cell: Cell) -> bool {
    bits[cell as usize / 64] >> (cell % 64) & 1 == 1
}

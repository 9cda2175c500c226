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
    stride: usize,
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
            most_jumps: board.usable_jumps() as u32,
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

    /// Makes `table` hold `value` for each open cell, and 0 for the others. It must be empty or a
    /// table of this field. Pages that hold no open cell are never touched.
    pub fn reset(&self, table: &mut Vec<u32>, value: u32) {
        const NIBBLES: [[u32; 4]; 16] = {
            let (mut masks, mut index) = ([[0; 4]; 16], 0);
            while index < 64 {
                masks[index / 4][index % 4] =
                    ((index / 4) as u32 >> (index % 4) & 1).wrapping_neg();
                index += 1;
            }
            masks
        };
        if table.is_empty() {
            *table = vec![0; 64 * self.open.len()];
        }
        let words = table.as_chunks_mut::<64>().0.iter_mut().zip(&self.open);
        for (cells, word) in words.filter(|(_, word)| **word != 0) {
            for (nibble, four) in cells.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                *four = NIBBLES[(word >> (4 * nibble) & 15) as usize].map(|mask| mask & value);
            }
        }
    }
}

fn origin(stride: usize) -> usize {
    64 + BORDER * stride + BORDER
}

#[inline]
pub(super) fn has(bits: &[u64], cell: Cell) -> bool {
    bits[cell as usize / 64] >> (cell % 64) & 1 == 1
}

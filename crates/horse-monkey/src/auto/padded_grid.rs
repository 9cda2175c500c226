//! The board as one flat array with a blocked border, so that a move is an addition and needs no
//! test against the edges.

use grid_io::internal::BitSet;
use grid_io::internal::tuned::free_bits;

use super::jumps_to_beat::bytes_per_cell;
use super::terrain::SearchCost;
use crate::route::{JUMPS, STEPS};
use crate::{Board, Point};

/// An index into the padded grid. The thinnest board has five times its cells, which still fits.
pub(super) type Cell = u32;

/// A jump reaches two cells past the board. Between rows one border serves both sides.
const BORDER: usize = 2;
/// Spare bits at each end let whole words be moved like cells.
const SPARE: usize = 128;

pub(super) struct PaddedGrid {
    pub free: BitSet,
    pub free_cells: usize,
    /// Moves, as wrapping additions.
    pub steps: [Cell; 4],
    pub jumps: [Cell; 8],
    pub start: Cell,
    pub goal: Cell,
    pub most_jumps: u32,
    pub stride: usize,
    /// What the search takes for one state here.
    pub work_per_arrival: u64,
    pub is_broken_up: bool,
}

impl PaddedGrid {
    pub fn new(board: &Board) -> Self {
        let (rows, cols) = (board.grid.rows(), board.grid.cols());
        let stride = cols + BORDER;

        let mut free = BitSet::new(origin(stride));
        for row in 0..rows {
            // What lies past the last column is not free, which makes the border.
            for col in (0..stride).step_by(64) {
                free.push(free_bits(&board.grid, row, col as isize), (stride - col).min(64));
            }
        }
        free.push_zeros((free.bits() + BORDER * stride + SPARE).next_multiple_of(64) - free.bits());

        let cell = |point: Point| (origin(stride) + point.row * stride + point.col) as Cell;
        let offset = |(down, right): (isize, isize)| (down * stride as isize + right) as Cell;

        // No jump fits on a single line, so none need be tried.
        let most_jumps = if rows.min(cols) == 1 { 0 } else { board.usable_jumps() as u32 };
        let cost = SearchCost::new(&free, free.bits() * bytes_per_cell(most_jumps));
        Self {
            work_per_arrival: cost.per_arrival,
            is_broken_up: cost.is_broken_up,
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

    pub fn point(&self, cell: Cell) -> Point {
        let index = cell - origin(self.stride) as Cell;
        let stride = self.stride as Cell;
        Point::new((index / stride) as usize, (index % stride) as usize)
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
        let (start, goal) = (self.point(self.start), self.point(self.goal));
        let parity = (start.row + start.col + goal.row + goal.col) as u32 % 2;
        bound + (bound ^ parity) % 2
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
    SPARE + BORDER * stride + BORDER
}

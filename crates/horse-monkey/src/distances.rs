//! The fewest moves from the start to each cell.

use crate::{Grid, Point};

const UNREACHED: u32 = u32::MAX;

/// The fewest moves from the start to each cell, from [`Board::distances`](crate::Board::distances).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Distances {
    cols: usize,
    /// The fewest moves to each cell, row by row, or [`UNREACHED`].
    moves: Vec<u32>,
}

impl Distances {
    pub(crate) fn unreached(grid: &Grid) -> Self {
        Self { cols: grid.cols(), moves: vec![UNREACHED; grid.rows() * grid.cols()] }
    }

    /// Records that `cell` can be reached in this number of `moves`. Returns `true` unless a
    /// smaller number was already recorded for the cell.
    #[inline]
    pub(crate) fn record(&mut self, cell: Point, moves: u32) -> bool {
        let least = &mut self.moves[cell.row * self.cols + cell.col];
        *least = moves.min(*least);
        *least == moves
    }

    /// The fewest moves to `cell`, or `None` if it cannot be reached or is not on the board.
    pub fn get(&self, cell: Point) -> Option<usize> {
        let moves = *self.moves.chunks(self.cols).nth(cell.row)?.get(cell.col)?;
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// Each cell that can be reached, with its fewest moves, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, usize)> {
        let reached = self.moves.iter().enumerate().filter(|(_, moves)| **moves != UNREACHED);
        reached.map(|(index, &moves)| {
            (Point::new(index / self.cols, index % self.cols), moves as usize)
        })
    }
}

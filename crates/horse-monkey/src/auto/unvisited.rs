//! The inner loops of the relaxation's pass.

use std::ops::Range;

use grid_io::internal::BitSet;

use super::padded_grid::{Cell, PaddedGrid};

/// The knight's jumps within the 5 × 5 square around a cell, one byte per row.
const JUMPS_IN_SQUARE: u64 = u64::from_le_bytes([0b01010, 0b10001, 0, 0b10001, 0b01010, 0, 0, 0]);

/// The cells that have no cost yet. As bits they stay in the cache, which the costs do not.
pub(super) struct Unvisited {
    cells: BitSet,
    steps: [Cell; 4],
    /// For each bit of such a square, the offset of its cell.
    square: [Cell; 40],
}

impl Unvisited {
    /// All the `reachable` cells but the goal.
    pub fn new(grid: &PaddedGrid, reachable: &BitSet) -> Self {
        let centre = 2 * grid.stride + 2;
        let offset = |bit: usize| (bit / 8 * grid.stride + bit % 8).wrapping_sub(centre) as Cell;
        let mut cells = reachable.clone();
        cells.replace(grid.goal as usize, false);
        Self { cells, steps: grid.steps, square: std::array::from_fn(offset) }
    }

    /// Moves to the queue the cells that are a step from `queue[sources]`. No branch could guess
    /// which those are, so each candidate is written down, and kept by moving on.
    #[inline]
    pub fn take_steps(&mut self, queue: &mut Vec<Cell>, sources: Range<usize>) {
        let known = queue.len();
        queue.resize(known + 4 * sources.len(), 0);
        let (cells, taken) = queue.split_at_mut(known);

        let mut count = 0;
        for cell in &cells[sources] {
            for step in self.steps {
                taken[count] = cell.wrapping_add(step);
                count += usize::from(self.cells.replace(cell.wrapping_add(step) as usize, false));
            }
        }
        queue.truncate(known + count);
    }

    /// Moves to the queue the cells that are a jump from `cell`. As a rule there are none.
    #[inline]
    pub fn take_jumps(&mut self, cell: Cell, queue: &mut Vec<Cell>) {
        let row = |row: usize| {
            let first = cell.wrapping_add(self.square[8 * row]);
            u64::from(self.cells.byte_from(first as usize)) << (8 * row)
        };
        let mut landings = (row(0) | row(1) | row(3) | row(4)) & JUMPS_IN_SQUARE;

        while landings != 0 {
            let landing = cell.wrapping_add(self.square[landings.trailing_zeros() as usize]);
            self.cells.replace(landing as usize, false);
            queue.push(landing);
            landings &= landings - 1;
        }
    }
}

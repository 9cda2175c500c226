//! The inner loops of the [relaxation](super::relaxation): finding the neighbours of settled cells
//! that have no cost yet.

use std::ops::Range;

use grid_io::internal::BitSet;

use super::padded_grid::{Cell, PaddedGrid};

/// The cells that a jump from the centre of a 5 × 5 square lands on, with one byte for each row.
const JUMPS_IN_SQUARE: u64 = u64::from_le_bytes([0b01010, 0b10001, 0, 0b10001, 0b01010, 0, 0, 0]);

/// The cells that have no cost yet. They are kept as bits, which fit in the cache where the table
/// of costs does not.
pub(super) struct Unvisited {
    cells: BitSet,
    steps: [Cell; 4],
    /// For each bit of [`JUMPS_IN_SQUARE`], the offset of its cell from the centre of the square.
    square: [Cell; 40],
}

impl Unvisited {
    /// Starts with every `reachable` cell but the goal, which has its cost from the outset.
    pub fn new(grid: &PaddedGrid, reachable: &BitSet) -> Self {
        let centre = 2 * grid.stride + 2;
        let offset = |bit: usize| (bit / 8 * grid.stride + bit % 8).wrapping_sub(centre) as Cell;
        let mut cells = reachable.clone();
        cells.replace(grid.goal as usize, false);
        Self { cells, steps: grid.steps, square: std::array::from_fn(offset) }
    }

    /// Moves each unvisited cell that is one step from `queue[sources]` to the end of the queue.
    ///
    /// The processor could not predict which neighbours are unvisited. So there is no branch: every
    /// neighbour is written to the queue, and the count moves past it only if it was unvisited.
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

    /// Moves each unvisited cell that is one jump from `cell` to the end of the queue. Usually
    /// there is none, so all eight are tested at once.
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

//! Whether to transpose a board before the search. Neighbours in a row share a word of bits and a
//! cache line, so the search is quickest when the passages run along the rows.

use grid_io::internal::tuned::free_bits;

use crate::Grid;

/// A row of fewer cells than this would fill less than half a word. So a board that is this thin is
/// laid out with its rows along its long side.
const LEAST_COLS: usize = 32;
/// A board with fewer cells than this fits in the cache either way, so its passages do not matter.
const LEAST_CELLS: usize = 1 << 17;
/// With a smaller K than this, the search is too short to repay the time of transposing.
const LEAST_JUMPS: usize = 8;
/// One row in so many is sampled. The number is a prime, so that few patterns of walls repeat in
/// step with it.
const ROWS_PER_SAMPLE: usize = 13;
/// A board is not transposed if its vertical passages are wider than this on average. Such wide
/// passages slow the search so little that transposing would take more time than it saves.
const WIDEST_PASSAGE: u32 = 32;

pub(super) fn is_better_transposed(grid: &Grid, jumps: usize) -> bool {
    let (rows, cols) = (grid.rows(), grid.cols());
    if rows.min(cols) < LEAST_COLS {
        return cols < rows;
    }
    if rows * cols < LEAST_CELLS || jumps < LEAST_JUMPS {
        return false;
    }

    // Count the free cells that have a wall to their right, and those that have one below. Vertical
    // passages have many more of the first kind.
    let (mut cells, mut ends_across, mut ends_down) = (0, 0, 0);
    for row in (0..rows - 1).step_by(ROWS_PER_SAMPLE) {
        for col in (0..cols as isize).step_by(64) {
            let free = free_bits(grid, row, col);
            cells += free.count_ones();
            ends_across += (free & !free_bits(grid, row, col + 1)).count_ones();
            ends_down += (free & !free_bits(grid, row + 1, col)).count_ones();
        }
    }
    ends_across > 2 * ends_down + cells / WIDEST_PASSAGE
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::Point;

    #[rstest]
    #[case::tall(500, 8, |_| false, true)]
    #[case::wide(8, 50_000, |cell: Point| cell.col % 4 == 1, false)]
    #[case::open(400, 400, |_| false, false)]
    #[case::vertical_walls(400, 400, |cell: Point| cell.col % 4 == 1, true)]
    #[case::horizontal_walls(400, 400, |cell: Point| cell.row % 4 == 1, false)]
    #[case::small(200, 200, |cell: Point| cell.col % 4 == 1, false)]
    fn passages_come_to_run_along_the_rows(
        #[case] rows: usize,
        #[case] cols: usize,
        #[case] is_wall: fn(Point) -> bool,
        #[case] is_transposed: bool,
    ) {
        assert_eq!(
            is_better_transposed(&Grid::from_fn(rows, cols, is_wall).unwrap(), 30),
            is_transposed
        );
    }
}

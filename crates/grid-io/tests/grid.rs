//! The grid's own guards.

use grid_io::{Grid, GridError, Point};
use rstest::rstest;

#[rstest]
#[case(0, 5)]
#[case(5, 0)]
#[case(usize::MAX, 2)]
#[case(Grid::MAX_CELLS, 2)]
fn an_impossible_size_is_an_error(#[case] rows: usize, #[case] cols: usize) {
    assert_eq!(Grid::new(rows, cols), Err(GridError::Size));
    assert_eq!(Grid::from_fn(rows, cols, |_| true), Err(GridError::Size));
}

#[test]
fn ragged_rows_are_an_error() {
    assert_eq!(Grid::from_rows(&[vec![true], vec![true], vec![]]), Err(GridError::Ragged(2)));
}

#[test]
fn a_cell_past_the_end_of_a_row_is_not_the_next_rows() {
    let (mut grid, outside) = (Grid::new(2, 2).unwrap(), Point::new(0, 2));
    assert!(!grid.is_free(outside));
    assert_eq!(grid.set_wall(outside, true), Err(GridError::Outside(outside)));
}

#[test]
fn transposing_swaps_rows_and_columns() {
    let grid = Grid::from_rows(&[[true, true, false], [false, false, true]]).unwrap();
    assert_eq!(grid.transposed().to_string(), "1 0\n1 0\n0 1\n");
}

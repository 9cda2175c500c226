//! Tests of `Grid`: the sizes and cells that it refuses, and printing and parsing it.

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

#[rstest]
fn what_is_printed_reads_back(
    #[values(1, 2, 70)] rows: usize,
    #[values(1, 2, 24, 25, 70)] cols: usize,
) {
    let grid = Grid::from_fn(rows, cols, |cell| (cell.row + cell.col * cell.col) % 3 == 1).unwrap();
    assert_eq!(grid.to_string().parse::<Grid>().unwrap(), grid);
    assert_eq!(grid.to_string().replace(' ', "").parse::<Grid>().unwrap(), grid);
}

#[rstest]
#[case("\u{feff}Map 1\r\n\r\n0,1,0\r\n0;0;1;\r\n")]
#[case("```\n  010 // the top\n  001\n```\n")]
#[case("0\t1\t0\r0\t0\t1")]
fn a_grid_is_read_as_people_have_it(#[case] text: &str) {
    let expected = Grid::from_rows(&[[false, true, false], [false, false, true]]).unwrap();
    assert_eq!(text.parse::<Grid>().unwrap(), expected);
}

#[rstest]
#[case("", 1, "ends")]
#[case("0 1\n0 1 0", 2, "found 3")]
#[case("0 1 0\n0 1", 2, "found 2")]
#[case("2\n0 0\n0 0", 1, "0 or 1")]
#[case("0 x 0\n0 0 0", 1, "`x`")]
#[case("0 0\n0 0\n0 -1", 3, "negative")]
#[case("0 0\n0,,0", 2, "empty")]
fn a_faulty_grid_is_refused_at_its_line(
    #[case] text: &str,
    #[case] line: u64,
    #[case] cause: &str,
) {
    let error = text.parse::<Grid>().unwrap_err();
    assert!(error.line() == line && error.message().contains(cause), "{error}");
}

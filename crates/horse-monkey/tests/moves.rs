//! Fewest moves, against known answers.

use std::sync::atomic::{AtomicBool, Ordering};

use horse_monkey::{Board, BoardError, Grid, Method, Options, Point, Remedy};
use rstest::rstest;

#[rstest]
#[case("1/4 4/0 0 0 0/1 0 0 0/0 0 1 0/0 1 0 0", Some(4))]
#[case("2/5 2/0 0 1 1 0/0 0 1 1 0", None)]
#[case("0/1 1/0", Some(0))]
#[case("1/7 2/0 0 0 0 1 1 0/0 0 0 0 0 1 0", Some(7))]
#[case("1/4 2/0 0 0 0/0 0 0 0", Some(2))]
#[case("0/3 1/0 1 0", None)]
#[case("5/1 1/1", None)]
#[case("5/2 2/1 0/0 0", None)]
#[case("5/2 2/0 0/0 1", None)]
#[case("1000000000/3 3/0 1 1/1 1 1/1 1 0", None)]
#[case("1000000000/3 3/0 0 0/0 0 0/0 0 0", Some(2))]
fn every_method_gives_the_known_answer(
    #[case] input: &str,
    #[case] expected: Option<usize>,
    #[values(Method::Auto, Method::Bfs)] method: Method,
) {
    let board: Board = input.replace('/', "\n").parse().unwrap();
    assert_eq!(board.fewest_moves_with(&Options::new().method(method)), Ok(expected));
}

#[rstest]
#[case(2000, 2000, 30, 3998 - 60)]
#[case(2000, 2000, usize::MAX, 1334)]
#[case(1, 1_000_000, 9, 999_999)]
#[case(1_000_000, 2, 9, 1_000_000 - 10)]
fn an_open_board_follows_from_the_distance(
    #[case] rows: usize,
    #[case] cols: usize,
    #[case] jumps: usize,
    #[case] expected: usize,
) {
    assert_eq!(
        Board::new(Grid::new(rows, cols).unwrap(), jumps).unwrap().fewest_moves(),
        Ok(Some(expected))
    );
}

#[rstest]
#[case(Method::Bfs, Remedy::Auto)]
#[case(Method::Auto, Remedy::SmallerProblem)]
fn work_stops_at_its_bound(#[case] method: Method, #[case] remedy: Remedy) {
    let grid = Grid::from_fn(300, 300, |cell| {
        cell.row / 2 == 50 && cell.col > 0 || cell.row / 2 == 100 && cell.col < 299
    });
    let options = Options::new().method(method).work_limit(100_000);
    assert_eq!(
        Board::new(grid.unwrap(), 30).unwrap().fewest_moves_with(&options).unwrap_err().remedy(),
        remedy
    );
}

#[test]
fn only_a_valid_board_is_built() {
    assert_eq!(Board::new(Grid::new(5001, 5000).unwrap(), 0), Err(BoardError::TooLarge));
    let (board, outside) = (Board::new(Grid::new(2, 2).unwrap(), 0).unwrap(), Point::new(0, 2));
    assert_eq!(board.between(Point::new(0, 0), outside), Err(BoardError::Outside(outside)));
}

#[rstest]
fn a_solve_can_be_cancelled_at_its_start_or_on_the_way(
    #[values(Method::Auto, Method::Bfs)] method: Method,
    #[values(true, false)] at_start: bool,
) {
    let grid = Grid::from_fn(300, 300, |cell| {
        cell.row / 2 == 50 && cell.col > 0 || cell.row / 2 == 100 && cell.col < 299
    });
    let flag = AtomicBool::new(at_start);
    let on_progress = |_| flag.store(true, Ordering::Relaxed);
    let options = Options::new().method(method).progress(&on_progress).cancel(&flag);

    let error = Board::new(grid.unwrap(), 30).unwrap().fewest_moves_with(&options).unwrap_err();
    assert!(error.is_cancelled() && error.to_string().contains("cancelled"));
}

/// This compiles only while `Options` has the traits that it was released with.
const _: fn() = || {
    fn has_its_traits<T: Copy + Default + Send + Sync + Unpin + std::fmt::Debug>() {}
    has_its_traits::<Options<'_>>();
};

#[test]
fn distances_need_no_goal_and_stay_on_the_board() {
    let board: Board = "1\n3 2\n0 1 0\n0 0 1\n".parse().unwrap();
    let distances = board.distances().unwrap();
    let reached = [((0, 0), 0), ((0, 2), 2), ((1, 0), 1), ((1, 1), 2)];
    assert!(distances.iter().eq(reached.map(|((row, col), moves)| (Point::new(row, col), moves))));
    assert_eq!(
        [Point::new(0, 3), Point::new(usize::MAX, 0)].map(|cell| distances.get(cell)),
        [None, None]
    );
}

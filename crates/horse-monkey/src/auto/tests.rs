//! Tests of `auto` against the textbook search. Its two searches are also tested alone, since in a
//! race either may hide a fault of the other. Every route is checked against the problem's rules.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::dominance::Search;
use super::*;
use crate::{Grid, MoveKind, Options, Point, bfs};

/// Checks that the `route` leads from the start to the goal by legal moves.
fn replay(board: &Board, route: &Route) {
    assert_eq!((route.cells()[0], route.cells().last()), (board.start, Some(&board.goal)));
    assert!(route.cells().iter().all(|&cell| board.grid.is_free(cell)));
    for ((from, to), named) in route.cells().iter().tuple_windows().zip_eq(route.moves()) {
        let squared_length = from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2);
        assert_eq!(squared_length, if named.kind == MoveKind::Jump { 5 } else { 1 });
    }
    assert!(route.moves().filter(|made| made.kind == MoveKind::Jump).count() <= board.jumps);
}

/// Makes a random board whose sides are in this range.
fn board(rng: &mut TestRng, sides: std::ops::Range<usize>) -> Board {
    let [rows, cols] = [0; 2].map(|_| rng.random_range(sides.clone()));
    let density = [0.0, 0.1, 0.3, 0.4, 0.5, 0.6][rng.random_range(0..6)];
    let (style, spacing) = (rng.random_range(0..4), rng.random_range(3..12));
    let is_wall = |cell: Point| match style {
        // These styles have corridors from side to side, between thin walls (0) or walls too thick
        // to jump (1).
        0 | 1 if cell.row % spacing + style + 1 >= spacing => {
            cell.col != [0, cols - 1][cell.row / spacing % 2]
        }
        0 | 1 => rng.random_bool(density / 3.0),
        _ => rng.random_bool(density),
    };
    let mut grid = Grid::from_fn(rows, cols, is_wall).unwrap();
    let anywhere = [0; 2].map(|_| Point::new(rng.random_range(0..rows), rng.random_range(0..cols)));
    let ends = if rng.random_bool(0.3) { anywhere } else { [Point::new(0, 0), grid.last()] };
    ends.iter().for_each(|&end| grid.set_wall(end, false).unwrap());
    let most_jumps = [3, 10, 40, 150][rng.random_range(0..4)];
    Board::new(grid, rng.random_range(0..most_jumps)).unwrap().between(ends[0], ends[1]).unwrap()
}

/// Runs the informed search alone, with so much credit that the uninformed search never starts.
fn by_the_informed_search(board: &Board, meter: &Meter<'_>) -> Option<Route> {
    let grid = PaddedGrid::new(board);
    let bound =
        board.jumps as u32 % 2 * open_board_bound(&grid, grid.goal_with_all_jumps())(grid.start, 0);
    let mut budget = Budget::new(&grid, true, meter);
    budget.spent = i64::MIN;
    let Ok(found) = informed::solve(&grid, grid.next_length(bound), &mut budget) else {
        panic!("the informed search stopped early")
    };
    found.map(|found| found.into_route(&grid))
}

/// Runs the uninformed search alone, with checkpoints that hold at most `capacity` arrivals.
fn by_the_uninformed_search(board: &Board, capacity: usize, meter: &Meter<'_>) -> Option<Route> {
    let grid = PaddedGrid::new(board);
    let mut search = Search::new(&grid, true, meter);
    search.checkpoints.as_mut().unwrap().capacity = capacity;
    while !search.has_ended() {
        search.run_uninformed_slice().unwrap();
    }
    retrace::result_of(&mut search, &|_, _| true).unwrap().map(|found| found.into_route(&grid))
}

/// Checks the answer, the routes and the distances on this `board` against the textbook search.
fn check(board: &Board) {
    let [meter, of_route] = [0; 2].map(|_| Meter::start(&Options::new()).unwrap());
    let mut fewest = vec![None; board.grid.rows() * board.grid.cols()];
    let index = |cell: Point| cell.row * board.grid.cols() + cell.col;
    for state in bfs::Search::new(board) {
        fewest[index(state.cell)].get_or_insert(state.moves);
    }

    // The test harness shows this board only if the test fails.
    println!("from {} to {} on\n{board}", board.start, board.goal);
    let expected = fewest[index(board.goal)];
    assert_eq!(fewest_moves(board, &meter).unwrap(), expected);
    let by_auto = route(board, &of_route).unwrap();
    assert_eq!(of_route.spent(), meter.spent(), "a route is refused only if the answer is");

    // With little room, the checkpoints are thinned out and the replays are subdivided.
    let [cramped, roomy] = [100, 30_000].map(|room| by_the_uninformed_search(board, room, &meter));
    for route in [by_auto, by_the_informed_search(board, &meter), cramped, roomy] {
        assert_eq!(route.as_ref().map(|route| route.moves().len()), expected);
        route.inspect(|route| replay(board, route));
    }

    let distances = to_every_cell(board, &meter).unwrap();
    assert!(board.grid.points().map(|cell| distances.get(cell)).eq(fewest));
}

/// The work of `auto`, divided by that of reading the board and running the uninformed search alone
/// with a sparse frontier.
fn work_ratio(board: &Board) -> f64 {
    let [of_auto, of_uninformed] =
        [0; 2].map(|_| Meter::start(&Options::new().threads(1)).unwrap());
    fewest_moves(board, &of_auto).unwrap();

    let grid = PaddedGrid::new(board);
    let mut uninformed = Search::new(&grid, false, &of_uninformed);
    while !uninformed.has_ended() {
        uninformed.run_slice(|_, _| true).unwrap();
    }
    of_auto.spent() as f64 / (of_uninformed.spent() + 2 * grid.free.bits() as u64) as f64
}

/// Makes a board that misleads the relaxation: an open part, and then a long corridor beside
/// stepping stones that look shorter but need too many jumps. With `is_joined`, each stone can be
/// reached from the corridor, so that the flood fill cannot rule the stones out.
fn lure(side: usize, open_rows: usize, jumps: usize, is_joined: bool) -> Board {
    let is_free = |Point { row, col }: Point| {
        let Some(depth) = row.checked_sub(open_rows).filter(|_| row < side - 1) else {
            return true;
        };
        let width = if is_joined { side - 3 } else { side - 6 };
        let is_corridor = col < width && (depth % 3 == 2 || col == [0, width - 1][depth / 3 % 2]);
        is_corridor || depth % 2 == 1 && col == side - 1 - depth / 2 % 2
    };
    Board::new(Grid::from_fn(side, side, |cell| !is_free(cell)).unwrap(), jumps).unwrap()
}

#[rstest::rstest]
fn a_lure_costs_little_more_than_the_uninformed_search(
    #[values(20, 200)] open_rows: usize,
    #[values(1, 4, 12, 30, 45)] jumps: usize,
    #[values(false, true)] is_joined: bool,
    #[values(false, true)] is_transposed: bool,
) {
    let mut board = lure(400, open_rows, jumps, is_joined);
    if is_transposed {
        board = Board::new(board.grid.transposed(), jumps).unwrap();
    }
    assert!(board.fewest_moves().unwrap().is_some());
    assert!(work_ratio(&board) < 1.35, "{}", work_ratio(&board));
}

/// The board has a line of 100 stepping stones, which are free cells that only a jump can reach.
/// Each stone is within K jumps of one end of the line, but crossing the whole line takes more than
/// K jumps. So the flood fill should rule out that shortcut, and `auto` should need little work.
#[test]
fn stones_that_no_route_can_cross_are_left_out() {
    let ratio = work_ratio(&lure(400, 200, 90, false));
    assert!(ratio < 0.5, "{ratio}");
}

/// Looks for a board with a high [`work_ratio`] by hill climbing: it makes random changes, and
/// keeps each one that does not lower the ratio.
fn worst_ratio(rng: &mut TestRng, sides: std::ops::Range<usize>, changes: usize) -> (f64, Board) {
    let mut worst = board(rng, sides);
    let mut highest = work_ratio(&worst);
    for _ in 0..changes {
        let mut changed = worst.clone();
        let [rows, cols] = [changed.grid.rows(), changed.grid.cols()].map(|side| {
            let first = rng.random_range(0..side);
            first..first + [1, 2, 6, side / 4, side][rng.random_range(0..5)]
        });
        let density = [0.0, 0.0, 0.3, 0.6, 1.0, 1.0][rng.random_range(0..6)];
        for (row, col) in itertools::iproduct!(rows, cols) {
            let _ = changed.grid.set_wall(Point::new(row, col), rng.random_bool(density));
        }
        changed.jumps =
            changed.jumps.saturating_add_signed(rng.random_range(0..7_usize).cast_signed() - 3);

        let ratio = work_ratio(&changed);
        if ratio >= highest {
            (highest, worst) = (ratio, changed);
        }
    }
    (highest, worst)
}

/// Runs the `property` so many times, with random numbers that follow from the `seed`.
fn for_cases(cases: u32, seed: u64, property: impl Fn(&mut TestRng)) {
    let rng_seed = RngSeed::Fixed(seed);
    let config =
        ProptestConfig { rng_seed, failure_persistence: None, cases, ..Default::default() };
    proptest!(config, |(mut rng in Just(()).prop_perturb(|(), rng| rng))| property(&mut rng));
}

#[test]
#[ignore = "slow"]
fn no_board_costs_more_than_eight_uninformed_searches() {
    for_cases(8, 1, |rng| {
        let (ratio, board) = worst_ratio(rng, 100..200, 100);
        assert!(ratio <= 8.0, "{ratio} on\n{board}");
    });
}

#[rstest::rstest]
#[case::small(3000, 1, 1..30)]
#[case::large(25, 1, 60..280)]
#[ignore = "slow"]
#[case::many_more_large(100, 2, 60..280)]
fn boards_agree(#[case] cases: u32, #[case] seed: u64, #[case] sides: std::ops::Range<usize>) {
    for_cases(cases, seed, |rng| check(&board(rng, sides.clone())));
}

#[test]
fn every_jump_counts_on_both_sides_of_a_bytes_limit() {
    for jumps in 252..=256 {
        let board =
            Board::new(Grid::from_fn(2, 600, |cell| cell == Point::new(0, 9)).unwrap(), jumps);
        check(&board.unwrap());
    }
}

/// A dense frontier updates only the blocks of cells that it has marked, so a move across a block's
/// edge must mark the block that it lands in. Rows lie end to end in memory, so the last column of
/// blocks also borders on the first.
#[rstest::rstest]
fn a_dense_frontier_reaches_every_cell_when_a_sparse_one_does(
    #[values(32, 62, 63, 96, 125, 126, 127, 190)] cols: usize,
    #[values(0, 7, 253)] jumps: usize,
) {
    let mut rng = TestRng::deterministic_rng(Default::default());
    let start = Point::new(50, cols / 2);
    let grid = Grid::from_fn(100, cols, |cell| cell != start && rng.random_bool(0.3)).unwrap();
    assert!(moves_that_agree(grid, start, jumps) > 20);
}

/// The start's row is kept free, so that the search reaches both ends of the board.
#[rstest::rstest]
fn a_dense_frontier_reaches_every_cell_of_a_thin_board(
    #[values(2, 7, 13)] rows: usize,
    #[values(32, 62, 63, 96, 125, 126, 127, 190)] cols: usize,
    #[values(0, 7, 253)] jumps: usize,
) {
    let mut rng = TestRng::deterministic_rng(Default::default());
    let start = Point::new(rows / 2, cols / 2);
    let is_wall = |cell: Point| cell.row != start.row && rng.random_bool(0.3);
    let grid = Grid::from_fn(rows, cols, is_wall).unwrap();
    assert!(moves_that_agree(grid, start, jumps) > 8);
}

/// Checks a dense frontier against a sparse one after each move, and returns the number of moves.
fn moves_that_agree(grid: Grid, start: Point, jumps: usize) -> u32 {
    let board = Board::new(grid, jumps).unwrap().between(start, start).unwrap();
    let (grid, meter) = (PaddedGrid::new(&board), Meter::start(&Options::new()).unwrap());

    let [mut sparse, mut dense] = [0; 2].map(|_| Search::new(&grid, false, &meter));
    dense.dense.mark_around(&sparse.sparse);
    while !sparse.sparse.is_empty() {
        let before = dense.counts.arrivals;
        sparse.advance(|_, _| true);
        dense.advance(|_, _| true);
        let cells = sparse.sparse.iter().map(|arrival| arrival.cell).unique().collect_vec();
        assert_eq!(dense.counts.arrivals - before, cells.len());
        assert_eq!(dense.counts.cells_seen, sparse.counts.cells_seen);
        assert!(
            cells.iter().all(|&cell| dense.table.arrival_at(cell) == sparse.table.arrival_at(cell))
        );
    }
    assert!(dense.dense.is_empty());
    sparse.counts.moves
}

/// On a thin board the frontier changes from small to large and back, and a tall board is
/// transposed.
#[rstest::rstest]
fn thin_boards_agree(
    #[values(1, 2, 3, 9, 16, 31, 32)] width: usize,
    #[values(0, 2, 7, 40, 300)] jumps: usize,
) {
    let mut rng = TestRng::deterministic_rng(Default::default());
    let is_wall = |cell: Point| cell.col != width / 2 && cell.row % 400 > 5 && rng.random_bool(0.2);
    let tall = Grid::from_fn(if jumps > 7 { 402 } else { 2002 }, width, is_wall).unwrap();
    for grid in [tall.transposed(), tall] {
        check(&Board::new(grid, jumps).unwrap());
    }
}

#[test]
fn a_board_of_vertical_corridors_agrees_once_it_is_transposed() {
    let is_wall = |cell: Point| cell.col % 5 == 3 && cell.row != [0, 399][cell.col / 5 % 2];
    let grid = Grid::from_fn(400, 350, is_wall).unwrap();
    assert!(orientation::is_better_transposed(&grid, 9));
    check(&Board::new(grid, 9).unwrap());
}

//! `auto` as a whole, and its last stage on boards that the earlier ones would have settled, against
//! the textbook search. Every route is replayed against the statement.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::*;
use crate::{Grid, MoveKind, Options, Point, bfs};

fn replay(board: &Board, route: &Route) {
    assert_eq!((route.cells()[0], route.cells().last()), (board.start, Some(&board.goal)));
    assert!(route.cells().iter().all(|&cell| board.grid.is_free(cell)));
    for ((from, to), named) in route.cells().iter().tuple_windows().zip_eq(route.moves()) {
        let squared_length = from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2);
        assert_eq!(squared_length, if named.kind == MoveKind::Jump { 5 } else { 1 });
    }
    assert!(route.moves().filter(|next| next.kind == MoveKind::Jump).count() <= board.jumps);
}

fn board(rng: &mut TestRng, sides: std::ops::Range<usize>) -> Board {
    let [rows, cols] = [0; 2].map(|_| rng.random_range(sides.clone()));
    let density = [0.0, 0.1, 0.3, 0.4, 0.5, 0.6][rng.random_range(0..6)];
    let (style, spacing) = (rng.random_range(0..4), rng.random_range(3..12));
    let is_wall = |at: Point| match style {
        // Corridors from side to side, behind walls that can be jumped or not.
        0 | 1 if at.row % spacing + style + 1 >= spacing => {
            at.col != [0, cols - 1][at.row / spacing % 2]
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

fn check(board: &Board, threads: usize) {
    let meter = Meter::new(&Options::new().threads(threads));
    let expected = bfs::fewest_moves(board, &meter).unwrap();
    assert_eq!(fewest_moves(board, &meter).unwrap(), expected);
    let field = Field::new(board);
    let by_tolls = rounds::solve(
        &field,
        field.next_length(board.jumps as u32 % 2 * open_board_bound(&field)(field.start, 0)),
        &mut Levels::<u32>::new(&field, true, &meter),
        &meter,
    )
    .unwrap();
    for route in [route(board, &meter).unwrap(), by_tolls.map(|found| found.into_route(&field))] {
        assert_eq!(route.as_ref().map(|route| route.moves().len()), expected);
        route.inspect(|route| replay(board, route));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 3000, ..Default::default() })]

    #[test]
    fn small_boards_agree(board in Just(()).prop_perturb(|(), mut rng| board(&mut rng, 1..30))) {
        check(&board, 1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 50, ..Default::default() })]

    #[test]
    fn large_boards_agree_on_any_number_of_threads(
        board in Just(()).prop_perturb(|(), mut rng| board(&mut rng, 60..280)),
        threads in 1..4_usize,
    ) {
        check(&board, threads);
    }
}

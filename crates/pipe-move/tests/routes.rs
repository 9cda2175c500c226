//! Checks each route by replaying it under the rules of the problem statement.

use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use pipe_move::{Direction, Grid, Method, Options, Pipe, Point, Room};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn replay(grid: &Grid, route: &[Pipe]) {
    assert_eq!((route[0].head, route[0].direction), (Point::new(0, 1), Direction::Right));
    assert!(grid.is_free(Point::new(0, 0)) && grid.is_free(route[0].head));
    assert_eq!(route.last().unwrap().head, grid.last());
    for (from, to) in route.iter().tuple_windows() {
        let Point { row, col } = to.head;
        let (came_from, barred, needs) = match to.direction {
            Direction::Right => ((row, col - 1), Some(Direction::Down), vec![]),
            Direction::Down => ((row - 1, col), Some(Direction::Right), vec![]),
            Direction::Diagonal => ((row - 1, col - 1), None, vec![(row - 1, col), (row, col - 1)]),
        };
        assert_eq!((from.head.row, from.head.col), came_from);
        assert_ne!(Some(from.direction), barred);
        assert!(
            grid.is_free(to.head)
                && needs.iter().all(|&(row, col)| grid.is_free(Point::new(row, col)))
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 500, ..Default::default() })]

    #[test]
    fn the_routes_are_legal_distinct_and_as_many_as_the_count(
        grid in (1..10_usize, 2..10_usize)
            .prop_perturb(|(rows, cols), mut rng| Grid::from_fn(rows, cols, |_| rng.random_bool(0.07)).unwrap()),
    ) {
        let room = Room::new(grid).unwrap();
        let routes = room.routes().collect_vec();
        routes.iter().for_each(|route| replay(room.grid(), route));
        prop_assert!(routes.iter().all_unique());
        prop_assert_eq!(&room.routes_with(&Options::new()).unwrap().collect_vec(), &routes);
        for method in [Method::Auto, Method::Dfs, Method::Dp] {
            prop_assert_eq!(room.count_with(&Options::new().method(method)).unwrap(), routes.len() as u64);
        }
    }

    /// The rows of these rooms span several words, and many of the rooms have no route.
    #[test]
    fn a_wide_room_has_as_many_routes_as_the_table_says(
        grid in (1..80_usize, prop_oneof![2..200_usize, 63..66_usize, 127..130_usize], 0.0..0.12)
            .prop_perturb(|(rows, cols, density), mut rng| Grid::from_fn(rows, cols, |_| rng.random_bool(density)).unwrap()),
    ) {
        const ENOUGH: u64 = 50;
        let room = Room::new(grid).unwrap();
        let routes = room.routes().take(ENOUGH as usize).collect_vec();
        routes.iter().for_each(|route| replay(room.grid(), route));
        let count = room.count_with(&Options::new().method(Method::Dp)).unwrap();
        prop_assert_eq!(count.min(ENOUGH.into()), routes.len() as u64);
    }
}

#[test]
fn listing_routes_can_be_cancelled() {
    let (room, cancelled) = (Room::new(Grid::new(4, 4).unwrap()).unwrap(), AtomicBool::new(true));
    assert!(room.routes_with(&Options::new().cancel(&cancelled)).unwrap_err().is_cancelled());
}

#[test]
fn a_large_room_gives_its_first_route_without_listing_the_others() {
    let grid =
        Grid::from_fn(2000, 2000, |cell| (cell.row * 7 + cell.col * cell.col) % 23 == 11).unwrap();
    replay(&grid, &Room::new(grid.clone()).unwrap().routes().next().unwrap());
}

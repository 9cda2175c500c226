//! Checks each route by replaying it under the rules of the problem statement.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use road_count::{City, Crossing, Method, Options};

type Roads = Vec<(Crossing, Crossing)>;

fn replay(n: usize, m: usize, closed: &Roads, route: &[Crossing]) {
    let closed: HashSet<_> =
        closed.iter().flat_map(|&(one, other)| [(one, other), (other, one)]).collect();
    assert_eq!((route[0], route[route.len() - 1]), (Crossing::new(0, 0), Crossing::new(n, m)));
    assert_eq!(route.len(), n + m + 1);
    for (&from, &to) in route.iter().tuple_windows() {
        assert_eq!(from.x.abs_diff(to.x) + from.y.abs_diff(to.y), 1);
        assert!(!closed.contains(&(from, to)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 500, ..Default::default() })]

    #[test]
    fn the_routes_are_legal_distinct_and_as_many_as_the_count(
        n in 0..7_usize,
        m in 0..7_usize,
        roads in prop::collection::vec((0..7_usize, 0..7_usize, 0..2_usize), 0..24),
    ) {
        let roads = roads.into_iter().map(|(x, y, along_x)| (Crossing::new(x + along_x, y + 1 - along_x), Crossing::new(x, y)));
        let closed: Roads = roads.filter(|(far, _)| far.x <= n && far.y <= m).collect();
        let city = City::new(n, m, closed.clone()).unwrap();
        let routes = city.routes().collect_vec();
        routes.iter().for_each(|route| replay(n, m, &closed, route));
        prop_assert!(routes.iter().all_unique());
        prop_assert_eq!(&city.routes_with(&Options::new()).unwrap().collect_vec(), &routes);
        for method in [Method::Auto, Method::Dp] {
            prop_assert_eq!(city.count_with(&Options::new().method(method)).unwrap(), routes.len() as u64);
        }
    }
}

#[test]
fn listing_routes_can_be_cancelled() {
    let (city, cancelled) = (City::new(3, 3, []).unwrap(), AtomicBool::new(true));
    assert!(city.routes_with(&Options::new().cancel(&cancelled)).unwrap_err().is_cancelled());
}

#[test]
fn the_largest_city_gives_a_route_through_the_one_gap_in_a_fence() {
    let side = City::MAX_SIDE;
    let fence: Roads =
        (1..=side).map(|y| (Crossing::new(side - 1, y), Crossing::new(side, y))).collect();
    let route = City::new(side, side, fence.clone()).unwrap().routes().next().unwrap();
    replay(side, side, &fence, &route);
}

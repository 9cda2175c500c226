//! Checks every algorithm against the textbook table, and not only the one that `auto` would pick.

use grid_io::internal::tuned::vectors::has_fused_multiply_add;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use super::pruning::without_dead_ends;
use super::*;
use crate::road::{Axis, Road};
use crate::{Crossing, Modulus, Options, dp};

fn city(n: usize, m: usize, closed: usize, mut random: impl FnMut() -> u32) -> City {
    let goal = Crossing::new(n, m);
    let mut below = |bound: usize| random() as usize % bound;
    let roads = (0..closed).map(|_| {
        Road::new(Crossing::new(below(n + 1), below(m + 1)), [Axis::X, Axis::Y][below(2)])
    });
    City::with_roads(goal, roads.filter(|road| road.end().way_to(goal).is_some()).collect())
}

fn check<B: Numbers<Number: PartialEq + std::fmt::Debug>>(city: &City, numbers: B, threads: usize) {
    let meter = Meter::start(&Options::new().threads(threads)).unwrap();
    let expected = dp::count(city, numbers, &meter).unwrap();
    assert_eq!(inclusion_exclusion::count(city, numbers, 0, &meter).unwrap(), expected);
    assert_eq!(numbers.reduce(series::count(city, &meter).unwrap()), expected);
    assert_eq!(count(&pruned(city, numbers), numbers, &meter).unwrap(), expected);
    for level in grid_io::internal::tuned::vectors::available() {
        assert_eq!(sweep::count(city, numbers, level, &meter).unwrap(), expected);
        if numbers.modulus().is_none() && has_fused_multiply_add(level) {
            let count = multimodular::count(city, threads as u64 * 1_000_000, level, &meter);
            assert_eq!(numbers.reduce(count.unwrap()), expected);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 250, ..Default::default() })]

    #[test]
    fn every_algorithm_agrees_with_the_table(
        city in (prop_oneof![0..8_usize, 0..300_usize], prop_oneof![0..8_usize, 0..300_usize], prop_oneof![0..5_usize, 0..120_usize])
            .prop_perturb(|(n, m, closed), mut rng| city(n, m, closed, || rng.random())),
        modulus in prop_oneof![1..1000_u64, 1..1_u64 << 63],
    ) {
        check(&city, Exact, 1);
        check(&city, Modulus::new(modulus).unwrap(), 1);
    }

    /// So many roads are closed that most cities have dead ends, and many have no route.
    #[test]
    fn pruning_keeps_the_count_and_only_roads_that_routes_reach(
        city in (0..14_usize, 0..14_usize, 0..100_usize)
            .prop_perturb(|(n, m, percent), mut rng| city(n, m, (n + 1) * (m + 1) * percent / 100, || rng.random())),
    ) {
        let meter = Meter::start(&Options::new()).unwrap();
        let count = |city: &City| dp::count(city, Exact, &meter).unwrap();
        let pruned = without_dead_ends(&without_dead_ends(&city).turned());
        prop_assert_eq!(count(&pruned), count(&city));
        check(&city, Exact, 1);

        // A pruned city is turned half round. Turned back, it has a route to each closed road.
        let upright = pruned.turned();
        for (start, _) in upright.closed_roads() {
            let before = upright.closed.iter().filter(|road| road.end().way_to(start).is_some());
            prop_assert!(count(&City::with_roads(start, before.copied().collect())) > 0);
        }
    }
}

#[rstest]
fn threads_change_nothing(
    #[values((2000, 500, 400), (20_000, 30, 30), (1700, 1800, 20))] size: (usize, usize, usize),
    #[values(1, 3)] threads: usize,
) {
    let mut state = 1_u64;
    let city = city(size.0, size.1, size.2, || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32
    });
    check(&city, Exact, threads);
    check(&city, Modulus::new(720_720).unwrap(), threads);
}

#[test]
fn a_run_that_was_predicted_too_low_stops_within_a_quarter_of_its_bound() {
    let roads = (0..4000).map(|index| Road::new(Crossing::new(index, 4000 - index), Axis::X));
    let city = City::with_roads(Crossing::new(20_000, 20_000), roads.collect());
    // The meter also counts the term at which each thread is stopped, so the limit must be far more
    // than the work of one term.
    let limit = 300_000_000;
    let meter = Meter::start(&Options::new().work_limit(limit).threads(2)).unwrap();
    assert!(inclusion_exclusion::count(&city, Exact, 0, &meter).is_err());
    assert!(meter.spent() <= limit + limit / 4, "{}", meter.spent());
}

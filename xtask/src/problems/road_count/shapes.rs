//! The kinds of generated city. Only `repeated` gives a road twice.

use std::ops::RangeInclusive;

use itertools::Itertools;
use road_count::City;

use super::{Crossing, Plan, Road, road};
use crate::problems::{Random, Shape};

pub const ALL: &[Shape] = &[
    Shape::new("small", Shape::OFTEN, "sides of 2 to 7, with a few closed roads", |random| {
        finish(city(random, [2..=7, 2..=7], 1..=7), random)
    }),
    Shape::new("tiny", Shape::OFTEN, "sides of 1 to 3", |random| {
        finish(city(random, [1..=2, 1..=3], 0..=3), random)
    }),
    Shape::new(
        "one-crossing",
        Shape::OFTEN,
        "several closed roads at a crossing, in any order",
        |random| cluster(random, &[([1, 1], 0), ([1, 1], 1), ([0, 1], 0), ([1, 0], 1)]),
    ),
    Shape::new(
        "side-by-side",
        Shape::OFTEN,
        "closed roads with an open one between their ends",
        |random| cluster(random, &[([0, 0], 1), ([1, 0], 1), ([0, 2], 1), ([1, 2], 0)]),
    ),
    Shape::new("closed-edge", Shape::OFTEN, "closed roads along the city's edges", |random| {
        let mut plan = city(random, [2..=8, 2..=8], 0..=1);
        for axis in [0, random.between(0..=1)] {
            let mut start = plan.size.map(|side| random.pick(&[0, 0, side]));
            start[axis] = random.between(0..=plan.size[axis] - 1);
            plan.roads.push(road(start, axis));
        }
        finish(plan, random)
    }),
    Shape::new("thin", Shape::OFTEN, "one side of 100 or nearly, the other short", |random| {
        let long = random.pick(&[100, 100, 99, 64]);
        finish(city(random, [long..=long, 1..=14], 0..=50), random)
    }),
    Shape::new("crowded", Shape::OFTEN, "all 50 closed roads", |random| {
        finish(city(random, [8..=36, 8..=36], 50..=50), random)
    }),
    Shape::new("near-maximum", Shape::OFTEN, "an answer between 2^62 and 2^63", near_maximum),
    Shape::new(
        "huge-on-the-way",
        Shape::OFTEN,
        "counts far past 64 bits that never reach the goal",
        fence,
    ),
    Shape::new("reversed", Shape::SOMETIMES, "every road given from its far end", |random| {
        let mut plan = city(random, [2..=9, 2..=9], 1..=8);
        plan.roads = plan.roads.into_iter().unique().map(|[start, end]| [end, start]).collect();
        plan.to_string()
    }),
    Shape::new(
        "repeated",
        Shape::OFTEN,
        "the same road twice or more, in either direction",
        |random| {
            let mut plan = Plan::of(&finish(city(random, [1..=6, 1..=6], 1..=3), random));
            for _ in 0..random.between(1..=2) {
                let [one, other] = random.pick(&plan.roads);
                plan.roads.push(random.pick(&[[one, other], [other, one]]));
            }
            random.shuffle(&mut plan.roads);
            plan.to_string()
        },
    ),
    Shape::new(
        "cut-off",
        Shape::SOMETIMES,
        "a large city whose start or goal is shut in",
        |random| {
            let mut plan = city(random, [90..=100, 90..=100], 0..=20);
            let [n, m] = plan.size;
            plan.roads.extend(random.pick(&[
                [road([0, 0], 0), road([0, 0], 1)],
                [road([n - 1, m], 0), road([n, m - 1], 1)],
            ]));
            finish(plan, random)
        },
    ),
];

fn city(
    random: &mut Random,
    sides: [RangeInclusive<usize>; 2],
    closed: RangeInclusive<usize>,
) -> Plan {
    let size = sides.map(|side| random.between(side));
    Plan { size, roads: (0..random.between(closed)).map(|_| any_road(random, size)).collect() }
}

fn any_road(random: &mut Random, size: Crossing) -> Road {
    let axis = random.between(0..=1);
    road([0, 1].map(|along| random.between(0..=size[along] - usize::from(along == axis))), axis)
}

/// Drops repeats, mixes the roads' order and directions, and half the time swaps the axes.
fn finish(plan: Plan, random: &mut Random) -> String {
    let swapped = random.chance(50);
    let turn = |[x, y]: Crossing| if swapped { [y, x] } else { [x, y] };
    let roads = plan.roads.iter().filter(|road| plan.holds(road)).unique();
    let mut roads: Vec<Road> =
        roads.map(|&[start, end]| random.pick(&[[start, end], [end, start]]).map(turn)).collect();
    random.shuffle(&mut roads);
    Plan { size: turn(plan.size), roads }.to_string()
}

/// Some of the roads of a `pattern`, moved to a random place.
fn cluster(random: &mut Random, pattern: &[(Crossing, usize)]) -> String {
    let mut plan = city(random, [2..=6, 2..=6], 0..=0);
    let [x, y] = plan.size.map(|side| random.between(0..=side - 1));
    let chosen = pattern.iter().filter(|_| random.chance(65));
    plan.roads.extend(chosen.map(|&([dx, dy], axis)| road([x + dx, y + dy], axis)));
    finish(plan, random)
}

/// Closes roads of a city with too many routes until few enough are left.
fn near_maximum(random: &mut Random) -> String {
    let [n, m] = random.pick(&[[34, 33], [35, 33], [40, 29], [50, 24], [70, 19], [100, 16]]);
    let mut plan = city(random, [n..=n, m..=m], 0..=0);
    let is_legal = |plan: &Plan| City::read_strict(plan.to_string().as_bytes()).is_ok();
    while plan.roads.len() < 50 && !is_legal(&plan) {
        plan.roads.push(any_road(random, plan.size));
    }
    finish(plan, random)
}

/// Most roads onto the last line are closed, so only routes that get there early arrive. Half the
/// time the city is turned round, for solutions that count from the goal.
fn fence(random: &mut Random) -> String {
    let mut plan = city(random, [52..=64, 40..=100], 0..=0);
    let ([n, m], backwards) = (plan.size, random.chance(50));
    let gate =
        |from_end: usize| road(if backwards { [from_end, 0] } else { [n - from_end, m - 1] }, 1);
    plan.roads.extend((0..50).map(gate));
    finish(plan, random)
}

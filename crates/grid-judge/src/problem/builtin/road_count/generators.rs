//! The kinds of generated city. Only `repeated` gives a road twice.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::city::CityInput;
use super::road::{Axis, Crossing, Road, X, Y};
use crate::problem::Frequency::{Often, Sometimes};
use crate::problem::builtin::TypedGenerator;
use crate::problem::builtin::definition::step;
use crate::problem::{AnyInstance, Instance, Random, Step};
use crate::support::words::Text;

const MOST_ROADS: usize = *road_count::baekjoon::CLOSED_ROADS.end() as usize;

pub const ALL: &[TypedGenerator] = &[
    TypedGenerator {
        name: "small",
        about: Text::new(
            "sides of 2 to 7, with a few closed roads",
            "한 변이 2~7, 막힌 도로 몇 개",
        ),
        frequency: Often,
        make: |random| finish(city(random, [2..=7, 2..=7], 1..=7), random),
    },
    TypedGenerator {
        name: "tiny",
        about: Text::new("sides of 1 to 3", "한 변이 1~3"),
        frequency: Often,
        make: |random| finish(city(random, [1..=2, 1..=3], 0..=3), random),
    },
    TypedGenerator {
        name: "one-crossing",
        about: Text::new(
            "several closed roads at a crossing, in any order",
            "한 교차로에 막힌 도로 여러 개, 순서는 무작위",
        ),
        frequency: Often,
        make: |random| cluster(random, &[(X, [1, 1]), (Y, [1, 1]), (X, [0, 1]), (Y, [1, 0])]),
    },
    TypedGenerator {
        name: "side-by-side",
        about: Text::new(
            "closed roads with an open one between their ends",
            "막힌 도로들의 끝점 사이에 열린 도로",
        ),
        frequency: Often,
        make: |random| cluster(random, &[(Y, [0, 0]), (Y, [1, 0]), (Y, [0, 2]), (X, [1, 2])]),
    },
    TypedGenerator {
        name: "closed-edge",
        about: Text::new("closed roads along the city's edges", "도시의 변을 따라 막힌 도로"),
        frequency: Often,
        make: |random| closed_edge(random, [2..=8, 2..=8]),
    },
    TypedGenerator {
        name: "thin",
        about: Text::new(
            "one side of 100 or nearly, the other short",
            "한 변은 100 안팎, 다른 변은 짧음",
        ),
        frequency: Often,
        make: |random| {
            let long = random.pick(&[100, 100, 99, 64]);
            finish(city(random, [long..=long, 1..=14], 0..=MOST_ROADS), random)
        },
    },
    TypedGenerator {
        name: "crowded",
        about: Text::new("all 50 closed roads", "막힌 도로 50개"),
        frequency: Often,
        make: |random| finish(city(random, [8..=36, 8..=36], MOST_ROADS..=MOST_ROADS), random),
    },
    TypedGenerator {
        name: "near-maximum",
        about: Text::new("an answer between 2^62 and 2^63", "답이 2^62와 2^63 사이"),
        frequency: Often,
        make: near_maximum,
    },
    TypedGenerator {
        name: "huge-on-the-way",
        about: Text::new(
            "counts far past 64 bits that never reach the goal",
            "도착점에 닿지 않는 중간 값이 64비트를 훨씬 넘음",
        ),
        frequency: Often,
        make: fence,
    },
    TypedGenerator {
        name: "reversed",
        about: Text::new("every road given from its far end", "모든 도로가 먼 끝점부터 주어짐"),
        frequency: Sometimes,
        make: |random| {
            let city = city(random, [2..=9, 2..=9], 1..=8);
            CityInput::new(city.goal, city.roads.into_iter().unique().map(Road::reversed))
                .into_any()
        },
    },
    TypedGenerator {
        name: "repeated",
        about: Text::new(
            "the same road twice or more, in either direction",
            "같은 도로가 어느 방향으로든 두 번 이상",
        ),
        frequency: Often,
        make: repeated,
    },
    TypedGenerator {
        name: "cut-off",
        about: Text::new(
            "a large city whose start or goal is shut in",
            "시작점이나 도착점이 막힌 큰 도시",
        ),
        frequency: Sometimes,
        make: |random| {
            let mut city = city(random, [90..=100, 90..=100], 0..=20);
            let [n, m] = city.goal;
            let out_of_start = [Road::along(X, [0, 0]), Road::along(Y, [0, 0])];
            let into_goal = [Road::along(X, [n - 1, m]), Road::along(Y, [n, m - 1])];
            city.roads.extend(random.pick(&[out_of_start, into_goal]));
            finish(city, random)
        },
    },
    TypedGenerator {
        name: "edge-at-100",
        about: Text::new(
            "closed roads along the edges of a city with a side of 100",
            "한 변이 100인 도시의 변을 따라 막힌 도로",
        ),
        frequency: Sometimes,
        make: |random| closed_edge(random, [100..=100, 1..=6]),
    },
];

pub fn ever_more_routes() -> Vec<Step> {
    squares(|side| CityInput::new([side, side], []))
}

/// Cities that a line of closed roads cuts in two. The line is in the middle, so that a search from
/// either corner tries many routes before it gets there.
pub fn ever_more_dead_ends() -> Vec<Step> {
    squares(|side| CityInput::new([side, side], (0..=side).map(|y| Road::along(X, [side / 2, y]))))
}

fn squares(make: fn(usize) -> CityInput) -> Vec<Step> {
    (5..=30).map(|side| step(format!("N = M = {side}"), &make(side))).collect()
}

fn city(
    random: &mut Random,
    sides: [RangeInclusive<usize>; 2],
    closed: RangeInclusive<usize>,
) -> CityInput {
    let goal = sides.map(|side| random.between(side));
    CityInput::new(goal, (0..random.between(closed)).map(|_| any_road(random, goal)))
}

fn any_road(random: &mut Random, goal: Crossing) -> Road {
    let axis = random.pick(&[X, Y]);
    let near = [X, Y].map(|along| random.between(0..=goal[along] - usize::from(along == axis)));
    Road::along(axis, near)
}

/// Drops repeated roads, shuffles the roads and the order of their ends, and half the time swaps
/// the axes.
fn mixed(city: CityInput, random: &mut Random) -> CityInput {
    let is_swapped = random.chance(50);
    let turn = |[x, y]: Crossing| if is_swapped { [y, x] } else { [x, y] };

    let mut roads = Vec::new();
    for road in city.roads.into_iter().unique() {
        roads.push(random.pick(&[road, road.reversed()]).map(turn));
    }
    random.shuffle(&mut roads);
    CityInput::new(turn(city.goal), roads)
}

fn finish(city: CityInput, random: &mut Random) -> AnyInstance {
    mixed(city, random).into_any()
}

/// A small city in which some of the roads of a `pattern` are closed, at a random place.
fn cluster(random: &mut Random, pattern: &[(Axis, Crossing)]) -> AnyInstance {
    let mut city = city(random, [2..=6, 2..=6], 0..=0);
    let [x, y] = city.goal.map(|side| random.between(0..=side - 1));
    let chosen = pattern.iter().filter(|_| random.chance(65));
    city.roads.extend(chosen.map(|&(axis, [dx, dy])| Road::along(axis, [x + dx, y + dy])));
    finish(city, random)
}

fn closed_edge(random: &mut Random, sides: [RangeInclusive<usize>; 2]) -> AnyInstance {
    let mut city = city(random, sides, 0..=1);
    for axis in [X, random.pick(&[X, Y])] {
        let mut near = city.goal.map(|side| random.pick(&[0, 0, side, side]));
        let last = city.goal[axis] - 1;
        let anywhere = random.between(0..=last);
        near[axis] = random.pick(&[anywhere, anywhere, last]);
        city.roads.push(Road::along(axis, near));
    }
    finish(city, random)
}

fn repeated(random: &mut Random) -> AnyInstance {
    let mut city = mixed(city(random, [1..=6, 1..=6], 1..=3), random);
    for _ in 0..random.between(1..=2) {
        let road = random.pick(&city.roads);
        city.roads.push(random.pick(&[road, road.reversed()]));
    }
    random.shuffle(&mut city.roads);
    city.into_any()
}

/// A city whose count just fits in 63 bits. It starts with too many routes, and roads are closed
/// until few enough are left.
fn near_maximum(random: &mut Random) -> AnyInstance {
    let goal = random.pick(&[[34, 33], [35, 33], [40, 29], [50, 24], [70, 19], [100, 16]]);
    let mut city = CityInput::new(goal, []);
    while city.roads.len() < MOST_ROADS && city.solve().number() > i64::MAX.into() {
        city.roads.push(any_road(random, goal));
    }
    finish(city, random)
}

/// A city in which the counts at some crossings are huge, but the answer is much smaller. The roads
/// that lead onto the edge y = M are closed near the goal, so a route must reach that edge at a
/// small x. Half the time the city is rotated by 180°, so that a solution that counts backwards
/// from the goal meets the huge counts too.
fn fence(random: &mut Random) -> AnyInstance {
    let [n, m] = [random.between(52..=64), random.between(40..=100)];
    let is_backwards = random.chance(50);
    let road = |from_end: usize| {
        Road::along(Y, if is_backwards { [from_end, 0] } else { [n - from_end, m - 1] })
    };
    finish(CityInput::new([n, m], (0..MOST_ROADS).map(road)), random)
}

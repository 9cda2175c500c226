//! The kinds of generated room.

use std::ops::RangeInclusive;

use pipe_move::{Grid, Point};

use super::room::{RoomInput, UNDER_THE_PIPE};
use crate::problem::Frequency::{Often, Rarely, Sometimes};
use crate::problem::builtin::TypedGenerator;
use crate::problem::builtin::boards::{build_walls, clear_walls, grid, scattered};
use crate::problem::builtin::definition::step;
use crate::problem::{AnyInstance, Random, Step};
use crate::support::words::Text;

/// How many generators at the end of `FOR_LARGE_ROOMS` make rooms that are too large for BOJ 17070.
/// Only BOJ 17069 uses those generators.
const LARGE_GENERATORS: usize = 3;

pub const FOR_SMALL_ROOMS: &[TypedGenerator] =
    FOR_LARGE_ROOMS.split_at(FOR_LARGE_ROOMS.len() - LARGE_GENERATORS).0;

pub const FOR_LARGE_ROOMS: &[TypedGenerator] = &[
    TypedGenerator {
        name: "small",
        about: Text::new("5 to 7 per side, with a few walls", "한 변이 5~7칸, 벽 몇 개"),
        frequency: Often,
        make: |random| finish(room(random, 5..=7, 4..=16)),
    },
    TypedGenerator {
        name: "tiny",
        about: Text::new("3 or 4 per side", "한 변이 3~4칸"),
        frequency: Often,
        make: |random| finish(room(random, 3..=4, 5..=25)),
    },
    TypedGenerator {
        name: "one-wall",
        about: Text::new("a single wall, anywhere", "아무 곳에나 벽 하나"),
        frequency: Often,
        make: |random| {
            with_wall(random, |random, last| {
                Point::new(random.between(0..=last), random.between(0..=last))
            })
        },
    },
    TypedGenerator {
        name: "wall-on-edge",
        about: Text::new(
            "a wall in the first or last row or column",
            "첫 행과 열, 또는 마지막 행과 열에 벽",
        ),
        frequency: Often,
        make: |random| {
            with_wall(random, |random, last| {
                let along = random.between(1..=last - 1);
                let edge = random.pick(&[0, last]);
                let cells =
                    [Point::new(0, along), Point::new(edge, along), Point::new(along, edge)];
                random.pick(&cells)
            })
        },
    },
    TypedGenerator {
        name: "beside-goal",
        about: Text::new(
            "a wall near the goal, leaving only some ways in",
            "도착점 근처의 벽 때문에 일부 방향으로만 도착",
        ),
        frequency: Often,
        make: |random| {
            with_wall(random, |random, last| {
                Point::new(last - random.between(0..=2), last - random.between(0..=2))
            })
        },
    },
    TypedGenerator {
        name: "corridors",
        about: Text::new(
            "a few routes carved out of solid wall",
            "벽으로 가득한 방에 뚫린 경로 몇 개",
        ),
        frequency: Often,
        make: |random| corridors(random, 4..=16),
    },
    TypedGenerator {
        name: "medium",
        about: Text::new("8 to 13 per side", "한 변이 8~13칸"),
        frequency: Often,
        make: |random| finish(room(random, 8..=13, 3..=15)),
    },
    TypedGenerator {
        name: "large",
        about: Text::new("14 to 16 per side, well walled", "한 변이 14~16칸이고 벽이 많음"),
        frequency: Often,
        make: |random| finish(room(random, 14..=16, 8..=18)),
    },
    TypedGenerator {
        name: "wall-on-goal",
        about: Text::new("the goal itself is a wall", "도착점이 벽"),
        frequency: Sometimes,
        make: |random| with_wall(random, |_, last| Point::new(last, last)),
    },
    TypedGenerator {
        name: "near-maximum",
        about: Text::new("an answer just under 1,000,000", "답이 1,000,000에 조금 못 미침"),
        frequency: Sometimes,
        make: near_maximum,
    },
    TypedGenerator {
        name: "walled-in-goal",
        about: Text::new(
            "millions of routes start, and none arrives",
            "수백만 경로가 출발하지만 하나도 도착하지 못함",
        ),
        frequency: Rarely,
        make: |random| finish(with_goal_walled_in(room(random, 16..=16, 1..=1))),
    },
    TypedGenerator {
        name: "past-32-bits",
        about: Text::new("22 to 32 per side, with few walls", "한 변이 22~32칸, 벽은 적음"),
        frequency: Often,
        make: |random| finish(room(random, 22..=32, 0..=4)),
    },
    TypedGenerator {
        name: "long-corridors",
        about: Text::new("17 to 32 per side, with a few routes", "한 변이 17~32칸, 경로 몇 개"),
        frequency: Sometimes,
        make: |random| corridors(random, 17..=32),
    },
    TypedGenerator {
        name: "largest",
        about: Text::new("32 per side", "한 변이 32칸"),
        frequency: Sometimes,
        make: |random| finish(room(random, 32..=32, 0..=8)),
    },
];

/// Empty rooms of growing size whose goal is walled in, so that a search must try every route.
pub fn ever_more_routes() -> Vec<Step> {
    let room = |side: usize| finish(with_goal_walled_in(grid(side, side, |_| false)));
    (7..=24).map(|side| step(format!("N = {side}"), &*room(side))).collect()
}

fn room(
    random: &mut Random,
    sides: RangeInclusive<usize>,
    percents: RangeInclusive<usize>,
) -> Grid {
    let side = random.between(sides);
    let percent = random.between(percents);
    let mut grid = scattered(random, side, side, percent);
    clear_walls(&mut grid, [Point::new(side - 1, side - 1)]);
    grid
}

/// The `grid` as a valid input, with the cells under the starting pipe made free.
fn finish(mut grid: Grid) -> AnyInstance {
    clear_walls(&mut grid, UNDER_THE_PIPE);
    RoomInput::any(grid)
}

fn with_goal_walled_in(mut grid: Grid) -> Grid {
    let Point { row, col } = grid.last();
    build_walls(&mut grid, [Point::new(row - 1, col), Point::new(row, col - 1)]);
    grid
}

/// A small room with a wall that `place` chooses. `place` is given the index of the last row, which
/// is also the last column.
fn with_wall(random: &mut Random, place: fn(&mut Random, usize) -> Point) -> AnyInstance {
    let mut grid = room(random, 4..=9, 0..=2);
    let wall = place(random, grid.last().row);
    build_walls(&mut grid, [wall]);
    finish(grid)
}

/// A room of solid wall with a few routes carved out. They include turns of 90°, which only a wrong
/// solution takes.
fn corridors(random: &mut Random, sides: RangeInclusive<usize>) -> AnyInstance {
    let side = random.between(sides);
    let mut room = grid(side, side, |_| true);
    for _ in 0..random.between(1..=4) {
        let mut head = Point::new(0, 1);
        let mut push = Point::new(0, 1);
        while head != room.last() {
            if random.chance(50) {
                let (down, right) = random.pick(&[(0, 1), (1, 1), (1, 1), (1, 0)]);
                push = Point::new(down, right);
            }
            let row = (head.row + push.row).min(side - 1);
            let col = (head.col + push.col).min(side - 1);
            let next = Point::new(row, col);
            clear_walls(&mut room, [next, Point::new(head.row, col), Point::new(row, head.col)]);
            head = next;
        }
    }
    finish(room)
}

/// A room with just under 1,000,000 routes, which is the largest answer that BOJ 17070 allows.
/// Random walls are added to an empty room, and a wall is removed again if it leaves too few
/// routes.
fn near_maximum(random: &mut Random) -> AnyInstance {
    const TRIES: usize = 200;
    let side = random.between(15..=16);
    let mut room = grid(side, side, |_| false);
    for _ in 0..TRIES {
        let mut walled = room.clone();
        let wall = Point::new(random.between(0..=side - 1), random.between(0..=side - 1));
        build_walls(&mut walled, [wall]);
        match finish(walled.clone()).solve().number() {
            990_000..=1_000_000 => return finish(walled),
            1_000_001.. => room = walled,
            _ => {}
        }
    }
    finish(room)
}

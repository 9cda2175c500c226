//! The kinds of generated room.

use std::ops::RangeInclusive;

use pipe_move::{Grid, Point, Room};

use crate::problems::boards::{grid, scattered, set};
use crate::problems::{Random, Shape};

pub const ALL: &[Shape] = &[
    Shape::new("small", Shape::OFTEN, "5 to 7 a side, with a few walls", |random| {
        text(room(random, 5..=7, 4..=16))
    }),
    Shape::new("tiny", Shape::OFTEN, "3 or 4 a side", |random| text(room(random, 3..=4, 5..=25))),
    Shape::new("one-wall", Shape::OFTEN, "a single wall, anywhere", |random| {
        with_wall(random, |random, side| {
            Point::new(random.between(0..=side - 1), random.between(0..=side - 1))
        })
    }),
    Shape::new(
        "wall-on-edge",
        Shape::OFTEN,
        "a wall in the first or last row or column",
        |random| {
            with_wall(random, |random, side| {
                let (along, edge) = (random.between(1..=side - 2), random.pick(&[0, side - 1]));
                random.pick(&[
                    Point::new(0, along),
                    Point::new(edge, along),
                    Point::new(along, edge),
                ])
            })
        },
    ),
    Shape::new(
        "beside-goal",
        Shape::OFTEN,
        "a wall near the goal, leaving only some ways in",
        |random| {
            with_wall(random, |random, side| {
                Point::new(side - random.between(1..=3), side - random.between(1..=3))
            })
        },
    ),
    Shape::new("corridors", Shape::OFTEN, "a few routes carved out of solid wall", corridors),
    Shape::new("medium", Shape::OFTEN, "8 to 13 a side", |random| {
        text(room(random, 8..=13, 3..=15))
    }),
    Shape::new("large", Shape::OFTEN, "14 to 16 a side, well walled", |random| {
        text(room(random, 14..=16, 8..=18))
    }),
    Shape::new("wall-on-goal", Shape::SOMETIMES, "the goal itself is a wall", |random| {
        with_wall(random, |_, side| Point::new(side - 1, side - 1))
    }),
    Shape::new("near-maximum", Shape::SOMETIMES, "an answer just under 1,000,000", near_maximum),
    Shape::new(
        "walled-in-goal",
        Shape::RARELY,
        "millions of routes start, and none arrives",
        |random| {
            let mut grid = room(random, 16..=16, 0..=1);
            set(&mut grid, [Point::new(14, 15), Point::new(15, 14)], true);
            text(grid)
        },
    ),
];

fn room(
    random: &mut Random,
    sides: RangeInclusive<usize>,
    percents: RangeInclusive<usize>,
) -> Grid {
    let (side, percent) = (random.between(sides), random.between(percents));
    let mut grid = scattered(random, side, side, percent);
    set(&mut grid, [Point::new(side - 1, side - 1)], false);
    grid
}

fn text(mut grid: Grid) -> String {
    set(&mut grid, [Point::new(0, 0), Point::new(0, 1)], false);
    super::text(&grid)
}

fn with_wall(random: &mut Random, place: fn(&mut Random, usize) -> Point) -> String {
    let mut grid = room(random, 4..=9, 0..=2);
    let wall = place(random, grid.rows());
    set(&mut grid, [wall], true);
    text(grid)
}

fn corridors(random: &mut Random) -> String {
    let side = random.between(4..=16);
    let mut room = grid(side, side, |_| true);
    for _ in 0..random.between(1..=4) {
        let (mut head, mut push) = (Point::new(0, 1), (0, 1));
        while head != room.last() {
            // Sharp turns are carved too: they are ways that only a wrong solution takes.
            push = if random.chance(50) {
                push
            } else {
                random.pick(&[(0, 1), (1, 1), (1, 1), (1, 0)])
            };
            let next =
                Point::new((head.row + push.0).min(side - 1), (head.col + push.1).min(side - 1));
            set(
                &mut room,
                [next, Point::new(head.row, next.col), Point::new(next.row, head.col)],
                false,
            );
            head = next;
        }
    }
    text(room)
}

/// Keeps each wall that leaves the count above the mark, until the count is within the promise.
fn near_maximum(random: &mut Random) -> String {
    let side = random.between(15..=16);
    let mut room = grid(side, side, |_| false);
    for _ in 0..200 {
        let mut walled = room.clone();
        set(
            &mut walled,
            [Point::new(random.between(0..=side - 1), random.between(0..=side - 1))],
            true,
        );
        match Room::new(walled.clone()).ok().and_then(|room| u64::try_from(room.count().ok()?).ok())
        {
            Some(990_000..=1_000_000) => return text(walled),
            Some(1_000_001..) => room = walled,
            _ => {}
        }
    }
    text(room)
}

//! The kinds of generated board.

use std::ops::RangeInclusive;

use horse_monkey::{Board, Grid, Point};
use itertools::{chain, iproduct};

use super::{JUMPS, Move, STEPS};
use crate::problems::boards::{grid, scattered, set};
use crate::problems::{Random, Shape};

/// Numbers that people use for "not visited" or for infinity, and their neighbours.
const SENTINELS: [usize; 20] = [
    99, 100, 101, 127, 128, 200, 201, 202, 255, 256, 300, 400, 401, 500, 999, 1000, 1001, 9999,
    10_000, 10_001,
];

pub const ALL: &[Shape] = &[
    Shape::new("small", Shape::OFTEN, "3 to 8 a side, with K from 1 to 4", |random| {
        any(random, 1..=4, [3..=8, 3..=8], 15..=55)
    }),
    Shape::new(
        "save-the-jumps",
        Shape::OFTEN,
        "jumps tempt early, and are needed late",
        save_the_jumps,
    ),
    Shape::new(
        "stepping-stones",
        Shape::OFTEN,
        "one route, which needs each of its jumps",
        stepping_stones,
    ),
    Shape::new(
        "particular-jump",
        Shape::OFTEN,
        "any of the eight jumps, even a backward one, is needed",
        particular_jump,
    ),
    Shape::new("tiny", Shape::OFTEN, "1 to 4 a side", |random| {
        any(random, 0..=3, [1..=3, 2..=4], 0..=30)
    }),
    Shape::new(
        "exact-jumps",
        Shape::OFTEN,
        "as many walls to clear as there are jumps, or one more",
        |random| {
            let walls = random.between(1..=5);
            hurdles(random, walls)
        },
    ),
    Shape::new("thin", Shape::OFTEN, "2 or 3 cells across, and up to 30 long", |random| {
        any(random, 1..=6, [2..=3, 4..=30], 5..=35)
    }),
    Shape::new("maze", Shape::OFTEN, "routes that must go up and left", |random| {
        let [rows, cols] = [0; 2].map(|_| 2 * random.between(2..=7) + 1);
        let (jumps, board) = (random.between(0..=3), maze(random, rows, cols));
        text(random, jumps, board)
    }),
    Shape::new("spare-jumps", Shape::OFTEN, "more jumps than a route can use", |random| {
        any(random, 5..=30, [2..=9, 2..=9], 0..=50)
    }),
    Shape::new("medium", Shape::OFTEN, "10 to 30 a side, and crowded", |random| {
        any(random, 1..=10, [10..=30, 10..=30], 25..=50)
    }),
    Shape::new(
        "one-line",
        Shape::SOMETIMES,
        "a single row or column, where no jump fits",
        |random| {
            let longest = random.pick(&[4, 12, 200]);
            any(random, 0..=30, [1..=1, 2..=longest], 0..=8)
        },
    ),
    Shape::new("one-cell", Shape::SOMETIMES, "the start is the goal", |random| {
        any(random, 0..=30, [1..=1, 1..=1], 0..=0)
    }),
    Shape::new("thirty-jumps", Shape::SOMETIMES, "all 30 jumps are needed", |random| {
        hurdles(random, 30)
    }),
    Shape::new("sentinel", Shape::SOMETIMES, "an answer such as 201, 255 or 10,000", sentinel),
    Shape::new("winding", Shape::SOMETIMES, "a route of thousands of moves", |random| {
        let (jumps, rows, cols) =
            (random.between(0..=2), random.between(150..=200), random.between(120..=200));
        let thickness = jumps.min(1) + 1;
        text(random, jumps, snake(rows, cols, thickness, (rows - 1) / (thickness + 1) / 2))
    }),
    Shape::new("large", Shape::SOMETIMES, "up to 200 a side, with few jumps", |random| {
        any(random, 0..=3, [60..=200, 60..=200], 10..=35)
    }),
    Shape::new("largest", Shape::RARELY, "200 by 200, with K = 30", |random| {
        any(random, 30..=30, [200..=200, 200..=200], 25..=40)
    }),
    Shape::new(
        "walled-in-goal",
        Shape::RARELY,
        "a large board that must be searched to the end",
        |random| {
            let side = random.between(100..=140);
            let mut board = scattered(random, side, side, 10);
            set(
                &mut board,
                iproduct!(side - 3..side, side - 3..side).map(|(row, col)| Point::new(row, col)),
                true,
            );
            text(random, 30, board)
        },
    ),
];

/// Frees both ends, and half the time swaps rows and columns.
fn text(random: &mut Random, jumps: usize, mut board: Grid) -> String {
    let ends = [Point::new(0, 0), board.last()];
    set(&mut board, ends, false);
    super::text(jumps, &if random.chance(50) { board.transposed() } else { board })
}

fn any(
    random: &mut Random,
    jumps: RangeInclusive<usize>,
    sides: [RangeInclusive<usize>; 2],
    percents: RangeInclusive<usize>,
) -> String {
    let [rows, cols] = sides.map(|side| random.between(side));
    let (jumps, percent) = (random.between(jumps), random.between(percents));
    let board = scattered(random, rows, cols, percent);
    text(random, jumps, board)
}

fn save_the_jumps(random: &mut Random) -> String {
    let (rows, open, walls) = (random.between(2..=5), random.between(3..=7), random.between(1..=3));
    let is_hurdle = |col: usize| col >= open && (col - open).is_multiple_of(2);
    let board = grid(rows, open + 2 * walls, |cell| is_hurdle(cell.col) || random.chance(12));
    let jumps = walls + random.between(0..=1);
    text(random, jumps, board)
}

fn hurdles(random: &mut Random, walls: usize) -> String {
    let (rows, spacing) = (random.between(2..=4), random.between(2..=4));
    let board =
        grid(rows, spacing * (walls + 1) - 1, |cell| (cell.col + 1).is_multiple_of(spacing));
    let jumps = walls - usize::from(random.chance(20));
    text(random, jumps, board)
}

fn around(cell: Point) -> impl Iterator<Item = Point> {
    chain(STEPS, JUMPS).filter_map(move |(down, right)| cell.offset(down, right))
}

/// A way through solid wall to one end of a chosen jump, and from its other end a way to the goal
/// that is nowhere within a move of the first.
fn particular_jump(random: &mut Random) -> String {
    let (down, right) = random.pick(&JUMPS);
    let way = |from: Point, to: Point, side: usize, shunned: &[Point]| {
        let mut open = grid(side, side, |_| false);
        set(&mut open, shunned.iter().flat_map(|&cell| chain([cell], around(cell))), true);
        set(&mut open, [from, to], false);
        let route = Board::new(open, 30).ok()?.between(from, to).ok()?.route().ok()??;
        Some(route.cells().to_vec())
    };
    loop {
        let side = random.between(8..=11);
        let take_off = Point::new(random.between(2..=side - 3), random.between(2..=side - 3));
        let Some(landing) = take_off.offset(down, right) else { continue };
        let goal = Point::new(side - 1, side - 1);
        let Some(before) = way(Point::new(0, 0), take_off, side, &[landing, goal]) else {
            continue;
        };
        let Some(after) = way(landing, goal, side, &before) else { continue };
        let board = grid(side, side, |cell| !before.contains(&cell) && !after.contains(&cell));
        return text(random, before.len() + after.len() - 1, board);
    }
}

/// A walk through solid wall in which no cell is one move from any but its two neighbours.
fn stepping_stones(random: &mut Random) -> String {
    loop {
        let mut board = grid(random.between(4..=10), random.between(4..=10), |_| true);
        let (mut here, mut jumps) = (Point::new(0, 0), 0);
        set(&mut board, [here], false);
        loop {
            let is_lonely =
                |&cell: &Point| around(cell).all(|near| near == here || !board.is_free(near));
            let onward: Vec<Point> = around(here)
                .filter(|&cell| board.contains(cell) && !board.is_free(cell))
                .filter(is_lonely)
                .collect();
            if onward.is_empty() {
                break;
            }
            let next =
                if onward.contains(&board.last()) { board.last() } else { random.pick(&onward) };
            jumps += usize::from(next.row != here.row && next.col != here.col);
            here = next;
            set(&mut board, [here], false);
            if here == board.last() {
                let jumps = jumps + random.pick(&[0, 0, 2]);
                return text(random, jumps, board);
            }
        }
    }
}

/// Corridors from side to side, there and back `laps` times, then open to the bottom.
fn snake(rows: usize, cols: usize, thickness: usize, laps: usize) -> Grid {
    grid(rows, cols, |cell| {
        let (wall, within) = (cell.row / (thickness + 1), cell.row % (thickness + 1));
        within > 0 && wall < 2 * laps && cell.col != if wall % 2 == 0 { cols - 1 } else { 0 }
    })
}

/// With no jumps, a snake's route is its height plus its width for each crossing.
fn sentinel(random: &mut Random) -> String {
    let moves = random.pick(&SENTINELS);
    let boards = iproduct!(0..50_usize, 2..=200_usize).filter_map(|(laps, cols)| {
        let rows = (moves + 1).checked_sub((2 * laps + 1) * (cols - 1))?;
        (4 * laps < rows && rows <= 200).then_some((rows, cols, laps))
    });
    let (rows, cols, laps) = random.pick(&boards.collect::<Vec<_>>());
    text(random, 0, snake(rows, cols, 1, laps))
}

/// A perfect maze with thin walls, so that each jump is a choice of short cut. Its sides are odd.
pub fn maze(random: &mut Random, rows: usize, cols: usize) -> Grid {
    let mut board = grid(rows, cols, |cell| cell != Point::new(0, 0));
    let mut trail = vec![Point::new(0, 0)];
    while let Some(&here) = trail.last() {
        let passage = |(down, right): Move| {
            Some([here.offset(down, right)?, here.offset(2 * down, 2 * right)?])
        };
        let leads_on = |&[_, room]: &[Point; 2]| board.contains(room) && !board.is_free(room);
        let passages: Vec<[Point; 2]> =
            STEPS.into_iter().filter_map(passage).filter(leads_on).collect();
        if passages.is_empty() {
            trail.pop();
        } else {
            let [door, room] = random.pick(&passages);
            set(&mut board, [door, room], false);
            trail.push(room);
        }
    }
    board
}

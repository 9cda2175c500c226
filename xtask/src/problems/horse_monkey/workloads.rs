//! The boards of the benchmark.

use horse_monkey::{Grid, Point};

use super::shapes::maze;
use super::text;
use crate::problems::boards::{scattered_with_clear_ends, set};
use crate::problems::{Random, Workload};

const SIDE: usize = 2000;

pub const ALL: &[Workload] = &[
    workload("monkey-200", 4.0, |random| text(30, &scattered_with_clear_ends(random, 200, 10))),
    workload("monkey-open", 20.0, |random| text(30, &scattered_with_clear_ends(random, SIDE, 0))),
    workload("monkey-scatter", 10.0, |random| {
        text(30, &scattered_with_clear_ends(random, SIDE, 30))
    }),
    workload("monkey-sealed", 6.0, |random| text(30, &walled(random, [(SIDE / 2, 0..SIDE)]))),
    workload("monkey-snake", 1.5, |random| {
        let walls = (1..10)
            .map(|turn| (turn * SIDE / 10, if turn % 2 == 1 { 0..SIDE - 8 } else { 8..SIDE }));
        text(30, &walled(random, walls))
    }),
    workload("monkey-maze", 1.5, |random| text(30, &maze(random, SIDE + 1, SIDE + 1))),
    workload("monkey-maze-k300", 1.5, |random| text(300, &maze(random, SIDE + 1, SIDE + 1))),
];

const fn workload(name: &'static str, target: f64, make: fn(&mut Random) -> String) -> Workload {
    Workload {
        rival: Some("monkey_pathfinding"),
        ..Workload::new(name, "monkey_bfs", target, make)
    }
}

/// A lightly scattered board with walls too thick to jump, each from a row down and across some columns.
fn walled(
    random: &mut Random,
    walls: impl IntoIterator<Item = (usize, std::ops::Range<usize>)>,
) -> Grid {
    let mut board = scattered_with_clear_ends(random, SIDE, 10);
    for (row, cols) in walls {
        for (row, col) in itertools::iproduct!(row..row + 2, 0..SIDE) {
            set(&mut board, [Point::new(row, col)], cols.contains(&col));
        }
    }
    board
}

//! The inputs of the benchmark.

use std::fmt::Write;
use std::ops::Range;

use itertools::iproduct;

use super::boards::{Cell, Random, Square};

/// The side of a horse-monkey board, unless its row gives another.
const SIDE: usize = 2000;
/// A square of this side stays free at the start and at the goal, so that a random board seldom has
/// a corner walled in.
const CLEAR_CORNER: usize = 6;
const PRIME: &str = "1000000007";
const MILLION: usize = 1_000_000;

/// One row of the benchmark.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub solver: &'static str,
    pub make: fn(&mut Random) -> String,
    /// The value of `--mod` for our binary, and the argument for a C++ baseline.
    pub modulus: Option<&'static str>,
    /// More flags for our binary, such as `--route`.
    pub flags: &'static [&'static str],
    pub baseline: Baseline,
    /// A Rust program in `xtask/baselines` that is timed too, if there is one.
    pub rival: Option<&'static str>,
    /// The least speed-up over the baseline that we hold ourselves to. A target of 0.5 allows twice
    /// the baseline's time.
    pub target: f64,
}

/// What a row's target is measured against.
#[derive(Clone, Copy)]
pub enum Baseline {
    /// The C++ program with this name in `xtask/baselines`.
    Cpp(&'static str),
    /// Our own binary, run with no flags and no modulus. The row then shows how much the flags or
    /// the modulus add to the cost. The run that uses them should take at most `memory_factor`
    /// times as much memory as this baseline.
    PlainAnswer { memory_factor: f64 },
}

impl Baseline {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpp(name) => name,
            Self::PlainAnswer { .. } => "the plain answer",
        }
    }
}

impl Workload {
    /// Makes a row that runs the same input with `flags`, and compares it with a run without flags.
    /// The run with flags should take at most `time_factor` times as long, and at most
    /// `memory_factor` times as much memory.
    const fn feature(
        self,
        flags: &'static [&'static str],
        time_factor: f64,
        memory_factor: f64,
    ) -> Self {
        let baseline = Baseline::PlainAnswer { memory_factor };
        Self { flags, baseline, target: 1.0 / time_factor, ..self }
    }

    const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

const PIPE: Workload = Workload {
    name: "pipe-4000",
    solver: "pipe-move",
    make: |random| room(&scattered(random, 4000, 2)),
    modulus: None,
    flags: &[],
    baseline: Baseline::Cpp("pipe_dp"),
    rival: None,
    target: 12.0,
};
const ROAD_100000: Workload =
    road("road-100000", "road_binomials", 3.0, |random| city(random, 100_000, 100_000, 50));
const ROAD_FEW: Workload =
    road("road-few", "road_binomials", 1.0, |random| city(random, MILLION, MILLION, 1));

const fn road(
    name: &'static str,
    baseline: &'static str,
    target: f64,
    make: fn(&mut Random) -> String,
) -> Workload {
    Workload { name, solver: "road-count", make, baseline: Baseline::Cpp(baseline), target, ..PIPE }
}

const fn monkey(name: &'static str, target: f64, make: fn(&mut Random) -> String) -> Workload {
    let (baseline, rival) = (Baseline::Cpp("monkey_bfs"), Some("monkey_pathfinding"));
    Workload { name, solver: "horse-monkey", make, baseline, rival, target, ..PIPE }
}

/// A row that times `--route` against the plain answer, so it has no rival.
const fn monkey_route(name: &'static str, make: fn(&mut Random) -> String) -> Workload {
    Workload { rival: None, ..monkey(name, 1.0, make) }.feature(&["--route"], 3.0, 6.0)
}

pub const ALL: &[Workload] = &[
    Workload {
        name: "pipe-16",
        make: |random| room(&scattered(random, 16, 5)),
        target: 0.9,
        ..PIPE
    },
    PIPE,
    Workload { name: "pipe-4000-mod", modulus: Some(PRIME), target: 2.5, ..PIPE },
    PIPE.feature(&["--route"], 2.0, 3.0).named("pipe-4000-route"),
    Workload {
        name: "pipe-2000-textbook",
        make: |random| room(&scattered(random, 2000, 2)),
        flags: &["--method", "dp"],
        target: 0.5,
        ..PIPE
    },
    road("road-30", "road_dp", 0.9, |random| city(random, 30, 30, 50)),
    road("road-3000-dp", "road_dp", 35.0, |random| city(random, 3000, 3000, 50)),
    ROAD_100000,
    road("road-3000-dense", "road_dp", 8.0, |random| city(random, 3000, 3000, 100_000)),
    road("road-thin", "road_binomials", 2.0, |random| city(random, MILLION, 30, 600)),
    ROAD_FEW,
    road("road-twenty", "road_binomials", 1.0, |random| city(random, MILLION, MILLION, 20)),
    road("road-corners", "road_binomials", 1.0, closed_near_the_corners),
    road("road-fenced", "road_binomials", 50.0, fenced_in),
    Workload {
        name: "road-strip-mod",
        make: |random| city(random, MILLION, 200, 20),
        modulus: Some(PRIME),
        ..ROAD_FEW.feature(&[], 2.0, 2.0)
    },
    ROAD_100000.feature(&["--route"], 2.0, 3.0).named("road-100000-route"),
    ROAD_FEW.feature(&["--route"], 2.0, 3.0).named("road-few-route"),
    Workload {
        flags: &["--method", "dp"],
        ..road("road-2000-textbook", "road_dp", 0.5, |random| city(random, 2000, 2000, 50))
    },
    monkey("monkey-200", 6.0, |random| board(30, &scattered(random, 200, 10))),
    monkey("monkey-open", 110.0, |random| board(30, &scattered(random, SIDE, 0))),
    monkey("monkey-scatter", 10.0, |random| board(30, &scattered(random, SIDE, 30))),
    monkey("monkey-sealed", 50.0, |random| board(30, &sealed(random))),
    monkey("monkey-sealed-side", 50.0, |random| board(30, &sealed(random).transposed())),
    monkey("monkey-snake", 7.0, |random| board(30, &snake(random))),
    monkey("monkey-snake-side", 7.0, |random| board(30, &snake(random).transposed())),
    monkey("monkey-maze", 5.0, |random| board(30, &Square::maze(random, SIDE + 1))),
    monkey("monkey-maze-k300", 5.0, |random| board(300, &Square::maze(random, SIDE + 1))),
    monkey("monkey-scatter-k1", 1.0, |random| board(1, &scattered(random, SIDE, 30))),
    monkey("monkey-maze-k2", 1.0, |random| board(2, &Square::maze(random, SIDE + 1))),
    monkey("monkey-lure-k3", 1.0, |_| board(3, &lure(SIDE))),
    monkey("monkey-snake-k10", 1.0, |random| board(10, &snake(random))),
    monkey("monkey-corridor", 1.0, |_| board(2, &corridor())),
    monkey("monkey-corridor-side", 1.0, |_| board(2, &corridor().transposed())),
    monkey("monkey-tall-k2", 1.0, |random| strip(random, 2, 10)),
    monkey("monkey-tall-k30", 1.0, |random| strip(random, 30, 10)),
    monkey("monkey-zigzag-k12", 1.0, |_| board(12, &zigzag())),
    monkey("monkey-lure", 5.0, |_| board(30, &lure(SIDE))),
    monkey("monkey-lure-side", 5.0, |_| board(30, &lure(SIDE).transposed())),
    monkey("monkey-lure-k3-side", 1.0, |_| board(3, &lure(SIDE).transposed())),
    monkey("monkey-lure-k180", 13.0, |_| board(180, &lure(800))),
    monkey("monkey-lure-k180-side", 13.0, |_| board(180, &lure(800).transposed())),
    monkey_route("monkey-3000-route", |random| board(30, &scattered(random, 3000, 30))),
    monkey_route("monkey-snake-k250-route", |random| board(250, &snake(random))),
    monkey_route("monkey-tall-route", |random| strip(random, 30, 10)),
    monkey_route("monkey-two-wide-route", |random| strip(random, 30, 2)),
    monkey_route("monkey-corridor-route", |_| board(2, &corridor())),
];

fn room(grid: &Square) -> String {
    format!("{}\n{grid}", grid.side)
}

fn board(jumps: usize, grid: &Square) -> String {
    format!("{jumps}\n{} {}\n{grid}", grid.side, grid.side)
}

/// A tall board with `width` columns and as many cells as a square board. A tenth of its cells are
/// blocked, and one column is free, so that it has a route.
fn strip(random: &mut Random, jumps: usize, width: usize) -> String {
    let height = SIDE * SIDE / width;
    let mut text = format!("{jumps}\n{width} {height}\n");
    for (row, col) in iproduct!(0..height, 0..width) {
        let is_near_an_end = row < CLEAR_CORNER || row + CLEAR_CORNER >= height;
        let is_wall = random.below(100) < 10 && col != 1 && !is_near_an_end;
        text.push(if is_wall { '1' } else { '0' });
        text.push(if col + 1 == width { '\n' } else { ' ' });
    }
    text
}

/// A closed road: the crossing (`x`, `y`) where it starts, and whether it runs along x.
struct Road {
    x: usize,
    y: usize,
    along_x: bool,
}

fn random_road(random: &mut Random, xs: Range<usize>, ys: Range<usize>) -> Road {
    let (x, y) = (xs.start + random.below(xs.len()), ys.start + random.below(ys.len()));
    Road { x, y, along_x: random.below(2) == 1 }
}

fn city_text(n: usize, m: usize, closed: impl Iterator<Item = Road>) -> String {
    let closed = Vec::from_iter(closed);
    let mut text = format!("{n} {m}\n{}\n", closed.len());
    for Road { x, y, along_x } in closed {
        let _ =
            writeln!(text, "{x} {y} {} {}", x + usize::from(along_x), y + usize::from(!along_x));
    }
    text
}

fn city(random: &mut Random, n: usize, m: usize, closed: usize) -> String {
    city_text(n, m, (0..closed).map(|_| random_road(random, 0..n, 0..m)))
}

/// The largest city with ten closed roads near its two ends, so that most terms of
/// inclusion–exclusion are as long as the answer.
fn closed_near_the_corners(random: &mut Random) -> String {
    let closed = (0..10).map(|_| {
        let near = if random.below(2) == 0 { 2..50 } else { MILLION - 49..MILLION - 1 };
        random_road(random, near.clone(), near)
    });
    city_text(MILLION, MILLION, closed)
}

/// The largest city with both roads from the start closed, and ten more that no route can reach.
fn fenced_in(random: &mut Random) -> String {
    let fence = [true, false].map(|along_x| Road { x: 0, y: 0, along_x });
    let others = (0..10).map(|_| random_road(random, 0..MILLION, 0..MILLION));
    city_text(MILLION, MILLION, others.chain(fence))
}

fn scattered(random: &mut Random, side: usize, percent: usize) -> Square {
    let is_clear =
        |(row, col): Cell| row.max(col) < CLEAR_CORNER || row.min(col) + CLEAR_CORNER >= side;
    Square::new(side, |cell| random.below(100) < percent && !is_clear(cell))
}

/// Builds a wall that is too thick to jump, from one side of the board to the other but for a
/// `gap`.
fn build_barrier(board: &mut Square, row: usize, gap: Range<usize>) {
    board.set(iproduct!(row..row + 2, 0..SIDE), true);
    board.set(iproduct!(row..row + 2, gap), false);
}

/// A board that a wall cuts in two, so that it has no route.
fn sealed(random: &mut Random) -> Square {
    let mut board = scattered(random, SIDE, 10);
    build_barrier(&mut board, SIDE / 2, 0..0);
    board
}

/// A board whose walls make the route wind from side to side.
fn snake(random: &mut Random) -> Square {
    const GAP: usize = 8;
    let mut board = scattered(random, SIDE, 10);
    for turn in 1..10 {
        let gap = if turn % 2 == 1 { SIDE - GAP..SIDE } else { 0..GAP };
        build_barrier(&mut board, turn * SIDE / 10, gap);
    }
    board
}

/// A board that is one long winding passage, so that each level of a breadth-first search has only
/// a few cells.
fn corridor() -> Square {
    Square::new(SIDE + 1, |(row, col)| row % 2 == 1 && col != [SIDE, 0][row / 2 % 2])
}

/// A board of upright corridors that zigzag. The pattern is regular, so the baseline's branches are
/// easy for a processor to predict.
fn zigzag() -> Square {
    const PERIOD: usize = 9;
    const WALL: usize = 4;
    const GAP: usize = 3;
    Square::new(SIDE, |(row, col)| {
        let across = col + (row % 16).abs_diff(8);
        let is_in_gap =
            if (across / PERIOD).is_multiple_of(2) { row < GAP } else { row + GAP >= SIDE };
        across % PERIOD < WALL && !is_in_gap && (2 * PERIOD..SIDE - PERIOD).contains(&across)
    })
}

/// A board on which the solver's lower bounds do not help. The top half has no obstacles. The
/// bottom half has a long winding corridor, and beside it a line of isolated free cells that are
/// one jump apart. Jumping along those cells is shorter than the corridor, but needs more jumps
/// than are allowed. A lower bound that adds a cost for each jump, instead of limiting the number
/// of jumps, still uses that shorter way. The bound is then too low to prune anything.
fn lure(side: usize) -> Square {
    let (half, edge) = (side / 2, side - 7);
    let mut board = Square::new(side, |(row, _)| row >= half && row < side - 1);

    let (mut row, mut col) = (half, 0);
    while row + 5 < side {
        board.set([(row, col), (row + 1, col)], false);
        board.set((0..=edge).map(|along| (row + 2, along)), false);
        (row, col) = (row + 3, edge - col);
    }
    board.set((row..side).map(|below| (below, col)), false);

    let stones = (half + 1..side).step_by(2).enumerate();
    board.set(stones.map(|(stone, row)| (row, side - 1 - stone % 2)), false);
    board
}

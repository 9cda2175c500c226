//! `cargo bench -p xtask [WORD]`: every estimate of work against the clock, on one thread.
//!
//! The solvers price their steps in units of work, and refuse an input that needs too many. Each
//! row is the hardest input that we know for one such estimate, at about a tenth of the bound on
//! work.

mod small_inputs;

use std::env;
use std::error::Error;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use horse_monkey::Board;
use pipe_move::{Grid, Point, Progress, Room};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use road_count::{City, Crossing, Modulus};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TENTH_OF_THE_BOUND: u64 = 6_000_000_000;
/// The benchmark fails if a unit of work takes longer than this.
const MOST_NANOSECONDS_PER_UNIT: f64 = 2.0;

const PRIME: u64 = 1_000_000_007;
const LARGE_PRIME: u64 = (1 << 61) - 1;
const PRIMES_FROM_23: u64 = 23 * 29 * 31 * 37 * 41 * 43 * 47 * 53 * 59 * 61 * 67;
const FIRST_15_PRIMES: u64 = 614_889_782_588_491_410;
const MILLION: usize = 1_000_000;

enum Solve {
    Pipes(Room, pipe_move::Method, Option<u64>),
    Roads(City, road_count::Method, Option<u64>),
    /// The cost of a search cannot be predicted, so it is stopped at a tenth of the bound.
    Moves(Board, horse_monkey::Method),
    Distances(Board),
}

struct Row {
    name: &'static str,
    /// Makes the input of a given size, which is at most `largest`.
    make: fn(usize) -> Result<Solve>,
    largest: usize,
}

const fn row(name: &'static str, largest: usize, make: fn(usize) -> Result<Solve>) -> Row {
    Row { name, make, largest }
}

const ROWS: &[Row] = {
    use Solve::{Distances, Moves, Pipes, Roads};
    use horse_monkey::Method as Monkey;
    use pipe_move::Method as Pipe;
    use road_count::Method::{Auto, Dp};
    &[
        row("pipe auto", 10_000, |n| Ok(Pipes(room(n, n)?, Pipe::Auto, None))),
        row("pipe auto, strip", 100_000, |n| Ok(Pipes(room(1000, n)?, Pipe::Auto, None))),
        row("pipe auto, mod", 10_000, |n| Ok(Pipes(room(n, n)?, Pipe::Auto, Some(LARGE_PRIME)))),
        row("pipe dp", 10_000, |n| Ok(Pipes(room(n, n)?, Pipe::Dp, None))),
        row("pipe dp, strip", MILLION, |n| Ok(Pipes(room(100, n)?, Pipe::Dp, None))),
        row("pipe dp, mod", 10_000, |n| Ok(Pipes(room(n, n)?, Pipe::Dp, Some(LARGE_PRIME)))),
        row("pipe dfs", 40, |n| Ok(Pipes(room(n, n)?, Pipe::Dfs, None))),
        row("road dp", 20_000, |n| Ok(Roads(scattered(n, n, 0)?, Dp, None))),
        row("road dp, mod", 100_000, |n| Ok(Roads(scattered(n, n, 0)?, Dp, Some(PRIME)))),
        row("road sweep", 50_000, |n| Ok(Roads(scattered(n, n, 100_000)?, Auto, None))),
        row("road sweep, strip", 3000, |n| Ok(Roads(scattered(MILLION, n, 300_000)?, Auto, None))),
        row("road sweep, mod", MILLION, |n| {
            Ok(Roads(scattered(n, n, 200_000)?, Auto, Some(PRIME)))
        }),
        row("road few, widest", 100, |k| Ok(Roads(chain(MILLION, MILLION, k)?, Auto, None))),
        row("road few, strip", 9000, |k| Ok(Roads(chain(MILLION, 3000, k)?, Auto, None))),
        row("road series", 20_000, |k| Ok(Roads(scattered(MILLION, 600, k)?, Auto, None))),
        row("road multimodular", MILLION, |n| Ok(Roads(scattered(n, n, 100)?, Auto, None))),
        row("road multimodular, many", 9000, |k| {
            Ok(Roads(scattered(100_000, 100_000, k)?, Auto, None))
        }),
        row("road mod, chain", 99_000, |k| modulo(PRIME, chain(MILLION, MILLION, k)?)),
        row("road mod, scattered", 99_000, |k| modulo(PRIME, scattered(MILLION, MILLION, k)?)),
        row("road mod, large prime", 99_000, |k| {
            modulo(LARGE_PRIME, scattered(MILLION, MILLION, k)?)
        }),
        row("road mod, 23 to 67", 99_000, |k| modulo(PRIMES_FROM_23, chain(MILLION, MILLION, k)?)),
        row("road mod, 15 primes", 99_000, |k| {
            modulo(FIRST_15_PRIMES, scattered(MILLION, MILLION, k)?)
        }),
        row("monkey bfs", 5000, |n| Ok(Moves(board(n, 30, 1000)?, Monkey::Bfs))),
        row("monkey auto", 5000, |n| Ok(Moves(board(n, 45, 1000)?, Monkey::Auto))),
        row("monkey distances, open", 5000, |n| Ok(Distances(board(n, 0, 1000)?))),
        row("monkey distances, K = 250", 4000, |n| Ok(Distances(board(n, 30, 250)?))),
        row("monkey distances, 30%", 5000, |n| Ok(Distances(board(n, 30, 1000)?))),
        row("monkey distances, 45%", 5000, |n| Ok(Distances(board(n, 45, 1000)?))),
    ]
};

/// A room with no walls, since its counts are the longest.
fn room(rows: usize, cols: usize) -> Result<Room> {
    Ok(Room::new(Grid::new(rows, cols)?)?)
}

fn modulo(modulus: u64, city: City) -> Result<Solve> {
    Ok(Solve::Roads(city, road_count::Method::Auto, Some(modulus)))
}

/// The road from (`x`, `y`) along y, which is across a thin city. Closed roads along such a city
/// would cut each other off, and the solver would drop them.
fn road_from(x: usize, y: usize) -> (Crossing, Crossing) {
    (Crossing::new(x, y), Crossing::new(x, y + 1))
}

/// A city with closed roads at random. The solver's tables are then read in a random order, and the
/// processor cannot predict which roads lie on one route.
fn scattered(n: usize, m: usize, closed: usize) -> Result<City> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut below = |end: usize| random.next_u32() as usize % end;
    Ok(City::new(n, m, (0..closed).map(|_| road_from(below(n), below(m))))?)
}

/// A city with closed roads along its diagonal. One route can use any two of them, so
/// inclusion–exclusion has as many terms as it can have.
fn chain(n: usize, m: usize, closed: usize) -> Result<City> {
    let part =
        |side: usize, index: usize| (side as u64 * index as u64 / (closed as u64 + 1)) as usize;
    Ok(City::new(n, m, (1..=closed).map(|index| road_from(part(n, index), part(m, index))))?)
}

fn board(side: usize, percent: u32, jumps: usize) -> Result<Board> {
    const CLEAR_CORNER: usize = 6;
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let is_wall = |Point { row, col }| {
        let is_in_a_corner = row.max(col) < CLEAR_CORNER || row.min(col) + CLEAR_CORNER >= side;
        random.next_u32() % 100 < percent && !is_in_a_corner
    };
    Ok(Board::new(Grid::from_fn(side, side, is_wall)?, jumps)?)
}

impl Solve {
    /// Runs the solver, and returns the work that it predicted, or else the work that it counted.
    /// With `only_predict` it stops at its first report of progress. It returns `None` for a
    /// refused input.
    fn run(&self, only_predict: bool) -> Result<Option<u64>> {
        let (predicted, counted) = (AtomicU64::new(0), AtomicU64::new(0));
        let stop = AtomicBool::new(false);
        let report = |progress: Progress| {
            if counted.swap(progress.done.max(1), Ordering::Relaxed) == 0 {
                predicted.store(progress.total.unwrap_or(0), Ordering::Relaxed);
            }
            stop.store(only_predict, Ordering::Relaxed);
        };

        // Each solver has its own type of options.
        macro_rules! options {
            ($solver:ident) => {
                $solver::Options::new().threads(1).progress(&report).cancel(&stop)
            };
        }
        match self {
            Self::Pipes(room, method, modulus) => {
                let options = options!(pipe_move).method(*method);
                match modulus {
                    Some(value) => drop(room.count_mod_with(Modulus::new(*value)?, &options)),
                    None => drop(room.count_with(&options)),
                }
            }
            Self::Roads(city, method, modulus) => {
                let options = options!(road_count).method(*method);
                match modulus {
                    Some(value) => drop(city.count_mod_with(Modulus::new(*value)?, &options)),
                    None => drop(city.count_with(&options)),
                }
            }
            Self::Moves(board, method) => {
                let options = options!(horse_monkey).work_limit(TENTH_OF_THE_BOUND);
                let _ = board.fewest_moves_with(&options.method(*method));
            }
            Self::Distances(board) => {
                drop(board.distances_with(&options!(horse_monkey).work_limit(TENTH_OF_THE_BOUND)));
            }
        }
        Ok([predicted, counted].map(AtomicU64::into_inner).into_iter().find(|&work| work > 0))
    }
}

/// The largest size that is predicted at no more than a tenth of the bound, to within 2%.
fn size_for(row: &Row) -> Result<usize> {
    let fits = |size: usize| -> Result<bool> {
        Ok((row.make)(size)?.run(true)?.is_some_and(|work| work <= TENTH_OF_THE_BOUND))
    };
    if fits(row.largest)? {
        return Ok(row.largest);
    }

    let (mut fitting, mut too_large) = (2, row.largest);
    while too_large - fitting > 1 + fitting / 50 {
        let middle = usize::midpoint(fitting, too_large);
        if fits(middle)? { fitting = middle } else { too_large = middle }
    }
    Ok(fitting)
}

fn main() -> Result<ExitCode> {
    let word = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:<26}{:>9}{:>12}{:>9}{:>11}", "estimate", "size", "units", "time", "ns a unit");

    let mut all_hold = true;
    for row in ROWS.iter().filter(|row| row.name.contains(&word)) {
        let size = size_for(row)?;
        let solve = (row.make)(size)?;
        let started = Instant::now();
        let work = solve.run(false)?.ok_or("it was refused")? as f64;
        let seconds = started.elapsed().as_secs_f64();

        let nanoseconds = seconds * 1e9 / work;
        let holds = nanoseconds <= MOST_NANOSECONDS_PER_UNIT;
        let remark = if holds { "" } else { "  TOO LOW AN ESTIMATE" };
        println!(
            "{:<26}{size:>9}{work:>12.1e}{seconds:>7.1} s{nanoseconds:>11.2}{remark}",
            row.name
        );
        all_hold &= holds;
    }
    if small_inputs::NAME.contains(&word) {
        small_inputs::measure()?;
    }
    Ok(ExitCode::from(u8::from(!all_hold)))
}

//! `auto`: the table, turned into a sweep from both corners (`grid_io::count::sweep` has the rest).
//!
//! **Idea.** Keep for each cell not how a pipe arrives, but how it may leave: the sequences that
//! may go on to the right, those that may go on down, and those that may go on diagonally.
//!
//! **Why it is correct.** A route is a string of pushes with no → next to a ↓, in which a ↘ needs
//! its whole 2 × 2 square free. Both rules read the same backwards and with rows and columns
//! swapped. So the far half is the same sweep in a room turned half round, and a tall room can be
//! laid on its side.
//!
//! **Cost.** Three additions a cell for each 48 bits of a count of half the answer's length, four
//! cells at a time.

use std::borrow::Cow;

use grid_io::count::sweep::{self, Crossing, Digits, Lanes, Recurrence, Start};
use grid_io::vectors::Level;
use grid_io::work::Meter;

use crate::{Grid, Point, Room, TooCostly};

/// The tracks. A diagonal push skips a diagonal, so its count waits one step in the next cell.
const RIGHT: usize = 0;
const DOWN: usize = 1;
const DIAGONAL: usize = 2;
const WAITING: usize = 3;
const TRACKS: usize = 4;

/// Rows and columns, once the room lies on its longer side.
fn size(room: &Room) -> (usize, usize) {
    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    (rows.min(cols), rows.max(cols))
}

pub(crate) fn cost(room: &Room, digits: impl Digits) -> u64 {
    sweep::cost(digits, TRACKS, size(room))
}

pub(crate) fn count<D: Digits>(
    room: &Room,
    digits: D,
    level: Level,
    meter: &Meter<'_>,
) -> Result<D::Number, TooCostly> {
    let (rows, cols) = size(room);
    let Some(start) = room.start().filter(|_| room.grid.is_free(room.grid.last())) else {
        return Ok(digits.number(0));
    };
    if start.head == room.grid.last() {
        return Ok(digits.number(1));
    }
    let work = cost(room, digits);
    meter.predict(work)?;
    let (grid, origin) = if room.grid.rows() == rows {
        (Cow::Borrowed(&room.grid), Origin::LyingRight)
    } else {
        (Cow::Owned(room.grid.transposed()), Origin::LyingDown)
    };
    let last_diagonal = rows + cols - 2;
    let middle = last_diagonal / 2;
    let halves = [
        (Half { grid: &grid, origin }, middle),
        (Half { grid: &grid, origin: Origin::Goal }, last_diagonal - middle - 1),
    ];
    let sideways = (0..rows).map(|row| [(RIGHT, row), (RIGHT, rows - 1 - row)]);
    let downwards = (0..rows - 1).flat_map(|row| {
        [(DOWN, DOWN), (DIAGONAL, WAITING), (WAITING, DIAGONAL)]
            .map(|(near, far)| [(near, row), (far, rows - 2 - row)])
    });
    let crossings: Vec<Crossing> = sideways.chain(downwards).collect();
    sweep::count(digits, halves, &crossings, level, meter.threads_for(work), meter)
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    LyingRight,
    LyingDown,
    /// Backwards from the goal, in the room turned half round.
    Goal,
}

struct Half<'a> {
    grid: &'a Grid,
    origin: Origin,
}

impl Half<'_> {
    /// Which cells of `row` are free: 64 from `col` on, 64 from the next, and 64 from the one after.
    #[inline]
    fn free_bits(&self, row: usize, col: isize) -> [u64; 3] {
        let from = |col: isize| match self.origin {
            Origin::Goal => {
                let (row, col) =
                    (self.grid.last().row.wrapping_sub(row), self.grid.cols() as isize - 64 - col);
                self.grid.free_bits(row, col).reverse_bits()
            }
            _ => self.grid.free_bits(row, col),
        };
        let (first, third) = (from(col), from(col + 2));
        [first, first >> 1 | third << 1, third]
    }
}

impl Recurrence<TRACKS> for Half<'_> {
    fn size(&self) -> (usize, usize) {
        (self.grid.rows(), self.grid.cols())
    }

    fn start(&self) -> Start<TRACKS> {
        let (Point { row, col }, may_go_right, may_go_down) = match self.origin {
            Origin::LyingRight => (Point::new(0, 1), true, false),
            Origin::LyingDown => (Point::new(1, 0), false, true),
            Origin::Goal => (Point::new(0, 0), true, true),
        };
        let mut gates = [[0; 2]];
        self.shut_gates(row + col, row, &mut gates);
        let [[_, square_is_free]] = gates;
        Start {
            diagonal: row + col,
            row,
            ones: [may_go_right, may_go_down, square_is_free & 1 == 1, false],
        }
    }

    /// The first gate is that the cell is free, the second that the square below and right of it is.
    fn shut_gates(&self, first_diagonal: usize, first_row: usize, gates: &mut [[u64; 2]]) {
        let free_in = |row: usize| self.free_bits(row, first_diagonal as isize - row as isize);
        let mut free = free_in(first_row);
        for (row, gates) in (first_row..).zip(gates) {
            // The row below meets each diagonal one column earlier.
            let below = free_in(row + 1);
            *gates = [free[0], free[0] & free[1] & below[1] & below[2]];
            free = below;
        }
    }

    /// Counts grow by at most 1.82 times a step, and 16 steps stay well within 2¹⁶.
    #[inline(always)]
    fn step<V: Lanes>(
        left: [V; TRACKS],
        above: [V; TRACKS],
        [free, square]: [V; 2],
    ) -> [V; TRACKS] {
        let not_down = left[RIGHT] + above[WAITING];
        let not_right = above[DOWN] + above[WAITING];
        [not_down & free, not_right & free, (not_down + above[DOWN]) & square, left[DIAGONAL]]
    }
}

#[cfg(test)]
mod tests {
    use grid_io::count::arithmetic::Exact;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Modulus, Options, dp};

    fn rooms() -> impl Strategy<Value = Room> {
        let side = || prop_oneof![2..12_usize, 2..140_usize, 2..400_usize];
        (side(), side(), prop::sample::select(&[0.0, 0.002, 0.02, 0.1][..])).prop_perturb(
            |(rows, cols, density), mut rng| {
                let grid = Grid::from_fn(rows - 1, cols, |_| rng.random_bool(density));
                Room::new(grid.unwrap()).unwrap()
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 300, ..Default::default() })]

        #[test]
        fn agrees_with_the_table_at_every_vector_width(
            room in rooms(),
            modulus in prop_oneof![1..50_u64, 1..1_u64 << 63, Just((1 << 63) - 1)],
        ) {
            let meter = Meter::new(&Options::new().threads(1));
            let expected = dp::count(&room, Exact, &meter).unwrap();
            let modulus = Modulus::new(modulus).unwrap();
            for level in grid_io::vectors::available() {
                prop_assert_eq!(&count(&room, Exact, level, &meter).unwrap(), &expected);
                prop_assert_eq!(count(&room, modulus, level, &meter).unwrap(), expected.remainder(modulus));
            }
        }
    }
}

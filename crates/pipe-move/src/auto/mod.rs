//! The method `auto`: the textbook table, filled one anti-diagonal at a time from both corners.
//!
//! This file describes the problem as a recurrence. [`grid_io::internal::tuned::sweep`] runs it,
//! and defines the terms *state*, *mask* and *limb*.
//!
//! **Idea.** The textbook table counts the push sequences by the direction in which they arrive at
//! a cell. This method counts them by the direction in which they may leave the cell: to the right,
//! down, or diagonally.
//!
//! **Why it is correct.** A route is a sequence of pushes that obeys two rules: a → is never next
//! to a ↓, and a ↘ needs its whole 2 × 2 square to be free. The rules stay the same if the route is
//! reversed, so the half that begins at the goal can use the same sweep on the room rotated by
//! 180°. They also stay the same if rows and columns are swapped, so a tall room can be transposed.
//!
//! **Cost.** Each cell takes three additions for each 56-bit limb of its counts. The counts have
//! about half as many bits as the answer. Four cells are computed at a time.

use std::borrow::Cow;

use grid_io::internal::tuned::free_bits;
pub(crate) use grid_io::internal::tuned::numbers::Semiring as Numbers;
use grid_io::internal::tuned::sweep::{
    self, Addition, Entry, Lanes, Meeting, Recurrence, Size, Start,
};
use grid_io::internal::tuned::vectors::Level;
use grid_io::internal::work::Meter;

use crate::{Grid, Modulus, Point, Room, TooCostly, dp};

// The first three states of a cell count the sequences that may leave it in each direction. A
// diagonal push moves forward by two anti-diagonals, but a step of the sweep moves by only one. So
// the count for a diagonal push is stored for one step in the state `WAITING` of the cell to the
// right.
const RIGHT: usize = 0;
const DOWN: usize = 1;
const DIAGONAL: usize = 2;
const WAITING: usize = 3;
const STATES: usize = 4;
const DEPTH: usize = 3;

/// The room's size once it is transposed, if need be, to have no more rows than columns.
fn size(room: &Room) -> Size {
    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    Size { rows: rows.min(cols), cols: rows.max(cols) }
}

/// Whether the room is so small that its count fits in a machine word. The textbook table counts
/// such a room in less time than it takes to set up a sweep.
///
/// Each route can be written as a different string of steps right and down, where a diagonal push
/// is one step of each kind. If `rows + cols` is at most 64, the string has at most 62 steps, so
/// there are fewer than 2⁶³ routes.
fn is_small(room: &Room) -> bool {
    room.grid.rows() + room.grid.cols() <= 64
}

pub(crate) fn cost(room: &Room, numbers: impl Numbers) -> u64 {
    if is_small(room) {
        return dp::cost(room, Modulus::MAX);
    }
    sweep::cost(numbers, STATES, DEPTH, size(room))
}

pub(crate) fn count<N: Numbers>(
    room: &Room,
    numbers: N,
    meter: &Meter<'_>,
) -> Result<N::Number, TooCostly> {
    if is_small(room) {
        return dp::count(room, Modulus::MAX, meter).map(|count| numbers.number(count));
    }
    count_at_level(room, numbers, Level::new(), meter)
}

fn count_at_level<N: Numbers>(
    room: &Room,
    numbers: N,
    level: Level,
    meter: &Meter<'_>,
) -> Result<N::Number, TooCostly> {
    let Some(start) = room.start().filter(|_| room.grid.is_free(room.grid.last())) else {
        return Ok(numbers.number(0));
    };
    if start.head == room.grid.last() {
        return Ok(numbers.number(1));
    }
    let work = cost(room, numbers);
    meter.predict(work)?;

    let Size { rows, cols } = size(room);
    let (grid, origin) = if room.grid.rows() == rows {
        (Cow::Borrowed(&room.grid), Origin::LyingRight)
    } else {
        (Cow::Owned(room.grid.transposed()), Origin::LyingDown)
    };

    // The start's half and the goal's half end on neighbouring anti-diagonals.
    let last_diagonal = rows + cols - 2;
    let middle = last_diagonal / 2;
    let halves = [
        Half::new(&grid, origin, middle),
        Half::new(&grid, Origin::Goal, last_diagonal - middle - 1),
    ];
    sweep::count(numbers, halves, &meetings(rows), level, meter.threads_for(work), meter)
}

/// Every push that leads from the start's half into the goal's half. The goal's half numbers its
/// rows from the bottom.
fn meetings(rows: usize) -> Vec<Meeting> {
    let mut meetings = Vec::with_capacity(STATES * rows);
    for row in 0..rows {
        let mut meet = |state, far| meetings.push(Meeting { near: Entry { state, row }, far });
        meet(RIGHT, Entry { state: RIGHT, row: rows - 1 - row });
        if let Some(below) = (rows - 1 - row).checked_sub(1) {
            meet(DOWN, Entry { state: DOWN, row: below });
            meet(DIAGONAL, Entry { state: WAITING, row: below });
            meet(WAITING, Entry { state: DIAGONAL, row: below });
        }
    }
    meetings
}

/// Where a sweep begins.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// At the start, with the pipe pointing right.
    LyingRight,
    /// At the start of a transposed room, with the pipe pointing down.
    LyingDown,
    /// At the goal, going backwards. The sweep sees the room turned half round.
    Goal,
}

/// The sweep from one corner of the room to its middle.
struct Half {
    size: Size,
    origin: Origin,
    last_diagonal: usize,
    /// Bit `i` of `free[strip][row]` tells whether the cell of `row` on anti-diagonal
    /// `64 * strip + i` is free. A strip is a group of 64 anti-diagonals, and the sweep reads one
    /// strip at a time. The bits are copied into this layout because reading a strip directly from
    /// the grid would cause a cache miss at each row.
    free: Vec<Vec<u64>>,
}

impl Half {
    fn new(grid: &Grid, origin: Origin, last_diagonal: usize) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let free_from = |row: usize, col: isize| match origin {
            Origin::Goal => {
                free_bits(grid, rows - 1 - row, cols as isize - 64 - col).reverse_bits()
            }
            Origin::LyingRight | Origin::LyingDown => free_bits(grid, row, col),
        };

        // There is one spare strip, since the masks of an anti-diagonal also depend on the next
        // two.
        let empty_strip = |strip: usize| Vec::with_capacity(rows.min(64 * (strip + 1)));
        let mut free = Vec::from_iter((0..last_diagonal / 64 + 2).map(empty_strip));
        for row in 0..rows {
            for (strip, words) in free.iter_mut().enumerate().skip(row / 64) {
                words.push(free_from(row, (64 * strip) as isize - row as isize));
            }
        }
        Self { size: Size { rows, cols }, origin, last_diagonal, free }
    }
}

impl Recurrence<STATES, DEPTH> for Half {
    /// Only `DOWN` and `WAITING` are read from the cell above.
    const READ_FROM_ABOVE: [bool; STATES] = [false, true, false, true];

    fn size(&self) -> Size {
        self.size
    }

    fn start(&self) -> Start<STATES> {
        let Point { row, col } = match self.origin {
            Origin::LyingRight => Point::new(0, 1),
            Origin::LyingDown => Point::new(1, 0),
            Origin::Goal => Point::new(0, 0),
        };
        let mut masks = [[0; 2]; 2];
        self.clear_masks(row + col, &mut masks);
        let [_, square_is_free] = masks[row];

        let mut ones = [false; STATES];
        ones[RIGHT] = self.origin != Origin::LyingDown;
        ones[DOWN] = self.origin != Origin::LyingRight;
        ones[DIAGONAL] = square_is_free & 1 == 1;
        Start { diagonal: row + col, row, ones }
    }

    fn last_diagonal(&self) -> usize {
        self.last_diagonal
    }

    /// The first mask is set if the cell is free. The second mask is set if a diagonal push from
    /// the cell is possible: the cell is the top left corner of a 2 × 2 square that is all free.
    fn clear_masks(&self, first_diagonal: usize, masks: &mut [[u64; 2]]) {
        // The masks need 66 anti-diagonals. `first_diagonal` is at most 2 past the start of a
        // strip, so two strips hold them all.
        let (low, high) = (&self.free[first_diagonal / 64], &self.free[first_diagonal / 64 + 1]);
        let free_in = |row: usize| {
            let word = |words: &[u64]| u128::from(words.get(row).copied().unwrap_or(0));
            (word(high) << 64 | word(low)) >> (first_diagonal % 64)
        };

        let mut free = free_in(0);
        for (row, masks) in masks.iter_mut().enumerate() {
            let below = free_in(row + 1);
            let square = free & free >> 1 & below >> 1 & below >> 2;
            *masks = [free as u64, square as u64];
            free = below;
        }
    }

    /// The sweep requires that eight steps multiply the largest count by at most 2⁸, so that a limb
    /// cannot overflow. Eight of these steps multiply it by at most 193.
    #[inline(always)]
    fn step<V: Lanes>(
        addition: impl Addition<V>,
        left: [V; STATES],
        above: [V; STATES],
        [free, square]: [V; 2],
    ) -> [V; STATES] {
        let not_down = addition.add(left[RIGHT], above[WAITING]);
        let not_right = addition.add(above[DOWN], above[WAITING]);
        let any = addition.add(not_down, above[DOWN]);
        [not_down & free, not_right & free, any & square, left[DIAGONAL]]
    }
}

#[cfg(test)]
mod tests {
    use grid_io::internal::arithmetic::Exact;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Options;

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
            let meter = Meter::start(&Options::new().threads(1)).unwrap();
            let expected = dp::count(&room, Exact, &meter).unwrap();
            let modulus = Modulus::new(modulus).unwrap();
            for level in grid_io::internal::tuned::vectors::available() {
                prop_assert_eq!(&count_at_level(&room, Exact, level, &meter).unwrap(), &expected);
                prop_assert_eq!(count_at_level(&room, modulus, level, &meter).unwrap(), expected.remainder(modulus));
            }
        }
    }
}

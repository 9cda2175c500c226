//! The textbook table: for each cell, three counts, one for each way that the pipe can point.
//!
//! **Why it is correct.** Before its last push, each sequence was in exactly one position. So the
//! count of a position is the sum of the counts of the positions one push earlier. The heads of
//! those positions are above or to the left, so the table can be filled from top to bottom, and
//! each row from left to right.
//!
//! **Cost.** Three additions per cell, of numbers up to 1.7·N bits long, and two rows of memory.

use std::mem;

use grid_io::internal::arithmetic::{Arithmetic, binomial_bits};
use grid_io::internal::work::{BufferedMeter, Meter};

use crate::{Pipe, Point, Room, TooCostly};

/// The push sequences that bring the head to one cell, by the way that the pipe then points.
#[derive(Clone, Default)]
pub(crate) struct Ways<N> {
    pub right: N,
    pub diagonal: N,
    pub down: N,
}

impl<N: Default> Ways<N> {
    pub fn total<A: Arithmetic<Entry = N>>(&self, numbers: A) -> A::Number {
        let (mut straight, mut total) = (N::default(), N::default());
        numbers.add(&mut straight, &self.right, &self.down);
        numbers.add(&mut total, &straight, &self.diagonal);
        numbers.value(&total)
    }
}

/// Overwrites `this_row` with row number `row` of the table. The head never enters column 0.
fn fill_row<A: Arithmetic>(
    room: &Room,
    numbers: A,
    row: usize,
    row_above: &[Ways<A::Entry>],
    this_row: &mut [Ways<A::Entry>],
) {
    let zero = A::Entry::default();
    let is_free = |row: usize, col: usize| room.grid.is_free(Point::new(row, col));
    for col in 1..this_row.len() {
        let (filled, unfilled) = this_row.split_at_mut(col);
        let (left, here) = (&filled[col - 1], &mut unfilled[0]);
        let (above_left, above) = (&row_above[col - 1], &row_above[col]);

        // A pipe turns by at most 45°, so it never goes from `down` to `right` or back.
        if is_free(row, col) {
            numbers.add(&mut here.right, &left.right, &left.diagonal);
            numbers.add(&mut here.down, &above.down, &above.diagonal);
        } else {
            here.right.clone_from(&zero);
            here.down.clone_from(&zero);
        }

        // A diagonal push may follow any of the three counts of `above_left`. `left.down` was just
        // computed as `above_left.down + above_left.diagonal`, so one addition gives their total.
        if row > 0 && is_free(row, col) && is_free(row - 1, col) && is_free(row, col - 1) {
            numbers.add(&mut here.diagonal, &above_left.right, &left.down);
        } else {
            here.diagonal.clone_from(&zero);
        }

        if Point::new(row, col) == Pipe::START.head && room.start().is_some() {
            here.right = numbers.one();
        }
    }
}

/// Shows `visit` each row of the table from the top, and returns the count at the goal.
pub(crate) fn fill<A: Arithmetic, E>(
    room: &Room,
    numbers: A,
    mut visit: impl FnMut(&[Ways<A::Entry>]) -> Result<(), E>,
) -> Result<A::Number, E> {
    let mut row_above = vec![Ways::default(); room.grid.cols()];
    let mut this_row = row_above.clone();
    for row in 0..room.grid.rows() {
        mem::swap(&mut row_above, &mut this_row);
        fill_row(room, numbers, row, &row_above, &mut this_row);
        visit(&this_row)?;
    }
    Ok(this_row[room.grid.last().col].total(numbers))
}

pub(crate) fn count<A: Arithmetic>(
    room: &Room,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    let cost = cost(room, numbers);
    meter.predict(cost)?;
    // A column has three counts in each of two rows.
    meter.check_memory(3 * 2 * cols as u64 * numbers.entry_bytes(binomial_bits(rows, cols)))?;

    let (mut work, row_work) = (BufferedMeter::new(meter), cost / rows as u64);
    fill(room, numbers, |_| work.add(row_work))
}

/// The predicted work of [`count`].
pub(crate) fn cost(room: &Room, numbers: impl Arithmetic) -> u64 {
    // These are fitted to timings of rooms whose rows are too long for the cache.
    const WORK_PER_CELL: u64 = 32;
    const WORK_PER_WORD: u64 = 4;

    // A count in the table is on average half as long as the answer.
    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    let words = numbers.words(binomial_bits(rows, cols) / 2.0);
    (rows * cols) as u64 * (WORK_PER_CELL + WORK_PER_WORD * words)
}

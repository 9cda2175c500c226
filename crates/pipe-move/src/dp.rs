//! The textbook table: for each cell, three counts, one for each way that the pipe can point.
//!
//! **Why it is correct.** A sequence that ends in a position comes from exactly one position a push
//! earlier, whose head is above or to the left. So rows can be filled in reading order.
//!
//! **Cost.** Four additions per cell, of numbers up to 1.7·N bits long, and two rows of memory.

use std::ops::Add;

use grid_io::internal::arithmetic::{Arithmetic, binomial_bits};
use grid_io::internal::work::Meter;

use crate::Direction::{Diagonal, Down, Right};
use crate::{Pipe, Point, Room, TooCostly};

/// The push sequences that bring the head to one cell, by the way that the pipe then points.
#[derive(Clone, Default)]
pub(crate) struct Ways<N> {
    pub right: N,
    pub diagonal: N,
    pub down: N,
}

impl<N: Clone + for<'a> Add<&'a N, Output = N>> Ways<N> {
    pub fn total(&self) -> N {
        self.right.clone() + &self.diagonal + &self.down
    }
}

pub(crate) type Row<N> = Vec<Ways<N>>;

/// One row of the table, from the row above it.
fn fill_row<A: Arithmetic>(
    room: &Room,
    numbers: A,
    row: usize,
    row_above: &[Ways<A::Summand>],
) -> Row<A::Summand> {
    let mut filled: Row<A::Summand> = vec![Ways::default(); row_above.len()];
    for col in 1..row_above.len() {
        let head = Point::new(row, col);
        let left = &filled[col - 1];
        let above = &row_above[col];
        let above_left = &row_above[col - 1];

        // A pipe turns by at most 45°, so it never goes from `down` to `right` or back.
        let mut ways = Ways::default();
        if room.fits(head, Right) {
            ways.right = left.right.clone() + &left.diagonal;
        }
        if room.fits(head, Down) {
            ways.down = above.down.clone() + &above.diagonal;
        }
        if room.fits(head, Diagonal) {
            ways.diagonal = above_left.total();
        }

        if head == Pipe::START.head && room.start().is_some() {
            ways.right = numbers.one();
        }
        filled[col] = ways;
    }
    filled
}

/// Shows `visit` each row of the table from the top, and returns the last.
pub(crate) fn fill<A: Arithmetic, E>(
    room: &Room,
    numbers: A,
    mut visit: impl FnMut(&[Ways<A::Summand>]) -> Result<(), E>,
) -> Result<Row<A::Summand>, E> {
    let mut last_row = vec![Ways::default(); room.grid.cols()];
    for row in 0..room.grid.rows() {
        last_row = fill_row(room, numbers, row, &last_row);
        visit(&last_row)?;
    }
    Ok(last_row)
}

pub(crate) fn count<A: Arithmetic>(
    room: &Room,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let row_work = admit(room, numbers, meter)?;
    let last_row = fill(room, numbers, |_| meter.spend(row_work))?;
    Ok(numbers.value(last_row[room.grid.last().col].total()))
}

/// Refuses a table that costs too much, and otherwise tells the work of one row.
fn admit<A: Arithmetic>(room: &Room, numbers: A, meter: &Meter<'_>) -> Result<u64, TooCostly> {
    // Three counts in each of two rows, full grown, and with the room that they keep to spare.
    const BYTES_PER_COLUMN_AND_WORD: u64 = 144;

    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    let words = numbers.words(binomial_bits(rows, cols) / 2.0);
    let row_work = row_work(room, numbers);
    meter.predict(rows as u64 * row_work)?;

    let bytes_per_column =
        2 * size_of::<Ways<A::Summand>>() as u64 + (words - 1) * BYTES_PER_COLUMN_AND_WORD;
    meter.check_memory(cols as u64 * bytes_per_column)?;
    Ok(row_work)
}

pub(crate) fn row_work(room: &Room, numbers: impl Arithmetic) -> u64 {
    // Measured: three allocations and four additions, of numbers that are half grown on average.
    const WORK_PER_CELL_AND_WORD: u64 = 20;
    let (rows, cols) = (room.grid.rows(), room.grid.cols());
    cols as u64 * numbers.words(binomial_bits(rows, cols) / 2.0) * WORK_PER_CELL_AND_WORD
}

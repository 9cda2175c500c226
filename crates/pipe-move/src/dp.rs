//! The textbook table: for each cell, three counts, one for each way that the pipe can point.
//!
//! **Why it is correct.** A sequence that ends in a position comes from exactly one position a push
//! earlier, whose head is above or to the left. So rows can be filled in reading order.
//!
//! **Cost.** Four additions a cell, of numbers up to 1.7·N bits long, and two rows of memory.

use grid_io::count::arithmetic::{Arithmetic, binomial_bits};
use grid_io::work::Meter;

use crate::Direction::{Diagonal, Down, Right};
use crate::{Pipe, Point, Room, TooCostly};

/// A row of the table. A cell's counts are for right, diagonal and down, in that order.
pub(crate) type Row<N> = Vec<[N; 3]>;

pub(crate) fn count<A: Arithmetic>(
    room: &Room,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let (rows_in_room, cols) = (room.grid.rows() as u64, room.grid.cols() as u64);
    let words = numbers.words(binomial_bits(room.grid.rows(), room.grid.cols()) / 2.0);
    let row_work = cols * 20 * words;
    meter.predict(rows_in_room * row_work)?;
    meter.check_memory(
        3 * cols * size_of::<[A::Number; 3]>() as u64 + 9 * cols * 16 * (words - 1),
    )?;
    let mut last_row = Row::new();
    for row in rows(room, numbers) {
        meter.spend(row_work)?;
        last_row = row;
    }
    Ok(numbers.sum(last_row.last().into_iter().flatten()))
}

/// The table, from the top.
pub(crate) fn rows<A: Arithmetic>(room: &Room, numbers: A) -> impl Iterator<Item = Row<A::Number>> {
    let cols = room.grid.cols();
    let mut above: Row<A::Number> = vec![Default::default(); cols];
    (0..room.grid.rows()).map(move |row| {
        let mut here: Row<A::Number> = vec![Default::default(); cols];
        for col in 1..cols {
            let head = Point::new(row, col);
            if room.start().is_some_and(|start| start.head == head) {
                here[col][0] = numbers.number(1);
                continue;
            }
            let arriving = |direction, from: &[A::Number]| match room.fits(Pipe { head, direction })
            {
                true => numbers.sum(from),
                false => A::Number::default(),
            };
            here[col] = [
                arriving(Right, &here[col - 1][..2]),
                arriving(Diagonal, &above[col - 1]),
                arriving(Down, &above[col][1..]),
            ];
        }
        above.clone_from(&here);
        here
    })
}

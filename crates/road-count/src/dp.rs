//! The textbook table: a crossing's count is the sum over its two open incoming roads.
//!
//! **Why it is correct.** A route of N + M roads never steps back, so its last road comes from
//! (x − 1, y) or from (x, y − 1), and never from both.
//!
//! **Cost.** One addition a crossing, of numbers up to N + M bits long, and one row of memory.

use grid_io::count::arithmetic::Arithmetic;
use grid_io::work::Meter;
use itertools::Itertools;

use crate::road::Axis;
use crate::{City, Crossing, TooCostly};

pub(crate) fn count<A: Arithmetic>(
    city: &City,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let (rows, cols) = (city.goal.x as u64 + 1, city.goal.y as u64 + 1);
    let words = numbers.words(city.bits());
    let row_work = cols * (4 + words / 2);
    meter.predict(rows.saturating_mul(row_work))?;
    meter.check_memory(cols * (24 + 9 * words))?;
    let mut last_row = fill(city, numbers, |_| meter.spend(row_work))?;
    Ok(last_row.pop().unwrap_or_default())
}

/// Shows `visit` each row of the table, from x = 0, and returns the last.
pub(crate) fn fill<A: Arithmetic, E>(
    city: &City,
    numbers: A,
    mut visit: impl FnMut(&[A::Number]) -> Result<(), E>,
) -> Result<Vec<A::Number>, E> {
    let mut closed = city.closed_by(|road| road.end()).into_iter().peekable();
    // Until it is updated, ways[y] is the count at (x − 1, y).
    let mut ways = vec![A::Number::default(); city.goal.y + 1];
    ways[0] = numbers.number(1);
    for x in 0..=city.goal.x {
        for y in 0..=city.goal.y {
            let mut from_the_left = y > 0;
            for road in closed.peeking_take_while(|road| road.end() == Crossing::new(x, y)) {
                match road.axis() {
                    Axis::X => ways[y] = A::Number::default(),
                    Axis::Y => from_the_left = false,
                }
            }
            if from_the_left {
                let (before, here) = ways.split_at_mut(y);
                numbers.add(&mut here[0], &before[y - 1]);
            }
        }
        visit(&ways)?;
    }
    Ok(ways)
}

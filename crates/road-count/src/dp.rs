//! The textbook table: a crossing's count is the sum over its two open incoming roads.
//!
//! **Why it is correct.** A route of N + M roads never steps back, so its last road comes from
//! (x − 1, y) or from (x, y − 1), and never from both.
//!
//! **Cost.** One addition per crossing, of numbers up to N + M bits long, and one row of memory.

use std::mem;

use grid_io::internal::arithmetic::{Arithmetic, binomial_bits};
use grid_io::internal::work::Meter;

use crate::road::{Axis, Road};
use crate::{City, Crossing, TooCostly};

/// Shows `visit` each row of the table, from x = 0, and returns the last. As in the pictures, x goes
/// down the page and y across.
pub(crate) fn fill<A: Arithmetic, E>(
    city: &City,
    numbers: A,
    mut visit: impl FnMut(&[A::Summand]) -> Result<(), E>,
) -> Result<Vec<A::Summand>, E> {
    let zero = A::Summand::default();
    let mut closed = ClosedRoads::new(city);

    // One row serves for all: until it is updated, `ways[y]` is the count at (x − 1, y).
    let mut ways = vec![zero.clone(); city.goal.y + 1];
    ways[0] = numbers.one();
    for x in 0..=city.goal.x {
        for y in 0..=city.goal.y {
            let open = closed.open_into(Crossing::new(x, y));
            let up = if open.from_above { mem::take(&mut ways[y]) } else { zero.clone() };
            let left = if open.from_left { &ways[y - 1] } else { &zero };
            ways[y] = up + left;
        }
        visit(&ways)?;
    }
    Ok(ways)
}

/// Which of a crossing's incoming roads can be used.
struct Incoming {
    from_above: bool,
    from_left: bool,
}

/// The closed roads that the table has not passed yet, the next one last.
struct ClosedRoads(Vec<Road>);

impl ClosedRoads {
    fn new(city: &City) -> Self {
        let mut roads = city.closed_by(Road::end);
        roads.reverse();
        Self(roads)
    }

    /// It must be asked about each crossing in turn, row by row.
    #[inline]
    fn open_into(&mut self, crossing: Crossing) -> Incoming {
        let mut open = Incoming { from_above: true, from_left: crossing.y > 0 };
        while let Some(road) = self.0.pop_if(|road| road.end() == crossing) {
            match road.axis() {
                Axis::X => open.from_above = false,
                Axis::Y => open.from_left = false,
            }
        }
        open
    }
}

pub(crate) fn count<A: Arithmetic>(
    city: &City,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let row_work = admit(city, numbers, meter)?;
    let mut last_row = fill(city, numbers, |_| meter.spend(row_work))?;
    Ok(numbers.value(last_row.pop().unwrap_or_default()))
}

/// Refuses a table that costs too much, and otherwise tells the work of one row.
fn admit<A: Arithmetic>(city: &City, numbers: A, meter: &Meter<'_>) -> Result<u64, TooCostly> {
    // A count keeps up to an eighth more room than it needs.
    const BYTES_PER_WORD: u64 = 9;

    let rows = city.goal.x as u64 + 1;
    let cols = city.goal.y as u64 + 1;
    let words = numbers.words(binomial_bits(city.goal.x, city.goal.y));
    let row_work = row_work(city, numbers);

    meter.predict(rows.saturating_mul(row_work))?;
    meter.check_memory(cols * (size_of::<A::Summand>() as u64 + BYTES_PER_WORD * words))?;
    Ok(row_work)
}

pub(crate) fn row_work(city: &City, numbers: impl Arithmetic) -> u64 {
    // Measured. A word costs about one unit more, and counts are half grown on average.
    const WORK_PER_CROSSING: u64 = 4;
    let words = numbers.words(binomial_bits(city.goal.x, city.goal.y));
    (city.goal.y as u64 + 1) * (WORK_PER_CROSSING + words / 2)
}

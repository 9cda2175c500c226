//! The textbook table: a crossing's count is the sum over its two open incoming roads.
//!
//! **Why it is correct.** A route of N + M roads never steps back, so its last road comes from
//! (x − 1, y) or from (x, y − 1), and never from both.
//!
//! **Cost.** One addition per crossing, of numbers up to N + M bits long, and one row of memory.

use std::mem;

use grid_io::internal::arithmetic::{Arithmetic, binomial_bits};
use grid_io::internal::work::{BufferedMeter, Meter};

use crate::road::{Axis, Road};
use crate::{City, TooCostly};

/// Shows `visit` each row of the table, from x = 0, and returns the count at the goal. As in the
/// pictures, x goes down the page and y across.
pub(crate) fn fill<A: Arithmetic, E>(
    city: &City,
    numbers: A,
    mut visit: impl FnMut(&[A::Entry]) -> Result<(), E>,
) -> Result<A::Number, E> {
    let zero = A::Entry::default();
    let mut closed_roads = city.closed_by(Road::end).into_iter().peekable();
    let mut closed_into = vec![Closed::default(); city.goal.y + 1];

    // The same vector holds each row of the table in turn. Until `ways[y]` is updated, it is the
    // count at (x − 1, y). `ways[0]` starts at 1, as if one route entered (0, 0) from above.
    let mut ways = vec![zero.clone(); city.goal.y + 1];
    ways[0] = numbers.one();
    let mut sum = zero.clone();

    for x in 0..=city.goal.x {
        closed_into.fill(Closed::default());
        while let Some(road) = closed_roads.next_if(|road| road.end().x == x) {
            match road.axis() {
                Axis::X => closed_into[road.end().y].from_above = true,
                Axis::Y => closed_into[road.end().y].from_left = true,
            }
        }

        let mut left = &zero;
        for (here, closed) in ways.iter_mut().zip(&closed_into) {
            let from_above = if closed.from_above { &zero } else { &*here };
            let from_left = if closed.from_left { &zero } else { left };
            numbers.add(&mut sum, from_above, from_left);
            mem::swap(here, &mut sum);
            left = here;
        }
        visit(&ways)?;
    }
    Ok(numbers.value(&ways[city.goal.y]))
}

/// Which of the two roads into a crossing are closed.
#[derive(Clone, Copy, Default)]
struct Closed {
    from_above: bool,
    from_left: bool,
}

pub(crate) fn count<A: Arithmetic>(
    city: &City,
    numbers: A,
    meter: &Meter<'_>,
) -> Result<A::Number, TooCostly> {
    let cost = cost(city, numbers);
    meter.predict(cost)?;
    let entry_bytes = numbers.entry_bytes(binomial_bits(city.goal.x, city.goal.y));
    meter.check_memory((city.goal.y as u64 + 1) * entry_bytes)?;

    let (mut work, row_work) = (BufferedMeter::new(meter), cost / (city.goal.x as u64 + 1));
    fill(city, numbers, |_| work.add(row_work))
}

/// The predicted work of [`count`].
pub(crate) fn cost(city: &City, numbers: impl Arithmetic) -> u64 {
    // This is fitted to timings. Each word of a count adds about one unit, and a count in the table
    // is on average half as long as the answer.
    const WORK_PER_CROSSING: u64 = 4;
    let words = numbers.words(binomial_bits(city.goal.x, city.goal.y));
    (city.goal.x as u64 + 1) * (city.goal.y as u64 + 1) * (WORK_PER_CROSSING + words / 2)
}

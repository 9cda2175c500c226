//! For many closed roads: the textbook table, filled one anti-diagonal at a time from both corners.
//!
//! This file describes the problem as a recurrence. [`grid_io::internal::tuned::sweep`] runs it,
//! and defines the terms *state*, *mask* and *limb*.
//!
//! **Why it is correct.** A route is still a route backwards, so the goal's half is the same sweep
//! in a city turned half round. Every route meets the middle anti-diagonal at exactly one crossing.
//!
//! **Cost.** Each crossing takes one addition for each 56-bit limb of its count. The counts have
//! about half as many bits as the answer. Four crossings are computed at a time. The cost does not
//! depend on how many roads are closed.

use grid_io::internal::tuned::numbers::Semiring;
use grid_io::internal::tuned::sweep::{
    self, Addition, Entry, Lanes, Meeting, Recurrence, Size, Start,
};
use grid_io::internal::tuned::vectors::Level;
use grid_io::internal::work::Meter;

use crate::road::{Axis, Road};
use crate::{City, Crossing, TooCostly};

const STATES: usize = 1;
const DEPTH: usize = 8;

/// The city's size in crossings, with its shorter side as the rows.
fn size(city: &City) -> Size {
    let Crossing { x, y } = city.goal;
    Size { rows: x.min(y) + 1, cols: x.max(y) + 1 }
}

pub(crate) fn cost(city: &City, numbers: impl Semiring) -> u64 {
    sweep::cost(numbers, STATES, DEPTH, size(city))
}

pub(crate) fn count<N: Semiring>(
    city: &City,
    numbers: N,
    level: Level,
    meter: &Meter<'_>,
) -> Result<N::Number, TooCostly> {
    let work = cost(city, numbers);
    meter.predict(work)?;

    // The goal's half numbers its rows from the bottom.
    let rows = size(city).rows;
    let entry = |row: usize| Entry { state: 0, row };
    let meetings: Vec<Meeting> =
        (0..rows).map(|row| Meeting { near: entry(row), far: entry(rows - 1 - row) }).collect();

    let halves = [false, true].map(|is_backwards| Half { city, is_backwards });
    sweep::count(numbers, halves, &meetings, level, meter.threads_for(work), meter)
}

/// The sweep from one corner of the city to its middle. The one from the goal goes backwards.
struct Half<'a> {
    city: &'a City,
    is_backwards: bool,
}

impl Half<'_> {
    /// The closed roads that lead into this half's 64 anti-diagonals from `first` on.
    fn closed_into(&self, first: usize) -> &[Road] {
        let City { goal, closed } = self.city;
        let starts = if self.is_backwards {
            let past = goal.x + goal.y + 1 - first;
            past.saturating_sub(64)..past
        } else {
            first - 1..first + 63
        };
        let place = |diagonal: usize| closed.partition_point(|road| road.diagonal() < diagonal);
        &closed[place(starts.start)..place(starts.end)]
    }

    /// The crossing to which a road leads, in this half's coordinates. Going backwards, a road
    /// leads to its start.
    fn destination(&self, road: Road) -> Crossing {
        if self.is_backwards { self.city.opposite(road.start()) } else { road.end() }
    }
}

impl Recurrence<STATES, DEPTH> for Half<'_> {
    const READ_FROM_ABOVE: [bool; STATES] = [true];

    fn size(&self) -> Size {
        size(self.city)
    }

    fn start(&self) -> Start<STATES> {
        Start { diagonal: 0, row: 0, ones: [true] }
    }

    fn last_diagonal(&self) -> usize {
        let length = self.city.goal.x + self.city.goal.y;
        if self.is_backwards { length.div_ceil(2) } else { length / 2 }
    }

    /// A crossing's first mask is set if its road from the left is open, and the second if its road
    /// from above is.
    fn clear_masks(&self, first_diagonal: usize, masks: &mut [[u64; 2]]) {
        let down = if self.city.goal.x <= self.city.goal.y { Axis::X } else { Axis::Y };
        for &road in self.closed_into(first_diagonal) {
            let Crossing { x, y } = self.destination(road);
            let row = if down == Axis::X { x } else { y };
            let mask = usize::from(road.axis() == down);
            masks[row][mask] &= !(1 << (x + y - first_diagonal));
        }
    }

    #[inline(always)]
    fn step<V: Lanes>(
        addition: impl Addition<V>,
        [left]: [V; STATES],
        [up]: [V; STATES],
        [from_left, from_above]: [V; 2],
    ) -> [V; STATES] {
        [addition.add(up & from_above, left & from_left)]
    }
}

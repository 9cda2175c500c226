//! For many closed roads: the table, swept from both corners (`grid_io::count::sweep` has the rest).
//!
//! **Why it is correct.** The rule is the same backwards, so the far half is the same sweep in a
//! city turned half round. Every route meets the middle diagonal at exactly one crossing.
//!
//! **Cost.** One addition a crossing for each 48 bits of a count of half the answer's length, four
//! crossings at a time, however many roads are closed.

use grid_io::count::sweep::{self, Digits, Lanes, Recurrence, Start};
use grid_io::vectors::Level;
use grid_io::work::Meter;

use crate::road::Axis;
use crate::{City, Crossing, TooCostly};

/// Rows and columns of crossings, with the shorter side as the rows.
fn size(city: &City) -> (usize, usize) {
    let Crossing { x, y } = city.goal;
    (x.min(y) + 1, x.max(y) + 1)
}

pub(crate) fn cost(city: &City, digits: impl Digits) -> u64 {
    sweep::cost(digits, 1, size(city))
}

pub(crate) fn count<D: Digits>(
    city: &City,
    digits: D,
    level: Level,
    meter: &Meter<'_>,
) -> Result<D::Number, TooCostly> {
    let work = cost(city, digits);
    meter.predict(work)?;
    let (rows, last_diagonal) = (size(city).0, city.goal.x + city.goal.y);
    let halves = [
        (Half { city, backwards: false }, last_diagonal / 2),
        (Half { city, backwards: true }, last_diagonal.div_ceil(2)),
    ];
    let crossings: Vec<sweep::Crossing> =
        (0..rows).map(|row| [(0, row), (0, rows - 1 - row)]).collect();
    sweep::count(digits, halves, &crossings, level, meter.threads_for(work), meter)
}

struct Half<'a> {
    city: &'a City,
    backwards: bool,
}

impl Recurrence<1> for Half<'_> {
    fn size(&self) -> (usize, usize) {
        size(self.city)
    }

    fn start(&self) -> Start<1> {
        Start { diagonal: 0, row: 0, ones: [true] }
    }

    /// A crossing's gates are its incoming roads: the one from the left, and the one from above.
    fn shut_gates(&self, first_diagonal: usize, first_row: usize, gates: &mut [[u64; 2]]) {
        let City { goal, closed } = self.city;
        // Forwards a road leads into its end, and backwards into its start.
        let (least, past) = match (self.backwards, goal.x + goal.y + 1 - first_diagonal) {
            (false, _) => (first_diagonal - 1, first_diagonal + 63),
            (true, past) => (past.saturating_sub(64), past),
        };
        let [first, end] =
            [least, past].map(|at| closed.partition_point(|road| road.diagonal() < at));
        let down = if goal.x <= goal.y { Axis::X } else { Axis::Y };
        for road in &closed[first..end] {
            let (x, y) = match self.backwards {
                false => (road.end().x, road.end().y),
                true => (goal.x - road.start().x, goal.y - road.start().y),
            };
            let row = if down == Axis::X { x } else { y };
            gates[row - first_row][usize::from(road.axis() == down)] &=
                !(1 << (x + y - first_diagonal));
        }
    }

    #[inline(always)]
    fn step<V: Lanes>([left]: [V; 1], [above]: [V; 1], gates: [V; 2]) -> [V; 1] {
        [(left & gates[0]) + (above & gates[1])]
    }
}

//! The *viable* crossings: those from which a route can still reach the goal.
//!
//! **Idea.** Closed roads cut a row (the crossings with one x) into stretches. The viable crossings
//! of a stretch are all those up to its last exit, which is an open road to a viable crossing of
//! the next row. Neighbouring rows with no closed road are all alike. So the viable crossings are a
//! few rectangles, however large the city is.
//!
//! **Cost.** O(K log K) time and O(K) memory.

use std::iter;

use grid_io::internal::walks::Graph;

use crate::road::{Axis, Road};
use crate::{City, Crossing};

/// The work of [`Viable::new`] for each closed road, fitted to timings.
pub(crate) const WORK_PER_ROAD: u64 = 200;

/// The crossings from which the goal can be reached.
#[derive(Clone, Debug)]
pub(crate) struct Viable<'a> {
    city: &'a City,
    /// They are sorted by their first crossing, the greatest first.
    rectangles: Vec<Rectangle>,
}

#[derive(Clone, Copy, Debug)]
struct Rectangle {
    first: Crossing,
    last: Crossing,
}

impl<'a> Viable<'a> {
    pub fn new(city: &'a City) -> Self {
        let mut viable = Self { city, rectangles: Vec::new() };
        let mut roads = city.closed_by(Road::start);

        let mut next_x = Some(city.goal.x);
        while let Some(x) = next_x {
            // A row with closed roads is taken alone, and the rows between two such rows together.
            let first_x = roads.last().map_or(0, |road| x.min(road.start().x + 1));
            let in_row = iter::from_fn(|| roads.pop_if(|road| road.start().x == x));
            let cuts = in_row.filter(|road| road.axis() == Axis::Y);

            let mut last_y = city.goal.y;
            for first_y in cuts.map(|cut| cut.end().y).chain([0]) {
                if let Some(last) = viable.last_exit(x, first_y, last_y) {
                    let first = Crossing::new(first_x, first_y);
                    viable.rectangles.push(Rectangle { first, last });
                }
                last_y = first_y.saturating_sub(1);
            }
            next_x = first_x.checked_sub(1);
        }
        viable
    }

    /// The last crossing of a stretch of row `x` that is the goal, or has an open road to a viable
    /// crossing of the next row.
    fn last_exit(&self, x: usize, first_y: usize, mut last_y: usize) -> Option<Crossing> {
        if Crossing::new(x, last_y) == self.city.goal {
            return Some(self.city.goal);
        }
        loop {
            let y = self.last_up_to(Crossing::new(x + 1, last_y)).filter(|&y| y >= first_y)?;
            if !self.city.is_closed(Road::new(Crossing::new(x, y), Axis::X)) {
                return Some(Crossing::new(x, y));
            }
            last_y = y.checked_sub(1)?;
        }
    }

    /// The greatest y that is viable in the row of `limit`, and is no more than `limit.y`.
    fn last_up_to(&self, limit: Crossing) -> Option<usize> {
        let index = self.rectangles.partition_point(|rectangle| rectangle.first > limit);
        let last = self.rectangles.get(index)?.last;
        (limit.x <= last.x).then_some(last.y.min(limit.y))
    }

    pub fn contains(&self, crossing: Crossing) -> bool {
        self.last_up_to(crossing) == Some(crossing.y)
    }
}

impl Graph for Viable<'_> {
    type Node = Crossing;

    fn start(&self) -> Option<Crossing> {
        Some(Crossing::default()).filter(|&start| self.contains(start))
    }

    #[inline]
    fn successors(&self, here: Crossing) -> impl Iterator<Item = Crossing> {
        // The first route stays near the straight line to the goal, where most routes are.
        let goal = self.city.goal;
        let x_lags = here.x as u64 * goal.y as u64 <= here.y as u64 * goal.x as u64;
        let axes = if x_lags { [Axis::X, Axis::Y] } else { [Axis::Y, Axis::X] };
        let roads = axes.into_iter().map(move |axis| Road::new(here, axis));
        roads.filter(|&road| !self.city.is_closed(road) && self.contains(road.end())).map(Road::end)
    }
}

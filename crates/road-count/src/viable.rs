//! The *viable* crossings: those from which a route can still reach the goal.
//!
//! **Idea.** A row is the set of crossings with the same x. The closed roads within a row divide it
//! into *stretches*. An *exit* is an open road to a viable crossing of the next row. In each
//! stretch, the crossings up to the last exit are viable, and the others are not. So the viable
//! crossings of a row form a few intervals, however long the row is. Neighbouring rows that have no
//! closed road all have the same intervals.
//!
//! **Cost.** O(K log K) time and O(K) memory, in a city of any size.

use std::iter;
use std::ops::Range;

use grid_io::internal::walks::Graph;

use crate::road::{Axis, Road};
use crate::{City, Crossing};

/// The work of [`Viable::new`] for each closed road, fitted to timings.
pub(crate) const WORK_PER_ROAD: u64 = 200;

/// The crossings from which the goal can be reached.
#[derive(Clone, Debug)]
pub(crate) struct Viable<'a> {
    city: &'a City,
    /// The bands cover all rows, from the last row to the first.
    bands: Vec<Band>,
}

/// Neighbouring rows that are viable at the same values of y.
#[derive(Clone, Debug)]
struct Band {
    first_x: usize,
    /// The viable values of y, from the greatest to the least.
    intervals: Vec<Range<usize>>,
}

impl Band {
    /// The greatest viable y that is less than `end`.
    fn last_before(&self, end: usize) -> Option<usize> {
        let index = self.intervals.partition_point(|interval| interval.start >= end);
        Some(self.intervals.get(index)?.end.min(end) - 1)
    }

    /// The last y in a `stretch` of row `x` that has an open road to a viable crossing of this
    /// band.
    fn last_exit(&self, city: &City, x: usize, stretch: Range<usize>) -> Option<usize> {
        iter::successors(self.last_before(stretch.end), |&y| self.last_before(y))
            .take_while(|y| stretch.contains(y))
            .find(|&y| !city.is_closed(Road::new(Crossing::new(x, y), Axis::X)))
    }
}

impl<'a> Viable<'a> {
    pub fn new(city: &'a City) -> Self {
        let mut roads = city.closed_by(Road::start);
        let mut bands = Vec::new();

        // The loop finds the viable crossings of a row from those of the next row. To start it, we
        // add a row after the last one, in which only the crossing next to the goal is viable.
        let goal_only = city.goal.y..city.goal.y + 1;
        let mut band = Band { first_x: city.goal.x + 1, intervals: vec![goal_only] };
        while let Some(x) = band.first_x.checked_sub(1) {
            // A row with closed roads is taken alone, and the rows between two such rows together.
            let first_x = roads.last().map_or(0, |road| x.min(road.start().x + 1));
            let in_row = iter::from_fn(|| roads.pop_if(|road| road.start().x == x));
            let cuts = in_row.filter(|road| road.axis() == Axis::Y).map(|road| road.end().y);

            let mut intervals: Vec<Range<usize>> = Vec::new();
            let mut end = city.goal.y + 1;
            for start in cuts.chain([0]) {
                if let Some(exit) = band.last_exit(city, x, start..end) {
                    let touching = intervals.pop_if(|later| later.start == exit + 1);
                    intervals.push(start..touching.map_or(exit + 1, |later| later.end));
                }
                end = start;
            }

            if intervals != band.intervals {
                bands.push(band);
            }
            band = Band { first_x, intervals };
        }
        bands.push(band);
        Self { city, bands }
    }

    pub fn contains(&self, Crossing { x, y }: Crossing) -> bool {
        let band = &self.bands[self.bands.partition_point(|band| band.first_x > x)];
        x <= self.city.goal.x && band.last_before(y + 1) == Some(y)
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

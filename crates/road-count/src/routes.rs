//! The routes themselves.
//!
//! **Idea.** A walk that keeps to crossings from which the goal can be reached never has to turn
//! back. Closed roads cut a row (one x) into stretches, and within a stretch those crossings are
//! everything up to its last way out. So a row is a few intervals, however long it is.
//!
//! **Cost.** O((N + K) log K) time and O(N + K) memory; then each route costs its length.

use std::iter::{self, FusedIterator};

use grid_io::internal::walks::{Choices, Walks};

use crate::road::{Axis, Road};
use crate::{City, Crossing};

impl City {
    /// Every shortest route, lazily: as many as [`count`](Self::count) says. A route lists its
    /// crossings, from (0, 0) to the goal. The first costs O((N + M + K) log K) time in a city of
    /// any size.
    ///
    /// ```
    /// use road_count::{City, Crossing};
    ///
    /// let city = City::new(1, 1, [(Crossing::new(0, 0), Crossing::new(1, 0))])?;
    /// let only_route = [(0, 0), (0, 1), (1, 1)].map(|(x, y)| Crossing::new(x, y));
    /// assert!(city.routes().eq([only_route]));
    /// # Ok::<(), road_count::CityError>(())
    /// ```
    pub fn routes(&self) -> Routes<'_> {
        let viable = Viable::new(self);
        let start = Some(Crossing::default()).filter(|&start| viable.contains(start));
        Routes(Walks::new(viable, start))
    }
}

/// The iterator of [`City::routes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Routes<'a>(Walks<Viable<'a>>);

impl Iterator for Routes<'_> {
    type Item = Vec<Crossing>;

    fn next(&mut self) -> Option<Vec<Crossing>> {
        self.0.next()
    }
}

impl FusedIterator for Routes<'_> {}

/// The crossings from which the goal can be reached.
#[derive(Clone, Debug)]
struct Viable<'a> {
    city: &'a City,
    /// Each interval as its first crossing and its last y, from the goal backwards.
    intervals: Vec<(Crossing, usize)>,
}

impl<'a> Viable<'a> {
    fn new(city: &'a City) -> Self {
        let mut viable = Self { city, intervals: Vec::new() };
        let by_row = city.closed_by(Road::start);
        let mut cuts = by_row.iter().rev().filter(|road| road.axis() == Axis::Y).peekable();

        for x in (0..=city.goal.x).rev() {
            let firsts =
                iter::from_fn(|| cuts.next_if(|cut| cut.start().x == x)).map(|cut| cut.end().y);
            let mut last = city.goal.y;
            for first in firsts.chain([0]) {
                if let Some(way_out) = viable.last_way_out(x, first, last) {
                    viable.intervals.push((Crossing::new(x, first), way_out));
                }
                last = first.saturating_sub(1);
            }
        }
        viable
    }

    /// The last y of a stretch that is the goal, or has an open road to a viable crossing.
    fn last_way_out(&self, x: usize, first: usize, mut last: usize) -> Option<usize> {
        if Crossing::new(x, last) == self.city.goal {
            return Some(last);
        }
        loop {
            let y = self.last_up_to(Crossing::new(x + 1, last)).filter(|&y| y >= first)?;
            if !self.city.is_closed(Road::new(Crossing::new(x, y), Axis::X)) {
                return Some(y);
            }
            last = y.checked_sub(1)?;
        }
    }

    /// The last viable y in the row of `limit`, up to its y.
    fn last_up_to(&self, limit: Crossing) -> Option<usize> {
        let index = self.intervals.partition_point(|&(first, _)| first > limit);
        let &(first, last) = self.intervals.get(index)?;
        (first.x == limit.x).then_some(last.min(limit.y))
    }

    fn contains(&self, crossing: Crossing) -> bool {
        self.last_up_to(crossing) == Some(crossing.y)
    }
}

impl Choices for Viable<'_> {
    type Node = Crossing;

    fn after(&self, here: Crossing) -> impl Iterator<Item = Crossing> {
        // The first route stays near the straight line to the goal, where most routes are.
        let goal = self.city.goal;
        let x_lags = here.x as u64 * goal.y as u64 <= here.y as u64 * goal.x as u64;
        let axes = if x_lags { [Axis::X, Axis::Y] } else { [Axis::Y, Axis::X] };
        let roads = axes.into_iter().map(move |axis| Road::new(here, axis));
        roads.filter(|&road| !self.city.is_closed(road) && self.contains(road.end())).map(Road::end)
    }
}

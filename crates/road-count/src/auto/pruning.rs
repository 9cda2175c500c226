//! Opening the closed roads that no route could use anyway, so that they cost nothing.
//!
//! **Why it is correct.** Take every closed road from whose end the goal cannot be reached, and
//! open it. Suppose that this created a new route, and consider the last newly opened road on that
//! route. The rest of the route would lead from the end of that road to the goal, using only roads
//! that were always open. But the goal cannot be reached from there, so no new route exists.
//!
//! The city rotated by 180° has the same count. Applying the same step to the rotated city opens
//! the roads whose start cannot be reached from the origin.

use std::borrow::Cow;

use grid_io::internal::tuned::numbers::Semiring;
use grid_io::internal::walks::Graph;

use super::sweep;
use crate::road::{Axis, Road};
use crate::viable::{Viable, WORK_PER_ROAD};
use crate::{City, Crossing};

/// A city is pruned only if filling its table would cost this many times as much as finding its
/// dead ends. Otherwise pruning could take a noticeable share of the whole count.
const MIN_COST_RATIO: u64 = 10;

/// A city with the same count as `city`, and no more closed roads.
pub(crate) fn pruned(city: &City, numbers: impl Semiring) -> Cow<'_, City> {
    if sweep::cost(city, numbers) < MIN_COST_RATIO * WORK_PER_ROAD * (city.closed.len() as u64 + 1)
    {
        return Cow::Borrowed(city);
    }
    Cow::Owned(without_dead_ends(&without_dead_ends(city).turned()))
}

/// Returns a copy of the city in which a closed road is opened if the goal cannot be reached from
/// the end of that road.
pub(super) fn without_dead_ends(city: &City) -> City {
    let viable = Viable::new(city);
    if viable.start().is_none() {
        // This is the smallest city that has no route.
        let only_road = Road::new(Crossing::default(), Axis::X);
        return City::with_roads(only_road.end(), vec![only_road]);
    }
    let closed = city.closed.iter().copied().filter(|road| viable.contains(road.end()));
    City { goal: city.goal, closed: closed.collect() }
}

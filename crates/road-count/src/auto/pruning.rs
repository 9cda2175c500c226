//! Opening the closed roads that no route could use anyway, so that they cost nothing.
//!
//! **Why it is correct.** Open every closed road from whose end the goal cannot be reached. A new
//! route would have a last such road, and would go on from its end to the goal by roads that were
//! always open. So there is no new route. The city turned half round has the same count, and the
//! same step in it opens the roads whose start cannot be reached from the origin.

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

/// The city with every road opened from whose end the goal cannot be reached.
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

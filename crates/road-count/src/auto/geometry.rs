//! The offset from one crossing to another, and the city turned half round.

use crate::road::Road;
use crate::{City, Crossing};

/// How many roads a route takes along each axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset {
    pub x: usize,
    pub y: usize,
}

impl Crossing {
    /// How far `other` is along each axis, if a shortest route can go from here to there.
    pub(crate) fn way_to(self, other: Self) -> Option<Offset> {
        Some(Offset { x: other.x.checked_sub(self.x)?, y: other.y.checked_sub(self.y)? })
    }
}

impl City {
    /// Where `crossing` is in the [turned](Self::turned) city.
    pub(crate) fn opposite(&self, crossing: Crossing) -> Crossing {
        Crossing::new(self.goal.x - crossing.x, self.goal.y - crossing.y)
    }

    /// The city turned half round. Its routes are this city's routes, backwards.
    pub(crate) fn turned(&self) -> Self {
        let turn = |road: &Road| Road::new(self.opposite(road.end()), road.axis());
        Self::with_roads(self.goal, self.closed.iter().map(turn).collect())
    }
}

//! Crossings, and the roads between them.

use std::fmt;

use crate::{City, CityError};

/// A point where roads meet. Pictures and tables put `x` down the page and `y` across it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Crossing {
    /// The first coordinate, from 0 to N.
    pub x: usize,
    /// The second coordinate, from 0 to M.
    pub y: usize,
}

impl Crossing {
    /// The crossing (`x`, `y`).
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Crossing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// The coordinate that grows along a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

/// A road, packed into one number. Its *start* is the end that is nearer to (0, 0). Roads sort by
/// the anti-diagonal x + y of their start and then by x, so a route meets them in sorted order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Road(u64);

impl Road {
    pub fn new(start: Crossing, axis: Axis) -> Self {
        Self(((start.x + start.y) as u64) << 32 | (start.x as u64) << 1 | axis as u64)
    }

    /// The road with these ends in a city whose far corner is `goal`.
    #[inline]
    pub fn between(one: Crossing, other: Crossing, goal: Crossing) -> Result<Self, CityError> {
        if let Some(end) = [one, other].into_iter().find(|end| end.x > goal.x || end.y > goal.y) {
            return Err(CityError::Outside { end, goal });
        }
        if one.x.abs_diff(other.x) + one.y.abs_diff(other.y) != 1 {
            return Err(CityError::NotARoad(one, other));
        }
        let start = Crossing::new(one.x.min(other.x), one.y.min(other.y));
        Ok(Self::new(start, if one.y == other.y { Axis::X } else { Axis::Y }))
    }

    /// The value of x + y at the road's start.
    pub fn diagonal(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn axis(self) -> Axis {
        if self.0 & 1 == Axis::X as u64 { Axis::X } else { Axis::Y }
    }

    pub fn start(self) -> Crossing {
        let x = (self.0 as u32 >> 1) as usize;
        Crossing::new(x, self.diagonal() - x)
    }

    pub fn end(self) -> Crossing {
        let Crossing { x, y } = self.start();
        let along_x = usize::from(self.axis() == Axis::X);
        Crossing::new(x + along_x, y + 1 - along_x)
    }
}

impl City {
    pub(crate) fn is_closed(&self, road: Road) -> bool {
        self.closed.binary_search(&road).is_ok()
    }

    /// The closed roads, sorted by the crossing that `end` picks from each: by its x, and then by
    /// its y.
    pub(crate) fn closed_by(&self, end: impl Fn(Road) -> Crossing) -> Vec<Road> {
        let mut roads = self.closed.clone();
        roads.sort_unstable_by_key(|&road| (end(road).x as u64) << 32 | end(road).y as u64);
        roads
    }
}

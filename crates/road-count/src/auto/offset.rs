//! The way from one crossing to another.

use crate::Crossing;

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

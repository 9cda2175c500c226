//! A road as an input gives it. Unlike the solver, this type remembers which of the road's two ends
//! was written first.

use std::fmt;

/// A crossing's x and y. It is an array so that code can be written once for both axes.
pub type Crossing = [usize; 2];

/// An index into a [`Crossing`].
pub type Axis = usize;
pub const X: Axis = 0;
pub const Y: Axis = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Road {
    pub first: Crossing,
    pub second: Crossing,
}

impl Road {
    /// The road from `near` to the next crossing along `axis`.
    pub fn along(axis: Axis, near: Crossing) -> Self {
        let mut far = near;
        far[axis] += 1;
        Self { first: near, second: far }
    }

    /// The end nearer to (0, 0).
    pub fn near(self) -> Crossing {
        self.first.min(self.second)
    }

    pub fn far(self) -> Crossing {
        self.first.max(self.second)
    }

    pub fn axis(self) -> Axis {
        if self.first[Y] == self.second[Y] { X } else { Y }
    }

    /// The same road, near end first.
    pub fn ordered(self) -> Self {
        Self { first: self.near(), second: self.far() }
    }

    pub fn reversed(self) -> Self {
        Self { first: self.second, second: self.first }
    }

    pub fn map(self, moved: impl Fn(Crossing) -> Crossing) -> Self {
        Self { first: moved(self.first), second: moved(self.second) }
    }

    pub fn is_within(self, goal: Crossing) -> bool {
        [self.first, self.second].iter().all(|end| end[X] <= goal[X] && end[Y] <= goal[Y])
    }
}

impl fmt::Display for Road {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first: [a, b], second: [c, d] } = self;
        write!(out, "{a} {b} {c} {d}")
    }
}

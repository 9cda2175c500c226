//! The rules of the problem statement: where a pipe starts, and how it may be pushed.

use crate::{Point, Room};

/// The way that a pipe points, which is the way that it was last pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Along its row, to the right: →.
    Right,
    /// Down and to the right: ↘.
    Diagonal,
    /// Down its column: ↓.
    Down,
}

impl Direction {
    /// All three directions, in the order in which pushes are tried. The diagonal comes first, so
    /// that the first route of a room goes as directly as possible towards the goal.
    pub(crate) const ALL: [Self; 3] = [Self::Diagonal, Self::Right, Self::Down];

    /// A pipe turns by at most 45° a push.
    fn may_turn_to(self, next: Self) -> bool {
        !matches!((self, next), (Self::Right, Self::Down) | (Self::Down, Self::Right))
    }

    /// How many rows down and columns right a push in this direction moves the head.
    fn step(self) -> (usize, usize) {
        (usize::from(self != Self::Right), usize::from(self != Self::Down))
    }
}

/// The position of a pipe: the cell of its head, and the way that it points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pipe {
    /// The leading cell, counted from 0. The statement counts from 1.
    pub head: Point,
    /// The way that the pipe points.
    pub direction: Direction,
}

impl Pipe {
    pub(crate) const START: Self = Self { head: Point::new(0, 1), direction: Direction::Right };
}

impl Room {
    /// The position in which the pipe starts, or `None` if a wall is under it.
    pub(crate) fn start(&self) -> Option<Pipe> {
        (self.grid.is_free(Point::new(0, 0)) && self.grid.is_free(Pipe::START.head))
            .then_some(Pipe::START)
    }

    /// Whether the cells that a push into this position needs are free.
    #[inline]
    fn fits(&self, head: Point, direction: Direction) -> bool {
        let is_free =
            |down, right| head.offset(down, right).is_some_and(|cell| self.grid.is_free(cell));
        is_free(0, 0) && (direction != Direction::Diagonal || is_free(-1, 0) && is_free(0, -1))
    }

    /// The positions to which one push can take `pipe`.
    #[inline]
    pub(crate) fn pushes(&self, pipe: Pipe) -> impl Iterator<Item = Pipe> {
        Direction::ALL.into_iter().filter_map(move |direction| {
            let (down, right) = direction.step();
            let head = Point::new(pipe.head.row + down, pipe.head.col + right);
            let is_allowed = pipe.direction.may_turn_to(direction) && self.fits(head, direction);
            is_allowed.then_some(Pipe { head, direction })
        })
    }
}

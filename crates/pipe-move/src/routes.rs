//! The routes themselves.
//!
//! **Idea.** One pass back from the goal marks the positions from which it can still be reached.
//! A walk that keeps to those never has to turn back.
//!
//! **Cost.** A pass over the room and three bits per cell; then each route costs its length.

use std::iter::FusedIterator;

use grid_io::internal::BitSet;
use grid_io::internal::walks::{Choices, Walks};

use crate::{Direction, Pipe, Room};

impl Room {
    /// Every route, lazily: as many as [`count`](Self::count) says. A route lists the pipe's
    /// positions, from the start to the goal. The first costs a pass over the room, and each
    /// further one its length.
    ///
    /// ```
    /// use pipe_move::{Direction, Grid, Point, Room};
    ///
    /// let room = Room::new(Grid::new(4, 4)?)?;
    /// assert_eq!(room.routes().count(), 3);
    /// let route = room.routes().next().unwrap();
    /// assert_eq!((route[0].head, route[0].direction), (Point::new(0, 1), Direction::Right));
    /// assert_eq!(route.last().unwrap().head, Point::new(3, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn routes(&self) -> Routes<'_> {
        let viable = Viable::new(self);
        let start = self.start().filter(|&start| viable.contains(start));
        Routes(Walks::new(viable, start))
    }
}

/// The iterator of [`Room::routes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Routes<'a>(Walks<Viable<'a>>);

impl Iterator for Routes<'_> {
    type Item = Vec<Pipe>;

    fn next(&mut self) -> Option<Vec<Pipe>> {
        self.0.next()
    }
}

impl FusedIterator for Routes<'_> {}

/// The positions from which the goal can be reached.
#[derive(Clone, Debug)]
struct Viable<'a> {
    room: &'a Room,
    positions: BitSet,
}

impl<'a> Viable<'a> {
    fn new(room: &'a Room) -> Self {
        let positions = 3 * room.grid.rows() * room.grid.cols();
        let mut viable = Self { room, positions: BitSet::new(positions) };
        for head in room.grid.points().rev() {
            // A diagonal pipe may be pushed any way, so its pushes are all that there are.
            let mut onward = [head == room.grid.last(); 3];
            for next in viable.after(Pipe { head, direction: Direction::Diagonal }) {
                for direction in Direction::ALL {
                    onward[direction as usize] |= direction.may_turn_to(next.direction);
                }
            }

            for direction in Direction::ALL {
                let index = viable.index(Pipe { head, direction });
                viable.positions.replace(index, onward[direction as usize]);
            }
        }
        viable
    }

    fn index(&self, Pipe { head, direction }: Pipe) -> usize {
        3 * (head.row * self.room.grid.cols() + head.col) + direction as usize
    }

    fn contains(&self, pipe: Pipe) -> bool {
        self.positions.contains(self.index(pipe))
    }
}

impl Choices for Viable<'_> {
    type Node = Pipe;

    fn after(&self, pipe: Pipe) -> impl Iterator<Item = Pipe> {
        self.room.pushes(pipe).filter(|&next| self.contains(next))
    }
}

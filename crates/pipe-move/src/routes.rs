//! Listing the routes of the pipe, one at a time.
//!
//! **Idea.** One pass back from the goal marks the *viable* positions: those from which the pipe
//! can still reach the goal. A walk that keeps to them never has to turn back. The pass is the
//! textbook table with "or" in place of "plus", so it can work on 64 cells at once.
//!
//! **Cost.** A few operations for each 64 cells of a row, and two bits per cell. After that, each
//! route costs its length.

use std::iter::FusedIterator;

use grid_io::internal::BitSet;
use grid_io::internal::walks::{Graph, Walks};
use grid_io::internal::words::free_bits;
use grid_io::internal::work::Meter;

use crate::{Direction, Options, Pipe, Room, TooCostly};

impl Room {
    /// Returns a lazy iterator over every route. The number of routes equals
    /// [`count`](Self::count). A route lists the pipe's positions, from the start to the goal.
    /// Finding the first route takes one pass over the room. Each further route takes time in
    /// proportion to its length.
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
        Routes(Walks::new(Viable::new(self)))
    }

    /// [`routes`](Self::routes), with options. The bound on work, the progress and the cancelling
    /// apply to the pass over the room, which this call makes. The method and the threads play no
    /// part.
    ///
    /// ```
    /// use pipe_move::{Grid, Options, Room};
    ///
    /// let room = Room::new(Grid::new(4, 4)?)?;
    /// assert_eq!(room.routes_with(&Options::new())?.count(), 3);
    /// assert!(room.routes_with(&Options::new().work_limit(1)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The pass would exceed the bound on work. With the default bound, this never happens.
    pub fn routes_with(&self, options: &Options<'_>) -> Result<Routes<'_>, TooCostly> {
        // The pass handles 64 cells of a row at a time.
        const WORK_PER_WORD: u64 = 12;
        let words = self.grid.rows() * self.grid.cols().div_ceil(64);
        Meter::start(options)?.run(WORK_PER_WORD * words as u64, || self.routes())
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
///
/// Both sets number the cells backwards from the goal, as if the room were turned half round. A
/// pipe that points diagonally may be pushed any way, so it is viable on the cells of either set.
#[derive(Clone, Debug)]
struct Viable<'a> {
    room: &'a Room,
    pointing_right: BitSet,
    pointing_down: BitSet,
}

impl<'a> Viable<'a> {
    fn new(room: &'a Room) -> Self {
        let (rows, cols) = (room.grid.rows(), room.grid.cols());
        let (mut pointing_right, mut pointing_down) = (BitSet::default(), BitSet::default());

        // In each word, the next lower bit is the cell to the right.
        for row in (0..rows).rev() {
            // These hold what the last cell of one word passes to the first cell of the next.
            let (mut right_carry, mut diagonal_carry) = (0, 0);
            for skipped in (0..cols).step_by(64) {
                let first_col = (cols - skipped) as isize - 64;
                let free_in = |row: usize| free_bits(&room.grid, row, first_col).reverse_bits();
                let (free, free_below) = (free_in(row), free_in(row + 1));

                let index_below = pointing_down.bits().checked_sub(cols);
                let below = |set: &BitSet| index_below.map_or(0, |index| set.word_from(index));
                let (right_below, down_below) = (below(&pointing_right), below(&pointing_down));

                // A diagonal push needs the cells below and to the right to be free as well.
                let landings = (right_below | down_below) & free;
                let by_diagonal = (landings << 1 | diagonal_carry) & free_below;
                let goal = u64::from(row + 1 == rows && skipped == 0);

                // An exit is a cell that is already known to be viable for a pipe that points
                // right. The free cells directly to its left, up to the next wall, are viable too.
                // They are the next higher bits of `free`, so the carry in `free + exits` flips
                // them, and the XOR with `free` finds the flipped bits.
                let exits = (goal | by_diagonal | right_carry) & free;
                let right = ((free.wrapping_add(exits) ^ free) | exits) & free;
                let down = (goal | by_diagonal | down_below) & free;

                let cells = (cols - skipped).min(64);
                pointing_right.push(right, cells);
                pointing_down.push(down, cells);
                (right_carry, diagonal_carry) = (right >> 63, landings >> 63);
            }
        }
        Self { room, pointing_right, pointing_down }
    }

    fn contains(&self, Pipe { head, direction }: Pipe) -> bool {
        let last = self.room.grid.last();
        let index = (last.row - head.row) * self.room.grid.cols() + (last.col - head.col);
        direction != Direction::Down && self.pointing_right.contains(index)
            || direction != Direction::Right && self.pointing_down.contains(index)
    }
}

impl Graph for Viable<'_> {
    type Node = Pipe;

    fn start(&self) -> Option<Pipe> {
        self.room.start().filter(|&start| self.contains(start))
    }

    fn successors(&self, pipe: Pipe) -> impl Iterator<Item = Pipe> {
        self.room.pushes(pipe).filter(|&next| self.contains(next))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::iproduct;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Grid;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 100, ..Default::default() })]

        #[test]
        fn a_position_is_viable_if_a_push_leads_to_a_viable_one(
            grid in (1..70_usize, prop_oneof![2..200_usize, 63..66_usize], 0.0..0.1)
                .prop_perturb(|(rows, cols, density), mut rng| Grid::from_fn(rows, cols, |_| rng.random_bool(density)).unwrap()),
        ) {
            let room = Room::new(grid).unwrap();
            let (viable, mut expected) = (Viable::new(&room), HashSet::new());
            for (head, direction) in iproduct!(room.grid.points().rev(), Direction::ALL) {
                let pipe = Pipe { head, direction };
                let goes_on = head == room.grid.last() || room.pushes(pipe).any(|next| expected.contains(&next));
                if room.grid.is_free(head) && goes_on {
                    expected.insert(pipe);
                }
                prop_assert_eq!(viable.contains(pipe), expected.contains(&pipe), "{:?}", pipe);
            }
        }
    }
}

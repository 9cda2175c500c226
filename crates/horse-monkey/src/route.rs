//! The moves that the rules allow, and a route made of them.

use crate::Point;

/// The four steps, each as rows down and columns right.
pub(crate) const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// The eight jumps of a knight, each as rows down and columns right.
pub(crate) const JUMPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// How the monkey moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// One cell up, down, left or right.
    Step,
    /// A chess knight's move, which clears obstacles.
    Jump,
}

/// One move of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The cell that the move leaves.
    pub from: Point,
    /// The cell that the move lands on.
    pub to: Point,
    /// A step or a jump.
    pub kind: MoveKind,
}

/// A shortest way from the start to the goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(crate) cells: Vec<Point>,
}

impl Route {
    /// The cells that the monkey stands on, the start and the goal included.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// The same cells as [`cells`](Self::cells), handed over without a copy.
    pub fn into_cells(self) -> Vec<Point> {
        self.cells
    }

    /// The moves, in order. There are none if the start is the goal.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.cells.iter().zip(&self.cells[1..]).map(|(&from, &to)| {
            let is_step = from.row == to.row || from.col == to.col;
            Move { from, to, kind: if is_step { MoveKind::Step } else { MoveKind::Jump } }
        })
    }
}

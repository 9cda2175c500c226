//! One input of the problem: a room, with the smaller and nearby rooms that help to explain a
//! failure.

use std::fmt;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use pipe_move::{Grid, Point, ReadError};

use super::mistakes::VARIANTS;
use super::model::{self, Direction, HEAD, Variant};
use super::words;
use crate::problem::builtin::boards::{self, CellClaims, GridEdit, runs};
use crate::problem::builtin::definition::picture;
use crate::problem::{
    Answer, AnyInstance, Instance, Lazy, Mistakes, Nearby, Neighbours, Picture, Pictures,
    Prediction, Routes,
};
use crate::support::words::{Counted, Text};

pub const UNDER_THE_PIPE: [Point; 2] = [Point::new(0, 0), Point::new(0, 1)];

/// A square room of at least 2 × 2 cells.
pub struct RoomInput(Grid);

impl RoomInput {
    pub fn any(grid: Grid) -> AnyInstance {
        Arc::new(Self(grid))
    }

    pub fn read(text: &[u8]) -> Result<AnyInstance, ReadError> {
        Ok(Self::any(pipe_move::Room::read(text)?.grid().clone()))
    }

    fn side(&self) -> usize {
        self.0.rows()
    }

    fn for_solver(&self) -> Option<pipe_move::Room> {
        pipe_move::Room::new(self.0.clone()).ok()
    }

    fn after_each(&self, changes: impl IntoIterator<Item = GridEdit>) -> Vec<Lazy<'_>> {
        let lazy =
            |change: GridEdit| -> Lazy<'_> { Box::new(move || Self::any(change.apply(&self.0))) };
        changes.into_iter().map(lazy).collect()
    }

    /// Whether a solution with this one `variant` gets a wrong count.
    fn differs_under(&self, variant: Variant) -> bool {
        model::count(&self.0, &[variant]) != model::count(&self.0, &[])
    }
}

impl fmt::Display for RoomInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.side(), self.0)
    }
}

impl Instance for RoomInput {
    fn header(&self) -> Vec<u64> {
        vec![self.side() as u64]
    }

    fn solve(&self) -> Answer {
        let count = self.for_solver().and_then(|room| room.count().ok());
        Answer::Routes(count.and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX))
    }

    /// A room must stay square, so each removal takes as many rows as columns.
    fn reductions(&self) -> Vec<Lazy<'_>> {
        let side = self.side();
        let blocks = runs(side).filter(|run| run.len() > 1);
        let blocks = blocks.map(|run| GridEdit::RemoveLines { rows: run.clone(), cols: run });
        let pairs = iproduct!(0..side, 0..side)
            .map(|(row, col)| GridEdit::RemoveLines { rows: row..row + 1, cols: col..col + 1 });
        self.after_each(blocks.chain(GridEdit::fewer_walls(&self.0)).chain(pairs))
    }

    fn is_an_edge_case(&self) -> bool {
        !self.0.is_free(self.0.last())
    }

    fn validate(&self) -> Result<(), Text> {
        let are_free = UNDER_THE_PIPE.iter().all(|&cell| self.0.is_free(cell));
        if are_free { Ok(()) } else { Err(words::START_IS_BLOCKED) }
    }
}

impl Pictures for RoomInput {
    fn summary(&self) -> Text {
        words::summary(self.side(), Counted(boards::walls(&self.0).count(), "wall"))
    }

    fn picture(&self) -> Option<Picture> {
        let legend =
            if self.solve().has_route() { words::LEGEND } else { words::LEGEND_WITHOUT_ROUTE };
        Some(picture(&self.for_solver()?.show().ok()?, legend))
    }
}

impl Mistakes for RoomInput {
    fn predict(&self, numbers: &[usize]) -> Prediction {
        let variants = numbers.iter().map(|&number| VARIANTS[number]).collect_vec();
        Prediction::Prints(model::count(&self.0, &variants))
    }
}

impl Neighbours for RoomInput {
    fn nearby(&self) -> Vec<Nearby> {
        let resized = |side: usize| Self::any(boards::resized(&self.0, side, side));
        let empty = boards::grid(self.side(), self.side(), |_| false);
        let mut nearby = vec![
            Nearby::new("no walls", words::RIGHT_WITHOUT_WALLS, Self::any(empty)),
            Nearby::new("transposed", words::RIGHT_IF_TRANSPOSED, Self::any(self.0.transposed())),
            Nearby::new("smaller", words::RIGHT_IF_SMALLER, resized(self.side() - 1)),
            Nearby::new("larger", words::RIGHT_IF_LARGER, resized(self.side() + 1)),
        ];

        let claims = |cell: Point| {
            let (row, col) = (cell.row + 1, cell.col + 1);
            CellClaims {
                if_walled: words::right_if_walled(row, col),
                if_free: words::right_if_free(row, col),
                is_ignored: words::wall_decides(row, col),
            }
        };
        let flipped = boards::with_one_cell_flipped(&self.0, claims, Self::any);
        nearby.extend(flipped.into_iter().skip(UNDER_THE_PIPE.len()));
        nearby
    }

    fn features(&self) -> Vec<Text> {
        let last = self.0.last();
        let has_wall = |is_there: &dyn Fn(Point) -> bool| boards::walls(&self.0).any(is_there);
        let arrives = |way: &'static [Direction]| self.differs_under(Variant::LeavesOut(way));
        let only_the_head = Variant::DiagonalChecks { cells: &[HEAD], after: &Direction::ALL };
        let features = [
            (has_wall(&|_| true), words::WITH_WALLS),
            (has_wall(&|cell| cell.row == 0), words::WALL_IN_FIRST_ROW),
            (has_wall(&|cell| cell.col == 0), words::WALL_IN_FIRST_COLUMN),
            (has_wall(&|cell| cell.row == last.row), words::WALL_IN_LAST_ROW),
            (has_wall(&|cell| cell.col == last.col), words::WALL_IN_LAST_COLUMN),
            (has_wall(&|cell| cell == last), words::WALL_ON_GOAL),
            (self.differs_under(only_the_head), words::WALL_STOPS_DIAGONAL),
            (arrives(&[Direction::Right]), words::ARRIVES_RIGHT),
            (arrives(&[Direction::Diagonal]), words::ARRIVES_DIAGONALLY),
            (arrives(&[Direction::Down]), words::ARRIVES_DOWN),
        ];
        features.into_iter().filter_map(|(holds, label)| holds.then_some(label)).collect()
    }
}

impl Routes for RoomInput {
    fn obstructions(&self) -> Vec<Lazy<'_>> {
        self.after_each(GridEdit::more_walls(&self.0))
    }

    fn has_lone_route(&self) -> bool {
        self.solve() == Answer::Routes(1)
    }

    fn needed_moves(&self) -> Vec<String> {
        let turns = iproduct!(Direction::ALL, Direction::ALL);
        let needed = turns.filter(|&(from, to)| self.differs_under(Variant::NeverTurns(from, to)));
        needed.map(|(from, to)| format!("{} {}", from.arrow(), to.arrow())).collect()
    }
}

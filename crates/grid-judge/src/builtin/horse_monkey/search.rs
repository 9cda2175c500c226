//! The breadth-first search, with rules that can be bent.

use std::collections::VecDeque;

use horse_monkey::{Grid, Point};

use super::board::BoardInput;
use super::{JUMPS, Move, STEPS};
use crate::problem::Prediction;

/// Which flag stands for a cell and a number of jumps used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flags {
    /// One for each number of jumps.
    Right,
    /// This many per cell. The last stands for all larger numbers of jumps.
    TooFew(usize),
    /// As in C's `[rows][columns][30]`, where flag 30 of a cell is flag 0 of the next.
    ThirtyPerCell { counts_jumps_left: bool },
}

/// A cell that a jump passes, in halves of its long side and in its short side.
pub type Passed = (isize, isize);

#[derive(Clone)]
pub struct Search {
    pub grid: Grid,
    pub steps: Vec<Move>,
    pub jumps: Vec<Move>,
    pub tries_jumps_first: bool,
    pub least_jumps: usize,
    pub most_jumps: usize,
    pub flags: Flags,
    pub stopped_by: &'static [Passed],
    pub crashes_at_jump: Option<usize>,
}

struct State {
    cell: Point,
    jumps: usize,
    moves: i64,
}

impl Search {
    pub fn new(board: &BoardInput) -> Self {
        Self {
            grid: board.grid.clone(),
            steps: STEPS.to_vec(),
            jumps: JUMPS.to_vec(),
            tries_jumps_first: false,
            least_jumps: 0,
            most_jumps: board.jumps,
            flags: Flags::Right,
            stopped_by: &[],
            crashes_at_jump: None,
        }
    }

    pub fn run(&self) -> Prediction {
        let mut moves: Vec<(Move, usize)> = self.steps.iter().map(|&step| (step, 0)).collect();
        moves.extend(self.jumps.iter().map(|&jump| (jump, 1)));
        if self.tries_jumps_first {
            moves.rotate_left(self.steps.len());
        }

        let start = State { cell: Point::new(0, 0), jumps: 0, moves: 0 };
        let mut visited =
            vec![false; self.grid.rows() * (self.grid.cols() + 1) * (self.most_jumps + 1)];
        visited[self.flag(&start)] = true;
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            if here.cell == self.grid.last() && here.jumps >= self.least_jumps {
                return Prediction::Prints(here.moves);
            }
            for &(offset, jumped) in &moves {
                let jumps = here.jumps + jumped;
                let landing =
                    self.free_cell(here.cell, offset).filter(|_| jumps <= self.most_jumps);
                let Some(cell) = landing else { continue };
                if self.crashes_at_jump == Some(jumps) {
                    return Prediction::Crashes;
                }

                let next = State { cell, jumps, moves: here.moves + 1 };
                if !visited[self.flag(&next)] && (jumped == 0 || self.clears(here.cell, offset)) {
                    visited[self.flag(&next)] = true;
                    queue.push_back(next);
                }
            }
        }
        Prediction::Prints(-1)
    }

    fn flag(&self, state: &State) -> usize {
        let cell = state.cell.row * (self.grid.cols() + 1) + state.cell.col;
        let layers = self.most_jumps + 1;
        match self.flags {
            Flags::Right => cell * layers + state.jumps,
            Flags::TooFew(flags) => cell * layers + state.jumps.min(flags - 1),
            Flags::ThirtyPerCell { counts_jumps_left } => {
                let layer =
                    if counts_jumps_left { self.most_jumps - state.jumps } else { state.jumps };
                cell * layers.min(30) + layer
            }
        }
    }

    fn free_cell(&self, from: Point, (down, right): Move) -> Option<Point> {
        from.offset(down, right).filter(|&cell| self.grid.is_free(cell))
    }

    fn clears(&self, from: Point, (down, right): Move) -> bool {
        self.stopped_by.iter().all(|&(long, short)| {
            let (rows, cols) = if down.abs() == 2 { (long, short) } else { (short, long) };
            self.free_cell(from, (rows * down.signum(), cols * right.signum())).is_some()
        })
    }
}

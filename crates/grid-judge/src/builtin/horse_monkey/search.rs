//! The breadth-first search, with rules that can be bent.

use std::collections::VecDeque;

use horse_monkey::{Grid, Point};

use itertools::iproduct;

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
    /// One for arriving by a step, and one for arriving by a jump.
    ByLastMove,
    /// As in C's `[rows][columns][30]`, where flag 30 of a cell is flag 0 of the next.
    ThirtyPerCell { counts_jumps_left: bool },
    /// All rows are the same list, or all columns are.
    Aliased { rows: bool, cols: bool },
}

/// Where a jump takes the layer that it came from, in place of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OldLayer {
    checks: bool,
    marks: bool,
    pushes: bool,
    /// If the moves are read from the table, and not carried in the queue: what the start's entry
    /// holds more than an unset one.
    start_in_table: Option<i64>,
    /// The search lowers the table's entries until the queue is empty, and only then looks at the
    /// goal.
    runs_to_the_end: bool,
    pub tries_jumps_first: bool,
}

impl OldLayer {
    pub const NOWHERE: Self = Self {
        checks: false,
        marks: false,
        pushes: false,
        start_in_table: None,
        runs_to_the_end: false,
        tries_jumps_first: false,
    };

    pub fn all() -> Vec<Self> {
        let mut all = vec![Self { checks: true, marks: true, pushes: true, ..Self::NOWHERE }];
        let both = [false, true];
        for (checks, start_in_table, tries_jumps_first) in
            iproduct!(both, [None, Some(0), Some(1)], both)
        {
            let marking =
                Self { checks, marks: true, start_in_table, tries_jumps_first, ..Self::NOWHERE };
            all.push(marking);
            if checks && start_in_table.is_some() {
                all.push(Self { runs_to_the_end: true, ..marking });
            }
        }
        all
    }
}

/// A condition on the moves that the statement does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restriction {
    StepsOnlyWithoutJumpsLeft,
    StepsOnlyWithJumpsLeft,
    NoJumpAfterAStep,
    /// All routes share one count, which falls with each cell that leaves the queue.
    JumpsFromTheFirstCells,
    /// All routes share one count, which falls with each jump that enters the queue.
    OnlyTheFirstJumps,
}

/// How far the whole search has come.
#[derive(Clone, Copy)]
struct Progress {
    cells_taken: usize,
    jumps_queued: usize,
}

/// With marks in the wrong layer a state can come again and again. Past this, the model gives up.
const MOST_VISITS_PER_STATE: usize = 4;

/// A cell that a jump passes, in halves of its long side and in its short side.
pub type Passed = (isize, isize);

#[derive(Clone)]
pub struct Search {
    pub grid: Grid,
    pub goal: Point,
    pub steps: Vec<Move>,
    pub jumps: Vec<Move>,
    pub tries_jumps_first: bool,
    pub least_jumps: usize,
    pub most_jumps: usize,
    pub flags: Flags,
    pub stopped_by: &'static [Passed],
    pub crashes_at_jump: Option<usize>,
    pub old_layer: OldLayer,
    pub lands_on_obstacles: bool,
    pub restriction: Option<Restriction>,
}

#[derive(Clone, Copy)]
struct State {
    cell: Point,
    jumps: usize,
    has_just_jumped: bool,
    moves: i64,
}

impl Search {
    pub fn new(board: &BoardInput) -> Self {
        Self {
            grid: board.grid.clone(),
            goal: board.grid.last(),
            steps: STEPS.to_vec(),
            jumps: JUMPS.to_vec(),
            tries_jumps_first: false,
            least_jumps: 0,
            most_jumps: board.jumps,
            flags: Flags::Right,
            stopped_by: &[],
            crashes_at_jump: None,
            old_layer: OldLayer::NOWHERE,
            lands_on_obstacles: false,
            restriction: None,
        }
    }

    pub fn run(&self) -> Prediction {
        let mut moves: Vec<(Move, usize)> = self.steps.iter().map(|&step| (step, 0)).collect();
        moves.extend(self.jumps.iter().map(|&jump| (jump, 1)));
        if self.tries_jumps_first {
            moves.rotate_left(self.steps.len());
        }

        let start = State { cell: Point::new(0, 0), jumps: 0, has_just_jumped: false, moves: 0 };
        // The moves that each state was marked with.
        let mut marks =
            vec![None; self.grid.rows() * (self.grid.cols() + 1) * (self.most_jumps + 1)];
        marks[self.flag(&start)] = Some(0);
        let mut queue = VecDeque::from([start]);

        let mut jumps_queued = 0;
        for cells_taken in 0..MOST_VISITS_PER_STATE * marks.len() {
            let Some(mut here) = queue.pop_front() else { return self.at_the_end(&marks) };
            if let Some(start) = self.old_layer.start_in_table {
                here.moves = marks[self.flag(&here)].map_or(-start, i64::from);
            }
            let has_arrived = here.cell == self.goal && here.jumps >= self.least_jumps;
            if has_arrived && !self.old_layer.runs_to_the_end {
                return Prediction::Prints(here.moves);
            }

            for &(offset, jumped) in &moves {
                if !self.allows(&here, jumped > 0, Progress { cells_taken, jumps_queued }) {
                    continue;
                }
                let jumps = here.jumps + jumped;
                let landing =
                    self.landing(here.cell, offset, jumped).filter(|_| jumps <= self.most_jumps);
                let Some(cell) = landing else { continue };
                if self.crashes_at_jump == Some(jumps) {
                    return Prediction::Crashes;
                }

                let next = |is_old: bool| State {
                    cell,
                    jumps: if is_old { here.jumps } else { jumps },
                    has_just_jumped: jumped > 0,
                    moves: here.moves + 1,
                };
                let is_new = marks[self.flag(&next(self.old_layer.checks))].is_none_or(|marked| {
                    self.old_layer.runs_to_the_end && i64::from(marked) > here.moves + 1
                });
                if is_new && (jumped == 0 || self.clears(here.cell, offset)) {
                    marks[self.flag(&next(self.old_layer.marks))] = Some(here.moves as i32 + 1);
                    queue.push_back(next(self.old_layer.pushes));
                    jumps_queued += jumped;
                }
            }
        }
        Prediction::Unknown
    }

    fn at_the_end(&self, marks: &[Option<i32>]) -> Prediction {
        if !self.old_layer.runs_to_the_end || !self.grid.contains(self.goal) {
            return Prediction::Prints(-1);
        }
        let at_goal = |jumps| State { cell: self.goal, jumps, has_just_jumped: false, moves: 0 };
        let marked = (0..=self.most_jumps).filter_map(|jumps| marks[self.flag(&at_goal(jumps))]);
        Prediction::Prints(marked.min().map_or(-1, i64::from))
    }

    fn allows(&self, from: &State, is_jump: bool, progress: Progress) -> bool {
        let Some(restriction) = self.restriction else { return true };
        let has_jumps_left = from.jumps < self.most_jumps;
        match restriction {
            Restriction::StepsOnlyWithoutJumpsLeft => is_jump || !has_jumps_left,
            Restriction::StepsOnlyWithJumpsLeft => has_jumps_left,
            Restriction::NoJumpAfterAStep => !is_jump || from.moves == from.jumps as i64,
            Restriction::JumpsFromTheFirstCells => {
                !is_jump || progress.cells_taken < self.most_jumps
            }
            Restriction::OnlyTheFirstJumps => !is_jump || progress.jumps_queued < self.most_jumps,
        }
    }

    fn landing(&self, from: Point, (down, right): Move, jumped: usize) -> Option<Point> {
        let is_unchecked = jumped > 0 && self.lands_on_obstacles;
        from.offset(down, right)
            .filter(|&cell| self.grid.is_free(cell) || is_unchecked && self.grid.contains(cell))
    }

    fn flag(&self, state: &State) -> usize {
        let cell = state.cell.row * (self.grid.cols() + 1) + state.cell.col;
        let layers = self.most_jumps + 1;
        match self.flags {
            Flags::Right => cell * layers + state.jumps,
            Flags::Aliased { rows, cols } => {
                let row = if rows { 0 } else { state.cell.row };
                let col = if cols { 0 } else { state.cell.col };
                (row * self.grid.cols() + col) * layers + state.jumps
            }
            Flags::TooFew(flags) => cell * layers + state.jumps.min(flags - 1),
            Flags::ByLastMove => cell * layers + usize::from(state.has_just_jumped),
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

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

/// How far apart the flags of neighbouring cells are.
#[derive(Clone, Copy)]
struct Strides {
    row: usize,
    col: usize,
}

impl Strides {
    fn first_flag(self, cell: Point) -> usize {
        cell.row * self.row + cell.col * self.col
    }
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
        let mut kinds = [(false, &self.steps), (true, &self.jumps)];
        if self.tries_jumps_first {
            kinds.reverse();
        }

        // The moves that each state was marked with.
        let mut marks =
            vec![None; self.grid.rows() * (self.grid.cols() + 1) * (self.most_jumps + 1)];
        let strides = self.strides();
        let start = State { cell: Point::new(0, 0), jumps: 0, has_just_jumped: false, moves: 0 };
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

            for (is_jump, offsets) in kinds {
                let jumps = here.jumps + usize::from(is_jump);
                if jumps > self.most_jumps {
                    continue;
                }
                let jumps_if = |is_old: bool| if is_old { here.jumps } else { jumps };
                let checked = self.layer(jumps_if(self.old_layer.checks), is_jump);
                let marked = self.layer(jumps_if(self.old_layer.marks), is_jump);
                let moves = here.moves + 1;

                for &offset in offsets {
                    if !self.allows(&here, is_jump, Progress { cells_taken, jumps_queued }) {
                        break;
                    }
                    let Some(cell) = self.landing(here.cell, offset, is_jump) else { continue };
                    if self.crashes_at_jump == Some(jumps) {
                        return Prediction::Crashes;
                    }

                    let flags = strides.first_flag(cell);
                    let is_new = marks[flags + checked].is_none_or(|known| {
                        self.old_layer.runs_to_the_end && i64::from(known) > moves
                    });
                    if is_new && (!is_jump || self.clears(here.cell, offset)) {
                        marks[flags + marked] = Some(moves as i32);
                        let jumps = jumps_if(self.old_layer.pushes);
                        queue.push_back(State { cell, jumps, has_just_jumped: is_jump, moves });
                        jumps_queued += usize::from(is_jump);
                    }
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

    fn landing(&self, from: Point, (down, right): Move, is_jump: bool) -> Option<Point> {
        let is_unchecked = is_jump && self.lands_on_obstacles;
        from.offset(down, right)
            .filter(|&cell| self.grid.is_free(cell) || is_unchecked && self.grid.contains(cell))
    }

    fn flag(&self, state: &State) -> usize {
        self.strides().first_flag(state.cell) + self.layer(state.jumps, state.has_just_jumped)
    }

    fn strides(&self) -> Strides {
        let layers = match self.flags {
            Flags::ThirtyPerCell { .. } => (self.most_jumps + 1).min(30),
            _ => self.most_jumps + 1,
        };
        let apart = Strides { row: (self.grid.cols() + 1) * layers, col: layers };
        match self.flags {
            Flags::Aliased { rows, cols } => Strides {
                row: if rows { 0 } else { apart.row },
                col: if cols { 0 } else { apart.col },
            },
            _ => apart,
        }
    }

    /// Which of a cell's flags stands for a state.
    fn layer(&self, jumps: usize, has_just_jumped: bool) -> usize {
        match self.flags {
            Flags::TooFew(flags) => jumps.min(flags - 1),
            Flags::ByLastMove => usize::from(has_just_jumped),
            Flags::ThirtyPerCell { counts_jumps_left: true } => self.most_jumps - jumps,
            Flags::Right | Flags::Aliased { .. } | Flags::ThirtyPerCell { .. } => jumps,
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

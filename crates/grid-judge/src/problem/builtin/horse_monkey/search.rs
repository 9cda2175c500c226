//! The monkey's breadth-first search, with settings that make it wrong in the ways that people do.
//!
//! A *layer* is the part of the table of visited flags that belongs to one number of jumps used.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use horse_monkey::{Grid, Point};
use itertools::iproduct;

use super::board::BoardInput;
use super::{JUMPS, Move, STEPS};
use crate::problem::Prediction;

/// How the table of visited flags tells apart the arrivals at one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flags {
    /// One flag for each number of jumps, as a right solution has.
    Right,
    /// This many flags per cell. The last stands for all larger numbers of jumps.
    TooFew(usize),
    /// One flag for arriving by a step, and one for arriving by a jump.
    ByLastMove,
    /// Thirty flags per cell, as in C's `[rows][columns][30]`, where flag 30 of a cell is flag 0 of
    /// the next.
    ThirtyPerCell { counts_jumps_left: bool },
    /// All rows share one list of flags, or all columns do, as after `[row] * h` in Python.
    Aliased { rows: bool, cols: bool },
}

/// A mistake in which, after a jump, a solution still uses the count of jumps from before that
/// jump. It may do so when it checks a visited flag, when it sets one, or when it queues a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OldLayer {
    checks: bool,
    marks: bool,
    pushes: bool,
    /// This is `Some` if the solution reads the number of moves from its table instead of storing
    /// it in the queue. The value is the start cell's entry minus the value of an unset entry. For
    /// example, it is 1 if the table is filled with 0 and the start is marked with 1.
    start_in_table: Option<i32>,
    /// Whether the search goes on until the queue is empty, updating an entry whenever it finds a
    /// shorter route, and only then reads the answer at the goal.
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

/// A restriction that a wrong solution puts on the moves, and that the problem statement does not
/// have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restriction {
    StepsOnlyWithoutJumpsLeft,
    StepsOnlyWithJumpsLeft,
    NoJumpAfterAStep,
    /// All routes share one count of jumps, which falls with each cell that leaves the queue.
    JumpsFromTheFirstCells,
    /// All routes share one count of jumps, which falls with each jump that enters the queue.
    OnlyTheFirstJumps,
}

/// With marks in the wrong layer, a state can be queued again and again. The search gives up after
/// this many visits for each flag.
const MOST_VISITS_PER_STATE: usize = 4;

/// A cell that a jump passes over: how many cells it lies along the jump's long side, and how many
/// along its short side.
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
    moves: i32,
}

/// What changes while a search runs.
struct Progress {
    /// For each flag that is set, the number of moves that it was set with.
    marks: Vec<Option<i32>>,
    queue: VecDeque<State>,
    cells_taken: usize,
    jumps_queued: usize,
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

    /// What a program with these settings does.
    pub fn run(&self) -> Prediction {
        let flags = self.grid.rows() * (self.grid.cols() + 1) * (self.most_jumps + 1);
        let start = State { cell: Point::new(0, 0), jumps: 0, has_just_jumped: false, moves: 0 };
        let (marks, queue) = (vec![None; flags], VecDeque::from([start]));
        let mut progress = Progress { marks, queue, cells_taken: 0, jumps_queued: 0 };
        progress.marks[self.flag(&start)] = Some(0);

        while progress.cells_taken < MOST_VISITS_PER_STATE * flags {
            let Some(mut here) = progress.queue.pop_front() else {
                return self.at_the_end(&progress.marks);
            };
            if let Some(start) = self.old_layer.start_in_table {
                here.moves = progress.marks[self.flag(&here)].unwrap_or(-start);
            }
            let has_arrived = here.cell == self.goal && here.jumps >= self.least_jumps;
            if has_arrived && !self.old_layer.runs_to_the_end {
                return Prediction::Prints(here.moves.into());
            }
            for is_jump in [self.tries_jumps_first, !self.tries_jumps_first] {
                if let Break(outcome) = self.queue_moves(&here, is_jump, &mut progress) {
                    return outcome;
                }
            }
            progress.cells_taken += 1;
        }
        Prediction::Unknown
    }

    /// Queues the new states that are one step, or one jump, from `here`. It breaks if the program
    /// crashes.
    fn queue_moves(
        &self,
        here: &State,
        is_jump: bool,
        progress: &mut Progress,
    ) -> ControlFlow<Prediction> {
        let (jumps, moves) = (here.jumps + usize::from(is_jump), here.moves + 1);
        for &offset in if is_jump { &self.jumps } else { &self.steps } {
            if jumps > self.most_jumps || !self.allows(here, is_jump, progress) {
                break;
            }
            let Some(cell) = self.landing(here.cell, offset, is_jump) else { continue };
            if self.crashes_at_jump == Some(jumps) {
                return Break(Prediction::Crashes);
            }

            let next = |uses_old_layer: bool| {
                let jumps = if uses_old_layer { here.jumps } else { jumps };
                State { cell, jumps, has_just_jumped: is_jump, moves }
            };
            let known = progress.marks[self.flag(&next(self.old_layer.checks))];
            let is_new = known.is_none_or(|known| self.old_layer.runs_to_the_end && known > moves);
            if is_new && (!is_jump || self.clears(here.cell, offset)) {
                progress.marks[self.flag(&next(self.old_layer.marks))] = Some(moves);
                progress.queue.push_back(next(self.old_layer.pushes));
                progress.jumps_queued += usize::from(is_jump);
            }
        }
        Continue(())
    }

    /// What the program prints once its queue is empty.
    fn at_the_end(&self, marks: &[Option<i32>]) -> Prediction {
        if !self.old_layer.runs_to_the_end || !self.grid.contains(self.goal) {
            return Prediction::Prints(-1);
        }
        let at_goal = |jumps| State { cell: self.goal, jumps, has_just_jumped: false, moves: 0 };
        let marked = (0..=self.most_jumps).filter_map(|jumps| marks[self.flag(&at_goal(jumps))]);
        Prediction::Prints(marked.min().map_or(-1, i64::from))
    }

    /// Whether the [`Restriction`], if there is one, allows a step or a jump `from` this state.
    fn allows(&self, from: &State, is_jump: bool, progress: &Progress) -> bool {
        let Some(restriction) = self.restriction else { return true };
        let has_jumps_left = from.jumps < self.most_jumps;
        match restriction {
            Restriction::StepsOnlyWithJumpsLeft => has_jumps_left,
            Restriction::StepsOnlyWithoutJumpsLeft => is_jump || !has_jumps_left,
            _ if !is_jump => true,
            Restriction::NoJumpAfterAStep => from.moves == from.jumps as i32,
            Restriction::JumpsFromTheFirstCells => progress.cells_taken < self.most_jumps,
            Restriction::OnlyTheFirstJumps => progress.jumps_queued < self.most_jumps,
        }
    }

    fn landing(&self, from: Point, (down, right): Move, is_jump: bool) -> Option<Point> {
        let is_unchecked = is_jump && self.lands_on_obstacles;
        from.offset(down, right)
            .filter(|&cell| self.grid.is_free(cell) || is_unchecked && self.grid.contains(cell))
    }

    /// The index of the visited flag that stands for the `state`.
    fn flag(&self, state: &State) -> usize {
        let (mut cell, mut layer, mut layers) = (state.cell, state.jumps, self.most_jumps + 1);
        match self.flags {
            Flags::Right => {}
            Flags::TooFew(flags) => layer = layer.min(flags - 1),
            Flags::ByLastMove => layer = usize::from(state.has_just_jumped),
            Flags::ThirtyPerCell { counts_jumps_left } => {
                layers = layers.min(30);
                layer = if counts_jumps_left { self.most_jumps - layer } else { layer };
            }
            Flags::Aliased { rows, cols } => {
                cell = Point::new(if rows { 0 } else { cell.row }, if cols { 0 } else { cell.col });
            }
        }
        (cell.row * (self.grid.cols() + 1) + cell.col) * layers + layer
    }

    /// Whether all the cells that would stop this jump are free.
    fn clears(&self, from: Point, (down, right): Move) -> bool {
        self.stopped_by.iter().all(|&(long, short)| {
            let (rows, cols) = if down.abs() == 2 { (long, short) } else { (short, long) };
            self.landing(from, (rows * down.signum(), cols * right.signum()), false).is_some()
        })
    }
}

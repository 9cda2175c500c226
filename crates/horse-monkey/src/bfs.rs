//! The textbook search: breadth first, over (row, column, jumps used).
//!
//! **Why it is correct.** What the monkey can still do depends only on its cell and on the number
//! of jumps that it has used. These two values are a state of the search. Every move costs 1, so
//! the search first reaches each state by the fewest moves. It would be wrong to keep only one
//! visited flag for each cell: a route that reaches the cell later, but with more jumps left, may
//! be the only one that can reach the goal.
//!
//! **Cost.** There are up to (K + 1)·W·H states. The search tries twelve moves from each state, and
//! stores one bit for each state.

use std::collections::VecDeque;

use grid_io::internal::BitSet;
use grid_io::internal::work::{BufferedMeter, CACHE_BYTES, Meter};

use crate::route::{JUMPS, STEPS};
use crate::{Board, Point, TooCostly};

// The work of one state was measured on boards with scattered obstacles.
const WORK_PER_STATE: u64 = 60;
const WORK_PER_STATE_PAST_THE_CACHE: u64 = 160;

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub cell: Point,
    /// The number of jumps used so far.
    pub jumps: usize,
    pub moves: usize,
}

/// An iterator over every state that can be reached, in order of fewest moves.
pub(crate) struct Search<'a> {
    board: &'a Board,
    queue: VecDeque<State>,
    /// One flag for each cell and each number of jumps used. The layer for a number of jumps is
    /// made when it is first needed.
    visited: Vec<BitSet>,
}

impl Iterator for Search<'_> {
    type Item = State;

    fn next(&mut self) -> Option<State> {
        let here = self.queue.pop_front()?;
        let moves = here.moves + 1;

        for (down, right) in STEPS {
            if let Some(cell) = here.cell.offset(down, right) {
                self.visit(State { cell, jumps: here.jumps, moves });
            }
        }
        if here.jumps < self.board.usable_jumps() {
            for (down, right) in JUMPS {
                if let Some(cell) = here.cell.offset(down, right) {
                    self.visit(State { cell, jumps: here.jumps + 1, moves });
                }
            }
        }
        Some(here)
    }
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut search = Self { board, queue: VecDeque::new(), visited: Vec::new() };
        search.visit(State { cell: board.start, jumps: 0, moves: 0 });
        search
    }

    /// A state is marked as it enters the queue, so that it never enters twice.
    #[inline(always)]
    fn visit(&mut self, state: State) {
        let grid = &self.board.grid;
        if !grid.is_free(state.cell) {
            return;
        }
        if state.jumps == self.visited.len() {
            self.visited.push(BitSet::new(grid.rows() * grid.cols()));
        }

        let index = state.cell.row * grid.cols() + state.cell.col;
        if !self.visited[state.jumps].contains(index) {
            self.visited[state.jumps].replace(index, true);
            self.queue.push_back(state);
        }
    }

    /// The most memory that the search can hold after its next state, which may add a layer of
    /// flags and double the queue.
    fn bytes_ahead(&self) -> u64 {
        let layer = (self.board.grid.rows() * self.board.grid.cols()).div_ceil(8) as u64;
        let queue = self.queue.capacity().max(2 * (self.queue.len() + STEPS.len() + JUMPS.len()));
        layer * (self.visited.len() as u64 + 1) + (queue * size_of::<State>()) as u64
    }
}

pub(crate) fn fewest_moves(board: &Board, meter: &Meter<'_>) -> Result<Option<usize>, TooCostly> {
    if !board.grid.is_free(board.goal) {
        return Ok(None);
    }
    Ok(find(board, meter, |state| Ok(state.cell == board.goal))?.map(|state| state.moves))
}

/// Searches until `is_wanted` accepts a state, and returns that state.
pub(crate) fn find(
    board: &Board,
    meter: &Meter<'_>,
    mut is_wanted: impl FnMut(State) -> Result<bool, TooCostly>,
) -> Result<Option<State>, TooCostly> {
    let mut search = Search::new(board);
    let mut work = BufferedMeter::new(meter);
    while let Some(state) = search.next() {
        if is_wanted(state)? {
            return Ok(Some(state));
        }
        let bytes = search.bytes_ahead();
        meter.check_memory(bytes)?;
        work.add(if bytes > CACHE_BYTES { WORK_PER_STATE_PAST_THE_CACHE } else { WORK_PER_STATE })?;
    }
    Ok(None)
}

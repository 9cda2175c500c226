//! The textbook search: breadth first, over (row, column, jumps used).
//!
//! **Why it is correct.** What the monkey can still do depends on its cell and on its jumps, and
//! on nothing else. Every move costs 1, so such a state is first reached by the fewest moves. One
//! visited flag a cell would be wrong: a later arrival with more jumps left may be the only one
//! that gets through.
//!
//! **Cost.** Twelve moves from each of up to (K + 1)·W·H states, and a bit for each.

use std::collections::VecDeque;

use grid_io::work::Meter;

use crate::route::{JUMPS, STEPS};
use crate::{Board, Point, TooCostly};

const WORK_PER_STATE: u64 = 60;
const STATES_PER_REPORT: u64 = 1 << 12;

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub cell: Point,
    pub jumps: usize,
    pub moves: usize,
}

pub(crate) fn fewest_moves(board: &Board, meter: &Meter<'_>) -> Result<Option<usize>, TooCostly> {
    if !board.ends_are_free() {
        return Ok(None);
    }
    let (mut search, mut visited) = (Search::new(board), 0_u64);
    while let Some(state) = search.next() {
        if state.cell == board.goal {
            return Ok(Some(state.moves));
        }
        meter.check_memory(search.bytes())?;
        visited += 1;
        if visited.is_multiple_of(STATES_PER_REPORT) {
            meter.spend(STATES_PER_REPORT * WORK_PER_STATE)?;
        }
    }
    Ok(None)
}

/// Every state that can be reached, by fewest moves.
pub(crate) struct Search<'a> {
    board: &'a Board,
    queue: VecDeque<State>,
    /// A layer of flags for each number of jumps, made when it is first needed.
    seen: Vec<Vec<u64>>,
    layer_words: usize,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Board) -> Self {
        let layer_words = (board.grid.rows() * board.grid.cols()).div_ceil(64);
        let mut search = Self { board, queue: VecDeque::new(), seen: Vec::new(), layer_words };
        search.offer(State { cell: board.start, jumps: 0, moves: 0 });
        search
    }

    /// A state is marked as it enters the queue, so that it never enters twice.
    #[inline]
    fn offer(&mut self, state: State) {
        if !self.board.grid.is_free(state.cell) {
            return;
        }
        if state.jumps == self.seen.len() {
            self.seen.push(vec![0; self.layer_words]);
        }
        let index = state.cell.row * self.board.grid.cols() + state.cell.col;
        let (flags, flag) = (&mut self.seen[state.jumps][index / 64], 1 << (index % 64));
        if *flags & flag == 0 {
            *flags |= flag;
            self.queue.push_back(state);
        }
    }

    fn bytes(&self) -> u64 {
        let flags = 8 * self.seen.len() as u64 * self.layer_words as u64;
        flags + self.queue.capacity() as u64 * size_of::<State>() as u64
    }
}

impl Iterator for Search<'_> {
    type Item = State;

    fn next(&mut self) -> Option<State> {
        let here = self.queue.pop_front()?;
        let jumps: &[(isize, isize)] =
            if here.jumps < self.board.usable_jumps() { &JUMPS } else { &[] };
        for (moves, jumps) in [(&STEPS[..], here.jumps), (jumps, here.jumps + 1)] {
            for cell in moves.iter().filter_map(|&(down, right)| here.cell.offset(down, right)) {
                self.offer(State { cell, jumps, moves: here.moves + 1 });
            }
        }
        Some(here)
    }
}

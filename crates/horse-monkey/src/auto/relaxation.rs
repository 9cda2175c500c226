//! Lagrangian relaxation: drop the limit on jumps, and charge a penalty for each jump instead.
//!
//! **Idea.** Let a step cost 1, and a jump 1 + penalty. One pass then finds the cheapest cost from
//! each cell to the goal, whatever K is. With the right penalty (the Lagrange multiplier), the
//! cheapest route uses about K jumps, and the bound below is nearly exact.
//!
//! **Why it is correct.** A route of m moves with at most k jumps costs at most m + penalty·k, and
//! no route is cheaper than the cheapest. So m ≥ cheapest − penalty·k, for any penalty.
//!
//! **Cost.** The pass is Dijkstra's algorithm, and tries twelve moves from each cell. A move has
//! only two possible costs, so no heap is needed: cells are settled in order of cost, and one queue
//! with two cursors will do.
//!
//! ```text
//!  queue:  | jumps and steps made | only steps made | no move made |  <- newly settled cells
//!                                 ^ jumps cursor    ^ steps cursor
//! ```
//!
//! The next cost is the lesser of a step from the steps cursor and a jump from the jumps cursor.
//! The cells of one cost lie side by side in a *run*, and a cursor passes a whole run at once.

use std::collections::VecDeque;

use grid_io::internal::BitSet;
use grid_io::internal::work::{BufferedMeter, Meter};

use super::padded_grid::{Arrival, Cell, PaddedGrid};
use super::unvisited::Unvisited;
use crate::{MoveKind, TooCostly};

/// The cost of one move. Penalties are in the same unit, so they can be halves, thirds, quarters
/// and fifths of a move.
pub(super) const MOVE: u32 = 60;
/// The measured work of a pass, for each cell that it settles.
pub(super) const WORK_PER_CELL: u64 = 18;
/// The goal's value in the table of costs. Every cost is stored with this added, so that 0 can
/// stand for a cell with no route to the goal.
const AT_GOAL: u32 = 1;
/// The cells behind both cursors have made all their moves. They are removed when their number
/// exceeds half the queue's length plus this constant, so that the queue stays small enough for the
/// CPU cache.
const LEAST_TO_DROP: usize = 1024;

/// The cheapest cost from each cell to the goal, at one penalty.
pub(super) struct Costs {
    pub penalty: u32,
    table: Vec<u32>,
}

/// A number of consecutive cells in the queue that have the same cost.
#[derive(Clone, Copy)]
struct Run {
    cost: u64,
    cells: usize,
}

/// The settled cells that have moves left to make.
struct Queue {
    cells: Vec<Cell>,
    /// The runs from the jumps cursor to the end of the queue.
    runs: VecDeque<Run>,
    jumps_cursor: usize,
    steps_cursor: usize,
    /// The index in `runs` of the run at the steps cursor.
    steps_run: usize,
}

impl Queue {
    /// Appends the cells of the next higher cost to the queue. It returns that cost and the index
    /// of the first such cell, or `None` when no move is left to make.
    #[inline]
    fn settle_next(&mut self, penalty: u32, unvisited: &mut Unvisited) -> Option<(u64, usize)> {
        let jumping = *self.runs.front()?;
        let stepping = self.runs.get(self.steps_run).copied();
        let after_jump = jumping.cost + u64::from(MOVE + penalty);
        let after_step = stepping.map_or(u64::MAX, |run| run.cost + u64::from(MOVE));
        let cost = after_step.min(after_jump);
        let first = self.cells.len();

        if let Some(run) = stepping.filter(|_| after_step == cost) {
            unvisited.take_steps(&mut self.cells, self.steps_cursor..self.steps_cursor + run.cells);
            self.steps_cursor += run.cells;
            self.steps_run += 1;
        }
        if after_jump == cost {
            for index in self.jumps_cursor..self.jumps_cursor + jumping.cells {
                unvisited.take_jumps(self.cells[index], &mut self.cells);
            }
            self.jumps_cursor += jumping.cells;
            self.runs.pop_front();
            self.steps_run -= 1;
        }

        if self.cells.len() > first {
            self.runs.push_back(Run { cost, cells: self.cells.len() - first });
        }
        Some((cost, first))
    }

    #[inline]
    fn drop_used_part(&mut self) {
        if self.jumps_cursor > LEAST_TO_DROP + self.cells.len() / 2 {
            self.cells.drain(..self.jumps_cursor);
            self.steps_cursor -= self.jumps_cursor;
            self.jumps_cursor = 0;
        }
    }
}

impl Costs {
    /// Computes the costs of routes within the `reachable` cells, which must include the goal.
    ///
    /// `penalty` times K must be below 2³¹, so that the start's cost fits. The table of `old` costs
    /// for the same cells is reused, if there is one.
    pub fn new(
        grid: &PaddedGrid,
        reachable: &BitSet,
        penalty: u32,
        old: Option<Self>,
        meter: &Meter<'_>,
    ) -> Result<Self, TooCostly> {
        let mut table = old.map_or_else(|| vec![0; reachable.bits()], |old| old.table);
        let mut unvisited = Unvisited::new(grid, reachable);
        let mut work = BufferedMeter::new(meter);

        table[grid.goal as usize] = AT_GOAL;
        let runs = VecDeque::from([Run { cost: AT_GOAL.into(), cells: 1 }]);
        let mut queue =
            Queue { cells: vec![grid.goal], runs, jumps_cursor: 0, steps_cursor: 0, steps_run: 0 };
        while let Some((cost, first)) = queue.settle_next(penalty, &mut unvisited) {
            let settled = &queue.cells[first..];
            let cost = u32::try_from(cost).unwrap_or(u32::MAX);
            settled.iter().for_each(|&cell| table[cell as usize] = cost);
            work.add(settled.len() as u64 * WORK_PER_CELL)?;
            queue.drop_used_part();
        }
        Ok(Self { penalty, table })
    }

    /// A lower bound on the moves from a reachable `cell` to the goal, with at most `jumps_left`.
    #[inline]
    pub fn at_least(&self, cell: Cell, jumps_left: u32) -> u32 {
        let cheapest = u64::from(self.table[cell as usize].saturating_sub(AT_GOAL));
        let refund = u64::from(self.penalty) * u64::from(jumps_left);
        cheapest.saturating_sub(refund).div_ceil(MOVE.into()) as u32
    }

    /// A cheapest route from the start, which may use more than K jumps. Where there is a choice,
    /// it takes the `preferred` kind of move.
    pub fn cheapest_route(&self, grid: &PaddedGrid, preferred: MoveKind) -> Vec<Arrival> {
        let mut here = Arrival { cell: grid.start, jumps: 0 };
        let mut route = vec![here];
        loop {
            let by_step = || {
                self.cheaper_by(MOVE, here.cell, &grid.steps).map(|cell| Arrival { cell, ..here })
            };
            let by_jump = || {
                let cell = self.cheaper_by(MOVE + self.penalty, here.cell, &grid.jumps)?;
                Some(Arrival { cell, jumps: here.jumps + 1 })
            };
            let next = match preferred {
                MoveKind::Step => by_step().or_else(by_jump),
                MoveKind::Jump => by_jump().or_else(by_step),
            };

            let Some(next) = next else { return route };
            route.push(next);
            here = next;
        }
    }

    /// Finds a cell that is one of the `moves` away from `from`, and whose cost is lower by exactly
    /// `price`. Such a cell is next on a cheapest route.
    fn cheaper_by(&self, price: u32, from: Cell, moves: &[Cell]) -> Option<Cell> {
        let rest = self.table[from as usize].checked_sub(price).filter(|&rest| rest >= AT_GOAL)?;
        moves
            .iter()
            .map(|&offset| from.wrapping_add(offset))
            .find(|&to| self.table[to as usize] == rest)
    }
}

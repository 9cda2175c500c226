//! Lower bounds that know the obstacles: lift the limit on jumps, and charge a toll for each.
//!
//! **Idea.** Let a jump cost 1 + toll. The cheapest cost from each cell to the goal takes one pass,
//! whatever K is. With the right toll the cheapest route uses about K jumps, and the bound below is
//! nearly exact. (This is Lagrangian relaxation.)
//!
//! **Why it is correct.** A route of m moves with at most k jumps costs at most m + toll·k, and no
//! route is cheaper than the cheapest. So m ≥ cheapest − toll·k, for any toll.
//!
//! **Cost.** Twelve moves a cell. With only two costs, Dijkstra's heap becomes two queues.

use std::collections::VecDeque;

use super::field::{Cell, Field};
use super::unseen::Unseen;
use crate::MoveKind;

/// What a move costs. Tolls are in the same unit, so they can be halves, thirds and so on of a move.
pub(super) const MOVE: u32 = 60;
pub(super) const WORK_PER_CELL: u64 = 15;

/// The cheapest costs to the goal, at one toll.
pub(super) struct Costs {
    toll: u32,
    /// One more than the cost, so that 0 is a cell that no route reaches.
    table: Vec<u32>,
}

/// Neighbours in the queue that cost the same.
#[derive(Clone, Copy)]
struct Run {
    cost: u64,
    cells: usize,
}

impl Costs {
    /// The goal must be within K jumps, and `toll` times K below 2³¹, so that the start's cost fits.
    /// Every cell with a way to the goal is written, so `spent` costs can lend their memory.
    pub fn new(field: &Field, toll: u32, spent: Option<Self>) -> Self {
        let mut table = spent.map_or_else(|| vec![0; 64 * field.open.len()], |spent| spent.table);
        let mut unseen = Unseen::new(field);
        // Cells in order of cost. Each waits for its steps to fall due, and then for its jumps.
        let mut queue = vec![field.goal];
        let mut runs: VecDeque<Run> = VecDeque::from([Run { cost: 1, cells: 1 }]);
        let (mut jumped, mut stepped, mut runs_stepped) = (0, 0, 0);
        table[field.goal as usize] = 1;
        while let Some(&jumping) = runs.front() {
            let jumps_due = jumping.cost + u64::from(MOVE + toll);
            let stepping = runs.get(runs_stepped).copied();
            let steps_due = stepping.map_or(u64::MAX, |run| run.cost + u64::from(MOVE));
            let (cost, known) = (steps_due.min(jumps_due), queue.len());
            if let Some(run) = stepping.filter(|_| steps_due == cost) {
                unseen.take_steps(&mut queue, stepped..stepped + run.cells);
                (stepped, runs_stepped) = (stepped + run.cells, runs_stepped + 1);
            }
            if jumps_due == cost {
                for index in jumped..jumped + jumping.cells {
                    unseen.take_jumps(queue[index], &mut queue);
                }
                runs.pop_front();
                (jumped, runs_stepped) = (jumped + jumping.cells, runs_stepped - 1);
            }
            if queue.len() > known {
                let capped = u32::try_from(cost).unwrap_or(u32::MAX);
                queue[known..].iter().for_each(|&cell| table[cell as usize] = capped);
                runs.push_back(Run { cost, cells: queue.len() - known });
            }
            if jumped > 1024 + queue.len() / 2 {
                queue.drain(..jumped);
                (stepped, jumped) = (stepped - jumped, 0);
            }
        }
        Self { toll, table }
    }

    pub fn toll(&self) -> u32 {
        self.toll
    }

    /// The fewest moves from an open `cell` with `left` jumps to spend.
    #[inline]
    pub fn at_least(&self, cell: Cell, left: u32) -> u32 {
        let cheapest = u64::from(self.table[cell as usize].saturating_sub(1));
        cheapest.saturating_sub(u64::from(self.toll) * u64::from(left)).div_ceil(MOVE.into()) as u32
    }

    /// The cells of a cheapest route after the start, each with the jumps (0 or 1) that it took.
    /// Where there is a choice it takes the `preferred` kind of move. It may use more than K jumps.
    pub fn cheapest_route(
        &self,
        field: &Field,
        preferred: MoveKind,
    ) -> impl Iterator<Item = (Cell, u32)> {
        let next = move |&(from, _): &(Cell, u32)| {
            let by = |moves: &[Cell], jumped: u32| {
                let rest = self.table[from as usize].checked_sub(MOVE + jumped * self.toll)?;
                let mut landings = moves.iter().map(|&offset| from.wrapping_add(offset));
                landings
                    .find(|&to| rest > 0 && self.table[to as usize] == rest)
                    .map(|to| (to, jumped))
            };
            match preferred {
                MoveKind::Step => by(&field.steps, 0).or_else(|| by(&field.jumps, 1)),
                MoveKind::Jump => by(&field.jumps, 1).or_else(|| by(&field.steps, 0)),
            }
        };
        std::iter::successors(Some((field.start, 0)), next).skip(1)
    }
}

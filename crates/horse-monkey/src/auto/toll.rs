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

pub(super) const WORK_PER_CELL: u64 = 12;
const UNSEEN: u32 = u32::MAX;

/// The cheapest costs to the goal, at one toll.
pub(super) struct Costs {
    toll: u32,
    /// One more than the cost, since 0 is an obstacle. Cells dearer than the start may be unseen.
    table: Vec<u32>,
    at_start: u32,
}

impl Costs {
    /// The goal must be within K jumps, and `toll` times K below 2³¹, so that no cost overflows.
    /// `table` is only memory to use again.
    pub fn new(field: &Field, toll: u32, mut table: Vec<u32>) -> Self {
        field.reset(&mut table, UNSEEN);
        let (mut level, mut next) = (vec![field.goal], Vec::new());
        // A cell waits here from its steps until its jumps fall due.
        let mut waiting: VecDeque<Cell> = VecDeque::new();
        let mut due: VecDeque<(u32, usize)> = VecDeque::new();
        let mut cost = 1;
        let costs = table.as_mut_slice();
        costs[field.goal as usize] = cost;
        while costs[field.start as usize] == UNSEEN {
            if !level.is_empty() {
                waiting.extend(&level);
                due.push_back(((cost + 1).saturating_add(toll), level.len()));
            }
            let Some(&(due_at, jumpers)) = due.front() else { break };
            cost = if level.is_empty() { due_at } else { cost + 1 };
            let mut reach = |cell: Cell| {
                if costs[cell as usize] == UNSEEN {
                    costs[cell as usize] = cost;
                    next.push(cell);
                }
            };
            for cell in &level {
                field.steps.iter().for_each(|&step| reach(cell.wrapping_add(step)));
            }
            if due_at == cost {
                due.pop_front();
                for cell in waiting.drain(..jumpers) {
                    field.jumps.iter().for_each(|&jump| reach(cell.wrapping_add(jump)));
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        Self { toll, table, at_start: cost }
    }

    pub fn toll(&self) -> u32 {
        self.toll
    }

    pub fn into_memory(self) -> Vec<u32> {
        self.table
    }

    /// The fewest moves from an open `cell` with `left` jumps to spend.
    #[inline]
    pub fn at_least(&self, cell: Cell, left: u32) -> i64 {
        let cheapest = self.table[cell as usize].min(self.at_start) - 1;
        i64::from(cheapest) - i64::from(self.toll) * i64::from(left)
    }

    /// A cheapest route and its jumps, which may be more than K. It steps where it can.
    pub fn cheapest_route(&self, field: &Field) -> (Vec<Cell>, u32) {
        let (mut trail, mut jumps, mut here) = (vec![field.start], 0, field.start);
        let is_cheapest = |from: Cell, (to, jumped): (Cell, u32)| {
            let rest = self.table[to as usize];
            rest > 0 && self.table[from as usize].checked_sub(1 + jumped * self.toll) == Some(rest)
        };
        while let Some((next, jumped)) = field.moves(here).find(|&next| is_cheapest(here, next)) {
            (here, jumps) = (next, jumps + jumped);
            trail.push(next);
        }
        (trail, jumps)
    }
}

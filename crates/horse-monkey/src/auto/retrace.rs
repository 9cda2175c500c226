//! Finding the route once a search has reached the goal, from its [checkpoints](super::checkpoints).
//!
//! **Idea.** Go back from the goal, one checkpoint at a time. Replay the search from the last
//! checkpoint to the goal, this time with parent pointers. They lead to one arrival in that
//! checkpoint, which is the target of the replay from the checkpoint before it, and so on. If a
//! replay grows too large, the search itself runs over that part of the route again, and leaves
//! checkpoints that are closer together.
//!
//! **Why it is correct.** The search reached each target from the checkpoint before it, and a replay
//! drops only arrivals that are dominated or cannot be at the target in time. So the replay reaches
//! the target too, with no more jumps. It cannot be early, or the search would have found a shorter
//! route.
//!
//! **Cost.** A replay knows its target, so it visits only the cells near the target. It also starts
//! only from those arrivals of the checkpoint that have used nearly as many jumps as the target. If
//! it misses the target, it is repeated with more of the arrivals. Most parts of a route have few
//! jumps, so all the replays together usually cost less than the search did.

use super::Found;
use super::checkpoints::Checkpoint;
use super::dominance::Search;
use super::greedy::open_board_bound;
use super::padded_grid::{Arrival, Cell};
use crate::TooCostly;

/// A stretch of the route that is too large to replay is cut into this many parts.
const PARTS: u32 = 4;
/// The capacity of a replay's queue is that of the checkpoints divided by this.
const CHECKPOINT_ARRIVALS_PER_NODE: usize = 8;
/// A replay prunes only once in this many moves, since testing an arrival takes as long as moving
/// on from it.
const MOVES_PER_PRUNING: u32 = 4;

/// An arrival on the route, and the number of moves that lead to it.
#[derive(Clone, Copy)]
struct Target {
    arrival: Arrival,
    moves: u32,
}

/// An arrival in a replay's queue.
#[derive(Clone, Copy)]
struct Node {
    arrival: Arrival,
    /// The index of the node that this one came from. It means nothing in a node from the
    /// checkpoint.
    parent: u32,
}

/// How a replay ended.
enum Replay {
    /// The node with this index is at the target.
    Reached(usize),
    /// The target cannot be reached from the arrivals that the replay started with.
    Missed,
    /// The queue outgrew its capacity.
    TooLarge,
}

struct Retracer<'a, 'grid> {
    /// The search that reached the goal. Replays borrow its table, and leave no arrival in it.
    search: &'a mut Search<'grid>,
    is_promising: &'a dyn Fn(Arrival, u32) -> bool,
    queue: Vec<Node>,
    /// The longest that the queue may grow.
    capacity: usize,
    /// The route so far, from the goal backwards, without the current target.
    route: Vec<Cell>,
}

/// Returns the route that the `search` has found, or `None` if it has not reached the goal. The
/// route has its cells only if the search kept checkpoints. `is_promising` must be the test by
/// which the search pruned.
///
/// Retracing can be cancelled, but is not charged to the bound on work, because a board that gets
/// its answer within that bound must get its route too.
pub(super) fn result_of(
    search: &mut Search<'_>,
    is_promising: &dyn Fn(Arrival, u32) -> bool,
) -> Result<Option<Found>, TooCostly> {
    let (grid, moves) = (search.grid, search.counts.moves);
    let Some(arrival) = search.table.arrival_at(grid.goal) else { return Ok(None) };
    let Some(checkpoints) = search.checkpoints.take() else {
        return Ok(Some(Found { moves, cells: Vec::new() }));
    };

    search.table.restart();
    let route = Vec::with_capacity(moves as usize + 1);
    let capacity = checkpoints.capacity / CHECKPOINT_ARRIVALS_PER_NODE;
    let mut retracer = Retracer { search, is_promising, queue: Vec::new(), capacity, route };
    retracer.go_back(checkpoints.kept, Target { arrival, moves })?;
    retracer.route.push(grid.start);
    retracer.route.reverse();
    Ok(Some(Found { moves, cells: retracer.route }))
}

impl<'a, 'grid> Retracer<'a, 'grid> {
    /// Extends the route from the `target` back through all the `checkpoints`.
    fn go_back(
        &mut self,
        mut checkpoints: Vec<Checkpoint>,
        mut target: Target,
    ) -> Result<(), TooCostly> {
        // The next replay allows this many jumps between its checkpoint and the target.
        let mut jumps = 0;
        while let Some(checkpoint) = checkpoints.pop() {
            self.search.meter.spend(0)?;
            let replay = self.replay(&checkpoint, target, jumps);
            for node in &self.queue {
                self.search.table.forget(node.arrival.cell);
            }

            match replay {
                Replay::Reached(mut index) => {
                    for _ in checkpoint.moves..target.moves {
                        self.route.push(self.queue[index].arrival.cell);
                        index = self.queue[index].parent as usize;
                    }
                    let arrival = self.queue[index].arrival;
                    // The next stretch of the route probably has about as many jumps as this one,
                    // so the next replay starts by allowing that many.
                    jumps = target.arrival.jumps - arrival.jumps;
                    target = Target { arrival, moves: checkpoint.moves };
                }
                Replay::Missed => {
                    assert!(jumps < target.arrival.jumps, "the search came this way");
                    checkpoints.push(checkpoint);
                    jumps = 2 * jumps + 1;
                }
                Replay::TooLarge => {
                    checkpoints.extend(self.subdivide(checkpoint, target)?);
                    jumps /= PARTS;
                }
            }
        }
        Ok(())
    }

    /// Returns a test of whether an arrival after so many moves might still reach the `target` in
    /// time.
    fn is_in_time_for(&self, target: Target) -> impl Fn(Arrival, u32) -> bool + use<'a, 'grid> {
        let moves_to_target = open_board_bound(self.search.grid, target.arrival);
        let is_promising = self.is_promising;
        move |arrival, moves| {
            arrival.jumps <= target.arrival.jumps
                && moves + moves_to_target(arrival.cell, arrival.jumps) <= target.moves
                && is_promising(arrival, moves)
        }
    }

    /// Searches breadth first for the `target`. The search starts from each arrival of the
    /// `checkpoint` whose number of jumps is lower than the target's by at most `jumps`.
    fn replay(&mut self, checkpoint: &Checkpoint, target: Target, jumps: u32) -> Replay {
        let is_in_time = self.is_in_time_for(target);
        let (grid, table, queue) = (self.search.grid, &mut self.search.table, &mut self.queue);

        queue.clear();
        for &arrival in &checkpoint.frontier {
            if arrival.jumps + jumps >= target.arrival.jumps
                && is_in_time(arrival, checkpoint.moves)
                && table.improve(arrival)
            {
                queue.push(Node { arrival, parent: 0 });
            }
        }

        let mut frontier = 0..queue.len();
        for moves in checkpoint.moves..target.moves {
            if queue.len() > self.capacity && moves > checkpoint.moves {
                return Replay::TooLarge;
            }
            for parent in frontier.clone() {
                let here = queue[parent].arrival;
                if moves.is_multiple_of(MOVES_PER_PRUNING) && !is_in_time(here, moves) {
                    continue;
                }
                let mut visit = |offsets: &[Cell], jumps: u32| {
                    for &offset in offsets {
                        let arrival = Arrival { cell: here.cell.wrapping_add(offset), jumps };
                        if table.improve(arrival) {
                            queue.push(Node { arrival, parent: parent as u32 });
                        }
                    }
                };
                visit(&grid.steps, here.jumps);
                if here.jumps < target.arrival.jumps {
                    visit(&grid.jumps, here.jumps + 1);
                }
            }
            frontier = frontier.end..queue.len();
        }
        let at_target = frontier.find(|&index| queue[index].arrival.cell == target.arrival.cell);
        at_target.map_or(Replay::Missed, Replay::Reached)
    }

    /// Cuts the way from the `checkpoint` to the `target` into parts, and returns a checkpoint for
    /// the start of each.
    fn subdivide(
        &mut self,
        mut checkpoint: Checkpoint,
        target: Target,
    ) -> Result<Vec<Checkpoint>, TooCostly> {
        let is_in_time = self.is_in_time_for(target);
        let spacing = (target.moves - checkpoint.moves).div_ceil(PARTS);
        let mut checkpoints = Vec::new();
        loop {
            checkpoint.frontier.retain(|&arrival| is_in_time(arrival, checkpoint.moves));
            checkpoint.frontier.shrink_to_fit();
            let moves = checkpoint.moves + spacing;
            if moves >= target.moves {
                checkpoints.push(checkpoint);
                self.search.table.restart();
                return Ok(checkpoints);
            }

            self.search.restart_from(&checkpoint);
            while self.search.counts.moves < moves {
                self.search.meter.spend(0)?;
                self.search.choose_form();
                self.search.advance(&is_in_time);
            }
            checkpoints.push(checkpoint);
            checkpoint = self.search.checkpoint();
        }
    }
}

//! Breadth-first search with dominance pruning: one number per cell in place of K + 1 flags.
//!
//! **Idea.** Arrivals come in order of moves, so a new one is of use only if it has used fewer
//! jumps than all before it at that cell. Any other is dominated.
//!
//! **Why it is correct.** Whatever could follow a dominated arrival can follow the earlier one, no
//! later and with no more jumps.
//!
//! **Cost.** Twelve moves from each arrival that is kept: at most K + 1 per cell. Where they lie
//! close together, a level is made in [blocks](super::dense_frontier) for less.

use grid_io::internal::work::Meter;

use super::checkpoints::{Checkpoint, Checkpoints};
use super::dense_frontier::DenseFrontier;
use super::dominance_table::DominanceTable;
use super::padded_grid::{Arrival, PaddedGrid};
use super::sparse_frontier::SMALL_FRONTIER;
use crate::TooCostly;

/// The search pauses after about this many arrivals.
pub(super) const ARRIVALS_PER_SLICE: usize = 1 << 12;
/// Looking whether blocks would pay takes about as long as two levels.
const MOVES_PER_COMPARISON: u32 = 128;
/// A level of so few gains nothing by blocks, nor by doing without branches.
const FEW_ARRIVALS: usize = 19;
/// They must look this many times cheaper than the list, since going back to it is slow.
const LEAST_GAIN: f64 = 1.25;
/// Among many obstacles, what a list takes of its estimate. Measured with 30% and 38%.
const BRANCHLESS_COST: f64 = 0.6;

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub moves: u32,
    pub arrivals: usize,
    pub cells_seen: usize,
    pub work: u64,
}

pub(super) struct Search<'a> {
    pub grid: &'a PaddedGrid,
    pub meter: &'a Meter<'a>,
    pub table: DominanceTable<'a>,
    pub counts: Counts,
    /// The arrivals after the last move.
    pub sparse: Vec<Arrival>,
    /// While any is marked, they hold the level in place of the list.
    pub dense: DenseFrontier<'a>,
    /// They are kept only if the route is wanted.
    pub checkpoints: Option<Checkpoints>,
    /// The counts when the search last looked which form of the level is quicker.
    last_comparison: Option<Counts>,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a PaddedGrid, wants_route: bool, meter: &'a Meter<'a>) -> Self {
        let mut search = Self {
            grid,
            meter,
            table: DominanceTable::new(grid),
            counts: Counts::default(),
            sparse: Vec::new(),
            dense: DenseFrontier::new(grid),
            checkpoints: wants_route.then(|| Checkpoints::new(grid)),
            last_comparison: None,
        };
        search.restart();
        search
    }

    pub fn restart(&mut self) {
        let start = Arrival { cell: self.grid.start, jumps: 0 };
        self.restart_from(&Checkpoint { moves: 0, frontier: vec![start] });
        self.checkpoints = self.checkpoints.take().map(|_| Checkpoints::new(self.grid));
    }

    /// Forgets every arrival but those of the `checkpoint`, which become the level.
    pub fn restart_from(&mut self, checkpoint: &Checkpoint) {
        self.table.restart();
        self.dense.clear();
        self.sparse.clone_from(&checkpoint.frontier);
        self.sparse.retain(|&arrival| self.table.improve(arrival));
        self.counts = Counts { moves: checkpoint.moves, cells_seen: 1, ..Counts::default() };
        self.last_comparison = None;
    }

    /// Whether the search has reached the goal, or has nowhere left to go.
    pub fn has_ended(&self) -> bool {
        self.table.arrival_at(self.grid.goal).is_some()
            || self.sparse.is_empty() && self.dense.is_empty()
    }

    /// Goes on towards the goal for a while, with the level in whichever form is quicker.
    pub fn run_uninformed_slice(&mut self) -> Result<(), TooCostly> {
        self.keep_checkpoint();
        self.choose_form();
        let largest =
            if self.grid.terrain.prefers_branchless { FEW_ARRIVALS } else { SMALL_FRONTIER };
        if (1..=largest).contains(&self.sparse.len()) {
            let before = self.counts;
            self.table.expand_while_small(&mut self.sparse, &mut self.counts);
            return self.meter.spend(self.counts.work - before.work);
        }
        self.run_slice(|_, _| true)
    }

    /// Goes on towards the goal for a while, with only the arrivals that `is_promising` after so
    /// many moves. That test must not get easier with more jumps or moves.
    #[inline]
    pub fn run_slice(
        &mut self,
        is_promising: impl Fn(Arrival, u32) -> bool,
    ) -> Result<(), TooCostly> {
        self.keep_checkpoint();
        let before = self.counts;
        while self.counts.arrivals < before.arrivals + ARRIVALS_PER_SLICE && !self.has_ended() {
            self.advance(&is_promising);
        }
        self.meter.spend(self.counts.work - before.work)
    }

    /// Replaces the level by the arrivals one move later that are not dominated. A list keeps only
    /// those that `is_promising`.
    #[inline]
    pub fn advance(&mut self, is_promising: impl Fn(Arrival, u32) -> bool) {
        if self.dense.is_empty() {
            self.table.expand(&mut self.sparse, &mut self.counts);
            self.sparse.retain(|&arrival| is_promising(arrival, self.counts.moves));
        } else {
            self.table.expand_dense(&mut self.dense, &mut self.counts);
        }
    }

    /// Now and then, changes the level from a list to blocks or back, if that is quicker.
    pub fn choose_form(&mut self) {
        let (now, then) = (self.counts, self.last_comparison.unwrap_or_default());
        if self.dense.is_empty() {
            let due = self.last_comparison.map_or(0, |then| then.moves + MOVES_PER_COMPARISON);
            if now.moves < due || self.sparse.len() <= FEW_ARRIVALS || !self.grid.can_be_dense {
                return;
            }
            self.dense.mark_around(&self.sparse);
            if self.gain(self.sparse.len(), self.dense.work_per_move()) >= LEAST_GAIN {
                self.sparse.clear();
            } else {
                self.dense.clear();
            }
        } else if now.arrivals < then.arrivals + ARRIVALS_PER_SLICE {
            return;
        } else if self.gain(now.arrivals - then.arrivals, now.work - then.work) < 1.0 {
            self.sparse = self.checkpoint().frontier;
            self.dense.clear();
        }
        self.last_comparison = Some(now);
    }

    /// How many times cheaper blocks that take so much `work` are than a list of their `arrivals`.
    fn gain(&self, arrivals: usize, work: u64) -> f64 {
        let share = if self.grid.terrain.prefers_branchless { BRANCHLESS_COST } else { 1.0 };
        share * (arrivals as u64 * self.grid.work_per_arrival) as f64 / work as f64
    }

    /// The level as a list. From blocks, older arrivals come along too. All that follows from those
    /// is dominated.
    pub fn checkpoint(&self) -> Checkpoint {
        let Counts { moves, .. } = self.counts;
        let mut frontier = self.sparse.clone();
        for cells in self.dense.rows(self.grid.colour_after(moves)) {
            frontier.extend(cells.filter_map(|cell| self.table.arrival_at(cell)));
        }
        Checkpoint { moves, frontier }
    }

    /// Keeps a copy of the level, if the route is wanted and a checkpoint is due.
    fn keep_checkpoint(&mut self) {
        let is_due = |checkpoints: &mut Checkpoints| checkpoints.is_due(self.counts.moves);
        if let Some(mut checkpoints) = self.checkpoints.take_if(is_due) {
            checkpoints.push(self.checkpoint());
            self.checkpoints = Some(checkpoints);
        }
    }
}

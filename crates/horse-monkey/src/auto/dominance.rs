//! Breadth-first search with dominance pruning: one number for each cell in place of K + 1 flags.
//!
//! **Idea.** Arrivals come in order of moves, so a new arrival is of use only if it has used fewer
//! jumps than every earlier one at its cell. Any other arrival is dominated, and is dropped.
//!
//! **Why it is correct.** Any moves that could follow a dominated arrival can follow the earlier
//! one too, no later and with no more jumps.
//!
//! **Cost.** The search tries twelve moves from each arrival that it keeps, and keeps at most K + 1
//! for each cell. Where the arrivals lie close together, a [dense](super::dense_frontier) frontier
//! makes the same moves for much less.

use grid_io::internal::work::Meter;

use super::checkpoints::{Checkpoint, Checkpoints};
use super::dense_frontier::DenseFrontier;
use super::dominance_table::DominanceTable;
use super::padded_grid::{Arrival, PaddedGrid};
use super::sparse_frontier::SMALL_FRONTIER;
use crate::TooCostly;

/// A slice of the search ends after about this many arrivals.
pub(super) const ARRIVALS_PER_SLICE: usize = 1 << 12;
/// A sparse frontier is compared with its dense form once in this many moves, since the comparison
/// takes about as long as two moves.
const MOVES_PER_COMPARISON: u32 = 128;
/// A frontier of at most this many arrivals is too small to gain from the dense form, or from
/// branchless code.
const FEW_ARRIVALS: usize = 19;
/// A sparse frontier turns dense only if that is estimated to be this many times cheaper, since
/// turning it back is slow.
const LEAST_GAIN: f64 = 1.25;
/// With branchless code, a sparse frontier takes this share of its estimated work. It was measured
/// on boards with 30% and 38% obstacles.
const BRANCHLESS_COST: f64 = 0.6;

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub moves: u32,
    pub arrivals: usize,
    /// The number of cells that have had an arrival.
    pub cells_seen: usize,
    pub work: u64,
}

/// A breadth-first search that can pause. Its frontier is in either `sparse` or `dense`, and the
/// other of the two is empty.
pub(super) struct Search<'a> {
    pub grid: &'a PaddedGrid,
    pub meter: &'a Meter<'a>,
    pub table: DominanceTable<'a>,
    pub counts: Counts,
    pub sparse: Vec<Arrival>,
    pub dense: DenseFrontier<'a>,
    /// The search keeps checkpoints only if the route is wanted.
    pub checkpoints: Option<Checkpoints>,
    /// The counts when [`Self::choose_form`] last compared the two forms of the frontier.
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

    /// Takes the search back to the start.
    pub fn restart(&mut self) {
        let start = Arrival { cell: self.grid.start, jumps: 0 };
        self.restart_from(&Checkpoint { moves: 0, frontier: vec![start] });
        self.checkpoints = self.checkpoints.take().map(|_| Checkpoints::new(self.grid));
    }

    /// Forgets every arrival but those of the `checkpoint`, which become the frontier.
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

    /// Runs one slice with no lower bounds, and with the frontier in whichever form is quicker.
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

    /// Runs one slice, and drops each arrival for which `is_promising(arrival, moves)` is false.
    ///
    /// If that test drops an arrival, it must also drop one at the same cell with more jumps or
    /// moves. Otherwise a dropped arrival could dominate one that is needed.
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

    /// Makes one move: replaces the frontier by the arrivals that follow it and are not dominated.
    /// A sparse frontier also drops the arrivals that fail `is_promising`.
    #[inline]
    pub fn advance(&mut self, is_promising: impl Fn(Arrival, u32) -> bool) {
        if self.dense.is_empty() {
            self.table.expand(&mut self.sparse, &mut self.counts);
            self.sparse.retain(|&arrival| is_promising(arrival, self.counts.moves));
        } else {
            self.table.expand_dense(&mut self.dense, &mut self.counts);
        }
    }

    /// Changes the frontier from sparse to dense or back, if a comparison is due and finds the
    /// other form quicker.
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

    /// Returns the estimated work of so many `arrivals` in a sparse frontier, divided by
    /// `dense_work`, which is their work in a dense frontier. A result above 1 means that the dense
    /// form is quicker.
    fn gain(&self, arrivals: usize, dense_work: u64) -> f64 {
        let share = if self.grid.terrain.prefers_branchless { BRANCHLESS_COST } else { 1.0 };
        share * (arrivals as u64 * self.grid.work_per_arrival) as f64 / dense_work as f64
    }

    /// Copies the frontier as a list. A dense frontier also gives the older arrivals in its blocks,
    /// which do no harm: whatever follows them is dominated.
    pub fn checkpoint(&self) -> Checkpoint {
        let Counts { moves, .. } = self.counts;
        let mut frontier = self.sparse.clone();
        for cells in self.dense.rows(self.grid.colour_after(moves)) {
            frontier.extend(cells.filter_map(|cell| self.table.arrival_at(cell)));
        }
        Checkpoint { moves, frontier }
    }

    /// Keeps a copy of the frontier, if the route is wanted and a checkpoint is due.
    fn keep_checkpoint(&mut self) {
        let is_due = |checkpoints: &mut Checkpoints| checkpoints.is_due(self.counts.moves);
        if let Some(mut checkpoints) = self.checkpoints.take_if(is_due) {
            checkpoints.push(self.checkpoint());
            self.checkpoints = Some(checkpoints);
        }
    }
}

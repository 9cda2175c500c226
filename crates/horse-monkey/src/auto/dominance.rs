//! Breadth-first search with dominance pruning: one number per cell in place of K + 1 flags.
//!
//! **Idea.** Arrivals come in order of moves, so a new one is of use only if it has used fewer
//! jumps than all before it at that cell. Any other is dominated.
//!
//! **Why it is correct.** Whatever could follow a dominated arrival can follow the earlier one, no
//! later and with no more jumps.
//!
//! **Cost.** Twelve moves from each arrival that is kept: at most K + 1 per cell. Where they lie
//! close together, a level is made in [blocks](super::blocks) for less.

use grid_io::internal::work::Meter;

use super::blocks::Blocks;
use super::checkpoints::{Checkpoint, Checkpoints};
use super::expansion::NARROW_LEVEL;
use super::jumps_to_beat::JumpsToBeat;
use super::padded_grid::{Arrival, PaddedGrid};
use crate::TooCostly;

/// The search pauses after about this many arrivals.
pub(super) const ARRIVALS_PER_TURN: usize = 1 << 12;
/// Looking whether blocks would pay takes about as long as two levels.
const LEVELS_PER_LOOK: u32 = 128;
/// A level of so few gains nothing by blocks, nor by doing without branches.
const FEW_ARRIVALS: usize = 19;
/// They must look this many times cheaper than the list, since going back to it is slow.
const LEAST_GAIN: f64 = 1.25;
/// Among many obstacles, what a list takes of its estimate. Measured with 30% and 38%.
const COST_WITHOUT_BRANCHES: f64 = 0.6;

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
    pub to_beat: JumpsToBeat<'a>,
    pub counts: Counts,
    /// The arrivals after the last move.
    pub level: Vec<Arrival>,
    /// While any is marked, they hold the level in place of the list.
    pub blocks: Blocks<'a>,
    /// They are kept only if the route is wanted.
    pub checkpoints: Option<Checkpoints>,
    /// The counts when the search last looked which form of the level is quicker.
    last_look: Option<Counts>,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a PaddedGrid, keeps_trail: bool, meter: &'a Meter<'a>) -> Self {
        let mut search = Self {
            grid,
            meter,
            to_beat: JumpsToBeat::new(grid),
            counts: Counts::default(),
            level: Vec::new(),
            blocks: Blocks::new(grid),
            checkpoints: keeps_trail.then(|| Checkpoints::new(grid)),
            last_look: None,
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
        self.to_beat.restart();
        self.blocks.clear();
        self.level.clone_from(&checkpoint.frontier);
        self.level.retain(|&arrival| self.to_beat.improve(arrival));
        self.counts = Counts { moves: checkpoint.moves, cells_seen: 1, ..Counts::default() };
        self.last_look = None;
    }

    /// Whether the search has reached the goal, or has nowhere left to go.
    pub fn has_ended(&self) -> bool {
        self.to_beat.arrival_at(self.grid.goal).is_some()
            || self.level.is_empty() && self.blocks.is_empty()
    }

    /// Goes on towards the goal for a while, with the level in whichever form is quicker.
    pub fn take_plain_turn(&mut self) -> Result<(), TooCostly> {
        self.keep_checkpoint();
        self.choose_form();
        let widest = if self.grid.terrain.defeats_branches { FEW_ARRIVALS } else { NARROW_LEVEL };
        if (1..=widest).contains(&self.level.len()) {
            let before = self.counts;
            self.to_beat.expand_while_narrow(&mut self.level, &mut self.counts);
            return self.meter.spend(self.counts.work - before.work);
        }
        self.take_turn(|_, _| true)
    }

    /// Goes on towards the goal for a while, with only the arrivals that `may_lead_there` after so
    /// many moves. That test must not get easier with more jumps or moves.
    #[inline]
    pub fn take_turn(
        &mut self,
        may_lead_there: impl Fn(Arrival, u32) -> bool,
    ) -> Result<(), TooCostly> {
        self.keep_checkpoint();
        let before = self.counts;
        while self.counts.arrivals < before.arrivals + ARRIVALS_PER_TURN && !self.has_ended() {
            self.advance(&may_lead_there);
        }
        self.meter.spend(self.counts.work - before.work)
    }

    /// Replaces the level by the arrivals one move later that are not dominated. A list keeps only
    /// those that `may_lead_there`.
    #[inline]
    pub fn advance(&mut self, may_lead_there: impl Fn(Arrival, u32) -> bool) {
        if self.blocks.is_empty() {
            self.to_beat.expand(&mut self.level, &mut self.counts);
            self.level.retain(|&arrival| may_lead_there(arrival, self.counts.moves));
        } else {
            self.to_beat.expand_blocks(&mut self.blocks, &mut self.counts);
        }
    }

    /// Now and then, changes the level from a list to blocks or back, if that is quicker.
    pub fn choose_form(&mut self) {
        let (now, then) = (self.counts, self.last_look.unwrap_or_default());
        if self.blocks.is_empty() {
            let is_due = self.last_look.is_none() || now.moves >= then.moves + LEVELS_PER_LOOK;
            if !is_due || self.level.len() <= FEW_ARRIVALS || !self.grid.has_blocks {
                return;
            }
            self.blocks.mark_around(&self.level);
            if self.gain(self.level.len(), self.blocks.work_per_move()) >= LEAST_GAIN {
                self.level.clear();
            } else {
                self.blocks.clear();
            }
        } else if now.arrivals < then.arrivals + ARRIVALS_PER_TURN {
            return;
        } else if self.gain(now.arrivals - then.arrivals, now.work - then.work) < 1.0 {
            self.level = self.checkpoint().frontier;
            self.blocks.clear();
        }
        self.last_look = Some(now);
    }

    /// How many times cheaper blocks that take so much `work` are than a list of their `arrivals`.
    fn gain(&self, arrivals: usize, work: u64) -> f64 {
        let share = if self.grid.terrain.defeats_branches { COST_WITHOUT_BRANCHES } else { 1.0 };
        share * (arrivals as u64 * self.grid.work_per_arrival) as f64 / work as f64
    }

    /// The level as a list. From blocks, older arrivals come along too. All that follows from those
    /// is dominated.
    pub fn checkpoint(&self) -> Checkpoint {
        let Counts { moves, .. } = self.counts;
        let mut frontier = self.level.clone();
        for cells in self.blocks.rows(self.grid.colour_after(moves)) {
            frontier.extend(cells.filter_map(|cell| self.to_beat.arrival_at(cell)));
        }
        Checkpoint { moves, frontier }
    }

    /// Keeps a copy of the level, if the route is wanted and a checkpoint is due.
    fn keep_checkpoint(&mut self) {
        if let Some(mut checkpoints) =
            self.checkpoints.take_if(|kept| kept.is_due(self.counts.moves))
        {
            checkpoints.push(self.checkpoint());
            self.checkpoints = Some(checkpoints);
        }
    }
}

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

use std::mem;

use grid_io::internal::work::Meter;

use super::Found;
use super::blocks::{Blocks, WORK_PER_BLOCK};
use super::expansion::NARROW_LEVEL;
use super::jumps_to_beat::JumpsToBeat;
use super::padded_grid::{Arrival, Cell, PaddedGrid};
use crate::TooCostly;

/// The search pauses after about this many arrivals.
const ARRIVALS_PER_TURN: usize = 1 << 12;
/// Looking whether blocks would pay takes about as long as two levels.
const LEVELS_PER_LOOK: u32 = 128;
/// A level of so few gains nothing by blocks, nor by doing without branches.
const FEW_ARRIVALS: usize = 19;
/// They must look this many times cheaper than the list, since going back to it is slow.
const LEAST_GAIN: f64 = 1.25;
/// Among many obstacles, what a list takes of its estimate. Measured with 30% and 38%.
const COST_WITHOUT_BRANCHES: f64 = 0.6;

pub(super) enum Status {
    Paused,
    Ended(Option<Found>),
}

pub(super) struct Search<'a> {
    pub grid: &'a PaddedGrid,
    meter: &'a Meter<'a>,
    to_beat: JumpsToBeat<'a>,
    /// The arrivals after `moves` moves.
    pub level: Vec<Arrival>,
    pub moves: u32,
    next_level: Vec<Arrival>,
    history: Option<History>,
    pub arrivals: usize,
    pub cells_seen: usize,
    pub work: u64,
    /// While any is marked, they hold the level in place of the list.
    blocks: Option<Blocks<'a>>,
    /// The level from which to look again whether they would pay.
    next_look: u32,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a PaddedGrid, keeps_trail: bool, meter: &'a Meter<'a>) -> Self {
        let mut search = Self {
            grid,
            meter,
            to_beat: JumpsToBeat::new(grid),
            level: Vec::new(),
            moves: 0,
            next_level: Vec::new(),
            history: keeps_trail.then(History::default),
            arrivals: 0,
            cells_seen: 0,
            work: 0,
            blocks: None,
            next_look: 1,
        };
        search.restart();
        search
    }

    pub fn restart(&mut self) {
        self.to_beat.restart();
        self.level = vec![Arrival { cell: self.grid.start, jumps: 0 }];
        self.moves = 0;
        self.history = self.history.take().map(|_| History::default());
        self.arrivals = 0;
        self.cells_seen = 1;
    }

    /// Goes on towards the goal for a while, with the level in whichever form is quicker.
    /// From blocks it goes back to the list once the level is sparse.
    pub fn take_plain_turn(&mut self) -> Result<Status, TooCostly> {
        let Some(blocks) = self.blocks.as_mut().filter(|blocks| blocks.len() > 0) else {
            return self.take_turn_as_a_list();
        };

        let (mut arrivals, mut updates) = (0, 0);
        while arrivals < ARRIVALS_PER_TURN {
            if let Some(last) = self.to_beat.arrival_at(self.grid.goal) {
                return Ok(Status::Ended(Some(self.found(last))));
            }
            if blocks.len() == 0 {
                return Ok(Status::Ended(None));
            }
            self.moves += 1;
            let changes = self.to_beat.expand_blocks(blocks, self.grid.colour_after(self.moves));
            self.cells_seen += changes.new_cells;
            arrivals += changes.arrivals;
            updates += changes.blocks;
        }

        self.arrivals += arrivals;
        if gain(self.grid, arrivals, updates) < 1.0 {
            // Older arrivals come along too. All that follows from them is dominated.
            let cells = blocks.cells(self.grid.colour_after(self.moves));
            self.level = cells.filter_map(|cell| self.to_beat.arrival_at(cell)).collect();
            blocks.clear();
            self.next_look = self.moves + LEVELS_PER_LOOK;
        }
        self.spend(updates as u64 * WORK_PER_BLOCK).map(|()| Status::Paused)
    }

    fn take_turn_as_a_list(&mut self) -> Result<Status, TooCostly> {
        let width = self.level.len();
        if width > FEW_ARRIVALS && self.moves >= self.next_look && self.change_to_blocks() {
            return Ok(Status::Paused);
        }

        let widest = if self.grid.terrain.defeats_branches { FEW_ARRIVALS } else { NARROW_LEVEL };
        if width <= widest && self.history.is_none() && self.take_narrow_turn()? {
            return Ok(Status::Paused);
        }
        self.take_turn(|_, _| true)
    }

    /// Tells whether it took a whole turn. A level that has grown wide, or ends the search, is left as it is.
    fn take_narrow_turn(&mut self) -> Result<bool, TooCostly> {
        let next_colour = self.grid.colour_after(self.moves + 1);
        let levels =
            self.to_beat.expand_while_narrow(&mut self.level, next_colour, ARRIVALS_PER_TURN);
        self.moves += levels.moves;
        self.arrivals += levels.arrivals;
        self.cells_seen += levels.new_cells;
        self.spend(levels.arrivals as u64 * self.grid.work_per_arrival)?;
        Ok(levels.arrivals >= ARRIVALS_PER_TURN)
    }

    /// Does so if they would pay, and tells whether it did.
    fn change_to_blocks(&mut self) -> bool {
        self.next_look = self.moves + LEVELS_PER_LOOK;
        if !self.grid.has_blocks || self.history.is_some() {
            return false;
        }

        let blocks = self.blocks.get_or_insert_with(|| Blocks::new(self.grid));
        blocks.mark_around(&self.level);
        let would_pay = gain(self.grid, self.level.len(), blocks.len()) >= LEAST_GAIN;
        if !would_pay {
            blocks.clear();
        }
        would_pay
    }

    /// Goes on towards the goal for a while, with only the arrivals that `may_lead_there` after so
    /// many moves. That test must not get easier with more jumps or moves.
    #[inline]
    pub fn take_turn(
        &mut self,
        may_lead_there: impl Fn(Arrival, u32) -> bool,
    ) -> Result<Status, TooCostly> {
        let goal = self.grid.goal;
        let arrivals_before = self.arrivals;
        let mut status = Status::Paused;
        while self.arrivals < arrivals_before + ARRIVALS_PER_TURN {
            if self.to_beat.arrival_at(goal).is_some()
                && let Some(&last) = self.level.iter().find(|arrival| arrival.cell == goal)
            {
                status = Status::Ended(Some(self.found(last)));
                break;
            }
            if self.level.is_empty() {
                status = Status::Ended(None);
                break;
            }

            if let Some(history) = &mut self.history {
                history.push(&self.level, self.to_beat.bytes(), self.meter)?;
            }
            self.advance();
            let moves = self.moves;
            self.level.retain(|&arrival| may_lead_there(arrival, moves));
        }

        self.spend((self.arrivals - arrivals_before) as u64 * self.grid.work_per_arrival)?;
        Ok(status)
    }

    fn spend(&mut self, work: u64) -> Result<(), TooCostly> {
        self.work += work;
        self.meter.spend(work)
    }

    /// Replaces the level by the arrivals one move later that are not dominated.
    #[inline]
    pub fn advance(&mut self) {
        self.moves += 1;
        self.cells_seen += self.to_beat.expand(
            &self.level,
            self.grid.colour_after(self.moves),
            &mut self.next_level,
        );
        self.arrivals += self.level.len();
        mem::swap(&mut self.level, &mut self.next_level);
        self.next_level.clear();
    }

    fn found(&self, last: Arrival) -> Found {
        let trail = self.history.as_ref().map(|history| history.trail_to(last, self.grid));
        Found { moves: self.moves, trail: trail.unwrap_or_default() }
    }
}

/// How many times cheaper so many `blocks` are than a list of their `arrivals`.
fn gain(grid: &PaddedGrid, arrivals: usize, blocks: usize) -> f64 {
    let share = if grid.terrain.defeats_branches { COST_WITHOUT_BRANCHES } else { 1.0 };
    let as_a_list = share * (arrivals as u64 * grid.work_per_arrival) as f64;
    as_a_list / (blocks as u64 * WORK_PER_BLOCK) as f64
}

/// Every level so far, one after another.
#[derive(Default)]
struct History {
    arrivals: Vec<Arrival>,
    level_lengths: Vec<u32>,
}

impl History {
    /// It grows by hand, since the bound on memory must be checked before the allocation.
    #[inline]
    fn push(
        &mut self,
        level: &[Arrival],
        other_bytes: usize,
        meter: &Meter<'_>,
    ) -> Result<(), TooCostly> {
        let needed = self.arrivals.len() + level.len();
        if needed > self.arrivals.capacity() {
            let capacity = needed + needed / 4;
            let lengths = 2 * self.level_lengths.capacity() * size_of::<u32>();
            meter.check_memory((capacity * size_of::<Arrival>() + lengths + other_bytes) as u64)?;
            self.arrivals.reserve_exact(capacity - self.arrivals.len());
        }

        self.arrivals.extend_from_slice(level);
        self.level_lengths.push(level.len() as u32);
        Ok(())
    }

    /// Walks back from `last`, finding in each level an arrival that leads to the one after it.
    fn trail_to(&self, mut last: Arrival, grid: &PaddedGrid) -> Vec<Cell> {
        let mut trail = vec![last.cell];
        let mut end = self.arrivals.len();
        for &length in self.level_lengths.iter().rev() {
            let level = &self.arrivals[end - length as usize..end];
            end -= level.len();

            let leads_on = |from: &&Arrival| {
                last.jumps.wrapping_sub(from.jumps) < 2
                    && grid.moves(**from).any(|next| next == last)
            };
            last = *level.iter().find(leads_on).unwrap_or(&last);
            trail.push(last.cell);
        }
        trail.reverse();
        trail
    }
}

//! Breadth-first search with dominance pruning: one number per cell in place of K + 1 flags.
//!
//! **Idea.** Arrivals come in order of moves, so a new one is of use only if it has used fewer
//! jumps than all before it at that cell. Any other is dominated.
//!
//! **Why it is correct.** Whatever could follow a dominated arrival can follow the earlier one, no
//! later and with no more jumps.
//!
//! **Cost.** Twelve moves from each arrival that is kept: at most K + 1 per cell.

use std::ops::Range;
use std::{array, mem};

use grid_io::internal::work::Meter;

use super::Found;
use super::padded_grid::{Arrival, Cell, PaddedGrid};
use crate::TooCostly;

/// The search pauses after about this many arrivals.
const ARRIVALS_PER_TURN: usize = 1 << 12;

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
type Buffer = [Arrival; 1 << u8::BITS];

pub(super) enum Status {
    Paused,
    Ended(Option<Found>),
}

pub(super) struct Search<'a> {
    pub grid: &'a PaddedGrid,
    meter: &'a Meter<'a>,
    /// An arrival must have used fewer jumps than this. It is 0 on an obstacle.
    to_beat: Vec<u32>,
    /// The words of cells for which that has been filled in. Fresh pages are slow, and a search that
    /// the short cut ends has touched few.
    filled: Range<usize>,
    /// The arrivals after `moves` moves.
    pub level: Vec<Arrival>,
    pub moves: u32,
    next_level: Vec<Arrival>,
    buffer: Buffer,
    history: Option<History>,
    pub arrivals: usize,
    pub cells_seen: usize,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a PaddedGrid, keeps_trail: bool, meter: &'a Meter<'a>) -> Self {
        let mut search = Self {
            grid,
            meter,
            to_beat: vec![0; grid.free.bits()],
            filled: 0..0,
            level: Vec::new(),
            moves: 0,
            next_level: Vec::new(),
            buffer: [Arrival { cell: 0, jumps: 0 }; _],
            history: keeps_trail.then(History::default),
            arrivals: 0,
            cells_seen: 0,
        };
        search.restart();
        search
    }

    pub fn restart(&mut self) {
        let start = self.grid.start;
        self.filled = start as usize / 64..start as usize / 64;
        self.fill_ahead();

        self.to_beat[start as usize] = 0;
        self.level = vec![Arrival { cell: start, jumps: 0 }];
        self.moves = 0;
        self.history = self.history.take().map(|_| History::default());
        self.arrivals = 0;
        self.cells_seen = 1;
    }

    /// Goes on towards the goal for a while, with only the arrivals that `may_lead_there` after so
    /// many moves. That test must not get easier with more jumps or moves.
    #[inline]
    pub fn take_turn(
        &mut self,
        may_lead_there: impl Fn(Arrival, u32) -> bool,
    ) -> Result<Status, TooCostly> {
        let PaddedGrid { goal, most_jumps, .. } = *self.grid;
        let arrivals_before = self.arrivals;
        let mut status = Status::Paused;
        while self.arrivals < arrivals_before + ARRIVALS_PER_TURN {
            if self.to_beat[goal as usize] <= most_jumps
                && self.filled.contains(&(goal as usize / 64))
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
                history.push(&self.level, size_of_val(&self.to_beat[..]), self.meter)?;
            }
            self.advance();
            let moves = self.moves;
            self.level.retain(|&arrival| may_lead_there(arrival, moves));
        }

        self.meter.spend((self.arrivals - arrivals_before) as u64 * self.grid.work_per_arrival)?;
        Ok(status)
    }

    /// Replaces the level by the arrivals one move later that are not dominated.
    #[inline]
    pub fn advance(&mut self) {
        if self.filled.len() < self.to_beat.len() / 64 {
            self.fill_ahead();
        }
        let Self { grid, level, to_beat, buffer, next_level, .. } = self;
        self.cells_seen += expand(grid, level, to_beat, buffer, next_level);
        self.arrivals += self.level.len();
        self.moves += 1;
        mem::swap(&mut self.level, &mut self.next_level);
        self.next_level.clear();
    }

    /// Fills in `to_beat` for as far as one more move can lead.
    fn fill_ahead(&mut self) {
        let reach = (2 * self.grid.stride + 2).div_ceil(64) + 1;
        let wider = self.filled.start.saturating_sub(reach)
            ..(self.filled.end + reach).min(self.to_beat.len() / 64);

        for word in (wider.start..self.filled.start).chain(self.filled.end..wider.end) {
            self.fill_word(word);
        }
        self.filled = wider;
    }

    /// Marks the free ones among 64 cells as not yet reached.
    fn fill_word(&mut self, word: usize) {
        let free = self.grid.free.word(word);
        if free == 0 {
            return;
        }

        // Each half is as wide as an entry of `to_beat`, which suits vector instructions.
        let halves = [free as u32, (free >> 32) as u32];
        let (runs_of_cells, _) = self.to_beat[64 * word..].as_chunks_mut::<32>();
        let unseen = self.grid.most_jumps + 1;
        for (cells, half) in runs_of_cells.iter_mut().zip(halves) {
            *cells = array::from_fn(|bit| if half & 1 << bit != 0 { unseen } else { 0 });
        }
    }

    fn found(&self, last: Arrival) -> Found {
        let trail = self.history.as_ref().map(|history| history.trail_to(last, self.grid));
        Found { moves: self.moves, trail: trail.unwrap_or_default() }
    }
}

/// Tells how many of the cells that it reached were new. Inlined, it runs short of registers.
#[inline(never)]
fn expand(
    grid: &PaddedGrid,
    level: &[Arrival],
    to_beat: &mut [u32],
    buffer: &mut Buffer,
    next_level: &mut Vec<Arrival>,
) -> usize {
    let PaddedGrid { steps, jumps, most_jumps, .. } = *grid;
    let mut new_cells = 0;

    for chunk in level.chunks(usize::from(u8::MAX) / (steps.len() + jumps.len())) {
        let mut count = 0_u8;
        for &here in chunk {
            let mut arrive = |offset: Cell, jumps: u32| {
                let cell = here.cell.wrapping_add(offset);
                let before = to_beat[cell as usize];
                if jumps < before {
                    new_cells += usize::from(before > most_jumps);
                    to_beat[cell as usize] = jumps;
                    buffer[usize::from(count)] = Arrival { cell, jumps };
                    count += 1;
                }
            };

            for step in steps {
                arrive(step, here.jumps);
            }
            if here.jumps < most_jumps {
                for jump in jumps {
                    arrive(jump, here.jumps + 1);
                }
            }
        }
        next_level.extend_from_slice(&buffer[..usize::from(count)]);
    }
    new_cells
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

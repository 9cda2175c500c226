//! What the short cut may spend. It pays for each step by letting the plain search go on first.
//!
//! Two limits hold at all times. The short cut spends at most three times what the plain search has,
//! which bounds the worst case on any board. And it spends at most a fifth of what the plain
//! search looks set to need, so that little is lost where the bounds turn out to prune nothing.

use grid_io::internal::work::Meter;

use super::Found;
use super::dominance::{Search, Status};
use crate::TooCostly;

/// At 2 the benchmark's scattered board takes a quarter longer. A higher one raises the worst case.
const MOST_RATIO: u64 = 3;
/// The plain search is about as fast as a tight one in C++, which a fifth more keeps within 0.8×.
const SHARE_OF_FORECAST: f64 = 0.2;
/// Reading a cell took about this much, which any method must spend too.
const WORK_PER_CELL_READ: u64 = 2;
/// The forecast follows this share of the board, so that a small room off the way is soon forgotten.
const RECENT_SHARE: usize = 64;

/// Why the short cut ends early.
pub(super) enum Stop {
    PlainSearchEnded(Option<Found>),
    TooCostly(TooCostly),
}

impl From<TooCostly> for Stop {
    fn from(refusal: TooCostly) -> Self {
        Self::TooCostly(refusal)
    }
}

/// How far the plain search had come at some time.
#[derive(Clone, Copy, Default)]
struct Mark {
    arrivals: usize,
    cells_seen: usize,
}

pub(super) struct Budget<'a> {
    plain: Search<'a>,
    pub meter: &'a Meter<'a>,
    spent: i64,
    /// The most cells that the plain search can come to.
    cells: usize,
    /// The most arrivals that it can have at a cell on the way to the goal.
    most_per_cell: usize,
    /// Two marks, the older first, at least [`RECENT_SHARE`] apart.
    marks: [Mark; 2],
}

impl<'a> Budget<'a> {
    pub fn new(plain: Search<'a>, meter: &'a Meter<'a>) -> Self {
        let cells = plain.grid.free_cells;
        let most_per_cell = plain.grid.most_jumps as usize + 1;
        Self { plain, meter, spent: 0, cells, most_per_cell, marks: Default::default() }
    }

    /// One that is in credit for ever.
    #[cfg(test)]
    pub fn unlimited(plain: Search<'a>, meter: &'a Meter<'a>) -> Self {
        Self { spent: i64::MIN, ..Self::new(plain, meter) }
    }

    /// Sharpens the forecast with what the flood fill found.
    pub fn learn(&mut self, reachable_cells: usize, spare_jumps: u32) {
        self.cells = reachable_cells;
        self.most_per_cell = spare_jumps as usize + 1;
    }

    /// Lets the plain search go on until the short cut can afford `work` more.
    pub fn pay(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work.cast_signed();
        while self.spent > self.allowance().cast_signed() {
            if let Status::Ended(found) = self.plain.take_turn(|_, _| true)? {
                return Err(Stop::PlainSearchEnded(found));
            }
            let now = Mark { arrivals: self.plain.arrivals, cells_seen: self.plain.cells_seen };
            if now.cells_seen > self.marks[1].cells_seen + self.cells / RECENT_SHARE {
                self.marks = [self.marks[1], now];
            }
        }
        Ok(())
    }

    /// [`Self::pay`], for work that does not report to the meter itself.
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.pay(work)?;
        Ok(self.meter.spend(work)?)
    }

    fn allowance(&self) -> u64 {
        let Search { arrivals, cells_seen, grid, .. } = self.plain;
        let done =
            arrivals as u64 * grid.work_per_arrival + grid.free.bits() as u64 * WORK_PER_CELL_READ;

        let [since, _] = self.marks;
        let per_cell = (arrivals - since.arrivals) as f64 / (cells_seen - since.cells_seen) as f64;
        let unseen = self.cells.saturating_sub(cells_seen) as f64;
        let to_come =
            unseen * per_cell.clamp(1.0, self.most_per_cell as f64) * grid.work_per_arrival as f64;

        (MOST_RATIO * done).min((SHARE_OF_FORECAST * (done as f64 + to_come)) as u64)
    }
}

//! What the short cut may spend. It pays for each step by letting the plain search go on first.
//!
//! The plain search is forecast to go on at its work per cell so far. The short cut may spend a share
//! of that forecast, but never more than a multiple of the work done. The share keeps the loss small
//! where bounds prune nothing, and the multiple is the worst case.

use grid_io::internal::work::Meter;

use super::dominance::Search;
use super::padded_grid::PaddedGrid;
use super::terrain::{Terrain, WORK_IF_REGULAR};
use super::{Found, retrace};
use crate::TooCostly;

const SHARE_OF_FORECAST: f64 = 0.2;
/// With K = 30, the hardest of 50 mazes of 2001 a side took a quarter.
const SHARE_IN_A_MAZE: f64 = 1.0 / 3.0;
/// With a smaller K the plain search is only a few passes. There is less to gain, and the share is less.
const JUMPS_FOR_THE_WHOLE_SHARE: f64 = 8.0;
const MOST_WORK_RATIO: f64 = 7.0;
/// Any method must read the board, so the short cut may spend this much before the search starts.
const FREE_WORK_PER_CELL: u64 = 1;

/// Why the short cut ends early.
pub(super) enum Stop {
    UninformedSearchEnded(Option<Found>),
    TooCostly(TooCostly),
}

impl From<TooCostly> for Stop {
    fn from(refusal: TooCostly) -> Self {
        Self::TooCostly(refusal)
    }
}

pub(super) struct Budget<'a> {
    grid: &'a PaddedGrid,
    pub wants_route: bool,
    pub meter: &'a Meter<'a>,
    /// Fresh pages are slow, so it is made when it is first needed.
    uninformed: Option<Search<'a>>,
    /// Beyond what is free.
    pub spent: i64,
    /// The most cells that the plain search can come to.
    pub cells: usize,
}

impl<'a> Budget<'a> {
    pub fn new(grid: &'a PaddedGrid, wants_route: bool, meter: &'a Meter<'a>) -> Self {
        let spent = -(FREE_WORK_PER_CELL * grid.free_cells as u64).cast_signed();
        Self { grid, wants_route, meter, uninformed: None, spent, cells: grid.free_cells }
    }

    /// Lets the plain search go on until the short cut can afford `work` more.
    pub fn pay(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work.cast_signed();
        while self.spent as f64 > self.allowance() {
            let uninformed = self
                .uninformed
                .get_or_insert_with(|| Search::new(self.grid, self.wants_route, self.meter));
            uninformed.run_uninformed_slice()?;
            if uninformed.has_ended() {
                return Err(Stop::UninformedSearchEnded(retrace::result_of(
                    uninformed,
                    &|_, _| true,
                )?));
            }
        }
        Ok(())
    }

    /// [`Self::pay`], for work that does not report to the meter itself.
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.pay(work)?;
        Ok(self.meter.spend(work)?)
    }

    fn allowance(&self) -> f64 {
        let Some(Search { counts, .. }) = &self.uninformed else { return 0.0 };
        // Among scattered obstacles the short cut takes several passes, so it must beat the blocks, and
        // the list at its quickest. Elsewhere it is held against the list, to which blocks often go back.
        let Terrain { is_irregular, is_a_maze, .. } = self.grid.terrain;
        let arrivals = counts.arrivals as u64;
        let done = if is_irregular && !is_a_maze {
            counts.work.min(arrivals * WORK_IF_REGULAR)
        } else {
            arrivals * self.grid.work_per_arrival
        };

        let forecast = done as f64 * (self.cells as f64 / counts.cells_seen as f64).max(1.0);
        let part = (f64::from(self.grid.most_jumps) / JUMPS_FOR_THE_WHOLE_SHARE).min(1.0);
        let share = if is_a_maze { SHARE_IN_A_MAZE } else { SHARE_OF_FORECAST };
        (part * share * forecast).min(MOST_WORK_RATIO * counts.work as f64)
    }
}

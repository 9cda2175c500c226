//! How the informed and the uninformed search share the time.
//!
//! The informed search has an *allowance*, which is the most work that it may have done so far.
//! Before it does more work, it *pays*: it lets the uninformed search run until the allowance
//! covers that work. The allowance has two limits. The first is a share of the forecast total work
//! of the uninformed search, so that little time is wasted when the lower bounds prune nothing. The
//! second is a multiple of the work that the uninformed search has done so far, so that the wasted
//! time is also limited when the forecast is wrong.

use grid_io::internal::work::Meter;

use super::dominance::Search;
use super::padded_grid::PaddedGrid;
use super::terrain::{Terrain, WORK_IF_REGULAR};
use super::{Found, retrace};
use crate::TooCostly;

/// The informed search may spend this share of the uninformed search's forecast work.
const SHARE_OF_FORECAST: f64 = 0.2;
/// The informed search gets this larger share of the forecast in a maze. Of 50 mazes of 2001 × 2001
/// cells with K = 30, the hardest needed a quarter.
const SHARE_IN_A_MAZE: f64 = 1.0 / 3.0;
/// Below this K, the informed search's share shrinks in proportion to K. The uninformed search is
/// then only a few passes over the board, so there is less to gain.
const JUMPS_FOR_THE_WHOLE_SHARE: f64 = 8.0;
/// The informed search never spends more than this many times the uninformed search's work so far.
const MOST_WORK_RATIO: f64 = 7.0;
/// The informed search may do this much work for each free cell before the uninformed search
/// starts. This head start costs little, since any method needs as much work just to read the
/// board.
const FREE_WORK_PER_CELL: u64 = 1;

/// Why the informed search stops before it has an answer.
pub(super) enum Stop {
    UninformedSearchEnded(Option<Found>),
    TooCostly(TooCostly),
}

impl From<TooCostly> for Stop {
    fn from(refusal: TooCostly) -> Self {
        Self::TooCostly(refusal)
    }
}

/// Records how much work the informed search has done, and owns the uninformed search, which must
/// run whenever the informed search exceeds its allowance.
pub(super) struct Budget<'a> {
    grid: &'a PaddedGrid,
    pub wants_route: bool,
    pub meter: &'a Meter<'a>,
    /// The uninformed search is made only when it first runs, since its table is slow to allocate.
    uninformed: Option<Search<'a>>,
    /// The work that the informed search has spent. The initial value is negative, which gives that
    /// search a head start of `FREE_WORK_PER_CELL` for each free cell.
    pub spent: i64,
    /// The number of cells that the uninformed search is expected to reach, for the forecast.
    pub cells: usize,
}

impl<'a> Budget<'a> {
    pub fn new(grid: &'a PaddedGrid, wants_route: bool, meter: &'a Meter<'a>) -> Self {
        let spent = -(FREE_WORK_PER_CELL * grid.free_cells as u64).cast_signed();
        Self { grid, wants_route, meter, uninformed: None, spent, cells: grid.free_cells }
    }

    /// Runs the uninformed search until the informed search can afford `work` more.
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

    /// Pays for `work` as [`Self::pay`] does, and also reports it to the meter.
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.pay(work)?;
        Ok(self.meter.spend(work)?)
    }

    /// The work that the informed search may have spent by now.
    fn allowance(&self) -> f64 {
        let Some(Search { counts, .. }) = &self.uninformed else { return 0.0 };
        // Estimate the work that the uninformed search has done so far. Among scattered obstacles
        // the informed search needs several passes, so its allowance is based on the lowest
        // estimate. On other boards, every arrival is counted at its cost in a sparse frontier,
        // because a dense frontier on such a board often becomes sparse later.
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

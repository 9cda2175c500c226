//! What kind of board it is, from a count of its bits. This only guides guesses at costs.

use grid_io::internal::BitSet;
use grid_io::internal::work::CACHE_BYTES;

use super::padded_grid::PaddedGrid;

// An arrival's work, measured on open boards, on scattered ones of 10% and 30%, and in mazes.
const WORK_IF_OPEN: u64 = 7;
const WORK_PER_CHANGE: u64 = 16;
const MOST_WORK: u64 = 16;
const SLOWDOWN_PAST_THE_CACHE: u64 = 2;
/// A maze has no free 2 × 2 square. With 40% scattered obstacles there is one for five free cells.
const CELLS_PER_SQUARE_IN_A_MAZE: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Terrain {
    Open,
    Scattered,
    Maze,
}

impl Terrain {
    pub fn of(grid: &PaddedGrid) -> Self {
        let (free, stride) = (&grid.free, grid.stride);
        let pairs_from = |index: usize| free.word_from(index) & free.word_from(index + 1);
        let mut squares = 0;
        for index in (0..free.bits() - stride - 1).step_by(64) {
            squares += (pairs_from(index) & pairs_from(index + stride)).count_ones() as usize;
        }

        if squares < free.count_ones() / CELLS_PER_SQUARE_IN_A_MAZE {
            Self::Maze
        } else if grid.is_broken_up {
            Self::Scattered
        } else {
            Self::Open
        }
    }
}

/// What the plain search is like on a board.
pub(super) struct SearchCost {
    /// Whether obstacles are so many that a branch on them is often mispredicted.
    pub is_broken_up: bool,
    pub per_arrival: u64,
}

impl SearchCost {
    /// The search keeps so many `bytes` for the cells.
    pub fn new(free: &BitSet, bytes: usize) -> Self {
        let work = work_in_the_cache(free);
        let slowdown = if bytes as u64 > CACHE_BYTES { SLOWDOWN_PAST_THE_CACHE } else { 1 };
        Self { is_broken_up: work > WORK_IF_OPEN, per_arrival: slowdown * work }
    }
}

/// The more often free and blocked cells take turns along a row, the more branches are mispredicted.
fn work_in_the_cache(free: &BitSet) -> u64 {
    let words = (0..free.bits() / 64).map(|word| free.word(word));
    let changes: u64 = words.map(|word| u64::from(((word ^ word >> 1) << 1).count_ones())).sum();
    (WORK_IF_OPEN + WORK_PER_CHANGE * changes / free.count_ones().max(1) as u64).min(MOST_WORK)
}

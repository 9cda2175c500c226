//! Copies of a search's frontier, from which a route can be [retraced](super::retrace).
//!
//! A record of every arrival would take up to K + 1 entries for each cell. A copy of the frontier
//! every few moves fits in a fixed amount of memory: whenever that is full, the copies are thinned
//! out to twice the spacing.

use super::dominance_table::bytes_per_cell;
use super::padded_grid::{Arrival, PaddedGrid};

/// Checkpoints are at least this many moves apart, since copying a dense frontier takes as long as
/// many moves.
const FIRST_SPACING: u32 = 64;
/// The checkpoints may take this many times the memory of the search's own table.
const MEMORY_IN_TABLES: usize = 3;
/// The checkpoints may take this many bytes beyond [`MEMORY_IN_TABLES`], so that they stay close
/// together on a small board.
const EXTRA_BYTES: usize = 8 << 20;

/// A search's frontier after so many `moves`. It may also hold arrivals from earlier moves.
pub(super) struct Checkpoint {
    pub moves: u32,
    pub frontier: Vec<Arrival>,
}

/// The checkpoints of one search.
pub(super) struct Checkpoints {
    /// The checkpoints in order of moves. The first holds only the start.
    pub kept: Vec<Checkpoint>,
    /// The most arrivals that all the checkpoints together may hold.
    pub capacity: usize,
    /// The number of arrivals that the checkpoints hold now.
    arrivals: usize,
    /// The fewest moves from one checkpoint to the next.
    spacing: u32,
}

impl Checkpoints {
    pub fn new(grid: &PaddedGrid) -> Self {
        let bytes = MEMORY_IN_TABLES * grid.free.bits() * bytes_per_cell(grid.most_jumps);
        let capacity = (bytes + EXTRA_BYTES) / size_of::<Arrival>();
        Self { kept: Vec::new(), capacity, arrivals: 0, spacing: FIRST_SPACING }
    }

    /// Whether the frontier after so many `moves` should be kept.
    pub fn is_due(&self, moves: u32) -> bool {
        self.kept.last().is_none_or(|last| moves - last.moves >= self.spacing)
    }

    /// Adds the newest `checkpoint`, and thins the checkpoints out until they fit.
    pub fn push(&mut self, mut checkpoint: Checkpoint) {
        checkpoint.frontier.shrink_to_fit();
        self.arrivals += checkpoint.frontier.len();
        self.kept.push(checkpoint);

        while self.arrivals > self.capacity {
            self.spacing *= 2;
            self.kept.dedup_by(|later, earlier| later.moves - earlier.moves < self.spacing);
            self.arrivals = self.kept.iter().map(|checkpoint| checkpoint.frontier.len()).sum();
        }
    }
}

//! Copies of a search's frontier, from which a route can be [retraced](super::retrace).
//!
//! A record of every arrival would take up to K + 1 entries for each cell. A copy of the frontier
//! every few moves fits in a fixed amount of memory: whenever that is full, the copies are thinned
//! out to twice the spacing.

use super::dominance_table::bytes_per_cell;
use super::padded_grid::{Arrival, PaddedGrid};

/// The fewest moves between two checkpoints. Copying a dense frontier takes as long as many moves.
const FIRST_SPACING: u32 = 64;
/// The checkpoints may take this many times the memory of the search's own table.
const MEMORY_IN_TABLES: usize = 3;
/// They may take this many bytes more, which keeps them close together on a small board.
const EXTRA_BYTES: usize = 8 << 20;

/// The frontier after `moves` moves. It may also hold arrivals that took fewer.
pub(super) struct Checkpoint {
    pub moves: u32,
    pub frontier: Vec<Arrival>,
}

pub(super) struct Checkpoints {
    /// These are in order of moves, and the first is always the start.
    pub kept: Vec<Checkpoint>,
    /// The most arrivals that are kept in all.
    pub capacity: usize,
    /// The arrivals that are kept now.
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

//! The gates of 64 diagonals, turned from a word a row into the byte a step that the kernel reads.

use std::array;
use std::ops::Range;

use super::Recurrence;
use super::kernel::{DEPTH, FUSED, GROUP_ROWS, GroupGates, LANES};

pub(super) const DIAGONALS: usize = 64;

/// A vector's byte for a diagonal holds its rows' first gates in the low half, and their second
/// gates in the high half.
#[derive(Default)]
pub(super) struct Gates {
    groups: Range<usize>,
    by_row: Vec<[u64; 2]>,
    /// For each run of [`FUSED`] diagonals, a line of all the groups.
    by_run: Vec<GroupGates>,
}

impl Gates {
    pub fn load<const TRACKS: usize>(
        &mut self,
        recurrence: &impl Recurrence<TRACKS>,
        first_diagonal: usize,
        groups: Range<usize>,
    ) {
        self.by_row.clear();
        self.by_row.resize(groups.len() * GROUP_ROWS, [u64::MAX; 2]);
        recurrence.shut_gates(first_diagonal, groups.start * GROUP_ROWS, &mut self.by_row);
        self.by_run.resize(groups.len() * DIAGONALS / FUSED, GroupGates::default());
        for (group, rows) in self.by_row.as_chunks::<GROUP_ROWS>().0.iter().enumerate() {
            for vector in 0..DEPTH {
                let bytes = transposed(array::from_fn(|bit| {
                    rows[bit % LANES * DEPTH + vector][bit / LANES]
                }));
                for (run, bytes) in bytes.as_flattened().as_chunks().0.iter().enumerate() {
                    self.by_run[run * groups.len() + group][vector] = *bytes;
                }
            }
        }
        self.groups = groups;
    }

    /// The gates of some loaded `groups` for the `run`th few diagonals.
    #[inline]
    pub fn line(&self, run: usize, groups: &Range<usize>) -> &[GroupGates] {
        &self.by_run[run * self.groups.len() + groups.start - self.groups.start..][..groups.len()]
    }
}

/// Turns eight rows of 64 bits into 64 columns of eight bits.
#[inline]
fn transposed(mut words: [u64; 8]) -> [[u8; 8]; 8] {
    // Each swap exchanges one bit of a word's index with one bit of the position in the word.
    let mut swap = |span: usize, shift: u32| {
        let mask = u64::MAX / ((1 << shift) + 1);
        for low in (0..8).filter(|index| index & span == 0) {
            let differing = (words[low] >> shift ^ words[low + span]) & mask;
            words[low] ^= differing << shift;
            words[low + span] ^= differing;
        }
    };
    for unit in [1, 8] {
        swap(1, unit);
        swap(2, 2 * unit);
        swap(4, 4 * unit);
    }
    words.map(u64::to_le_bytes)
}

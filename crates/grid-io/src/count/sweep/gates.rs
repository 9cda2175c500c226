//! The gates of 64 diagonals, turned from a word a row into the byte a step that the kernel reads.

use std::ops::Range;

use super::Recurrence;
use super::kernel::{FUSED, LANES};

pub(super) const DIAGONALS: usize = 64;

/// A group is [`LANES`] neighbouring rows. Its byte for a diagonal holds the rows' first gates in
/// the low half, and their second gates in the high half.
#[derive(Default)]
pub(super) struct Gates {
    groups: Range<usize>,
    by_row: Vec<[u64; 2]>,
    /// For each run of [`FUSED`] diagonals, a line of all the groups.
    by_run: Vec<[u8; FUSED]>,
}

impl Gates {
    pub fn load<const TRACKS: usize>(
        &mut self,
        recurrence: &impl Recurrence<TRACKS>,
        first_diagonal: usize,
        groups: Range<usize>,
    ) {
        self.by_row.clear();
        self.by_row.resize(groups.len() * LANES, [u64::MAX; 2]);
        recurrence.shut_gates(first_diagonal, groups.start * LANES, &mut self.by_row);
        self.by_run.resize(groups.len() * DIAGONALS / FUSED, [0; FUSED]);
        for (group, rows) in self.by_row.as_chunks::<LANES>().0.iter().enumerate() {
            let bytes = transposed(std::array::from_fn(|bit| rows[bit % LANES][bit / LANES]));
            for run in 0..DIAGONALS / FUSED {
                self.by_run[run * groups.len() + group] = std::array::from_fn(|step| {
                    let diagonal = run * FUSED + step;
                    bytes[diagonal % 8].to_le_bytes()[diagonal / 8]
                });
            }
        }
        self.groups = groups;
    }

    /// The gates of some loaded `groups` for the `run`th few diagonals.
    #[inline]
    pub fn line(&self, run: usize, groups: &Range<usize>) -> &[[u8; FUSED]] {
        &self.by_run[run * self.groups.len() + groups.start - self.groups.start..][..groups.len()]
    }
}

/// Transposes eight 8×8 bit matrices at once. The `k`th is byte `k` of each word.
#[inline]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (span, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
        for low in (0..8).filter(|index| index & span == 0) {
            let differing =
                (words[low] >> span ^ words[low + span]) & u64::from_le_bytes([mask; 8]);
            words[low] ^= differing << span;
            words[low + span] ^= differing;
        }
    }
    words
}

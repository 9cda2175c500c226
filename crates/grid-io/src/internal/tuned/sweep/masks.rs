//! The masks of 64 anti-diagonals, transposed for the kernel.
//!
//! A recurrence gives each row two words, with one bit per anti-diagonal. The kernel wants the
//! opposite: for one anti-diagonal, the eight bits of one vector's four rows, as a byte.
//!
//! ```text
//!  anti-diagonal:         0  1  2 ... 63
//!  first mask,  lane 0    a  .  .      .
//!               lane 1    b  .  .      .
//!               lane 2    c  .  .      .
//!               lane 3    d  .  .      .       the byte of anti-diagonal 0 is 0bhgfe_dcba
//!  second mask, lane 0    e  .  .      .
//!               lane 1    f  .  .      .
//!               lane 2    g  .  .      .
//!               lane 3    h  .  .      .
//! ```

use std::array;
use std::ops::Range;

use super::Recurrence;
use super::kernel::{DEPTH, FUSED, GROUP_ROWS, GroupMasks, LANES};

/// As many as a word has bits.
pub(super) const DIAGONALS: usize = 64;

#[derive(Default)]
pub(super) struct Masks {
    groups: Range<usize>,
    by_row: Vec<[u64; 2]>,
    /// For each pass over [`FUSED`] anti-diagonals, the masks of all the groups.
    by_pass: Vec<GroupMasks>,
}

impl Masks {
    pub fn load<const STATES: usize>(
        &mut self,
        recurrence: &impl Recurrence<STATES>,
        first_diagonal: usize,
        groups: Range<usize>,
    ) {
        self.by_row.clear();
        self.by_row.resize(groups.len() * GROUP_ROWS, [u64::MAX; 2]);
        recurrence.clear_masks(first_diagonal, groups.start * GROUP_ROWS, &mut self.by_row);

        self.by_pass.resize(groups.len() * DIAGONALS / FUSED, GroupMasks::default());
        for (group, rows) in self.by_row.as_chunks::<GROUP_ROWS>().0.iter().enumerate() {
            for vector in 0..DEPTH {
                let words = array::from_fn(|bit| {
                    let lane = bit % LANES;
                    let mask = bit / LANES;
                    rows[lane * DEPTH + vector][mask]
                });
                let bytes = transposed(words);
                for (pass, bytes) in bytes.as_flattened().as_chunks().0.iter().enumerate() {
                    self.by_pass[pass * groups.len() + group][vector] = *bytes;
                }
            }
        }
        self.groups = groups;
    }

    /// The masks of some of the loaded `groups`.
    #[inline]
    pub fn of_pass(&self, pass: usize, groups: &Range<usize>) -> &[GroupMasks] {
        let first = pass * self.groups.len() + groups.start - self.groups.start;
        &self.by_pass[first..first + groups.len()]
    }
}

/// Turns eight rows of 64 bits into 64 columns of eight bits, by the usual recursive transpose:
/// first within each 8 × 8 square of bits, and then the 8 × 8 square of bytes.
#[inline]
fn transposed(mut words: [u64; 8]) -> [[u8; 8]; 8] {
    for unit in [1, 8] {
        for span in [1, 2, 4] {
            swap_blocks(&mut words, span, unit * span);
        }
    }
    words.map(u64::to_le_bytes)
}

/// For each two words that are `span` apart, swaps the odd blocks of `width` bits of the first with
/// the even blocks of the second.
#[inline(always)]
fn swap_blocks(words: &mut [u64; 8], span: usize, width: usize) {
    // 0x5555…, 0x3333…, 0x0f0f… and so on.
    let even_blocks = u64::MAX / ((1 << width) + 1);
    for first in (0..8).filter(|index| index & span == 0) {
        let differing = (words[first] >> width ^ words[first + span]) & even_blocks;
        words[first] ^= differing << width;
        words[first + span] ^= differing;
    }
}

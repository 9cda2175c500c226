//! Reading and writing sets of bits and grids 64 bits at a time.

use crate::Grid;
use crate::internal::bit_set::{BitSet, low_bits};

impl BitSet {
    /// The length of the set in bits, counting both the ones and the zeros.
    pub fn bits(&self) -> usize {
        self.len
    }

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| u64::from_le_bytes(*word).count_ones() as usize).sum()
    }

    #[inline]
    pub fn word(&self, word: usize) -> u64 {
        u64::from_le_bytes(self.words[word])
    }

    /// Overwrites one word. The caller must keep every bit past the end of the set zero.
    #[inline]
    pub fn set_word(&mut self, word: usize, bits: u64) {
        self.words[word] = bits.to_le_bytes();
    }

    /// The 8 bits from `index` on. The set must go on for at least 16 bits from there.
    #[inline]
    pub fn byte_from(&self, index: usize) -> u8 {
        let pair = &self.words.as_flattened()[index / 8..index / 8 + 2];
        (u16::from_le_bytes([pair[0], pair[1]]) >> (index % 8)) as u8
    }

    /// The 64 bits from `index` on. Those past the end of the set are zero.
    #[inline]
    pub fn word_from(&self, index: usize) -> u64 {
        let high = self.words.get(index / 64 + 1).map_or(0, |word| u64::from_le_bytes(*word));
        ((u128::from(high) << 64 | u128::from(self.word(index / 64))) >> (index % 64)) as u64
    }

    pub fn push_zeros(&mut self, count: usize) {
        self.len += count;
        self.words.resize(self.len.div_ceil(64), [0; 8]);
    }
}

/// The free cells among 64 neighbouring cells of one row.
///
/// Bit `i` tells whether the cell in `row` and column `first_col + i` is inside the grid and free.
#[inline]
pub fn free_bits(grid: &Grid, row: usize, first_col: isize) -> u64 {
    let col = first_col.max(0).unsigned_abs();
    let left_of_grid = first_col.min(0).unsigned_abs();
    if row >= grid.rows() || col >= grid.cols() || left_of_grid >= 64 {
        return 0;
    }

    let walls = grid.walls.word_from(row * grid.cols() + col);
    (!walls & low_bits(grid.cols() - col)) << left_of_grid
}

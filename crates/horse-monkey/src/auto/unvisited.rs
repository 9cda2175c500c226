//! The inner loops of a pass at one toll.

use std::ops::Range;

use super::field::{Cell, Field};

/// The open cells that have no cost yet. As bits they stay in the cache, which the costs do not.
pub(super) struct Unseen {
    bytes: Vec<u8>,
    steps: [Cell; 4],
    /// The offset of each cell in the 5 × 5 square around a cell, eight to a row.
    square: [Cell; 40],
}

impl Unseen {
    /// The knight's jumps within that square.
    const JUMPS: u64 = u64::from_le_bytes([0b01010, 0b10001, 0, 0b10001, 0b01010, 0, 0, 0]);

    pub fn new(field: &Field) -> Self {
        let offset = |bit: usize| {
            (bit / 8 * field.stride + bit % 8).wrapping_sub(2 * field.stride + 2) as Cell
        };
        let bytes = field.open.iter().flat_map(|word| word.to_le_bytes()).collect();
        let mut unseen = Self { bytes, steps: field.steps, square: std::array::from_fn(offset) };
        take(&mut unseen.bytes, field.goal);
        unseen
    }

    /// Adds the unseen cells a step from `queue[sources]`. No branch could guess which those are,
    /// so each candidate is written down, and kept by moving on.
    #[inline]
    pub fn take_steps(&mut self, queue: &mut Vec<Cell>, sources: Range<usize>) {
        let known = queue.len();
        queue.resize(known + 4 * sources.len(), 0);
        let (cells, taken) = queue.split_at_mut(known);
        let (bytes, mut count) = (self.bytes.as_mut_slice(), 0);
        for cell in &cells[sources] {
            for step in self.steps {
                taken[count] = cell.wrapping_add(step);
                count += usize::from(take(bytes, cell.wrapping_add(step)));
            }
        }
        queue.truncate(known + count);
    }

    /// Adds the unseen cells a jump from `cell`. As a rule there are none.
    #[inline]
    pub fn take_jumps(&mut self, cell: Cell, taken: &mut Vec<Cell>) {
        let row = |first_bit: usize| {
            let first = cell.wrapping_add(self.square[first_bit]) as usize;
            let pair = &self.bytes[first / 8..first / 8 + 2];
            u64::from((u16::from_le_bytes([pair[0], pair[1]]) >> (first % 8)) as u8) << first_bit
        };
        let mut landings = (row(0) | row(8) | row(24) | row(32)) & Self::JUMPS;
        while landings != 0 {
            let landing = cell.wrapping_add(self.square[landings.trailing_zeros() as usize]);
            take(&mut self.bytes, landing);
            taken.push(landing);
            landings &= landings - 1;
        }
    }
}

/// Clears a cell's bit, and tells whether it was set.
#[inline]
fn take(bytes: &mut [u8], cell: Cell) -> bool {
    let (byte, bit) = (&mut bytes[cell as usize / 8], 1 << (cell % 8));
    std::mem::replace(byte, *byte & !bit) & bit != 0
}

//! Fast paths for clean text. Each takes only what the careful path would take, and stops at the
//! first thing that it is not sure of, so none of them has errors of its own.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32};

use super::window::PADDING;
use crate::grid::Bits;

const BLOCK: usize = 32;

/// Cells written as a digit and one byte: a newline after every `width`th, otherwise `separator`.
#[derive(Clone, Copy)]
pub(super) struct SpacedCells {
    pub separator: u8,
    pub width: usize,
    /// Cells of the current row that are read already.
    pub col: usize,
    pub most: usize,
}

impl SpacedCells {
    /// Appends the cells that `padded_text` starts with, and tells how many they were.
    pub fn take(self, level: Level, padded_text: &[u8], walls: &mut Bits) -> usize {
        dispatch!(level, simd => self.take_with(simd, padded_text, walls))
    }

    #[inline(always)]
    fn take_with<S: Simd>(self, simd: S, padded_text: &[u8], walls: &mut Bits) -> usize {
        let most = self.most.min((padded_text.len() - PADDING) / 2);
        let row_ends = (0..BLOCK).step_by(self.width).fold(0_u64, |ends, cell| ends | 1 << cell);
        let shift = BLOCK % self.width;
        let (mut taken, mut until_row_end) = (0, self.width - 1 - self.col);
        for block in padded_text.as_chunks::<{ 2 * BLOCK }>().0 {
            let (low, high) = block.split_at(BLOCK);
            let (digits, gaps) =
                u8x32::from_slice(simd, low).deinterleave(u8x32::from_slice(simd, high));
            let mut right_gaps = gaps.simd_eq(self.separator).to_bitmask();
            if until_row_end < BLOCK {
                let ends = row_ends << until_row_end;
                right_gaps = right_gaps & !ends | gaps.simd_eq(b'\n').to_bitmask() & ends;
            }
            let clean = (digits | 1).simd_eq(b'1').to_bitmask() & right_gaps;
            let ones = digits.simd_eq(b'1').to_bitmask();
            if clean != u64::from(u32::MAX) || most - taken < BLOCK {
                let cells = (clean.trailing_ones() as usize).min(most - taken);
                walls.push(ones, cells);
                return taken + cells;
            }
            walls.push(ones, BLOCK);
            taken += BLOCK;
            until_row_end += if until_row_end < shift { self.width } else { 0 };
            until_row_end -= shift;
        }
        taken
    }
}

/// Appends the 0s and 1s that `text` starts with, and tells how many they were.
pub(super) fn take_packed_cells(text: &[u8], walls: &mut Bits) -> usize {
    let length = text.iter().take_while(|&&byte| byte | 1 == b'1').count();
    for digits in text[..length].chunks(64) {
        let ones = digits.iter().rfold(0, |ones, digit| ones << 1 | u64::from(digit & 1));
        walls.push(ones, digits.len());
    }
    length
}

/// The `N` numbers of a line `a b c\n`, each with its offset, and the offset of the newline.
#[inline]
pub(super) fn line_of_numbers<const N: usize>(text: &[u8]) -> Option<([(u64, usize); N], usize)> {
    let (mut numbers, mut start) = ([(0, 0); N], 0);
    for (index, number) in numbers.iter_mut().enumerate() {
        let word = u64::from_le_bytes(*text.get(start..)?.first_chunk()?);
        // A digit's byte becomes its value, and the first other byte gets a bit in its high half.
        let digits = word ^ 0x3030_3030_3030_3030;
        let others = (digits.wrapping_add(0x0606_0606_0606_0606) | digits) & 0xf0f0_f0f0_f0f0_f0f0;
        let length = others.trailing_zeros() as usize / 8;
        let gap = if index + 1 < N { b' ' } else { b'\n' };
        let leading_zero = length > 1 && digits & 0xff == 0;
        if !(1..8).contains(&length) || text[start + length] != gap || leading_zero {
            return None;
        }
        // Neighbours merge three times: digits into pairs, pairs into fours, fours into eight.
        let mut value = digits << (64 - 8 * length);
        value = (value * 10 + (value >> 8)) & 0x00ff_00ff_00ff_00ff;
        value = (value * 100 + (value >> 16)) & 0x0000_ffff_0000_ffff;
        value = (value.wrapping_mul(10_000) + (value >> 32)) & 0xffff_ffff;
        *number = (value, start);
        start += length + 1;
    }
    Some((numbers, start.checked_sub(1)?))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn every_vector_width_stops_at_the_first_flaw() {
        let is_wall = |cell: usize| cell * cell % 7 < 2;
        for (level, width, flaw) in
            iproduct!(crate::vectors::available(), [1, 2, 5, 31, 32, 33, 70], 0..300)
        {
            let mut text: Vec<u8> = (0..160)
                .flat_map(|cell| {
                    let ends_row = (cell + 1) % width == 0;
                    [b'0' + u8::from(is_wall(cell)), if ends_row { b'\n' } else { b' ' }]
                })
                .chain([b'0'; PADDING])
                .collect();
            text[flaw] = match text[flaw] {
                b' ' => b'\n',
                b'\n' => b' ',
                _ => b'2',
            };
            let mut walls = Bits::default();
            let cells = SpacedCells { separator: b' ', width, col: 0, most: usize::MAX };
            assert_eq!(cells.take(level, &text, &mut walls), flaw / 2);
            assert_eq!(walls, (0..flaw / 2).map(is_wall).collect());
        }
    }
}

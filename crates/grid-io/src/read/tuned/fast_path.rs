//! Fast paths for clean text. Each takes only what the careful path would take, and stops at the
//! first thing that it is not sure of, so none of them has errors of its own.

use crate::internal::BitSet;

/// Cells that are checked at once: sixteen words of text.
const BLOCK: usize = 64;
/// No number of a record comes near this many digits, and no number of so few overflows.
const MOST_DIGITS: usize = 18;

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
    /// Appends the cells that `text` starts with, and tells how many they were.
    pub fn take(mut self, text: &[u8], walls: &mut BitSet) -> usize {
        let cells = text.as_chunks::<2>().0;
        let cells = &cells[..cells.len().min(self.most)];

        // Narrow rows that are not clean come here one at a time, and blocks would be tried for nothing.
        let mut taken = 0;
        if self.width <= BLOCK {
            taken = self.one_by_one(cells, walls);
            if taken < BLOCK {
                return taken;
            }
        }

        let free_cells = self.free_cells();
        while let Some(block) = cells[taken..].first_chunk() {
            let before_the_newline = (self.width - 1 - self.col).min(BLOCK);
            let Some(ones) = Self::block(block, &free_cells[BLOCK - before_the_newline..]) else {
                break;
            };
            walls.push(ones, BLOCK);
            taken += BLOCK;
            self.col += BLOCK;
            if self.col >= self.width {
                self.col %= self.width;
            }
        }
        taken + self.one_by_one(&cells[taken..], walls)
    }

    /// The text of two blocks of free cells. The first newline is at the start of the second.
    fn free_cells(&self) -> [[u8; 2]; 2 * BLOCK] {
        let mut text = [[b'0', self.separator]; 2 * BLOCK];
        for last_of_row in text[BLOCK..].iter_mut().step_by(self.width) {
            last_of_row[1] = b'\n';
        }
        text
    }

    /// The block's walls, if nothing else tells it from the `free_cells`.
    #[inline]
    fn block(block: &[[u8; 2]; BLOCK], free_cells: &[[u8; 2]]) -> Option<u64> {
        // In a word of four cells, the one bit of each digit in which `0` and `1` differ.
        const DIGIT_BITS: u64 = 0x0001_0001_0001_0001;
        // A product with this has those four bits side by side, from bit 48.
        const GATHER: u64 = 0x0001_0002_0004_0008;
        let (words, _) = block.as_flattened().as_chunks::<8>();
        let (free_words, _) = free_cells[..BLOCK].as_flattened().as_chunks::<8>();

        let mut differences = 0;
        let mut ones = 0;
        for (index, (word, free)) in words.iter().zip(free_words).enumerate() {
            let difference = u64::from_le_bytes(*word) ^ u64::from_le_bytes(*free);
            differences |= difference;
            ones |= (difference.wrapping_mul(GATHER) >> 48) << (4 * index);
        }
        (differences & !DIGIT_BITS == 0).then_some(ones)
    }

    /// Takes up to a block of cells, and tells how many.
    #[inline]
    fn one_by_one(&mut self, cells: &[[u8; 2]], walls: &mut BitSet) -> usize {
        let mut ones = 0;
        let mut count = 0;
        for &[digit, gap] in cells.iter().take(BLOCK) {
            let ends_row = self.col + 1 == self.width;
            if digit | 1 != b'1' || gap != if ends_row { b'\n' } else { self.separator } {
                break;
            }
            ones |= u64::from(digit & 1) << count;
            count += 1;
            self.col = if ends_row { 0 } else { self.col + 1 };
        }
        walls.push(ones, count);
        count
    }
}

/// A line `a b c\n`.
pub(super) struct Line<const N: usize> {
    pub values: [u64; N],
    /// Where each number starts.
    pub offsets: [usize; N],
    /// Without the newline.
    pub length: usize,
}

#[inline]
pub(super) fn line_of_numbers<const N: usize>(text: &[u8]) -> Option<Line<N>> {
    let mut line = Line { values: [0; N], offsets: [0; N], length: 0 };
    let mut end = 0;
    for index in 0..N {
        let start = end;
        let mut value = 0_u64;
        while let digit @ b'0'..=b'9' = *text.get(end)? {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            end += 1;
        }

        let gap = if index + 1 < N { b' ' } else { b'\n' };
        let has_leading_zero = end - start > 1 && text[start] == b'0';
        if !(1..=MOST_DIGITS).contains(&(end - start)) || text[end] != gap || has_leading_zero {
            return None;
        }
        line.values[index] = value;
        line.offsets[index] = start;
        line.length = end;
        end += 1;
    }
    (N > 0).then_some(line)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn cells_of_any_width_are_taken_up_to_the_first_flaw() {
        let is_wall = |cell: usize| cell * cell % 7 < 2;
        for (width, flaw) in iproduct!([1, 2, 5, 31, 32, 63, 64, 65, 70, 128, 200], 0..600) {
            let mut text: Vec<u8> = (0..320)
                .flat_map(|cell| {
                    let ends_row = (cell + 1) % width == 0;
                    [b'0' + u8::from(is_wall(cell)), if ends_row { b'\n' } else { b' ' }]
                })
                .collect();
            text[flaw] = match text[flaw] {
                b' ' => b'\n',
                b'\n' => b' ',
                _ => b'2',
            };

            let mut walls = BitSet::default();
            let cells = SpacedCells { separator: b' ', width, col: 0, most: usize::MAX };
            assert_eq!(cells.take(&text, &mut walls), flaw / 2);
            assert_eq!(walls, (0..flaw / 2).map(is_wall).collect());
        }
    }
}

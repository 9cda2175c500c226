//! Fast paths for regular text, which has one separator between values and a newline after each line.
//!
//! Each takes only what the reader's slow, general path would take, and stops at the first byte that
//! it is not sure of. The slow path goes on from there, so a fast path has no errors of its own.

use crate::internal::BitSet;

/// This many cells are checked at once. Their text, at two bytes per cell, fills sixteen `u64`s.
/// The result, at one bit per cell, fills one `u64`.
const BLOCK: usize = 64;
/// A number of up to this many digits cannot overflow. A longer one is left to the slow path.
const MOST_DIGITS: usize = 18;

/// Reads cells that are two bytes each: a 0 or a 1, and then a newline if the cell ends a row of
/// `width` cells, or else the `separator`.
#[derive(Clone, Copy)]
pub(super) struct SpacedCells {
    pub separator: u8,
    pub width: usize,
    /// How many cells of the current row have been read already.
    pub col: usize,
    /// The most cells to take.
    pub most: usize,
}

impl SpacedCells {
    /// Appends the cells that `text` starts with, and tells how many they were.
    pub fn take(mut self, text: &[u8], walls: &mut BitSet) -> usize {
        let cells = text.as_chunks::<2>().0;
        let cells = &cells[..cells.len().min(self.most)];

        // Building the pattern for whole blocks takes time. If the rows are narrow and each ends
        // irregularly, this function is called once per row and never reads a whole block, so that
        // time would be wasted. For narrow rows, the pattern is therefore built only after `BLOCK`
        // cells have been read one by one without a mismatch.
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

    /// Builds the expected text of `2 * BLOCK` free cells. The first newline follows the cell at
    /// index `BLOCK`, and further newlines follow every `width` cells. For a block that has `n`
    /// cells before its first end of a row, the expected text is the slice from `BLOCK - n` on.
    fn free_cells(&self) -> [[u8; 2]; 2 * BLOCK] {
        let mut text = [[b'0', self.separator]; 2 * BLOCK];
        for last_of_row in text[BLOCK..].iter_mut().step_by(self.width) {
            last_of_row[1] = b'\n';
        }
        text
    }

    /// Returns one bit for each wall in `block`, or `None` if its text differs from the pattern in
    /// `free_cells` by anything but a 1 in place of a 0.
    #[inline]
    fn block(block: &[[u8; 2]; BLOCK], free_cells: &[[u8; 2]]) -> Option<u64> {
        // A `u64` holds the text of four cells. These are the bits in which `0` and `1` differ.
        const DIGIT_BITS: u64 = 0x0001_0001_0001_0001;
        // Multiplying by this moves those four bits next to each other, to bits 48 to 51.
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

    /// Appends up to [`BLOCK`] cells, checking one at a time, and returns how many they were.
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

/// A line of `N` numbers with single spaces between them.
pub(super) struct Line<const N: usize> {
    pub values: [u64; N],
    /// The byte of the line at which each number starts.
    pub offsets: [usize; N],
    /// The line's length in bytes, without its newline.
    pub length: usize,
}

/// Parses the line that `text` starts with, or returns `None` if it is irregular in any way.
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

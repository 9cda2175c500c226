//! What a minimal copy's reader does without: fast paths, UTF-16, and a grid with no header.

mod clean;
pub(super) mod decode;
mod headless;

use clean::SpacedCells;

use super::rows::Rows;
use super::{Body, Number, Place, Reader};
use crate::Point;

impl Reader<'_> {
    #[inline]
    pub(super) fn clean_record<const N: usize>(&mut self) -> Option<[Number; N]> {
        let clean = clean::line_of_numbers::<N>(self.scanner.window.rest())?;
        let Place { line, column, offset } = self.scanner.place();
        self.scanner.advance_over_digits(clean.length);
        Some(std::array::from_fn(|index| {
            let ahead = clean.offsets[index] as u64;
            let place = Place { line, column: column + ahead, offset: offset + ahead };
            Number { value: clean.values[index], place }
        }))
    }
}

impl Rows<'_, '_> {
    /// Takes as many cells as the fast path will, across rows, and tells whether it took any.
    /// The last cell is left to the careful path, which alone knows how an input may end.
    pub(super) fn take_clean_cells(&mut self) -> bool {
        let scanner = &mut self.reader.scanner;
        let separator = match scanner.window.rest() {
            [_, separator @ (b' ' | b'\t' | b',' | b';'), b'0' | b'1', ..] => *separator,
            [_, b'\n', b'0' | b'1', ..] => b' ',
            _ => return false,
        };

        let on_lines = self.reader.body == Some(Body::Lines);
        let cells = self.rows * self.cols;
        let (width, col) =
            if on_lines { (self.cols, self.next.col) } else { (cells, self.walls.bits()) };
        let clean = SpacedCells { separator, width, col, most: cells - 1 - self.walls.bits() };
        let taken = clean.take(scanner.window.rest(), &mut self.walls);
        if taken == 0 {
            return false;
        }

        // The cursor stops just after the last digit, so that its gap is read like any other.
        let lines = (col + taken - 1) / width;
        let last_col = (col + taken - 1) % width;
        scanner.advance(2 * taken - 2, 2 * taken - 2);
        if lines > 0 {
            scanner.line += lines as u64;
            scanner.column = 2 * last_col as u64 + 1;
        }
        scanner.advance_over_digits(1);
        self.next = Point::new(self.walls.bits() / self.cols, self.walls.bits() % self.cols);
        true
    }
}

//! The reader's part of the feature `tuned`: fast paths, UTF-16, and parsing a `Grid` with no header.

pub(super) mod decode;
mod fast_path;
mod from_str;

use fast_path::SpacedCells;

use super::rows::Rows;
use super::{Layout, Number, Position, Reader};
use crate::Point;
use crate::internal::BitSet;

impl Reader<'_> {
    /// Reads a record by the fast path, or returns `None` and reads nothing if that does not apply.
    #[inline]
    pub(super) fn record_quickly<const N: usize>(&mut self) -> Option<[Number; N]> {
        let record = fast_path::line_of_numbers::<N>(self.scanner.window.rest())?;
        let Position { line, column, offset } = self.scanner.position();
        self.scanner.advance_over_value(record.length);
        Some(std::array::from_fn(|index| {
            let ahead = record.offsets[index] as u64;
            let position = Position { line, column: column + ahead, offset: offset + ahead };
            Number { value: record.values[index], position }
        }))
    }
}

impl Rows<'_, '_> {
    /// Takes as many cells as the fast path will, across rows, and tells whether it took any.
    /// The last cell is left to the slow path, which alone knows how an input may end.
    pub(super) fn take_walls_quickly(&mut self, walls: &mut BitSet) -> bool {
        let scanner = &mut self.reader.scanner;
        let separator = match scanner.window.rest() {
            [_, separator @ (b' ' | b'\t' | b',' | b';'), b'0' | b'1', ..] => *separator,
            [_, b'\n', b'0' | b'1', ..] => b' ',
            _ => return false,
        };

        let on_lines = self.reader.layout == Some(Layout::Lines);
        let cells = self.rows * self.cols;
        let (width, col) =
            if on_lines { (self.cols, self.next.col) } else { (cells, walls.bits()) };
        let spaced = SpacedCells { separator, width, col, most: cells - 1 - walls.bits() };
        let taken = spaced.take(scanner.window.rest(), walls);
        if taken == 0 {
            return false;
        }

        // The cursor stops just after the last digit, so that the slow path reads the separator.
        let lines = (col + taken - 1) / width;
        let last_col = (col + taken - 1) % width;
        scanner.advance(2 * taken - 2, 2 * taken - 2);
        if lines > 0 {
            scanner.line += lines as u64;
            scanner.column = 2 * last_col as u64 + 1;
        }
        scanner.advance_over_value(1);
        self.next = Point::new(walls.bits() / self.cols, walls.bits() % self.cols);
        true
    }
}

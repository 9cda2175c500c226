//! The shape of a grid in the input: where its rows start and end, whatever its cells are.

use super::error::ReadErrorKind::{Shape, Syntax, Value};
use super::error::{Position, ReadError};
use super::{Layout, Reader};
use crate::internal::text::plural;
use crate::{Grid, Point};

/// An overlong row may never end, so its cells are counted for the message only up to this many.
const MOST_COUNTED: usize = 100_000;

/// Collects cells that are one character each. A row of such cells may be *spaced* (`0 0 1`) or
/// *packed* (`001`).
pub(super) trait Symbols {
    /// Appends the cells that `text` starts with, and returns how many they were.
    fn take(&mut self, text: &[u8]) -> usize;

    /// Describes a cell for an error message, as in "a cell, 0 or 1".
    fn describe(&self) -> String;

    /// Whether the cells are digits, so that a faulty cell may be quoted as a number.
    fn are_digits(&self) -> bool {
        true
    }

    /// Returns how many cells `token` seems meant to be, or 0 if it does not look like cells.
    fn count_in(&self, token: &[u8]) -> usize {
        if token.iter().all(u8::is_ascii_digit) { token.len() } else { 0 }
    }
}

/// Follows the reader through the rows of one grid, and refuses a row of the wrong length.
pub(super) struct Rows<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub rows: usize,
    pub cols: usize,
    /// The first cell that has not been read.
    pub next: Point,
}

impl<'r, 'a> Rows<'r, 'a> {
    pub fn new(reader: &'r mut Reader<'a>, rows: usize, cols: usize) -> Result<Self, ReadError> {
        match Grid::cell_count(rows, cols) {
            Ok(_) => Ok(Self { reader, rows, cols, next: Point::default() }),
            Err(error) => Err(reader.scanner.refuse_here(Value, error.to_string())),
        }
    }

    /// Moves the cursor to the next cell. Returns `false` once every cell has been read.
    pub fn find_cell(&mut self) -> Result<bool, ReadError> {
        if self.next.row == self.rows {
            return Ok(false);
        }
        if self.next.col == 0 {
            self.reader.start_item("row", self.next.row, self.rows)?;
        } else if !self.reader.scanner.find_token_on_line()? {
            let message = self.wrong_length(self.next.col);
            return Err(self.reader.refuse_missing(message));
        }
        Ok(true)
    }

    /// Counts `count` more cells as read. If they complete a row, its line must end too.
    ///
    /// `count_in` is used only to measure a row that is too long: see [`Symbols::count_in`].
    pub fn advance(
        &mut self,
        count: usize,
        count_in: &dyn Fn(&[u8]) -> usize,
    ) -> Result<(), ReadError> {
        self.next.col += count;
        if self.next.col < self.cols {
            return Ok(());
        }
        if self.reader.layout == Some(Layout::Lines) && self.reader.scanner.find_token_on_line()? {
            return Err(self.refuse_long_row(count_in));
        }
        self.next = Point::new(self.next.row + 1, 0);
        Ok(())
    }

    /// Reads the token under the cursor, which must be one cell or one whole packed row.
    pub fn take_symbols(&mut self, symbols: &mut dyn Symbols) -> Result<(), ReadError> {
        let scanner = &mut self.reader.scanner;
        let start = scanner.position();
        // If the header has the height and the width swapped, a packed row has `self.rows` cells.
        // The limit allows such a token to be read whole, so that the error can point out the swap.
        let too_long = self.cols.max(self.rows.min(MOST_COUNTED)) + 1;
        let mut length = 0;
        while length < too_long && scanner.window.peek(0).is_some() {
            let buffered = scanner.window.rest();
            let text = &buffered[..buffered.len().min(too_long - length)];
            let taken = symbols.take(text);
            let has_stopped = taken < text.len();
            if taken > 0 {
                scanner.advance_over_value(taken);
                length += taken;
            }
            if has_stopped {
                break;
            }
        }

        if length == too_long {
            let message =
                format!("expected a row of {}, but this is longer", plural(self.cols, "cell"));
            return Err(scanner.refuse(start, Shape, message));
        }
        if !scanner.token_ends_at(0) {
            return Err(self.refuse_cell(symbols, start, length));
        }
        if length == 1 || (length == self.cols && self.next.col == 0) {
            return self.advance(length, &|token| symbols.count_in(token));
        }
        Err(self.refuse_packing(symbols, start, length)?)
    }

    /// Refuses the character under the cursor. `length` good cells precede it, from `start` on.
    fn refuse_cell(&mut self, symbols: &dyn Symbols, start: Position, length: usize) -> ReadError {
        let scanner = &mut self.reader.scanner;
        // If exactly one valid digit precedes the bad character, as in `1.0` or `12`, move back to
        // that digit, so that the error quotes the whole number.
        if length == 1 && symbols.are_digits() {
            scanner.step_back_to(start);
        }
        let is_number = scanner.token().iter().all(u8::is_ascii_digit);
        scanner.refuse_token(if is_number { Value } else { Syntax }, &symbols.describe())
    }

    /// Builds the error for a token of `length` cells, which is neither one cell nor a whole row.
    /// The message depends on whether the token is alone on its line, so this function reads
    /// further. It returns the built error in `Ok`, or returns `Err` if it finds another fault
    /// while reading.
    fn refuse_packing(
        &mut self,
        symbols: &dyn Symbols,
        start: Position,
        length: usize,
    ) -> Result<ReadError, ReadError> {
        let unit = if symbols.are_digits() { "digit" } else { "character" };
        let message = format!(
            "expected {}, but found {length} {unit}s together: a row is either {} or one token of \
             that many, never a mix",
            symbols.describe(),
            plural(self.cols, &format!("single {unit}"))
        );
        let refusal = self.reader.scanner.refuse(start, Shape, message);
        let is_whole_row = self.next.col == 0 && !self.reader.scanner.find_token_on_line()?;
        Ok(if is_whole_row { refusal.reworded(self.wrong_length(length)) } else { refusal })
    }

    /// Refuses the token under the cursor, which follows a complete row on the same line.
    fn refuse_long_row(&mut self, count_in: &dyn Fn(&[u8]) -> usize) -> ReadError {
        let scanner = &mut self.reader.scanner;
        if count_in(scanner.token()) == 0 {
            return scanner.refuse_token(Syntax, "the end of the row");
        }

        // Try to count the remaining cells of the line. If that succeeds, the message can give the
        // row's actual length, and say whether the header's height and width seem to be swapped.
        let message = format!("expected a row of {}, but it goes on", plural(self.cols, "cell"));
        let refusal = scanner.refuse_here(Shape, message);
        for length in (self.cols + 1..).take(MOST_COUNTED) {
            let token = scanner.token();
            let token_length = token.len();
            if count_in(token) != 1 {
                break;
            }
            scanner.advance_over_value(token_length);
            match scanner.find_token_on_line() {
                Ok(true) => {}
                Ok(false) => return refusal.reworded(self.wrong_length(length)),
                Err(_) => break,
            }
        }
        refusal
    }

    /// The message for a current row of `length` cells.
    fn wrong_length(&self, length: usize) -> String {
        let hint = match self.reader.layout {
            Some(Layout::Lines) if self.next.row == 0 && length == self.rows => {
                format!("; {}", self.reader.swapped_sides)
            }
            Some(Layout::Lines) => String::new(),
            _ => super::SINGLE_LINE_HINT.to_owned(),
        };
        let row = self.next.row + 1;
        let expected = plural(self.cols, "cell");
        format!("expected {expected} in row {row}, but found {length}{hint}")
    }
}

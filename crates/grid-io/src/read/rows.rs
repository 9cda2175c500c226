//! Reading a grid's rows, spaced or packed.

use super::error::ReadErrorKind::{NotJudgeInput, Shape, Syntax, Value};
use super::error::{Position, ReadError};
use super::{Layout, Reader};
use crate::internal::BitSet;
use crate::internal::text::plural;
use crate::{Grid, Point};

/// How far an overlong row is counted for the message, since it may never end.
const MOST_COUNTED: usize = 100_000;

impl Reader<'_> {
    /// Reads `rows` rows of `cols` cells. Memory grows with the cells that really come.
    ///
    /// `promised_free` names the cells that the judge never blocks; only strict reading looks.
    ///
    /// # Errors
    /// A missing row, one of the wrong length, or a cell other than 0 and 1.
    pub fn grid(
        &mut self,
        rows: usize,
        cols: usize,
        promised_free: &[(Point, &str)],
    ) -> Result<Grid, ReadError> {
        if let Err(error) = Grid::cell_count(rows, cols) {
            return Err(self.scanner.refuse_here(Value, error.to_string()));
        }

        let walls = BitSet::default();
        let mut rows = Rows { reader: self, rows, cols, walls, next: Point::default() };
        rows.read_all(promised_free)?;
        Ok(Grid::from_bits(rows.rows, cols, rows.walls))
    }
}

pub(super) struct Rows<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub rows: usize,
    pub cols: usize,
    pub walls: BitSet,
    pub next: Point,
}

impl Rows<'_, '_> {
    fn read_all(&mut self, promised_free: &[(Point, &str)]) -> Result<(), ReadError> {
        while self.next.row < self.rows {
            if self.next.col == 0 {
                self.reader.start_item("row", self.next.row, self.rows)?;
            } else if !self.reader.scanner.find_token_on_line()? {
                let position = self.reader.scanner.after_last_value();
                return Err(self.refuse_length(position, self.next.col));
            }

            if self.reader.scanner.strict {
                self.check_strictly(promised_free)?;
            }
            #[cfg(feature = "tuned")]
            if !self.reader.scanner.strict && self.take_cells_quickly() {
                continue;
            }

            self.next.col += self.take_token()?;
            if self.next.col == self.cols {
                if self.reader.layout == Some(Layout::Lines)
                    && self.reader.scanner.find_token_on_line()?
                {
                    return Err(self.refuse_long_row());
                }
                self.next = Point::new(self.next.row + 1, 0);
            }
        }
        Ok(())
    }

    fn check_strictly(&mut self, promised_free: &[(Point, &str)]) -> Result<(), ReadError> {
        let scanner = &mut self.reader.scanner;
        match (scanner.token(), promised_free.iter().find(|(cell, _)| *cell == self.next)) {
            ([b'0' | b'1', b'0' | b'1', ..], _) => Err(scanner.refuse_layout("a packed row")),
            (b"1", Some((_, name))) => {
                let message = format!("expected 0: the judge promises that {name} is free");
                Err(scanner.refuse_here(NotJudgeInput, message))
            }
            _ => Ok(()),
        }
    }

    /// Takes one cell or one packed row, and tells how many cells that was.
    fn take_token(&mut self) -> Result<usize, ReadError> {
        let scanner = &mut self.reader.scanner;
        let start = scanner.position();
        let most = self.cols.max(self.rows.min(MOST_COUNTED)) + 1;
        let mut length = 0;
        while length < most && scanner.window.peek(0).is_some_and(|byte| byte | 1 == b'1') {
            let rest = scanner.window.rest();
            let taken = take_packed_cells(&rest[..rest.len().min(most - length)], &mut self.walls);
            scanner.advance_over_value(taken);
            length += taken;
        }

        if length < most && !scanner.token_ends_at(0) {
            return Err(self.refuse_cell(start, length));
        }
        if length == 1 || (length == self.cols && self.next.col == 0) {
            return Ok(length);
        }

        let width = self.cols;
        if length == most {
            let message =
                format!("expected a row of {}, but this is longer", plural(width, "cell"));
            return Err(scanner.refuse(start, Shape, message));
        }
        let message = format!(
            "expected a cell, 0 or 1, but found {length} digits together: a row is either {} or \
             one token of that many, never a mix",
            plural(width, "single digit")
        );
        let refusal = scanner.refuse(start, Shape, message);
        let is_whole_row = self.next.col == 0 && !scanner.find_token_on_line()?;
        Err(if is_whole_row { refusal.reworded(self.wrong_length(length)) } else { refusal })
    }

    fn refuse_cell(&mut self, start: Position, digits_read: usize) -> ReadError {
        let scanner = &mut self.reader.scanner;
        if digits_read == 1 {
            scanner.step_back_to(start);
        }
        let is_number = scanner.token().iter().all(u8::is_ascii_digit);
        scanner.refuse_token(if is_number { Value } else { Syntax }, "a cell, 0 or 1")
    }

    fn refuse_long_row(&mut self) -> ReadError {
        let scanner = &mut self.reader.scanner;
        if !scanner.token().iter().all(u8::is_ascii_digit) {
            return scanner.refuse_token(Syntax, "the end of the row");
        }

        // Reading on may tell the row's length, and so whether the sides are swapped.
        let message = format!("expected a row of {}, but it goes on", plural(self.cols, "cell"));
        let refusal = scanner.refuse_here(Shape, message);
        for length in (self.cols + 1..).take(MOST_COUNTED) {
            if !matches!(scanner.token(), [b'0'..=b'9']) {
                break;
            }
            scanner.advance_over_value(1);
            match scanner.find_token_on_line() {
                Ok(true) => {}
                Ok(false) => return refusal.reworded(self.wrong_length(length)),
                Err(_) => break,
            }
        }
        refusal
    }

    fn refuse_length(&mut self, position: Position, length: usize) -> ReadError {
        let message = self.wrong_length(length);
        self.reader.scanner.refuse(position, Shape, message)
    }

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

/// Appends the 0s and 1s that `text` starts with, and tells how many they were.
fn take_packed_cells(text: &[u8], walls: &mut BitSet) -> usize {
    let length = text.iter().take_while(|&&byte| byte | 1 == b'1').count();
    for digits in text[..length].chunks(64) {
        let ones = digits.iter().rfold(0, |ones, digit| ones << 1 | u64::from(digit & 1));
        walls.push(ones, digits.len());
    }
    length
}

//! A streaming reader of numbers and grids.
//!
//! An input is a *header* of numbers and then a *body*: the rows of a grid, or records of a few
//! numbers each. *The judge* is the online judge that set the problem. A forgiving [`Reader`] takes
//! an input as people paste or save it, and a strict one takes only what the judge could have given.
//! The crate's README lists the forms that are read and those that are refused.

mod error;
#[cfg(feature = "matrix")]
mod matrix;
mod rows;
mod scanner;
mod separators;
#[cfg(feature = "tuned")]
mod tuned;
mod walls;
mod window;

use std::io::Read;
use std::ops::RangeInclusive;

use error::Position;
use error::ReadErrorKind::{NotJudgeInput, Shape, Syntax, Value};
pub use error::{ReadError, ReadErrorKind};
use scanner::Scanner;

use crate::internal::text::plural;

const SINGLE_LINE_HINT: &str = "; numbers follow the header on its own line, so either the header \
                                is wrong or the whole input must be on that line";

/// The name and the limits of one number in a header.
#[derive(Clone, Debug)]
#[must_use]
pub struct Field {
    name: &'static str,
    limits: RangeInclusive<u64>,
    judge_limits: RangeInclusive<u64>,
    starts_line: bool,
}

impl Field {
    /// Describes a number that the judge puts first on a line.
    ///
    /// `name` is for error messages, as in "the side N". The number must be within `limits`, and for
    /// a strict reader also within `judge_limits`, which are those of the problem's statement.
    pub const fn new(
        name: &'static str,
        limits: RangeInclusive<u64>,
        judge_limits: RangeInclusive<u64>,
    ) -> Self {
        Self { name, limits, judge_limits, starts_line: true }
    }

    /// Says that the judge puts this number on the same line as the one before it.
    pub const fn on_same_line(mut self) -> Self {
        self.starts_line = false;
        self
    }
}

/// A number that was read. It remembers its position, for [`Reader::refuse`].
#[derive(Clone, Copy, Debug)]
pub struct Number {
    value: u64,
    position: Position,
}

impl Number {
    /// The number itself.
    #[inline]
    pub fn value(self) -> u64 {
        self.value
    }
}

/// How the rows or records follow the header.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Each row or record is on a line of its own.
    Lines,
    /// The whole input, with its header, is on one line.
    SingleLine,
}

/// Reads one input. Call [`header`](Self::header) for each of its first numbers, then a method for
/// its body, such as [`grid`](Self::grid) or [`records`](Self::records), and then
/// [`finish`](Self::finish). The feature `matrix` adds methods for grids of other cells.
///
/// It has a 64 KiB buffer of its own, whatever the size of the input or of its lines.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    interactive: bool,
    /// The line of the header's first number, once that has been read.
    first_line: Option<u64>,
    /// The body's layout, once its first row or record has shown it.
    layout: Option<Layout>,
    /// The hint for a grid whose height and width seem to be swapped.
    swapped_sides: &'static str,
}

impl<'a> Reader<'a> {
    /// A forgiving reader, which takes any line ends, separators, comments and titles.
    pub fn new(source: impl Read + 'a) -> Self {
        Self::with(Scanner::new(Box::new(source), false))
    }

    /// A reader that takes only the judge's exact layout, limits and promises.
    pub fn strict(source: impl Read + 'a) -> Self {
        Self::with(Scanner::new(Box::new(source), true))
    }

    fn with(scanner: Scanner<'a>) -> Self {
        let swapped_sides = "the numbers of rows and of columns look swapped";
        Self { scanner, interactive: false, first_line: None, layout: None, swapped_sides }
    }

    /// Makes [`finish`](Self::finish) look only to the end of the current line, so that someone who
    /// is typing the input gets an answer without closing it.
    #[must_use]
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    /// Sets the hint for a header whose height and width seem to be swapped. An error shows this
    /// hint if the grid's first row has the wrong length, and that length equals the expected
    /// number of rows.
    pub fn on_swapped_sides(&mut self, hint: &'static str) {
        self.swapped_sides = hint;
    }

    /// Whether this reader was made by [`strict`](Self::strict).
    pub fn is_strict(&self) -> bool {
        self.scanner.strict
    }

    /// Reads the header's next number.
    ///
    /// # Errors
    /// The number is missing, malformed or outside the field's limits.
    pub fn header(&mut self, field: &Field) -> Result<Number, ReadError> {
        let name = field.name;
        if !self.scanner.find_token()? {
            let found = match self.first_line {
                None => "the input is empty: it holds no number",
                Some(_) => "the input ends",
            };
            return Err(self.refuse_missing(format!("expected {name}, but {found}")));
        }

        if self.is_strict() && field.starts_line != (self.scanner.column == 1) {
            let position =
                if field.starts_line { "at the start of a line" } else { "on the line above" };
            let message = format!("expected {name} {position}, as the judge has it");
            return Err(self.scanner.refuse_here(NotJudgeInput, message));
        }

        let number = self.number(name)?;
        self.first_line.get_or_insert(number.position.line);
        let (kind, whose, limits) = match number.value {
            value if self.is_strict() && !field.judge_limits.contains(&value) => {
                (NotJudgeInput, "the judge's limits", &field.judge_limits)
            }
            value if !field.limits.contains(&value) => (Value, "the limits", &field.limits),
            _ => return Ok(number),
        };
        let (least, most, found) = (limits.start(), limits.end(), number.value);
        let message =
            format!("expected {name} within {whose}, {least} to {most}, but found {found}");
        Err(self.refuse(number, kind, message))
    }

    /// Reads `count` records of `N` numbers, each called a `noun` in messages, and hands each to
    /// `accept`. To refuse a record, `accept` returns the number that is at fault and the cause.
    ///
    /// # Errors
    /// A record is missing, malformed or refused.
    pub fn records<const N: usize>(
        &mut self,
        noun: &str,
        count: usize,
        mut accept: impl FnMut([Number; N]) -> Result<(), (Number, String)>,
    ) -> Result<(), ReadError> {
        let expected = format!("a number of a {noun}");
        for index in 0..count {
            self.start_item(noun, index, count)?;
            #[cfg(feature = "tuned")]
            let quickly_read = self.record_quickly();
            #[cfg(not(feature = "tuned"))]
            let quickly_read = None;
            let record = match quickly_read {
                Some(record) => record,
                None => self.record_slowly(noun, &expected)?,
            };
            accept(record).map_err(|(number, cause)| self.refuse(number, Value, cause))?;
        }
        Ok(())
    }

    /// Checks that nothing is left over.
    ///
    /// # Errors
    /// The input goes on, or the source failed.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let scanner = &mut self.scanner;
        let has_more =
            if self.interactive { scanner.find_token_on_line()? } else { scanner.find_token()? };
        if has_more {
            let expected = "the end of the input (anything more is left over: too many lines for \
                            the header, or a pasted sample output?)";
            return Err(scanner.refuse_extra_token(expected));
        }
        scanner.check_source()
    }

    /// Reads a whole input with `read`, and then checks that nothing is left over.
    ///
    /// # Errors
    /// `read` or [`finish`](Self::finish) fails.
    pub fn read_all<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let value = read(&mut self)?;
        self.finish()?;
        Ok(value)
    }

    /// Builds an error that points at `number`, for a rule that only the caller knows.
    pub fn refuse(&mut self, number: Number, kind: ReadErrorKind, cause: String) -> ReadError {
        self.scanner.refuse(number.position, kind, cause)
    }

    /// Builds an error that points just past the latest value, where another should have followed.
    fn refuse_missing(&mut self, message: String) -> ReadError {
        self.scanner.refuse(self.scanner.after_last_value(), Shape, message)
    }

    /// Reads the unsigned number under the cursor. `expected` describes it for an error message.
    fn number(&mut self, expected: &str) -> Result<Number, ReadError> {
        let position = self.scanner.position();
        let token = self.scanner.token();
        if !token.iter().all(u8::is_ascii_digit) || matches!(token, [b'0', _, ..]) {
            return Err(self.scanner.refuse_token(Syntax, expected));
        }

        let append =
            |value: u64, digit: &u8| value.checked_mul(10)?.checked_add(u64::from(digit - b'0'));
        let digits = token.len();
        let Some(value) = token.iter().try_fold(0, append) else {
            let message = format!("expected {expected}, but this number is far too large");
            return Err(self.scanner.refuse_here(Value, message));
        };
        self.scanner.advance_over_value(digits);
        Ok(Number { value, position })
    }

    /// Moves to the first token of the row or record with this `index`, out of `count`. The first
    /// one settles the body's [`Layout`], and the others must keep to it.
    #[inline]
    fn start_item(&mut self, noun: &str, index: usize, count: usize) -> Result<(), ReadError> {
        let previous_line = self.scanner.value_end.map(|end| end.line);
        if !self.scanner.find_token()? {
            let expected = plural(count, noun);
            return Err(self
                .refuse_missing(format!("expected {expected}, but the input ends after {index}")));
        }

        let here = if previous_line == Some(self.scanner.line) {
            Layout::SingleLine
        } else {
            Layout::Lines
        };
        let layout = *self.layout.get_or_insert(here);
        let may_share_line = !self.is_strict() && self.first_line == Some(self.scanner.line);
        match (layout, here) {
            (Layout::SingleLine, Layout::SingleLine) if !may_share_line => {
                Err(self.scanner.refuse_extra_token(&format!(
                    "the header to end, and each {noun} on its own line"
                )))
            }
            (Layout::SingleLine, Layout::Lines) => Err(self.refuse_missing(format!(
                "expected {} on this line, but found {index}{SINGLE_LINE_HINT}",
                plural(count, noun)
            ))),
            _ => Ok(()),
        }
    }

    /// Reads one record a token at a time, which handles every spelling and every fault.
    fn record_slowly<const N: usize>(
        &mut self,
        noun: &str,
        expected: &str,
    ) -> Result<[Number; N], ReadError> {
        let mut record = [Number { value: 0, position: self.scanner.position() }; N];
        let on_lines = self.layout == Some(Layout::Lines);
        for (index, number) in record.iter_mut().enumerate() {
            if !self.scanner.find_token_on_line()? {
                let hint = if on_lines { "" } else { SINGLE_LINE_HINT };
                let message = format!("expected {N} numbers for a {noun}, but found {index}{hint}");
                return Err(self.refuse_missing(message));
            }
            *number = self.number(expected)?;
        }

        if on_lines && self.scanner.find_token_on_line()? {
            let expected = format!("the line to end after the {N} numbers of a {noun}");
            return Err(self.scanner.refuse_extra_token(&expected));
        }
        Ok(record)
    }
}

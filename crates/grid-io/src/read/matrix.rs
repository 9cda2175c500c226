//! Reading a [`Matrix`] of integers, digits or characters.

use std::ops::RangeInclusive;

use super::error::ReadErrorKind::{NotJudgeInput, Value};
use super::rows::{Rows, Symbols};
use super::{ReadError, Reader};
use crate::Matrix;

/// How the judge writes a row. Only strict reading insists on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowStyle {
    /// `0 0 1`
    Spaced,
    /// `001`
    Packed,
}

impl Reader<'_> {
    /// Reads `rows` rows of `cols` integers within `limits`, which the judge separates by spaces.
    ///
    /// If the limits allow only single digits, a reader that is not strict also takes packed rows.
    ///
    /// ```
    /// # use grid_io::{Point, read::Reader};
    /// let heights = Reader::new("50 -45\n35, 50".as_bytes()).integers(2, 2, -99..=99)?;
    /// assert_eq!(heights[Point::new(0, 1)], -45);
    /// # Ok::<(), grid_io::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// A row is missing or has the wrong length, or a cell is not an integer within the limits.
    pub fn integers(
        &mut self,
        rows: usize,
        cols: usize,
        limits: RangeInclusive<i64>,
    ) -> Result<Matrix<i64>, ReadError> {
        let (least, most) = (*limits.start(), *limits.end());
        if let (Ok(least @ 0..=9), Ok(most @ 0..=9)) = (u8::try_from(least), u8::try_from(most)) {
            let digits =
                self.symbols(rows, cols, Alphabet::digits(least..=most), RowStyle::Spaced)?;
            return Ok(digits.map(|digit| i64::from(digit - b'0')));
        }

        let expected = format!("a cell, {least} to {most}");
        let count_in = |token: &[u8]| usize::from(matches!(token, [b'-' | b'0'..=b'9', ..]));
        let mut input = Rows::new(self, rows, cols)?;
        let mut cells = Vec::new();
        while input.find_cell()? {
            cells.push(input.reader.integer(&limits, &expected)?);
            input.advance(1, &count_in)?;
        }
        Ok(Matrix::from_cells(rows, cols, cells))
    }

    /// Reads `rows` rows of `cols` digits within `limits`, which the judge packs with no spaces.
    ///
    /// A reader that is not strict also takes separators between the digits.
    ///
    /// ```
    /// # use grid_io::{Point, read::Reader};
    /// let maze = Reader::strict("101\n111\n".as_bytes()).digits(2, 3, 0..=1)?;
    /// let is_free = maze.map(|&digit| digit == 1);
    /// assert!(!is_free[Point::new(0, 1)]);
    /// # Ok::<(), grid_io::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// A row is missing or has the wrong length, or a cell is not a digit within the limits.
    pub fn digits(
        &mut self,
        rows: usize,
        cols: usize,
        limits: RangeInclusive<u8>,
    ) -> Result<Matrix<u8>, ReadError> {
        let digits = self.symbols(rows, cols, Alphabet::digits(limits), RowStyle::Packed)?;
        Ok(digits.map(|digit| digit - b'0'))
    }

    /// Reads `rows` rows of `cols` characters of the `alphabet`, which the judge packs with no
    /// spaces. The alphabet is visible ASCII, such as `"#.JF".chars()` or `'A'..='Z'`.
    ///
    /// From this call on, a character of the alphabet is always a cell. So if `#` is in the
    /// alphabet, only `//` starts a comment. A reader that is not strict also accepts separators
    /// between the cells. It ignores the case of a letter too, unless the alphabet has both cases
    /// of that letter.
    ///
    /// ```
    /// # use grid_io::{Point, read::Reader};
    /// let map = Reader::new("##F // on fire\nJ.#".as_bytes()).characters(2, 3, "#.JF".chars())?;
    /// assert_eq!(map.points().find(|&cell| map[cell] == 'J'), Some(Point::new(1, 0)));
    /// # Ok::<(), grid_io::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// A row is missing or has the wrong length, a cell is not in the alphabet, or the alphabet is
    /// not visible ASCII.
    pub fn characters(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: impl IntoIterator<Item = char>,
    ) -> Result<Matrix<char>, ReadError> {
        self.characters_in_style(rows, cols, &String::from_iter(alphabet), RowStyle::Packed)
    }

    /// Like [`characters`](Self::characters), for a judge that puts a space between the cells. Only
    /// strict reading tells the two apart.
    ///
    /// # Errors
    /// As for [`characters`](Self::characters).
    pub fn spaced_characters(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: impl IntoIterator<Item = char>,
    ) -> Result<Matrix<char>, ReadError> {
        self.characters_in_style(rows, cols, &String::from_iter(alphabet), RowStyle::Spaced)
    }

    fn characters_in_style(
        &mut self,
        rows: usize,
        cols: usize,
        characters: &str,
        style: RowStyle,
    ) -> Result<Matrix<char>, ReadError> {
        if let Some(character) = characters.chars().find(|character| !character.is_ascii_graphic())
        {
            let message = format!("an alphabet is visible ASCII, but this one holds {character:?}");
            return Err(self.scanner.refuse_here(Value, message));
        }

        let alphabet = Alphabet::characters(characters, self.is_strict());
        for byte in (0..=u8::MAX).filter(|&byte| alphabet.cell_of(byte).is_some()) {
            self.scanner.reserve_for_cells(byte);
        }
        Ok(self.symbols(rows, cols, alphabet, style)?.map(|&byte| char::from(byte)))
    }

    /// Reads the integer under the cursor.
    fn integer(&mut self, limits: &RangeInclusive<i64>, expected: &str) -> Result<i64, ReadError> {
        let start = self.scanner.position();
        let is_negative =
            *limits.start() < 0 && matches!(self.scanner.token(), [b'-', b'0'..=b'9', ..]);
        if is_negative {
            self.scanner.advance(1, 1);
        }
        let magnitude = i128::from(self.number(expected)?.value());
        let found = if is_negative { -magnitude } else { magnitude };

        i64::try_from(found).ok().filter(|value| limits.contains(value)).ok_or_else(|| {
            self.scanner.refuse(start, Value, format!("expected {expected}, but found {found}"))
        })
    }

    /// Reads a matrix whose cells are one character each, and returns those characters.
    fn symbols(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: Alphabet,
        style: RowStyle,
    ) -> Result<Matrix<u8>, ReadError> {
        let mut input = Rows::new(self, rows, cols)?;
        let mut symbols = Collected { alphabet, cells: Vec::new() };
        while input.find_cell()? {
            if input.reader.is_strict() {
                check_style(&mut input, &symbols.alphabet, style)?;
            }
            input.take_symbols(&mut symbols)?;
        }
        Ok(Matrix::from_cells(rows, cols, symbols.cells))
    }
}

/// Refuses the token under the cursor if it shows that its row is not written in `style`.
fn check_style(
    input: &mut Rows<'_, '_>,
    alphabet: &Alphabet,
    style: RowStyle,
) -> Result<(), ReadError> {
    let scanner = &mut input.reader.scanner;
    let is_cell = |byte: Option<u8>| byte.is_some_and(|byte| alphabet.cell_of(byte).is_some());
    if !is_cell(scanner.window.peek(0)) {
        return Ok(());
    }
    match (style, scanner.window.peek(1)) {
        (RowStyle::Spaced, second) if is_cell(second) => Err(scanner.refuse_layout("a packed row")),
        (RowStyle::Packed, Some(b' ')) => {
            scanner.advance(1, 1);
            let message = "a space: expected the judge's exact layout, with no spaces in a row";
            Err(scanner.refuse_here(NotJudgeInput, message))
        }
        _ => Ok(()),
    }
}

/// The characters that may be cells.
struct Alphabet {
    /// For each ASCII byte of the input, the cell that it stands for.
    cells: [Option<u8>; 128],
    /// The alphabet in words, for an error message.
    description: String,
    is_digits: bool,
}

impl Alphabet {
    fn digits(limits: RangeInclusive<u8>) -> Self {
        let (least, most) = (*limits.start(), (*limits.end()).min(9));
        let mut cells = [None; 128];
        for digit in (least..=most).map(|value| b'0' + value) {
            cells[usize::from(digit)] = Some(digit);
        }
        let link = if most.checked_sub(least) == Some(1) { "or" } else { "to" };
        Self { cells, description: format!("{least} {link} {most}"), is_digits: true }
    }

    /// The `characters` must be ASCII.
    fn characters(characters: &str, is_case_sensitive: bool) -> Self {
        let mut cells = [None; 128];
        for byte in characters.bytes() {
            cells[usize::from(byte)] = Some(byte);
            if !is_case_sensitive {
                for spelling in [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()] {
                    cells[usize::from(spelling)].get_or_insert(byte);
                }
            }
        }
        Self { cells, description: format!("one of `{characters}`"), is_digits: false }
    }

    fn cell_of(&self, byte: u8) -> Option<u8> {
        *self.cells.get(usize::from(byte))?
    }
}

/// The cells of an alphabet that have been read so far.
struct Collected {
    alphabet: Alphabet,
    cells: Vec<u8>,
}

impl Symbols for Collected {
    fn take(&mut self, text: &[u8]) -> usize {
        let before = self.cells.len();
        self.cells.extend(text.iter().map_while(|&byte| self.alphabet.cell_of(byte)));
        self.cells.len() - before
    }

    fn describe(&self) -> String {
        format!("a cell, {}", self.alphabet.description)
    }

    fn are_digits(&self) -> bool {
        self.alphabet.is_digits
    }

    fn count_in(&self, token: &[u8]) -> usize {
        let is_cell = |byte: &u8| self.alphabet.cell_of(*byte).is_some();
        if token.iter().all(is_cell) { token.len() } else { 0 }
    }
}

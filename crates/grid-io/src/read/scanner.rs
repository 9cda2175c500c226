//! The reader's cursor: its line and column, the token under it, and errors that point at it.
//!
//! A *token* is a run of bytes between separators. A *value* is a number or a cell that has been
//! read. A parameter called `ahead` counts bytes past the cursor.

use std::io::Read;

use super::error::{Position, ReadError, ReadErrorKind, clipped};
use super::window::Window;

pub(super) const CTRL_Z: u8 = 0x1a;
/// No valid number is this long, so [`Scanner::token`] never looks at more bytes than this.
const LONGEST_TOKEN: usize = 24;

pub(super) struct Scanner<'a> {
    pub window: Window<'a>,
    pub strict: bool,
    pub line: u64,
    pub column: u64,
    /// The position just past the latest value, once one has been read.
    pub value_end: Option<Position>,
    /// Whether a comma or a semicolon may come next. One may follow each value, on the same line.
    pub may_separate: bool,
    /// The number of the latest line that was skipped as a title, such as `Sample Input 1`. Errors
    /// mention this line, because the user may have meant it as data.
    pub skipped_title: Option<u64>,
    /// Bit `b` is set if the ASCII character `b` stands for a cell. Such a character is not treated
    /// as a separator or as the start of a comment.
    cell_characters: u128,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Box<dyn Read + 'a>, strict: bool) -> Self {
        #[cfg(feature = "tuned")]
        let window = if strict {
            Window::new(source)
        } else {
            Window::new(Box::new(super::tuned::decode::decoded(source)))
        };
        #[cfg(not(feature = "tuned"))]
        let window = Window::new(source);
        Self {
            window,
            strict,
            line: 1,
            column: 1,
            value_end: None,
            may_separate: false,
            skipped_title: None,
            cell_characters: 0,
        }
    }

    /// Makes the ASCII character `byte` a cell for the rest of the input. It then separates nothing,
    /// and starts no comment.
    #[cfg(feature = "matrix")]
    pub fn reserve_for_cells(&mut self, byte: u8) {
        self.cell_characters |= 1 << byte;
    }

    #[inline]
    pub fn is_reserved_for_cells(&self, byte: u8) -> bool {
        byte.is_ascii() && self.cell_characters >> byte & 1 == 1
    }

    #[inline]
    pub fn position(&self) -> Position {
        Position { line: self.line, column: self.column, offset: self.window.offset() }
    }

    /// The position just past the latest value, or the start of the input if there has been none.
    pub fn after_last_value(&self) -> Position {
        self.value_end.unwrap_or(Position { line: 1, column: 1, offset: 0 })
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize, characters: usize) {
        self.window.advance(bytes);
        self.column += characters as u64;
    }

    /// Moves over a value of `length` ASCII characters.
    #[inline]
    pub fn advance_over_value(&mut self, length: usize) {
        self.advance(length, length);
        self.value_end = Some(self.position());
        self.may_separate = true;
    }

    /// Moves the cursor back to `start`, which must be a few bytes earlier on the same line.
    pub fn step_back_to(&mut self, start: Position) {
        self.window.retreat((self.window.offset() - start.offset) as usize);
        self.column = start.column;
    }

    /// The length in bytes of the space that stands `ahead`, or 0 if none does.
    #[inline]
    pub fn space_at(&mut self, ahead: usize) -> usize {
        match self.window.peek(ahead) {
            Some(b' ' | b'\t' | 0x0b | 0x0c) => 1,
            Some(0x80..) => match self.character_at(ahead) {
                Some(c @ ('\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')) => c.len_utf8(),
                Some('\u{85}' | '\u{2028}' | '\u{2029}') => 0,
                Some(c) if c.is_whitespace() => c.len_utf8(),
                Some(_) => 0,
                None => match [self.window.peek(ahead), self.window.peek(ahead + 1)] {
                    // These are the no-break space of Windows-1252, and the ideographic space of CP949.
                    [Some(0xa0), None | Some(..0x80 | 0xa0)] => 1,
                    [Some(0xa1), Some(0xa1)] => 2,
                    _ => 0,
                },
            },
            _ => 0,
        }
    }

    /// The character that starts `ahead`, if it is valid UTF-8.
    pub fn character_at(&mut self, ahead: usize) -> Option<char> {
        let length = self.window.peek(ahead)?.leading_ones().clamp(1, 4) as usize;
        self.window.peek(ahead + length - 1)?;
        str::from_utf8(&self.window.rest()[ahead..ahead + length]).ok()?.chars().next()
    }

    pub fn comment_at(&mut self, ahead: usize) -> bool {
        match self.window.peek(ahead) {
            Some(b'/') => self.window.peek(ahead + 1) == Some(b'/'),
            byte => byte == Some(b'#'),
        }
    }

    #[inline]
    pub fn token_ends_at(&mut self, ahead: usize) -> bool {
        match self.window.peek(ahead) {
            None | Some(b' ' | b'\n' | b'\r' | CTRL_Z) => true,
            Some(b'0'..=b'9') => false,
            Some(byte) if self.is_reserved_for_cells(byte) => false,
            Some(b',' | b';') => true,
            _ => self.comment_at(ahead) || self.space_at(ahead) > 0,
        }
    }

    /// The token under the cursor, cut off at [`LONGEST_TOKEN`] bytes.
    pub fn token(&mut self) -> &[u8] {
        let length = (0..LONGEST_TOKEN).take_while(|&ahead| !self.token_ends_at(ahead)).count();
        &self.window.rest()[..length]
    }

    /// Refuses the token under the cursor, which is not the `expected` one.
    pub fn refuse_token(&mut self, kind: ReadErrorKind, expected: &str) -> ReadError {
        let token = self.token().to_vec();
        if let Some(nul) = token.iter().position(|&byte| byte == 0) {
            self.advance(nul, nul);
            return self.refuse_nul();
        }

        let holds = |marks: &[u8]| token.iter().any(|byte| marks.contains(byte));
        let text = String::from_utf8_lossy(&token);
        let hint = match token[..] {
            _ if holds(b"\"'`") || text.contains(['‘', '’', '“', '”']) => {
                ": remove the quotes"
            }
            _ if holds(b"[](){}<>") => ": remove the brackets",
            [b'-', b'0'..=b'9' | b'.', ..] => ", a negative number",
            _ if holds(b".") && text.parse::<f64>().is_ok() => ", a fractional number",
            [b'0', b'0'..=b'9', ..] if token.iter().all(u8::is_ascii_digit) => {
                ", which has a leading zero: is it a packed row after a forgotten header, or the \
                 tail of a number like 1,000?"
            }
            _ => "",
        };

        let found = clipped(&token, LONGEST_TOKEN - 4);
        self.refuse_here(kind, format!("expected {expected}, but found `{found}`{hint}"))
    }

    /// Refuses the token under the cursor, which stands where the line or the input should end.
    pub fn refuse_extra_token(&mut self, expected: &str) -> ReadError {
        if self.token().contains(&0) {
            return self.refuse_token(ReadErrorKind::Syntax, expected);
        }
        let found = clipped(self.token(), LONGEST_TOKEN - 4);
        self.refuse_here(ReadErrorKind::Shape, format!("expected {expected}, but found `{found}`"))
    }

    pub fn refuse_nul(&mut self) -> ReadError {
        let message = "a NUL byte: the text is probably UTF-16 with no byte-order mark; \
                       save it as UTF-8";
        self.refuse_here(ReadErrorKind::Syntax, message)
    }

    pub fn refuse_here(&mut self, kind: ReadErrorKind, message: impl Into<String>) -> ReadError {
        self.refuse(self.position(), kind, message)
    }

    /// Builds an error at `position`. If the source has failed, that is reported in its place, since
    /// a failure makes the input look as if it had ended early.
    pub fn refuse(
        &mut self,
        position: Position,
        kind: ReadErrorKind,
        message: impl Into<String>,
    ) -> ReadError {
        if let Err(failure) = self.check_source() {
            return failure;
        }
        let excerpt = self.window.excerpt(position.offset);

        let mut notes = Vec::new();
        if let Some(line) = self.skipped_title {
            notes.push(format!("line {line} was skipped as a title"));
        }
        let seems_to_hold_a_comment = excerpt.as_ref().is_some_and(|line| line.contains("# "));
        if seems_to_hold_a_comment && self.is_reserved_for_cells(b'#') {
            notes.push("`#` is a cell in this problem, so it starts no comment".to_owned());
        }
        ReadError::new(kind, position, message.into(), excerpt, notes)
    }

    pub fn check_source(&mut self) -> Result<(), ReadError> {
        self.window
            .failure
            .take()
            .map_or(Ok(()), |cause| Err(ReadError::io(self.position(), cause)))
    }
}

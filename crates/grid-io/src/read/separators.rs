//! Skipping what may stand between tokens: spaces, separators, line ends, comments, Markdown and titles.

use super::error::ReadError;
use super::error::ReadErrorKind::{NotJudgeInput, Syntax};
use super::scanner::{CTRL_Z, Scanner};
use crate::internal::text::printable;

/// The most bytes that may pass without a value. This bound ends an endless stream of blanks or
/// comments with an error.
const LONGEST_GAP: u64 = 1 << 20;
/// The most bytes of bullets, emoji and Markdown marks that may precede a title's first letter.
const LONGEST_DECORATION: usize = 128;

impl Scanner<'_> {
    /// Moves to the next token on this line, and tells whether there is one.
    pub fn find_token_on_line(&mut self) -> Result<bool, ReadError> {
        if self.strict {
            return self.find_token_on_line_strictly();
        }
        loop {
            self.check_gap()?;
            match self.window.peek(0) {
                Some(b'0'..=b'9') if self.value_end.is_some() || !self.at_title() => {
                    return Ok(true);
                }
                None | Some(b'\n' | b'\r') => return Ok(false),
                Some(byte) if self.is_reserved_for_cells(byte) => return Ok(true),
                Some(b',' | b';') if self.may_separate => {
                    self.may_separate = false;
                    self.advance(1, 1);
                }
                Some(b',' | b';') => {
                    let message = "an empty field: expected a number before this separator";
                    return Err(self.refuse_here(Syntax, message));
                }
                Some(CTRL_Z) => self.skip_final_ctrl_z()?,
                // A `>` that starts a line is the mark of a block quote in Markdown.
                Some(b'>') if self.line_has_no_value() => self.advance(1, 1),
                Some(_) => match self.space_at(0) {
                    0 if self.comment_at(0) || self.at_fence() => self.skip_line(false)?,
                    0 if self.at_title() => self.skip_line(true)?,
                    0 => return Ok(true),
                    space => self.advance(space, 1),
                },
            }
        }
    }

    /// Moves to the next token on any line, and tells whether there is one.
    #[inline]
    pub fn find_token(&mut self) -> Result<bool, ReadError> {
        // The usual case is a single newline and then a digit.
        if self.may_separate && matches!(self.window.rest(), [b'\n', b'0'..=b'9', ..]) {
            self.start_line(1);
            return Ok(true);
        }
        self.find_token_slowly()
    }

    fn find_token_slowly(&mut self) -> Result<bool, ReadError> {
        while !self.find_token_on_line()? {
            let line_end = match self.window.peek(0) {
                None => return Ok(false),
                Some(b'\r') if self.window.peek(1) == Some(b'\n') => 2,
                Some(_) => 1,
            };
            self.start_line(line_end);
        }
        Ok(true)
    }

    #[inline]
    fn start_line(&mut self, line_end_bytes: usize) {
        self.window.advance(line_end_bytes);
        self.line += 1;
        self.column = 1;
        self.may_separate = false;
    }

    fn find_token_on_line_strictly(&mut self) -> Result<bool, ReadError> {
        if self.may_separate {
            match self.window.peek(0) {
                Some(b'\n') => return Ok(false),
                Some(b' ') if !self.token_ends_at(1) => self.advance(1, 1),
                Some(b' ') => return Err(self.refuse_layout("a stray space")),
                None => return Err(self.refuse_layout("no newline at the end")),
                Some(_) => {}
            }
        }

        let found = match self.window.peek(0) {
            None => return Ok(false),
            Some(b'\n') => "a blank line".to_owned(),
            Some(b'\r') => "a carriage return".to_owned(),
            Some(0xef | 0xfe | 0xff) if self.position().offset == 0 => {
                "a byte-order mark".to_owned()
            }
            Some(byte) if self.token_ends_at(0) => format!("`{}`", printable(&[byte])),
            Some(_) => {
                self.may_separate = false;
                return Ok(true);
            }
        };
        Err(self.refuse_layout(&found))
    }

    /// Builds a strict reader's error for what it `found` at the cursor, such as "a blank line".
    pub fn refuse_layout(&mut self, found: &str) -> ReadError {
        let message = format!(
            "{found}: expected the judge's exact layout, with one space between numbers and one \
             newline after each line"
        );
        self.refuse_here(NotJudgeInput, message)
    }

    #[inline]
    fn check_gap(&mut self) -> Result<(), ReadError> {
        if self.window.offset() - self.value_end.map_or(0, |end| end.offset) <= LONGEST_GAP {
            return Ok(());
        }
        Err(self.refuse_here(Syntax, "more than 1 MiB of text without a number"))
    }

    fn line_has_no_value(&self) -> bool {
        self.value_end.is_none_or(|end| end.line < self.line)
    }

    /// Whether the fence of a Markdown code block starts at the cursor.
    fn at_fence(&mut self) -> bool {
        self.line_has_no_value()
            && (self.window.starts_with(b"```") || self.window.starts_with(b"~~~"))
    }

    /// Whether a title, such as `Sample Input 1`, starts at the cursor. A title comes before every
    /// value, and starts with a letter, `[` or `<`, perhaps after a bullet, an emoji or Markdown's marks.
    fn at_title(&mut self) -> bool {
        if self.value_end.is_some() {
            return false;
        }

        let mut ahead = 0;
        while ahead < LONGEST_DECORATION {
            match self.character_at(ahead) {
                Some(first) if first.is_alphabetic() || "[<".contains(first) => return true,
                // The bytes of a letter in CP949, the legacy Korean encoding, may happen to be a
                // valid UTF-8 character. If the bytes that follow are not valid UTF-8, this
                // character is assumed to be a CP949 letter, and so to start a title.
                Some(first) if !first.is_ascii() && !self.is_utf8_from(ahead) => return true,
                Some(mark) if is_decoration(mark) => ahead += mark.len_utf8(),
                // A keycap emoji, such as 1️⃣, starts with an ordinary digit.
                Some('0'..='9') if self.starts_keycap(ahead) => ahead += 1,
                Some(_) => return false,
                // Bytes that are not UTF-8 are taken for a letter in some other encoding.
                None => return self.window.peek(ahead).is_some(),
            }
        }
        false
    }

    fn starts_keycap(&mut self, ahead: usize) -> bool {
        matches!(self.character_at(ahead + 1), Some('\u{fe0f}' | '\u{20e3}'))
    }

    /// Whether the next few bytes of the line are valid UTF-8, from `start` bytes past the cursor.
    fn is_utf8_from(&mut self, start: usize) -> bool {
        let in_line = |byte: Option<u8>| byte.is_some_and(|byte| !b"\r\n".contains(&byte));
        let length =
            (start..start + 16).take_while(|&ahead| in_line(self.window.peek(ahead))).count();
        let text = &self.window.rest()[start..start + length];
        str::from_utf8(text).err().is_none_or(|error| error.error_len().is_none())
    }

    /// Moves to the end of a comment, a fence or a title. A title may not hold `=`, because a line
    /// like `N = 3` is a part of the input, and skipping it would lose a number.
    fn skip_line(&mut self, is_title: bool) -> Result<(), ReadError> {
        let line = self.line;
        let mut in_title = is_title;
        while let Some(byte) = self.window.peek(0).filter(|byte| !b"\r\n".contains(byte)) {
            self.check_gap()?;
            in_title = in_title && !self.comment_at(0);
            if byte == 0 {
                return Err(self.refuse_nul());
            }
            if byte == b'=' && in_title {
                let message = "expected bare numbers, with no names: a line with `=` is no title";
                return Err(self.refuse_here(Syntax, message));
            }
            self.advance(1, usize::from(byte & 0xc0 != 0x80));
        }

        if is_title {
            self.skipped_title = Some(line);
        }
        Ok(())
    }

    /// Moves over the Ctrl-Z with which some Windows tools end a file. Only blanks may follow it.
    fn skip_final_ctrl_z(&mut self) -> Result<(), ReadError> {
        let position = self.position();
        while let Some(byte) = self.window.peek(0) {
            self.check_gap()?;
            if byte != CTRL_Z && !byte.is_ascii_whitespace() {
                return Err(self.refuse(position, Syntax, "expected nothing after Ctrl-Z"));
            }
            self.advance(1, 1);
        }
        Ok(())
    }
}

/// Whether `mark` may stand before a title. Quotes and the digits of other scripts may not, since
/// they are more likely a part of the input.
fn is_decoration(mark: char) -> bool {
    if mark.is_ascii() {
        return " \t*_-+>~`:|!".contains(mark);
    }
    let is_circled_number = matches!(mark, '①'..='⓿' | '❶'..='➓');
    is_circled_number || !mark.is_numeric() && !mark.is_control() && !"‘’“”".contains(mark)
}

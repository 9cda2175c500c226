//! The reader's error, with its position and the text around it.

use std::{error, fmt, io};

use crate::internal::text::printable;

/// The kind of fault that a [`ReadError`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source failed.
    Io,
    /// The text is not numbers and separators.
    Syntax,
    /// Too few or too many numbers, on a line or in all.
    Shape,
    /// A number is outside its limits, or does not fit the others.
    Value,
    /// The judge could not have given this input. Only a strict reader reports this kind.
    NotJudgeInput,
}

/// Why an input was refused, and where. It displays as the position, the cause and a part of the line.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    position: Position,
    message: String,
    excerpt: Option<Excerpt>,
    /// Remarks that are printed under the excerpt.
    notes: Vec<String>,
    cause: Option<io::Error>,
}

/// Where something stands in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub line: u64,
    pub column: u64,
    /// The number of bytes before this position, once the text has been decoded to UTF-8.
    pub offset: u64,
}

impl ReadError {
    pub(super) fn new(
        kind: ReadErrorKind,
        position: Position,
        message: String,
        excerpt: Option<Excerpt>,
        notes: Vec<String>,
    ) -> Self {
        Self(Box::new(Details { kind, position, message, excerpt, notes, cause: None }))
    }

    pub(super) fn io(position: Position, cause: io::Error) -> Self {
        let message = format!("could not read: {cause}");
        let mut error = Self::new(ReadErrorKind::Io, position, message, None, Vec::new());
        error.0.cause = Some(cause);
        error
    }

    /// Replaces the message. The reader uses this when it has read further and can describe the
    /// fault better. The message of an I/O error is never replaced.
    pub(super) fn reworded(mut self, message: String) -> Self {
        if self.0.cause.is_none() {
            self.0.message = message;
        }
        self
    }

    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.position.line
    }

    /// The column of the fault, counted in characters from 1.
    pub fn column(&self) -> u64 {
        self.0.position.column
    }

    /// The cause on one line, without the position or the excerpt. Its wording may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line(), self.column(), self.message())?;
        if let Some(Excerpt { before, after }) = &self.0.excerpt {
            // Korean, Chinese and Japanese characters take two columns of a terminal, so the caret
            // must move two columns for each.
            let indent: usize = before.chars().map(|c| 1 + usize::from(c >= '\u{2e80}')).sum();
            write!(out, "\n  | {before}{after}\n  | {:indent$}^", "")?;
        }
        for note in &self.0.notes {
            write!(out, "\n  note: {note}")?;
        }
        Ok(())
    }
}

impl error::Error for ReadError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.0.cause.as_ref().map(|cause| cause as _)
    }
}

/// The part of a line on each side of a fault, clipped and escaped.
#[derive(Debug)]
pub(super) struct Excerpt {
    before: String,
    after: String,
}

impl Excerpt {
    /// About this many bytes are quoted on each side of the fault.
    const REACH: usize = 32;

    /// Quotes the end of `before` and the start of `after`, or returns `None` if the line is empty.
    pub fn new(before: &[u8], after: &[u8]) -> Option<Self> {
        let before = before.rsplit(|byte| b"\r\n".contains(byte)).next()?;
        let after = after.split(|byte| b"\r\n".contains(byte)).next()?;
        let cut = character_start(before, before.len().saturating_sub(Self::REACH));
        let excerpt = Self {
            before: format!("{}{}", if cut > 0 { "…" } else { "" }, printable(&before[cut..])),
            after: clipped(after, Self::REACH),
        };
        (before.len() + after.len() > 0).then_some(excerpt)
    }

    pub fn contains(&self, text: &str) -> bool {
        format!("{}{}", self.before, self.after).contains(text)
    }
}

/// Escapes about the first `reach` bytes of `text`, and marks a cut with an ellipsis.
pub(super) fn clipped(text: &[u8], reach: usize) -> String {
    let cut = character_start(text, reach);
    printable(&text[..cut]) + if cut < text.len() { "…" } else { "" }
}

/// The first index from `from` on that splits no UTF-8 character.
fn character_start(text: &[u8], from: usize) -> usize {
    let from = from.min(text.len());
    from + text[from..].iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count()
}

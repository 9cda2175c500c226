//! A fixed-size buffer that slides along the input.
//!
//! It asks the source for more only when a byte is needed, so it never waits for someone at a
//! terminal to type more than the problem holds.

use std::io::{self, Read};

use super::error::Excerpt;

const CAPACITY: usize = 1 << 16;
/// This many bytes are kept behind the cursor, so that an error can quote them.
const HISTORY: usize = 512;

pub(super) struct Window<'a> {
    /// The source of the bytes, or `None` once it has ended or failed.
    source: Option<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// How many bytes of the input have slid out at the front of the buffer.
    dropped: u64,
    /// The source's error, if it failed. [`Window::peek`] reports a failure as the end of the input,
    /// so the scanner must check this before it trusts that end.
    pub failure: Option<io::Error>,
}

impl<'a> Window<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = vec![0; CAPACITY];
        Self { source: Some(source), bytes, cursor: 0, filled: 0, dropped: 0, failure: None }
    }

    /// The byte that is `ahead` bytes past the cursor, or `None` at the end of the input. `ahead` must
    /// be far less than [`CAPACITY`].
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.cursor + ahead >= self.filled {
            self.refill()?;
        }
        Some(self.bytes[self.cursor + ahead])
    }

    pub fn starts_with(&mut self, text: &[u8]) -> bool {
        text.iter().enumerate().all(|(ahead, &byte)| self.peek(ahead) == Some(byte))
    }

    /// Slides the buffer and reads once. Returns `None` if the source had already ended.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        let source = self.source.as_mut()?;
        let stale = self.cursor.saturating_sub(HISTORY);
        self.bytes.copy_within(stale..self.filled, 0);
        self.cursor -= stale;
        self.filled -= stale;
        self.dropped += stale as u64;

        match source.read(&mut self.bytes[self.filled..CAPACITY]) {
            Ok(0) => self.source = None,
            Ok(got) => self.filled += got,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.source = None;
                self.failure = Some(error);
            }
        }
        Some(())
    }

    /// The buffered bytes from the cursor on.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.cursor..self.filled]
    }

    /// Moves the cursor over bytes that are already in the buffer.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Moves the cursor back. `bytes` must be at most [`HISTORY`].
    pub fn retreat(&mut self, bytes: usize) {
        self.cursor -= bytes;
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.dropped + self.cursor as u64
    }

    /// The text around `offset`, if it is still in the buffer.
    pub fn excerpt(&self, offset: u64) -> Option<Excerpt> {
        let index = usize::try_from(offset.checked_sub(self.dropped)?).ok()?;
        let (before, after) = self.bytes[..self.filled].split_at_checked(index)?;
        Excerpt::new(before, after)
    }
}

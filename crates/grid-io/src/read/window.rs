//! A fixed-size view of the input that slides along it.
//!
//! It asks the source for more only when a byte is needed, so a terminal is never waited on early.

use std::io::{self, Read};

use super::error::Excerpt;

const CAPACITY: usize = 1 << 16;
/// Bytes kept behind the cursor, for a refusal to quote.
const HISTORY: usize = 512;

pub(super) struct Window<'a> {
    /// `None` once it has ended or failed.
    source: Option<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    cursor: usize,
    filled: usize,
    dropped: u64,
    /// A failure looks like the end of the input until someone takes it from here.
    pub failure: Option<io::Error>,
}

impl<'a> Window<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = vec![0; CAPACITY];
        Self { source: Some(source), bytes, cursor: 0, filled: 0, dropped: 0, failure: None }
    }

    /// The byte `ahead` of the cursor, which must be far less than the capacity.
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

    /// What has been read past the cursor.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.cursor..self.filled]
    }

    /// Moves over bytes that were peeked.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Moves back by no more than [`HISTORY`].
    pub fn retreat(&mut self, bytes: usize) {
        self.cursor -= bytes;
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.dropped + self.cursor as u64
    }

    /// The text around `offset`, if it is still in view.
    pub fn excerpt(&self, offset: u64) -> Option<Excerpt> {
        let index = usize::try_from(offset.checked_sub(self.dropped)?).ok()?;
        let (before, after) = self.bytes[..self.filled].split_at_checked(index)?;
        Excerpt::new(before, after)
    }
}

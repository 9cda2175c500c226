//! UTF-16 in, UTF-8 out, as a stream.

use std::collections::VecDeque;
use std::io::{self, Read};

pub(super) struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    /// `unit` gives the byte order. Whatever is not UTF-16 becomes U+FFFD.
    pub fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }

    /// Decodes one more chunk, and tells whether the source had one.
    fn decode_more(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 8192];
        let got = self.source.read(&mut chunk)?;
        self.undecoded.extend_from_slice(&chunk[..got]);
        if got == 0 {
            // Tools append Ctrl-Z as a single byte, whatever the encoding.
            if !matches!(self.undecoded[..], [] | [0x1a]) {
                self.decoded.extend("\u{fffd}".bytes());
            }
            self.undecoded.clear();
            return Ok(false);
        }
        let (mut pairs, _) = self.undecoded.as_chunks::<2>();
        if let [whole @ .., last] = pairs
            && (0xd800..0xdc00).contains(&(self.unit)(*last))
        {
            pairs = whole;
        }
        let text: String = char::decode_utf16(pairs.iter().map(|&pair| (self.unit)(pair)))
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.decoded.extend(text.as_bytes());
        self.undecoded.drain(..2 * pairs.len());
        Ok(true)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && self.decode_more()? {}
        self.decoded.read(out)
    }
}

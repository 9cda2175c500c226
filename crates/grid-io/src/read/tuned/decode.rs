//! Decoding an input that starts with a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

const CTRL_Z: u8 = 0x1a;

/// Converts `source` to UTF-8 if its byte-order mark says that it is UTF-16. Any other input passes
/// unchanged, even if it is not valid UTF-8, since a comment may be in any encoding.
pub fn decoded(source: impl Read) -> impl Read {
    let source = WithoutCtrlZ { source: BufReader::new(source), length: 0 };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Drops a final Ctrl-Z that makes the input's length odd. Some Windows tools append it as one byte
/// whatever the encoding, and in UTF-16 that would be half a character.
struct WithoutCtrlZ<R> {
    source: BufReader<R>,
    length: u64,
}

impl<R: Read> Read for WithoutCtrlZ<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(out)?;
        self.length += count as u64;

        let is_half = out[..count].ends_with(&[CTRL_Z]) && self.length % 2 == 1;
        let is_dropped = is_half && self.source.fill_buf().is_ok_and(|rest| rest.is_empty());
        Ok(count - usize::from(is_dropped))
    }
}

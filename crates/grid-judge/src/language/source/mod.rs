//! Source code as text: cutting it into tokens and editing it. Nothing here runs it.

pub mod edits;
pub mod likeness;
pub mod precision;
pub mod tokens;

use encoding_rs::{EUC_KR, Encoding, UTF_8};

use crate::process::system;
use crate::support::encoding::decode_file;
use crate::support::words::{Text, report as words};

/// A source file, decoded from its original encoding and with its line endings normalised.
#[derive(Clone, Debug)]
pub struct Source {
    /// What the user calls the file.
    pub name: String,
    /// The decoded text. Every line, the last one too, ends in a single `\n`.
    pub text: String,
    pub encoding: &'static Encoding,
}

impl Source {
    pub fn decode(name: String, bytes: &[u8]) -> Self {
        let (mut text, encoding) = decode_file(bytes);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Self { name, text, encoding }
    }

    /// A note to show with a compile error if the file may have been decoded with the wrong
    /// encoding.
    pub fn doubt_about_encoding(&self) -> Option<Text> {
        if self.text.contains('\0') {
            return Some(words::WIDE_ENCODING);
        }
        let is_usual = [UTF_8, EUC_KR].contains(&self.encoding.output_encoding());
        (!is_usual).then(|| words::unknown_encoding(self.encoding.name()))
    }

    /// The line with this number, from 1.
    pub fn trimmed_line(&self, number: usize) -> Option<String> {
        let line = self.text.lines().nth(number.checked_sub(1)?)?;
        Some(line.trim().to_owned())
    }

    /// If the source has non-ASCII spaces or invisible characters, returns the number of the first
    /// line that has one, and a cleaned text. In that text, those spaces are ordinary spaces and
    /// the invisible characters are removed.
    pub fn with_plain_spaces(&self) -> Option<(usize, String)> {
        let is_space = |c: char| c.is_whitespace() && !c.is_ascii();
        let is_invisible = |c: char| matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}');
        let index = self
            .text
            .lines()
            .position(|line| line.contains(is_space) || line.contains(is_invisible))?;
        Some((index + 1, self.text.replace(is_invisible, "").replace(is_space, " ")))
    }
}

/// Baekjoon ran programs from `/`, so this relative path was stdin too. A source that names it finds
/// its input in a file at this path.
pub const RELATIVE_STDIN: &str = "dev/stdin";

/// A script's `text`, with [`RELATIVE_STDIN`] in place of `/dev/stdin` on a system that lacks that.
pub fn with_portable_stdin(mut text: String) -> String {
    if !system::HAS_DEV_STDIN {
        for quote in ['"', '\'', '`'] {
            text = text.replace(&format!("{quote}/dev/stdin"), &format!("{quote}{RELATIVE_STDIN}"));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::support::words::Locale;

    #[rstest]
    #[case::utf16(b"\xff\xfea\0", None)]
    #[case::cp949(b"// \xc7\xd1", None)]
    #[case::utf16_with_no_mark(b"a\0b\0", Some("no byte-order mark"))]
    #[case::utf32(b"\xff\xfe\0\0a\0\0\0", Some("UTF-32"))]
    #[case::mixed(b"// \xed\x95\x9c\n// caf\xe9\n", Some("neither UTF-8 nor CP949"))]
    fn an_odd_encoding_is_named(#[case] saved: &[u8], #[case] said: Option<&str>) {
        let doubt = Source::decode(String::new(), saved).doubt_about_encoding();
        assert_eq!(doubt.is_some(), said.is_some());
        assert!(doubt.is_none_or(|it| it.get(Locale::En).contains(said.unwrap())));
    }
}

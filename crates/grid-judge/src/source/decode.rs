//! A source file as someone saved it, made plain.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const UTF32_MARKS: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];

#[derive(Clone, Debug)]
pub struct Source {
    /// What the user calls the file.
    pub name: String,
    /// With plain newlines, and one at the end.
    pub text: String,
    /// Set if the text is only our best guess.
    pub odd_encoding: Option<OddEncoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddEncoding {
    Utf32,
    /// This line is the first that is neither UTF-8 nor CP949.
    Unknown {
        line: usize,
    },
}

impl Source {
    /// Takes UTF-8, UTF-16 and CP949. Anything else is kept as well as it can be, since the odd
    /// bytes are most often in comments.
    pub fn decode(name: String, bytes: &[u8]) -> Self {
        let mut odd_encoding = None;
        let text = if UTF32_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
            odd_encoding = Some(OddEncoding::Utf32);
            String::from_utf8_lossy(bytes).into_owned()
        } else if let Some(encoding) = utf16(bytes) {
            encoding.decode(bytes).0.into_owned()
        } else {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            exactly(bytes).unwrap_or_else(|| line_by_line(bytes, &mut odd_encoding))
        };

        let mut text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Self { name, text, odd_encoding }
    }

    /// The line with this number, from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// The first line with a space that only looks like one, and the text with plain ones.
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

/// By its byte-order mark, or by the zero half of its first two characters.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn exactly(bytes: &[u8]) -> Option<String> {
    let decode =
        |it: &'static Encoding| it.decode_without_bom_handling_and_without_replacement(bytes);
    decode(UTF_8).or_else(|| decode(EUC_KR)).map(String::from)
}

/// Windows-1252 stands in for what is unknown, since it has a character for every byte.
fn line_by_line(bytes: &[u8], odd_encoding: &mut Option<OddEncoding>) -> String {
    let mut text = String::new();
    for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
        text += &exactly(line).unwrap_or_else(|| {
            odd_encoding.get_or_insert(OddEncoding::Unknown { line: index + 1 });
            WINDOWS_1252.decode_without_bom_handling(line).0.into_owned()
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::byte_order_mark(b"\xef\xbb\xbfab\r\n// \xed\x95\x9c")]
    #[case::cp949(b"ab\r// \xc7\xd1\x1a")]
    #[case::utf16(b"\xff\xfea\0b\0\n\0/\0/\0 \0\x5c\xd5")]
    #[case::utf16_with_no_mark(b"a\0b\0\n\0/\0/\0 \0\x5c\xd5")]
    fn every_saved_form_gives_the_same_text(#[case] saved: &[u8]) {
        let source = Source::decode(String::new(), saved);
        assert_eq!((source.text.as_str(), source.odd_encoding), ("ab\n// 한\n", None));
    }

    #[test]
    fn one_odd_line_spoils_no_other() {
        let source = Source::decode(String::new(), b"// \xed\x95\x9c\n// caf\xe9\n");
        assert_eq!(source.text, "// 한\n// café\n");
        assert_eq!(source.odd_encoding, Some(OddEncoding::Unknown { line: 2 }));
    }
}

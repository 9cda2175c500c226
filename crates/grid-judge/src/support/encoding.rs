//! Decoding bytes whose encoding nobody has stated.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A hint for the detector. A few bytes fit many encodings, and our users' files are most often
/// Korean.
const TOP_LEVEL_DOMAIN: &[u8] = b"kr";

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(TOP_LEVEL_DOMAIN), Utf8Detection::Allow)
}

/// A file's text with plain newlines, and the encoding that it was read in.
pub fn decode_file(bytes: &[u8]) -> (String, &'static Encoding) {
    let (text, encoding, _) = detect(bytes).decode(bytes);
    (text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"), encoding)
}

/// Decodes what a program printed. A byte-order mark stays, since a real judge would see it too.
pub fn decode_output(bytes: &[u8]) -> String {
    detect(bytes).decode_without_bom_handling(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::byte_order_mark(b"\xef\xbb\xbfab\r\n// \xed\x95\x9c")]
    #[case::cp949(b"ab\r// \xc7\xd1\x1a")]
    #[case::utf16(b"\xff\xfea\0b\0\n\0/\0/\0 \0\x5c\xd5")]
    fn every_saved_form_gives_the_same_text(#[case] saved: &[u8]) {
        assert_eq!(decode_file(saved).0, "ab\n// 한");
    }

    #[rstest]
    fn one_short_comment_in_cp949_is_read(
        #[values("답", "벽", "끝", "입력", "방문", "똠", "초기화", "가로 세로", "→ 이동")]
        comment: &str,
    ) {
        let source = format!("int n; // {comment}\nint main() {{}}\n");
        let saved = encoding_rs::EUC_KR.encode(&source).0;
        assert_eq!(decode_file(&saved).0, source);
        assert_eq!(decode_output(&saved), source);
    }
}

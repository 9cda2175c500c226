//! A source file as someone saved it, made plain.

use std::path::{Component, Path, PathBuf};

use encoding_rs::{EUC_KR, Encoding};
use itertools::Itertools;
use regex_lite::Regex;

/// How far above its working directory a program may look for its input.
pub const DEEPEST_CLIMB: usize = 3;

/// UTF-8 with plain newlines, from UTF-8, UTF-16 with a byte-order mark, or CP949.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (None, Ok(text)) => text.into(),
        // A byte-order mark overrides the encoding that is named here.
        _ => EUC_KR.decode(bytes).0,
    };
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

/// Python would read the clean copy in the encoding that the original declared.
pub fn without_coding_line(python: &str) -> String {
    let mut lines: Vec<&str> = python.split('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "#";
        }
    }
    lines.join("\n")
}

/// The relative paths in `source` that look like input files.
pub fn input_files(source: &str) -> Vec<PathBuf> {
    let literal =
        Regex::new(r#"(?i)["'`}]([^"'`{}\n]{1,100}\.(?:txt|in|inp))["'`]"#).expect("it is valid");
    let stays_inside = |path: &PathBuf| {
        path.components().filter(|part| *part == Component::ParentDir).count() <= DEEPEST_CLIMB
    };
    literal
        .captures_iter(source)
        // A leading slash as a rule follows the script's own folder, as in `__dirname + "/input.txt"`.
        .map(|found| Path::new(found[1].replace(r"\\", r"\").trim_start_matches('/')).to_owned())
        .filter(stays_inside)
        .unique()
        .collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::byte_order_mark(b"\xef\xbb\xbfa\r\n// \xed\x95\x9c")]
    #[case::cp949(b"a\r// \xc7\xd1\x1a")]
    #[case::utf16(b"\xff\xfea\0\n\0/\0/\0 \0\x5c\xd5")]
    fn every_saved_form_gives_the_same_text(#[case] saved: &[u8]) {
        assert_eq!(decode(saved), "a\n// 한\n");
    }

    #[test]
    fn input_files_are_found_but_never_outside_the_scratch_folder() {
        let source =
            r#"open("src/예제.txt"); f(`${__dirname}/a.in`); g('../../../../x.txt', "/dev/stdin")"#;
        assert_eq!(input_files(source), [Path::new("src/예제.txt"), Path::new("a.in")]);
    }
}

//! Tests of the reader, on two formats made up for them: `W H`, then a grid; or `K`, then records of two numbers.

use std::io::{self, Read};

use grid_io::read::{Field, Reader};
use grid_io::{Grid, Point, ReadError, ReadErrorKind};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rstest::rstest;

const W: Field = Field::new("W", 1..=20_000, 1..=4);
const H: Field = Field::new("H", 1..=20_000, 1..=4).on_same_line();

fn grid_from(mut reader: Reader) -> Result<Grid, ReadError> {
    let (cols, rows) = (reader.header(&W)?.value(), reader.header(&H)?.value());
    let grid = reader.grid(rows as usize, cols as usize, &[(Point::new(0, 0), "the start")])?;
    reader.finish().map(|()| grid)
}

fn grid(source: impl Read) -> Result<Grid, ReadError> {
    grid_from(Reader::new(source))
}

fn pairs(source: impl Read) -> Result<Vec<[u64; 2]>, ReadError> {
    let (mut reader, mut pairs) = (Reader::new(source), Vec::new());
    let count = reader.header(&W)?.value() as usize;
    reader.records("pair", count, |pair: [_; 2]| {
        pairs.push(pair.map(|number| number.value()));
        Ok(())
    })?;
    reader.finish().map(|()| pairs)
}

/// A source that hands out this many bytes at a time. With one at a time, no fast path applies.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..self.1])
    }
}

struct Endless<'a>(std::iter::Cycle<std::slice::Iter<'a, u8>>);

impl Read for Endless<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        out.fill_with(|| *self.0.next().unwrap());
        Ok(out.len())
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

fn grids() -> impl Strategy<Value = Grid> {
    (1..12_usize, prop_oneof![1..6_usize, 1..100_usize])
        .prop_perturb(|(rows, cols), mut rng| Grid::from_fn(rows, cols, |_| rng.random()).unwrap())
}

fn clean(grid: &Grid) -> String {
    format!("{} {}\n{grid}", grid.cols(), grid.rows())
}

/// Rewrites `clean` with a random mix of the titles, separators, line ends and encodings that must
/// not change its meaning.
fn respelled(clean: String, may_pack: bool) -> impl Strategy<Value = Vec<u8>> {
    Just(clean).prop_perturb(move |clean, mut rng| {
        let mut pick = |options: &[&'static str]| options[rng.random_range(0..options.len())];
        let on_one_line = pick(&["", "", "", "yes"]) == "yes";
        let mut text = pick(&[
            "",
            "",
            "예제 입력 1\n",
            "Sample Input 1\r\n",
            "[input]\n```\n",
            "<입력> # a=1\r",
        ])
        .to_owned();
        let gaps = [" ", " ", "\t", ",", ", ", " ; ", "\u{a0}", "\u{200b}", "\u{3000}", "  "];
        for (index, line) in clean.lines().enumerate() {
            let is_packed = may_pack && index > 0 && pick(&["", "", "yes"]) == "yes";
            let usual = pick(&gaps);
            text += pick(&["", "", " ", "\t"]);
            for (position, word) in line.split(' ').enumerate() {
                if position > 0 && !is_packed {
                    text += if pick(&["", "", "", "", "", "", "yes"]) == "yes" {
                        pick(&gaps)
                    } else {
                        usual
                    };
                }
                text += word;
            }
            if on_one_line {
                text += pick(&gaps);
            } else {
                text += pick(&["", "", "", " ", ",", ";", " // 0 1 주석", "# 2"]);
                text += pick(&["\n", "\n", "\r\n", "\r", "\n\n", "\n  \r\n", "\n// 1\n"]);
            }
        }
        if pick(&["", "yes"]) == "yes" {
            text.truncate(text.trim_end().len());
        }
        text += pick(&["", "", "\n```\n", "\x1a", "\r\n\x1a"]);
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match pick(&["", "", "mark", "little", "big"]) {
            "mark" => format!("\u{feff}{text}").into_bytes(),
            "little" => units().flat_map(u16::to_le_bytes).collect(),
            "big" => units().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    })
}

fn outcome<T>(result: Result<T, ReadError>) -> Result<T, (u64, u64, String)> {
    result.map_err(|error| (error.line(), error.column(), error.message().to_owned()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 3000, ..Default::default() })]

    #[test]
    fn every_spelling_gives_the_same_grid(
        (expected, text) in grids().prop_flat_map(|grid| (Just(grid.clone()), respelled(clean(&grid), true))),
        chunk in select(&[1, 3, 100, 4096][..]),
    ) {
        prop_assert_eq!(outcome(grid(Trickle(&text, chunk))), Ok(expected));
    }

    #[test]
    fn every_spelling_gives_the_same_records(
        (expected, text) in prop::collection::vec([0..20_u64, 0..200_000_000_u64], 1..9).prop_flat_map(|pairs| {
            let lines = pairs.iter().map(|[a, b]| format!("{a} {b}\n")).join("");
            (Just(pairs.clone()), respelled(format!("{}\n{lines}", pairs.len()), false))
        }),
    ) {
        prop_assert_eq!(outcome(pairs(&text[..])), Ok(expected));
    }

    #[test]
    fn the_fast_paths_change_no_result_and_no_refusal(
        text in prop_oneof![grids().prop_map(|grid| clean(&grid)), "4\n([1-9][0-9]{0,8} [0-9]{1,3}\n){4}"],
        edits in prop::collection::vec((any::<prop::sample::Index>(), select(&b"012 ,\n\r#/-x\0\xff"[..]), 0..3), 0..3),
    ) {
        let mut text = text.into_bytes();
        for (index, byte, kind) in edits {
            let at = index.index(text.len());
            text.splice(at..at + usize::from(kind > 0), (kind < 2).then_some(byte));
        }
        prop_assert_eq!(outcome(grid(&text[..])), outcome(grid(Trickle(&text, 1))));
        prop_assert_eq!(outcome(pairs(&text[..])), outcome(pairs(Trickle(&text, 1))));
    }

    #[test]
    fn arbitrary_bytes_get_a_place_and_a_harmless_message(
        start in select(vec![&b""[..], b"2 2\n", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf3 "]),
        rest in prop::collection::vec(prop_oneof![any::<u8>(), select(&b"01 \n"[..])], 0..60),
    ) {
        let text = [start, &rest].concat();
        let errors = [grid(&text[..]).err(), grid_from(Reader::strict(&text[..])).err(), pairs(&text[..]).err()];
        prop_assert!(errors.iter().any(Option::is_some));
        for error in errors.into_iter().flatten() {
            prop_assert!(error.line() >= 1 && error.column() >= 1);
            prop_assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
}

#[rstest]
#[case(b"", 1, 1, "empty")]
#[case(b"2 2\n0 0\n", 2, 4, "expected 2 rows, but the input ends after 1")]
#[case(b"2 1\n0 0\n7\n", 3, 1, "left over")]
#[case(b"2 2\n0\n0 0 0\n", 2, 2, "expected 2 cells in row 1, but found 1")]
#[case(b"2 3\n0 0 0\n0 0 0\n", 2, 5, "swapped")]
#[case(b"3 2\n0 0\n0 0\n0 0\n", 2, 4, "swapped")]
#[case(b"2 3\n000\n000\n", 2, 1, "swapped")]
#[case(b"2 2\n0 0 0 0\n", 2, 5, "found 4")]
#[case(b"2 2 0 0\n0 0\n", 1, 8, "whole input")]
#[case(b"3 1\n0 00\n", 2, 3, "never a mix")]
#[case(b"3 1\n012\n", 2, 3, "`2`")]
#[case(b"2 1\n0 1.0\n", 2, 3, "fractional")]
#[case(b"2 1\n0 -1\n", 2, 3, "negative")]
#[case(b"2 1\n0,,0\n", 2, 3, "empty field")]
#[case(b"2 1\n,0,0\n", 2, 1, "empty field")]
#[case(b"2 1\n[0, 0]\n", 2, 1, "brackets")]
#[case(b"2 1\n'0' '0'\n", 2, 1, "quotes")]
#[case("2\u{3000}1\r\n0\u{a0}x".as_bytes(), 2, 3, "`x`")]
#[case("２ 1\n0 0\n".as_bytes(), 1, 1, "`２`")]
#[case(b"1,000\n", 1, 3, "leading zero")]
#[case(b"20001 1\n", 1, 1, "1 to 20000")]
#[case(b"18446744073709551617 1\n", 1, 1, "too large")]
#[case(b"W=2\n", 1, 2, "`=`")]
#[case(b"I\0n\0", 1, 2, "UTF-16")]
#[case(b"1 1\n0\x1a0", 2, 2, "Ctrl-Z")]
#[case(b"1 1\nRows\n0\n", 2, 1, "`Rows`")]
fn a_refusal_has_its_place_and_cause(
    #[case] text: &[u8],
    #[case] line: u64,
    #[case] column: u64,
    #[case] cause: &str,
) {
    let error = grid(text).unwrap_err();
    assert_eq!((error.line(), error.column()), (line, column), "{error}");
    assert!(error.message().contains(cause), "{error}");
}

#[rstest]
#[case::cp949_title(b"\xbf\xb9\xc1\xa6 1\n1 1\n1")]
#[case::cp949_title_that_starts_like_utf8(b"\xc2\xa5\xb1\xe2\n1 1\n1")]
#[case::cp949_comment_and_space(b"1\xa1\xa11 # \xc0\xd4\n1")]
#[case::utf16_with_a_one_byte_ctrl_z(b"\xff\xfe1\0 \x001\0\n\x001\0\x1a")]
#[case::utf16_whose_letter_holds_a_newline_byte(b"\xff\xfe\x0a\xac2\0\n\x001\0 \x001\0\n\x001\0")]
fn other_encodings_are_read(#[case] text: &[u8]) {
    assert_eq!(grid(text).unwrap().to_string(), "1\n");
}

#[test]
fn a_refusal_far_into_a_long_line_quotes_a_clipped_part() {
    let text =
        format!("Title\n20000 3\n{0}\n{0}\n{1}\x07 {1}", "0 ".repeat(20_000), "1 ".repeat(9000));
    let shown = grid(text.as_bytes()).unwrap_err().to_string();
    let (ones, indent) = ("1 ".repeat(16), " ".repeat(33));
    assert_eq!(
        shown,
        format!(
            "line 5, column 18001: expected a cell, 0 or 1, but found `\\u{{7}}`\n  | …{ones}\\u{{7}} {}…\n  | {indent}^\n  \
             note: line 1 was skipped as a title",
            &ones[2..]
        )
    );
}

#[rstest]
fn an_endless_stream_is_refused(
    #[values("", "3 3\n", "1 1\n0\n", "3 3\n0 ")] start: &str,
    #[values(" ", "\n", "0", "1 ", "0 0 0\n", "a", "# a\n", "\0", "\x1a", "```\n", "x\n")] repeated: &str,
) {
    assert!(grid(start.as_bytes().chain(Endless(repeated.as_bytes().iter().cycle()))).is_err());
}

#[rstest]
fn a_failing_source_is_not_taken_for_the_end(#[values("", "2 1\n0", "2 1\n0 0\n")] start: &str) {
    assert_eq!(grid(start.as_bytes().chain(Broken)).unwrap_err().kind(), ReadErrorKind::Io);
}

#[rstest]
fn a_typist_is_not_asked_for_more_than_the_last_line(
    #[values("2 1\n0 1\n", "2 1\n01\n", "2 1 0 1\n")] typed: &str,
) {
    let reader = Reader::new(typed.as_bytes().chain(Broken)).interactive(true);
    assert_eq!(grid_from(reader).unwrap().to_string(), "0 1\n");
}

#[rstest]
#[case("2 1\n0 1", 2, 4)]
#[case("2 1\r\n0 1\r\n", 1, 4)]
#[case("2 1\n0 1 \n", 2, 4)]
#[case("2 1\n0  1\n", 2, 2)]
#[case("2 1\n 0 1\n", 2, 1)]
#[case("2 1\n0,1\n", 2, 2)]
#[case("2 1\n01\n", 2, 1)]
#[case("2 1\n0 1\n\n", 3, 1)]
#[case("2 1\n0 1#\n", 2, 4)]
#[case("2\n1\n0 1\n", 2, 1)]
#[case("2 1 0 1\n", 1, 5)]
#[case("\u{feff}2 1\n0 1\n", 1, 1)]
#[case("In\n2 1\n0 1\n", 1, 1)]
#[case("5 1\n0 0 0 0 0\n", 1, 1)]
#[case("2 1\n1 0\n", 2, 1)]
fn strict_reading_refuses_what_the_judge_never_gave(
    #[case] text: &str,
    #[case] line: u64,
    #[case] column: u64,
) {
    assert!(grid(text.as_bytes()).is_ok());
    let error = grid_from(Reader::strict(text.as_bytes())).unwrap_err();
    assert_eq!((error.line(), error.column()), (line, column), "{error}");
}

#[test]
fn a_sample_from_a_markdown_note_is_read() {
    let titles =
        ["", "● 입력", "**Input**", "- 예제 1", "> 📥 _입력_", "✔️ [input]", "1️⃣ 입력", "① 입력"];
    for (title, quote) in itertools::iproduct!(titles, ["", "> ", ">", " > > "]) {
        let lines = ["```", "2 2", "0 1", "", "1 0", "```"].map(|line| format!("{quote}{line}\n"));
        let text = format!("{title}\n{}", lines.concat());
        assert_eq!(grid(text.as_bytes()).unwrap().to_string(), "0 1\n1 0\n", "{text}");
    }
}

#[rstest]
#[case::a_bullet_before_a_number("● 2 1\n0 0\n", 1, 1)]
#[case::a_negative_number("-2 1\n0 0\n", 1, 1)]
#[case::a_quote_within_a_line("2 1\n0 > 0\n", 2, 3)]
#[case::a_title_after_the_header("2 1\n● 출력\n0 0\n", 2, 1)]
fn markdown_hides_no_fault(#[case] text: &str, #[case] line: u64, #[case] column: u64) {
    let error = grid(text.as_bytes()).unwrap_err();
    assert_eq!((error.line(), error.column()), (line, column));
}

#[test]
fn a_title_in_cp949_may_follow_a_mark() {
    assert!(grid(&b"* \xc0\xd4\xb7\xc2\n1 1\n0\n"[..]).is_ok());
}

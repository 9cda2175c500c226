//! `Matrix`, and reading one of integers, digits or characters after a header `R C`.

use std::io::{self, Read};

use grid_io::read::{Field, Reader};
use grid_io::{GridError, Matrix, Point, ReadError, ReadErrorKind};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rstest::rstest;

const R: Field = Field::new("R", 1..=30_000, 1..=9);
const C: Field = Field::new("C", 1..=30_000, 1..=9).on_same_line();

#[derive(Clone, Copy, Debug)]
enum Cells {
    Integers(i64, i64),
    Digits(u8, u8),
    Characters(&'static str),
    SpacedCharacters(&'static str),
}
use Cells::{Characters, Digits, Integers, SpacedCharacters};

const HEIGHTS: Cells = Integers(-1, 500);
const FIRE: Cells = Characters("#.JF");

/// The cells with spaces between them, and ` / ` between the rows.
fn written<T: ToString>(matrix: Matrix<T>) -> String {
    let row =
        |row| (0..matrix.cols()).map(|col| matrix[Point::new(row, col)].to_string()).join(" ");
    (0..matrix.rows()).map(row).join(" / ")
}

fn read(mut reader: Reader, cells: Cells) -> Result<String, ReadError> {
    let rows = reader.header(&R)?.value() as usize;
    let cols = reader.header(&C)?.value() as usize;
    let matrix = match cells {
        Integers(least, most) => written(reader.integers(rows, cols, least..=most)?),
        Digits(least, most) => written(reader.digits(rows, cols, least..=most)?),
        Characters(alphabet) => written(reader.characters(rows, cols, alphabet.chars())?),
        SpacedCharacters(alphabet) => {
            written(reader.spaced_characters(rows, cols, alphabet.chars())?)
        }
    };
    reader.finish()?;
    Ok(matrix)
}

#[rstest]
#[case(HEIGHTS, "2 2\n500 -1\n0 37\n", "500 -1 / 0 37")]
#[case(Integers(0, 2), "1 3\n0 2 1\n", "0 2 1")]
#[case(Integers(i64::MIN, 0), "1 1\n-9223372036854775808\n", "-9223372036854775808")]
#[case(Digits(0, 9), "2 3\n019\n300\n", "0 1 9 / 3 0 0")]
#[case(Digits(0, 1), "2 1\n0\n1\n", "0 / 1")]
#[case(FIRE, "2 3\n##F\n#J.\n", "# # F / # J .")]
#[case(Characters("/\\>,~"), "3 3\n//\\\n>,,\n~~~\n", "/ / \\ / > , , / ~ ~ ~")]
#[case(Characters("aA"), "1 2\nAa\n", "A a")]
#[case(SpacedCharacters("#S"), "2 2\n# S\nS #\n", "# S / S #")]
fn the_judges_own_format_is_read_strictly_or_not(
    #[case] cells: Cells,
    #[case] text: &str,
    #[case] expected: &str,
) {
    assert_eq!(read(Reader::new(text.as_bytes()), cells).unwrap(), expected);
    assert_eq!(read(Reader::strict(text.as_bytes()), cells).unwrap(), expected);
}

#[rstest]
#[case(HEIGHTS, "예제 입력 1\r\n2 2\r\n\r\n 500,\t-1; # top\r\n0\u{a0}37", "500 -1 / 0 37")]
#[case(HEIGHTS, "2 2 500 -1 0 37", "500 -1 / 0 37")]
#[case(Integers(0, 2), "1 3\n021\n", "0 2 1")]
#[case(Digits(0, 9), "2 3\n0 1 9\n300\n", "0 1 9 / 3 0 0")]
#[case(FIRE, "# Input\n```\n> 2 3 // R C\n> ##F// top\n> #,J,.\n```\n\x1a", "# # F / # J .")]
#[case(FIRE, "\u{feff}2 3 ##F #J.", "# # F / # J .")]
#[case(FIRE, "1 3\n#jf\n", "# J F")]
#[case(Characters("LW"), "1 2 # R C\nLW # land\n", "L W")]
#[case(SpacedCharacters("#S"), "1 2\n#S\n", "# S")]
fn other_spellings_are_read_unless_strictly(
    #[case] cells: Cells,
    #[case] text: &str,
    #[case] expected: &str,
) {
    assert_eq!(read(Reader::new(text.as_bytes()), cells).unwrap(), expected);
    assert!(read(Reader::strict(text.as_bytes()), cells).is_err());
}

#[rstest]
#[case(HEIGHTS, "1 2\n7 501\n", 2, 3, "-1 to 500, but found 501")]
#[case(HEIGHTS, "1 2\n7 -2\n", 2, 3, "found -2")]
#[case(HEIGHTS, "1 2\n7 1.5\n", 2, 3, "fractional")]
#[case(HEIGHTS, "1 2\n1,000\n", 2, 3, "leading zero")]
#[case(HEIGHTS, "1 1\n99999999999999999999\n", 2, 1, "too large")]
#[case(HEIGHTS, "2 3\n10 20\n30 40\n50 60\n", 2, 6, "swapped")]
#[case(HEIGHTS, "3 2\n10 20 -1\n40 50 60\n", 2, 7, "swapped")]
#[case(HEIGHTS, "2 1\n10\n", 2, 3, "ends after 1")]
#[case(Integers(1, 99), "1 1\n-5\n", 2, 1, "negative")]
#[case(Integers(0, 2), "1 2\n0 3\n", 2, 3, "0 to 2, but found `3`")]
#[case(Digits(0, 1), "1 4\n1121\n", 2, 3, "0 or 1, but found `21`")]
#[case(Digits(0, 9), "2 3\n123\n45\n", 3, 1, "3 cells in row 2, but found 2")]
#[case(FIRE, "1 3\n#x#\n", 2, 2, "one of `#.JF`, but found `x#`")]
#[case(FIRE, "1 3\n# ..\n", 2, 3, "2 characters together")]
#[case(FIRE, "2 3\n##\n##\n##\n", 2, 1, "swapped")]
#[case(FIRE, "1 2\n# . #\n", 2, 5, "found 3")]
#[case(FIRE, "1 2\nJ.\n##\n", 3, 1, "left over")]
#[case(FIRE, "1 2 # R C\nJ.\n", 1, 7, "starts no comment")]
#[case(FIRE, "1 2\nJ. # note\n", 2, 4, "starts no comment")]
#[case(Characters("■□"), "1 1\n■\n", 1, 4, "visible ASCII")]
fn a_refusal_has_its_position_and_cause(
    #[case] cells: Cells,
    #[case] text: &str,
    #[case] line: u64,
    #[case] column: u64,
    #[case] cause: &str,
) {
    let error = read(Reader::new(text.as_bytes()), cells).unwrap_err();
    assert_eq!((error.line(), error.column()), (line, column), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[rstest]
#[case(Digits(0, 1), "1 2\n0 1\n", 2)]
#[case(FIRE, "1 2\n# J\n", 2)]
#[case(Integers(0, 1), "1 2\n01\n", 1)]
#[case(SpacedCharacters("#S"), "1 2\n#S\n", 1)]
fn strict_reading_names_a_row_in_the_wrong_style(
    #[case] cells: Cells,
    #[case] text: &str,
    #[case] column: u64,
) {
    let error = read(Reader::strict(text.as_bytes()), cells).unwrap_err();
    assert_eq!((error.kind(), error.column()), (ReadErrorKind::NotJudgeInput, column), "{error}");
}

#[test]
fn a_matrix_needs_no_header_and_may_be_followed_by_more() {
    let mut reader = Reader::strict("AB\nBA\n7\n12 13\n".as_bytes());
    assert_eq!(written(reader.characters(2, 2, 'A'..='Z').unwrap()), "A B / B A");
    assert_eq!(reader.header(&R).unwrap().value(), 7);
    assert_eq!(written(reader.integers(1, 2, 0..=99).unwrap()), "12 13");
    reader.finish().unwrap();
}

#[rstest]
fn an_endless_stream_is_refused(
    #[values(HEIGHTS, Digits(0, 9), FIRE)] cells: Cells,
    #[values(b'#', b'1', b'-', b' ')] byte: u8,
) {
    assert!(read(Reader::new(b"3 3\n".chain(io::repeat(byte))), cells).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 3000, ..Default::default() })]

    /// The reference splits the text at line ends and spaces, and knows nothing of the reader.
    #[test]
    fn exactly_the_well_formed_character_rows_are_read(text in "([#.x]{0,2} ?[#.]{0,2}\n){1,3}") {
        let row_of = |line: &str| {
            let cells = line.replace(' ', "");
            (cells.len() == 2 && !cells.contains('x')).then(|| cells.chars().join(" "))
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let rows: Option<Vec<String>> = lines.map(row_of).collect();
        let expected = rows.filter(|rows| rows.len() == 2).map(|rows| rows.join(" / "));

        let input = format!("2 2\n{text}");
        prop_assert_eq!(read(Reader::new(input.as_bytes()), FIRE).ok(), expected);
    }

    #[test]
    fn arbitrary_bytes_never_panic_and_strict_reading_takes_no_more(
        cells in select(&[HEIGHTS, Integers(0, 1), Digits(1, 200), FIRE, SpacedCharacters("#,/")][..]),
        rest in prop::collection::vec(select(&b"01-#.,/J  \n\n\r\0\xff"[..]), 0..8),
    ) {
        let text = [b"1 2\n", &rest[..]].concat();
        let forgiving = read(Reader::new(&text[..]), cells).ok();
        if let Ok(strict) = read(Reader::strict(&text[..]), cells) {
            prop_assert_eq!(Some(strict), forgiving);
        }
    }
}

#[rstest]
#[case((1, 1), "01 10 12 21", "00 01 02 10 12 20 21 22")]
#[case((0, 0), "01 10", "01 10 11")]
#[case((2, 3), "13 22", "12 13 22")]
#[case((usize::MAX, 0), "", "")]
fn neighbours_stay_inside(#[case] cell: (usize, usize), #[case] four: &str, #[case] eight: &str) {
    let names = Matrix::from_fn(3, 4, |cell| format!("{}{}", cell.row, cell.col)).unwrap();
    assert_eq!(names.neighbours4(cell.into()).map(|cell| &names[cell]).join(" "), four);
    assert_eq!(names.neighbours8(cell.into()).map(|cell| &names[cell]).join(" "), eight);
}

#[test]
#[should_panic = "(0, 2) is outside"]
fn a_cell_past_the_end_of_a_row_is_not_in_the_next_row() {
    let mut matrix = Matrix::from_fn(2, 2, |_| 0).unwrap();
    assert_eq!(matrix.get(Point::new(0, 2)), None);
    matrix[Point::new(0, 2)] = 1;
}

#[test]
fn an_impossible_size_is_an_error() {
    assert_eq!(Matrix::from_fn(0, 1, |_| ()), Err(GridError::Size));
    assert!(Reader::new(&b"1"[..]).digits(usize::MAX, 2, 0..=1).is_err());
}

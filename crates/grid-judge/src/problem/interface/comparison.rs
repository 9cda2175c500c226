//! Comparing an output with the right one, for a problem that has no checker.

use itertools::{EitherOrBoth, Itertools};

use crate::language::solution::words;

/// A printed number is a near miss if its relative error is at most this, and it or the right
/// number has decimal places. How many places they have does not matter.
const NEAR_ERROR: f64 = 1e-4;
/// Two numbers with at least this many decimal places are also a near miss if they differ by one in
/// the last place.
const LEAST_NEAR_PLACES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignores_case: bool,
    /// How far a number may be from the right one. With `None`, numbers are compared as words.
    pub tolerance: Option<Tolerance>,
    /// The white space that must end the output. With `None`, any white space there is ignored.
    pub ending: Option<Ending>,
}

/// The white space after the last word: so many spaces, and then so many line breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub spaces: usize,
    pub line_breaks: usize,
}

impl Ending {
    /// The ending of a `text`, or `None` if its final white space has any other form.
    pub fn of(text: &str) -> Option<Self> {
        let ending = text[text.trim_ascii_end().len()..].replace("\r\n", "\n");
        let line_breaks = ending.trim_start_matches(' ');
        line_breaks.bytes().all(|byte| byte == b'\n').then(|| Self {
            spaces: ending.len() - line_breaks.len(),
            line_breaks: line_breaks.len(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Any,
    /// White space at the end of a line is dropped, and a line's end is the same as one space.
    Baekjoon,
    /// All white space before a word counts.
    Exact,
}

/// How far a printed number may be from the right one. The number matches if its error is within
/// the `absolute` limit or within the `relative` limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// Where two texts first differ, as a byte offset into each. If one text has no word left at that
/// point, its offset is its length without the final white space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pub in_expected: usize,
    pub in_output: usize,
}

/// The only way in which a wrong output differs from the right one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NearMiss {
    WhiteSpace,
    /// The output is right, but does not end with this white space.
    Ending(Ending),
    /// Two words run into one, or one is split.
    WordBreaks,
    LetterCase,
    /// A tolerance of 10 to this power would accept the output.
    LastDigits {
        exponent: i32,
    },
}

impl Comparison {
    pub const WORDS: Self =
        Self { spacing: Spacing::Any, ignores_case: false, tolerance: None, ending: None };
    pub const BAEKJOON: Self = Self { spacing: Spacing::Baekjoon, ..Self::WORDS };

    /// A comparison word by word, with numbers within `error`. If that is 0, words must be the
    /// same.
    pub fn within(error: f64) -> Self {
        let tolerance = Tolerance { absolute: error, relative: error };
        Self { tolerance: (error > 0.0).then_some(tolerance), ..Self::WORDS }
    }

    pub fn accepts(self, expected: &str, output: &str) -> bool {
        self.ending.is_none_or(|ending| Ending::of(output) == Some(ending))
            && (expected == output.trim_ascii_end()
                || self.first_difference(expected, output).is_none())
    }

    /// This comparison without its rule for the ending, for texts whose final white space has been
    /// removed.
    pub fn with_any_ending(self) -> Self {
        Self { ending: None, ..self }
    }

    /// The first word that differs, or else the first word with other white space before it.
    pub fn first_difference(self, expected: &str, output: &str) -> Option<Difference> {
        let offset = |text: &str, word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let mut in_spacing = None;
        let mut ends = Difference::default();

        for pair in words(expected).zip_longest(words(output)) {
            let (right, printed) = pair.left_and_right();
            let start = |text: &str, word: Option<&str>| {
                word.map_or(text.trim_ascii_end().len(), |word| offset(text, word))
            };
            let starts = Difference {
                in_expected: start(expected, right),
                in_output: start(output, printed),
            };
            let EitherOrBoth::Both(right, printed) = pair else { return Some(starts) };
            if !self.matches(right, printed) {
                return Some(starts);
            }

            let right_gap = &expected[ends.in_expected..starts.in_expected];
            let gap = &output[ends.in_output..starts.in_output];
            if in_spacing.is_none() && !self.spacing.matches(right_gap, gap) {
                in_spacing = Some(starts);
            }
            ends = Difference {
                in_expected: starts.in_expected + right.len(),
                in_output: starts.in_output + printed.len(),
            };
        }
        in_spacing
    }

    fn matches(self, right: &str, printed: &str) -> bool {
        if right == printed || self.ignores_case && right.eq_ignore_ascii_case(printed) {
            return true;
        }
        let Some(Tolerance { absolute, relative }) = self.tolerance else { return false };
        let Some((right, printed)) = number(right).zip(number(printed)) else { return false };
        // Parsing rounds both numbers to `f64`, which can make their difference slightly larger. A
        // small margin is added, so that an error of exactly the tolerance is still accepted.
        let parsing_error = 2.0 * f64::EPSILON * right.abs().max(printed.abs());
        (right - printed).abs() <= absolute.max(relative * right.abs()) + parsing_error
    }

    /// The one small way in which the `output` is wrong. It is `None` if the output is accepted, or
    /// differs in more.
    pub fn near_miss(self, expected: &str, output: &str) -> Option<NearMiss> {
        let by_words = Self { spacing: Spacing::Any, ..self.with_any_ending() };
        if self.accepts(expected, output) {
            return None;
        }
        if self.with_any_ending().accepts(expected, output) {
            return self.ending.map(NearMiss::Ending);
        }
        if by_words.accepts(expected, output) {
            return Some(NearMiss::WhiteSpace);
        }
        let letters = |text| words(text).flat_map(str::bytes);
        if letters(expected).eq(letters(output)) {
            return Some(NearMiss::WordBreaks);
        }
        if (Self { ignores_case: true, ..by_words }).accepts(expected, output) {
            return Some(NearMiss::LetterCase);
        }

        let mut worst = f64::EPSILON;
        for pair in words(expected).zip_longest(words(output)) {
            let (right, printed) = pair.both()?;
            if !self.matches(right, printed) {
                worst = worst.max(error_in_last_digits(right, printed)?);
            }
        }
        Some(NearMiss::LastDigits { exponent: worst.log10().floor() as i32 + 1 })
    }
}

impl Spacing {
    /// Whether the white space before a printed word matches that before the right word.
    fn matches(self, right: &str, printed: &str) -> bool {
        // A gap counts as one space for each line break, and then the indentation of the word's own
        // line.
        let plain = |gap: &str| {
            let indentation = gap.rsplit('\n').next().unwrap_or_default();
            " ".repeat(gap.matches('\n').count()) + indentation
        };
        match self {
            _ if right == printed => true,
            Self::Any => true,
            Self::Baekjoon => plain(right) == plain(printed),
            Self::Exact => right == printed.replace("\r\n", "\n"),
        }
    }
}

/// The finite number that a `word` spells. `nan` and `inf` do not count as numbers.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The error of the `printed` number: the absolute or the relative error, whichever is less. It is
/// `None` unless both words are numbers that are a near miss by `NEAR_ERROR` or
/// `LEAST_NEAR_PLACES`.
fn error_in_last_digits(right: &str, printed: &str) -> Option<f64> {
    let (value, gap) = (number(right)?.abs(), (number(right)? - number(printed)?).abs());
    let places = |word: &str| word.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let (fewer, more) = (places(right).min(places(printed)), places(right).max(places(printed)));

    let is_one_in_the_last = fewer >= LEAST_NEAR_PLACES && gap < 1.5 * 0.1_f64.powi(fewer as i32);
    let is_near = more > 0 && gap <= NEAR_ERROR * value || is_one_in_the_last;
    is_near.then(|| gap / value.max(1.0))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("1 2\n3", " 1\n2 3 \r\n", None)]
    #[case("1 22 3", "1\n\n23 3", Some((2, 3)))]
    #[case("1 2", "1\n", Some((2, 1)))]
    #[case("1", "1 2", Some((1, 2)))]
    fn by_words_white_space_is_no_difference(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] places: Option<(usize, usize)>,
    ) {
        let difference = Comparison::WORDS.first_difference(expected, output);
        assert_eq!(difference.map(|place| (place.in_expected, place.in_output)), places);
    }

    #[rstest]
    #[case::line_end_for_a_space("1 2", "1\n2\n", true)]
    #[case::ends_of_lines(" *\n**", " * \t\r\n**  \n\n\n", true)]
    #[case::flush_left(" *\n**", "*\n**", false)]
    #[case::two_spaces("1 2", "1  2", false)]
    #[case::blank_line_inside("1\n2", "1\n\n2", false)]
    #[case::blank_line_first("1", "\n1", false)]
    #[case::tab("1 2", "1\t2", false)]
    fn a_drawing_must_be_drawn_rightly(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] is_accepted: bool,
    ) {
        assert_eq!(Comparison::BAEKJOON.accepts(expected, output), is_accepted);
        assert!(Comparison::within(0.0).accepts(expected, output));
    }

    #[rstest]
    #[case(1e-6, "0.3333333", "0.333333", true)]
    #[case(1e-6, "0.3333333", "0.33333", false)]
    #[case::exactly_the_tolerance(1e-6, "0.1", "0.100001", true)]
    #[case::exactly_the_tolerance_below(1e-2, "0.3", "0.29", true)]
    #[case::just_past_the_tolerance(1e-6, "0.1", "0.100001001", false)]
    #[case::relative(1e-6, "2000000000", "2.000001e9", true)]
    #[case(1e-6, "1", "nan", false)]
    #[case(1e-6, "Case 1.0", "case 1.0", false)]
    #[case::zero_compares_words(0.0, "1.0", "1", false)]
    fn numbers_match_within_the_tolerance(
        #[case] error: f64,
        #[case] expected: &str,
        #[case] output: &str,
        #[case] is_accepted: bool,
    ) {
        assert_eq!(Comparison::within(error).accepts(expected, output), is_accepted);
    }

    #[rstest]
    #[case(" *", "*", Some(NearMiss::WhiteSpace))]
    #[case("AB\nC", "ABC", Some(NearMiss::WordBreaks))]
    #[case("YES", "Yes", Some(NearMiss::LetterCase))]
    #[case("0.3333333", "0.333333", Some(NearMiss::LastDigits { exponent: -6 }))]
    #[case("0.67", "0.666", Some(NearMiss::LastDigits { exponent: -2 }))]
    #[case("1.5", "1.6", None)]
    #[case("1000000", "1000001", None)]
    #[case("0.3333333 1", "0.333333", None)]
    #[case("1", "1\n", None)]
    fn a_near_miss_differs_in_one_way_only(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] miss: Option<NearMiss>,
    ) {
        assert_eq!(Comparison::BAEKJOON.near_miss(expected, output), miss);
    }
}

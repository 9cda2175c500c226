//! Floating-point numbers in an output.

use std::sync::LazyLock;

use itertools::{EitherOrBoth, Itertools};
use regex_lite::{Match, Regex};

use super::Comparison;
use crate::language::solution::words;

/// How languages print a floating-point value that is not finite.
const NOT_FINITE: [&str; 3] = ["nan", "inf", "infinity"];

static DECIMAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?\d+\.\d+").expect("the pattern is valid"));

/// A tie is a value that lies halfway between two roundings, as 0.125 does between 0.12 and 0.13. A
/// computed value is not exact, so it counts as a tie within this distance of the halfway point.
/// For a large value the distance grows to `RELATIVE_ERROR` times the value, but never beyond
/// `FURTHEST_FROM_A_TIE`. This constant and `FURTHEST_FROM_A_TIE` are in units of the last printed
/// digit.
const NEAR_A_TIE: f64 = 1e-6;
const RELATIVE_ERROR: f64 = 1e-14;
const FURTHEST_FROM_A_TIE: f64 = 1e-2;

/// After many operations, a double is still right in this many digits, or to this relative error.
const SURE_DIGITS: usize = 12;
const LONG_COMPUTATION_ERROR: f64 = 1e-11;

/// The differences between an output and the answer, when the only difference is that some decimal
/// numbers are off by one in their last digit.
pub struct OtherRounding {
    /// How many decimals each of the two texts has.
    decimals: usize,
    gaps: Vec<Gap>,
}

/// Two neighbouring decimals: one in the answer, and one at the same place in the output.
struct Gap {
    /// The place of this pair among the decimals of the two texts, counted from 0.
    index: usize,
    middle: f64,
    width: f64,
}

impl OtherRounding {
    /// How the `output` rounds differently. It is `None` if the output is accepted as it is, or
    /// differs in anything else.
    pub fn between(expected: &str, output: &str, comparison: Comparison) -> Option<Self> {
        let mut rounding = Self { decimals: 0, gaps: Vec::new() };
        let mut rounded_alike = String::new();
        let mut copied = 0;
        for pair in DECIMAL.find_iter(expected).zip_longest(DECIMAL.find_iter(output)) {
            let EitherOrBoth::Both(right, printed) = pair else { return None };
            if let Some(gap) = Gap::between(right, printed, rounding.decimals) {
                rounding.gaps.push(gap);
                rounded_alike += &output[copied..printed.start()];
                rounded_alike += right.as_str();
                copied = printed.end();
            }
            rounding.decimals += 1;
        }
        rounded_alike += &output[copied..];
        (!rounding.gaps.is_empty() && comparison.accepts(expected, &rounded_alike))
            .then_some(rounding)
    }

    /// Whether every number that the output rounds differently is a tie, which means that its exact
    /// value is halfway between the two roundings. The exact values are taken from
    /// `precise_answer`, which is the answer printed with more decimal places.
    pub fn is_only_at_ties(&self, precise_answer: &str) -> bool {
        let values: Vec<f64> =
            DECIMAL.find_iter(precise_answer).flat_map(|value| value.as_str().parse()).collect();
        values.len() == self.decimals
            && self.gaps.iter().all(|gap| gap.is_tied_at(values[gap.index]))
    }
}

impl Gap {
    fn between(right: Match<'_>, printed: Match<'_>, index: usize) -> Option<Self> {
        let places =
            |decimal: Match<'_>| decimal.as_str().rsplit('.').next().unwrap_or_default().len();
        let width = 0.1_f64.powi(places(right).max(places(printed)) as i32);
        let (right, printed): (f64, f64) =
            (right.as_str().parse().ok()?, printed.as_str().parse().ok()?);
        let are_neighbours = ((right - printed).abs() / width).round() == 1.0;
        are_neighbours.then_some(Self { index, middle: right.midpoint(printed), width })
    }

    fn is_tied_at(&self, value: f64) -> bool {
        let share =
            (RELATIVE_ERROR * value.abs() / self.width).clamp(NEAR_A_TIE, FURTHEST_FROM_A_TIE);
        (value - self.middle).abs() <= share * self.width
    }
}

/// Whether the limits of a double explain the first word in which the `output` differs from the
/// answer. They do if the right number has more digits than a double keeps and the printed number
/// matches its leading digits, or if the right number is too large for a double.
pub fn differs_only_past_a_double(expected: &str, output: &str) -> bool {
    let mut pairs = words(expected).zip(words(output));
    let Some((right, printed)) = pairs.find(|(right, printed)| right != printed) else {
        return false;
    };
    let (Ok(value), Ok(printed_value)) = (right.parse::<f64>(), printed.parse::<f64>()) else {
        return false;
    };

    if !value.is_finite() {
        // Two kinds of answer parse as infinity but are not caused by the limits of a double:
        // `INF`, which is a word that the statement asks for, and a huge integer, which a solution
        // must print exactly.
        return right.contains('.') || right.ends_with("inf") && !printed_value.is_finite();
    }
    let digits =
        right.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    right.contains('.')
        && digits > SURE_DIGITS
        && (value - printed_value).abs() <= LONG_COMPUTATION_ERROR * value.abs()
}

/// Whether the `output` has NaN or infinity in place of a number of the `expected` answer. Signs and
/// units, as in `-nan%`, do not matter.
pub fn has_nan_for_a_number(expected: &str, output: &str) -> bool {
    words(expected).zip(words(output)).any(|(right, printed)| {
        let is_nan = NOT_FINITE.iter().any(|name| stem(printed).eq_ignore_ascii_case(name));
        is_nan && stem(right).parse::<u128>().is_ok()
    })
}

/// The first run of letters and digits in a `word`.
fn stem(word: &str) -> &str {
    let mut runs = word.split(|character: char| !character.is_alphanumeric());
    runs.find(|run| !run.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("40.000%", "nan%", true)]
    #[case("1 0.5", "1 -nan(ind)", true)]
    #[case("3", "Infinity", true)]
    #[case::any_word_may_be_right("ann", "nan", false)]
    #[case::the_answer_says_so("INF", "INF", false)]
    #[case("40.000%", "40.0001%", false)]
    #[case("2", "banana", false)]
    fn nan_counts_only_in_place_of_a_number(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] has_nan: bool,
    ) {
        assert_eq!(has_nan_for_a_number(expected, output), has_nan);
    }

    #[test]
    fn a_whole_number_past_the_range_of_a_double_is_no_infinity() {
        assert!(!has_nan_for_a_number("1", &"9".repeat(400)));
    }

    #[rstest]
    #[case::up_for_down("1192.702", "1192.703", "1192.70249999999", true)]
    #[case::negative("-0.07", "-0.08", "-0.0750000000", true)]
    #[case::with_units("1.0% 12.3%", "1.0% 12.2%", "1.000000% 12.250000%", true)]
    #[case::truncated("0.667", "0.666", "0.66666666667", false)]
    #[case::nearly_a_tie("0.13", "0.12", "0.1250100000", false)]
    #[case::one_tie_of_two("0.13 0.67", "0.12 0.66", "0.125000 0.666667", false)]
    #[case::two_apart("0.13", "0.11", "0.120000", false)]
    #[case::fewer_places("0.10 0.13", "0.1 0.12", "0.100000 0.125000", false)]
    #[case::another_word("a 0.13", "b 0.12", "a 0.125000", false)]
    fn only_a_tie_may_be_rounded_either_way(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] precise: &str,
        #[case] is_a_tie: bool,
    ) {
        let rounding = OtherRounding::between(expected, output, Comparison::BAEKJOON);
        assert_eq!(rounding.is_some_and(|rounding| rounding.is_only_at_ties(precise)), is_a_tie);
    }

    #[rstest]
    #[case("1049313391268.982", "1049313391268.983", true)]
    #[case(&format!("{}.000", "9".repeat(400)), "Infinity", true)]
    #[case("inf", "Infinity", true)]
    #[case::wrong_early("1049313391268.982", "1049313000000.000", false)]
    #[case::short("0.667", "0.666", false)]
    #[case::whole("1049313391268982000", "1049313391268982001", false)]
    #[case::a_word("INF", "inf", false)]
    fn a_double_is_excused_only_past_its_digits(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] is_excused: bool,
    ) {
        assert_eq!(differs_only_past_a_double(expected, output), is_excused);
    }
}

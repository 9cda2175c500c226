//! Floating-point numbers in an output.

use crate::solution::words;

/// How languages print a floating-point value that is not finite.
const NOT_FINITE: [&str; 3] = ["nan", "inf", "infinity"];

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
}

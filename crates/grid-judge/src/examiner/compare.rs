//! The one place where an output is held against the right one.

use itertools::{EitherOrBoth, Itertools};

use crate::Result;
use crate::problem::{Case, Problem};
use crate::solution::words;

pub fn is_acceptable(problem: &dyn Problem, case: &Case, output: &str) -> Result<bool> {
    let by_checker = problem.check(case, output)?;
    Ok(by_checker.unwrap_or_else(|| words(output).eq(words(&case.expected))))
}

/// Where the first words that differ start, in bytes. A text that has ended gives its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    pub in_expected: usize,
    pub in_output: usize,
}

pub fn first_difference(expected: &str, output: &str) -> Option<Difference> {
    let is_same = |pair: &EitherOrBoth<&str>| matches!(pair, EitherOrBoth::Both(a, b) if a == b);
    let (right, printed) =
        words(expected).zip_longest(words(output)).find(|it| !is_same(it))?.left_and_right();
    let start = |text: &str, word: Option<&str>| {
        word.map_or(text.trim_ascii_end().len(), |word| word.as_ptr().addr() - text.as_ptr().addr())
    };
    Some(Difference { in_expected: start(expected, right), in_output: start(output, printed) })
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
    fn white_space_is_no_difference(
        #[case] expected: &str,
        #[case] output: &str,
        #[case] places: Option<(usize, usize)>,
    ) {
        assert_eq!(
            first_difference(expected, output).map(|it| (it.in_expected, it.in_output)),
            places
        );
    }
}

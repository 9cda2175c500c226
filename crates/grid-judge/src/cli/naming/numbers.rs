//! The numbers in a name that may be a problem's, and the dates and ranges that are not.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::{regex, sites};

const FIRST_PROBLEM: u32 = 1000;
/// The length of Baekjoon's longest number.
const MOST_DIGITS: usize = 5;
const YEARS: std::ops::RangeInclusive<u32> = 2015..=2035;

/// Matches digits that name no problem: a date with its year, or a range such as `1000~1999`.
static NO_PROBLEM: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)(?:^|\D)20[123]\d(?:[-_. ](?:0\d|1[012])(?:[-_. ]?\d\d)?(?:$|\D)| ?(?:년|[상하]반기|summer|winter|spring|fall))|\d+ ?(?:번대|번 ?~|\+$)|\d+ ?~ ?\d*|\d+0[01]-\d+(?:00|99)|(?:day|date)[-_ ]?\d{4}(?:$|\D)",
    )
});
/// Matches the name of a folder for a period, such as a year or a month, whose subfolders are days.
static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)^20[123]\d(?:[-_. ]?\d\d?)?$|^\d\d[-_.](?:0\d|1[012])$|^(?:0\d|1[012])$|\d ?[년월]|^(?:daily|days?|oct|nov|dec)(?:ober|ember)?$",
    )
});

/// The numbers in `name` that could be a problem's, in order and each once.
pub fn in_name(name: &str) -> Vec<u32> {
    let name = NO_PROBLEM.replace_all(name, " ");
    let runs = name
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| run.len() <= MOST_DIGITS || is_padded(run));
    runs.flat_map(str::parse).filter(|&number| number >= FIRST_PROBLEM).unique().collect()
}

/// Whether a `run` of digits is a problem's number with a zero before it, such as `017144`, and not
/// a date such as `031523`.
fn is_padded(run: &str) -> bool {
    let is_a_date =
        |number: u32| is_month_and_day(number / 100) && YEARS.contains(&(2000 + number % 100));
    run.len() == MOST_DIGITS + 1
        && run.starts_with('0')
        && run.parse().is_ok_and(|it| !is_a_date(it))
}

/// Picks the problem's number from the `numbers` in `name`. If there are several, it picks the
/// first one after the word for Baekjoon (such as `BOJ`), provided that all the others look like
/// dates or years. Otherwise it returns `None`.
pub fn the_one(name: &str, numbers: &[u32]) -> Option<u32> {
    if let [only] = numbers {
        return Some(*only);
    }
    let first = *in_name(sites::after_baekjoon(name)?).first()?;
    numbers
        .iter()
        .all(|&other| other == first || is_month_and_day(other) || YEARS.contains(&other))
        .then_some(first)
}

fn is_month_and_day(number: u32) -> bool {
    (1..=12).contains(&(number / 100)) && (1..=31).contains(&(number % 100))
}

/// Whether a folder's number is a day or a year. `depth` is 0 for the folder that holds the file.
pub fn is_a_date(name: &str, path: &Path, above: &[&str], depth: usize) -> bool {
    let [number] = in_name(name)[..] else { return false };
    if sites::named_in(name).is_some() {
        return YEARS.contains(&number) && depth > 0;
    }
    if YEARS.contains(&number) {
        return depth > 0 || name.parse::<u32>().is_err();
    }

    // A folder name such as `0823` must be a date, because problem numbers start at 1000. If a
    // sibling folder has such a name, then a name such as `1014` is taken to be a date too.
    let is_early_day = |name: &str| {
        name.split(|c: char| !c.is_ascii_digit()).any(|run| {
            run.len() == 4 && run.starts_with('0') && run.parse().is_ok_and(is_month_and_day)
        })
    };
    let mut siblings =
        path.parent().and_then(|it| fs::read_dir(it).ok()).into_iter().flatten().flatten();
    is_month_and_day(number)
        && (depth > 0 && sites::named_in(above.first().unwrap_or(&"")).is_none()
            || above.iter().take(2).any(|folder| PERIOD.is_match(folder))
            || siblings.any(|sibling| is_early_day(&sibling.file_name().to_string_lossy())))
}

/// Whether `typed` is `meant` with its digits in another order, or with one of them wrong or missing.
pub fn is_a_typo_for(typed: u32, meant: u32) -> bool {
    let [typed, meant] = [typed, meant].map(|number| number.to_string().into_bytes());
    let without_one = |digits: &[u8]| {
        (0..digits.len()).map(|at| [&digits[..at], &digits[at + 1..]].concat()).collect_vec()
    };
    let wrong_digits = typed.iter().zip(&meant).filter(|(a, b)| a != b).count();
    typed.iter().sorted().eq(meant.iter().sorted())
        || typed.len() == meant.len() && wrong_digits == 1
        || without_one(&meant).contains(&typed)
        || without_one(&typed).contains(&meant)
}

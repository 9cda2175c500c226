//! Recognising a problem's title in the name of a file or a folder.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{regex, sites};
use crate::problem::builtin::{ALL, Definition};
use crate::support::words::Locale;

/// Titles that are also everyday words, such as "stack", and so do not show which problem is meant.
const EVERYDAY_WORDS: &[&str] = &[
    "스택",
    "덱",
    "큐",
    "그래프",
    "수학",
    "조합",
    "과제",
    "숙제",
    "트리",
    "순열",
    "정렬",
    "문자열",
    "구현",
    "배열",
    "집합",
    "수열",
    "소수",
    "문제",
    "연습",
    "시험",
    "게임",
    "공부",
    "풀이",
    "입력",
    "출력",
    "탐색",
    "예제",
    "복습",
    "테스트",
    "알고리즘",
    "스터디",
    "힙",
    "이진트리",
    "부분집합",
    "위상정렬",
    "시뮬레이션",
    "누적합",
    "이분탐색",
    "함수",
    "재귀",
];
/// A title must have this many letters to overrule a number beside it. A shorter one may be
/// somebody's name.
const SHORTEST_CONTRADICTION: usize = 3;

/// Words that stand beside a title, and are no part of it.
static LABELS: LazyLock<Regex> = LazyLock::new(|| {
    let labels = r"(?i)\d{4,}번?|\d+ ?주차|week ?\d+|^main|(?:골드|실버|브론즈|플래티넘|플레|gold|silver|bronze) ?\d|(?:^|[_ ])[bsgp][1-5](?:$|[_ ])";
    regex(labels)
});

/// The library's titles, by Baekjoon's numbers.
pub trait Titles {
    fn title_of(&self, number: u32) -> Option<String>;

    /// The problems whose titles have just these [`letters`]. The first call may take a moment.
    fn with_title(&self, letters: &str) -> &[u32];
}

/// The letters and digits of a `text`, in lower case. Titles are compared in this form.
pub fn letters(text: &str) -> String {
    text.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn unlabelled(name: &str) -> String {
    letters(&LABELS.replace_all(&sites::without_baekjoon(name), " "))
}

fn has_hangul(text: &str) -> bool {
    text.contains(|c| ('가'..='힣').contains(&c))
}

/// Whether `name` holds the title of problem `number`. The name may leave out the end of the
/// title if that is a part in parentheses or a number in a series, such as the 3 of `숨바꼭질 3`.
pub fn confirms(name: &str, number: u32, titles: &dyn Titles) -> bool {
    let Some(title) = titles.title_of(number) else { return false };
    let whole = letters(&title);
    let stem = letters(title.split('(').next().unwrap_or_default());
    let without_part = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = if without_part.is_empty() { &stem } else { without_part };

    let name = letters(&name.replacen(&number.to_string(), "", 1));
    let is_telling = |title: &str| title.chars().count() >= if has_hangul(title) { 1 } else { 3 };
    [&whole, stem].iter().any(|title| is_telling(title) && name.contains(title))
}

/// Whether the title in a folder's `name` shows that the folder is not for problem `number`.
///
/// Tools name folders in the form `1238. Title`. In that form, any title that has little in common
/// with the real one is a contradiction. In other forms, the text beside the number may be a
/// person's name or an algorithm, so it counts only if it is the title of another problem whose
/// number differs by more than 1.
pub fn contradicts(name: &str, number: u32, titles: &dyn Titles) -> bool {
    let own = name
        .strip_prefix(&format!("{number}."))
        .filter(|rest| rest.starts_with(char::is_whitespace));
    let (Some(own), Some(title)) = (own.map(unlabelled), titles.title_of(number)) else {
        return beside_a_number(name, titles)
            .is_some_and(|other| other.abs_diff(number) > 1 && titles.title_of(number).is_some());
    };
    let title = letters(&title);
    let pairs = own.chars().tuple_windows().map(|(a, b)| format!("{a}{b}")).collect_vec();
    let shared = pairs.iter().filter(|pair| title.contains(*pair)).count();
    !title.is_empty() && !pairs.is_empty() && 3 * shared < pairs.len()
}

/// The problem whose title is most of a file's name.
pub fn in_file_name(name: &str, is_baekjoon: bool, titles: &dyn Titles) -> Option<u32> {
    let rest = unlabelled(name);
    // An English title is too often a plain word.
    let is_worth_a_look = has_hangul(&rest) || is_baekjoon && rest.len() > "solution".len();
    if let Some(number) = built_in(name) {
        return Some(number);
    }
    if !is_worth_a_look {
        return None;
    }
    let found = in_library(&rest, titles).map(|(number, _)| number);
    found.or_else(|| before_a_remark(name, titles))
}

/// The problem whose whole title comes before a remark such as `(실패)`. Its punctuation counts, so
/// that `불!` is told from `불`.
fn before_a_remark(name: &str, titles: &dyn Titles) -> Option<u32> {
    let compact =
        |text: &str| text.nfc().filter(|character| !character.is_whitespace()).collect::<String>();
    let title = compact(name.split(['(', '[']).next()?);
    if EVERYDAY_WORDS.contains(&&*title) {
        return None;
    }
    let alike = titles.with_title(&letters(&title));
    // People drop punctuation, so a title with none may be meant for one that has some.
    let can_tell =
        alike.len() == 1 || title.contains(|character: char| !character.is_alphanumeric());
    let is_exact =
        |&&number: &&u32| titles.title_of(number).is_some_and(|own| compact(&own) == title);
    alike.iter().filter(is_exact).exactly_one().ok().copied().filter(|_| can_tell)
}

/// The problem whose title is most of a `name` that has a number too. Only a title in Korean, and
/// not a very short one, counts there.
pub fn beside_a_number(name: &str, titles: &dyn Titles) -> Option<u32> {
    let rest = unlabelled(name);
    let (number, length) = has_hangul(&rest).then(|| in_library(&rest, titles))??;
    (length >= SHORTEST_CONTRADICTION).then_some(number)
}

/// Finds the longest title that makes up more than half of `name`, and returns its problem's number
/// and the title's length. Returns `None` if several problems share that title.
fn in_library(name: &str, titles: &dyn Titles) -> Option<(u32, usize)> {
    let name = name.chars().collect_vec();
    for length in (name.len() / 2 + 1..=name.len()).rev() {
        for start in 0..=name.len() - length {
            let title: String = name[start..start + length].iter().collect();
            // A title with a digit after it belongs to another problem of the same series.
            let is_continued = name.get(start + length).is_some_and(char::is_ascii_digit);
            match titles.with_title(&title) {
                [] => {}
                [number] if !is_continued && !EVERYDAY_WORDS.contains(&&*title) => {
                    return Some((*number, length));
                }
                _ => return None,
            }
        }
    }
    None
}

/// The built-in problem whose title is anywhere in `part`.
///
/// A title that ends in a digit belongs to a series, such as `파이프 옮기기 1`. If `part` has the
/// title without the digit, it is taken to mean the first problem of the series.
pub fn built_in(part: &str) -> Option<u32> {
    let is_named = |problem: &&Definition| {
        let title = problem.title.get(Locale::Ko);
        let words = title.trim_end_matches(|c: char| c.is_ascii_digit());
        let Some(rest) = after(part, words) else { return false };

        let rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
        let digits: String = rest.chars().take_while(char::is_ascii_digit).collect();
        let place = if digits.len() == 1 { digits.as_str() } else { "1" };
        words == title || title.ends_with(place)
    };
    ALL.iter().copied().filter(is_named).exactly_one().ok().map(|problem| problem.number)
}

/// The rest of `text` after the first occurrence of `words`. Only letters and digits are compared,
/// so spaces and punctuation may differ.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    text.char_indices().find_map(|(start, _)| {
        let mut rest = &text[start..];
        for letter in words.chars().filter(|c| c.is_alphanumeric()) {
            rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_prefix(letter)?;
        }
        Some(rest)
    })
}

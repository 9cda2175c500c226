//! The names of judges, as they stand in paths.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Baekjoon,
    Other,
}

/// A short name counts only as a word of its own.
fn pattern(anywhere: &str, as_a_word: &str) -> Regex {
    Regex::new(&format!("(?i){anywhere}|(?:^|[^a-z0-9])(?:{as_a_word})(?:$|[^a-z])"))
        .expect("the pattern is valid")
}

static BAEKJOON: LazyLock<Regex> =
    LazyLock::new(|| pattern("백준|b(?:ae|ea|a|e)c?k_?(?:joon|jun|oj)|acmicpc|boj", "bj"));
static OTHER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "swea|sw_? ?expert|programmers|프로그래머스|leet_?code|리트코드|code_?forces|코드포스|atcoder|정올|jungol|\
         kakao|카카오|softeer|소프티어|code_?tree|코드트리|goorm|hackerrank|codility|algospot|알고스팟|codeup|코드업|\
         project_?euler|codechef|codewars",
        r"pgs|pg|pgm|prg|cf|jol|swe|leet|구름|(?:sw|jo|lc|prog)[-_ ]?\d{3,}",
    )
});
static SWEAS_CLASS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^Solution_?(?:[Dd]\d_?)?\d").expect("the pattern is valid"));

/// A name that holds both, as a study group's may, says nothing.
pub fn named_in(name: &str) -> Option<Site> {
    match (BAEKJOON.is_match(name), OTHER.is_match(name)) {
        (true, false) => Some(Site::Baekjoon),
        (false, true) => Some(Site::Other),
        _ => None,
    }
}

/// SWEA wants a class named `Solution`, where Baekjoon wants `Main`.
pub fn has_sweas_class_name(name: &str) -> bool {
    SWEAS_CLASS.is_match(name)
}

/// `name` without Baekjoon's.
pub fn without_baekjoon(name: &str) -> String {
    BAEKJOON.replace_all(name, " ").into_owned()
}

/// What follows Baekjoon's name.
pub fn after_baekjoon(name: &str) -> Option<&str> {
    BAEKJOON.find(name).map(|found| &name[found.end()..])
}

//! The names of judges, as they stand in paths.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::regex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Baekjoon,
    Other,
}

/// Builds a regex that matches the names of a judge. The long names in `anywhere` match even inside
/// another word. The short names in `as_a_word` match only as separate words.
fn pattern(anywhere: &str, as_a_word: &str) -> Regex {
    regex(&format!("(?i){anywhere}|(?:^|[^a-z0-9])(?:{as_a_word})(?:$|[^a-z])"))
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
/// Matches the file names that are usual on the judges SWEA and Programmers. One form is
/// `Solution1949`: both sites require a class named `Solution`, whereas Baekjoon requires `Main`.
/// The other form is `Lv2_12945`: a prefix such as a Programmers level, and then a number that
/// starts with 129 or 176. Those are the Programmers numbers that could be mistaken for Baekjoon's.
static OTHER_SITES_FILE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^Solution_?(?:[Dd]\d_?)?\d|(?i)^(?:s|sol|pro|l|lv|level)\.?\d?[-_ ]?(?:129|176)\d\d(?:$|\D)",
    )
});
/// Matches a user name such as `kim1122`: letters and then digits, with nothing between them.
static USER_NAME: LazyLock<Regex> = LazyLock::new(|| regex(r"^([A-Za-z]{2,})\d+$"));
/// These words stand before a problem's number, and are nobody's name.
const LABELS: &[&str] = &[
    "main", "sol", "solve", "solution", "problem", "prob", "pro", "no", "num", "ex", "quiz",
    "test", "code", "bfs", "dfs", "dp",
];

/// The judge that a file's or folder's `name` mentions. A name with both Baekjoon and another
/// judge, as a study group's may have, gives `None`.
pub fn named_in(name: &str) -> Option<Site> {
    match (BAEKJOON.is_match(name), OTHER.is_match(name)) {
        (true, false) => Some(Site::Baekjoon),
        (false, true) => Some(Site::Other),
        _ => None,
    }
}

/// Whether a file's name has the form that another site's solutions have.
pub fn is_named_for_another_site(name: &str) -> bool {
    OTHER_SITES_FILE.is_match(name)
}

/// Whether a name has the form of `kim1122`, and no word that marks its number as a problem's.
pub fn is_a_user_name(name: &str) -> bool {
    let letters = USER_NAME.captures(name).map(|groups| groups[1].to_lowercase());
    letters.is_some_and(|letters| !LABELS.contains(&&*letters)) && named_in(name).is_none()
}

/// The `name` with each mention of Baekjoon removed.
pub fn without_baekjoon(name: &str) -> String {
    BAEKJOON.replace_all(name, " ").into_owned()
}

/// The part of `name` after its first mention of Baekjoon.
pub fn after_baekjoon(name: &str) -> Option<&str> {
    BAEKJOON.find(name).map(|found| &name[found.end()..])
}

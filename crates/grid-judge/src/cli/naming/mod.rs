//! Telling the problem from a solution's path.

use std::path::{Component, Path};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::builtin::{ALL, Definition};
use crate::words::Locale;

/// People pad a number with zeros to the length of BOJ's longest. A longer run is something else.
const MOST_DIGITS: usize = 5;

/// The problem that the nearest part of `path` names. A part that names two settles nothing.
pub fn in_path(path: &Path) -> Option<&'static Definition> {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            // macOS stores Hangul letter by letter, not syllable by syllable.
            Component::Normal(part) => parts.push(part.to_string_lossy().nfc().collect::<String>()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }

    let mut named = parts.iter().rev().flat_map(|part| [by_number(part), by_title(part)]);
    named.find(|problems| !problems.is_empty())?.into_iter().exactly_one().ok()
}

fn by_number(part: &str) -> Vec<&'static Definition> {
    let runs = part.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() <= MOST_DIGITS);
    let numbers: Vec<u32> = runs.flat_map(str::parse).collect();
    ALL.iter().copied().filter(|problem| numbers.contains(&problem.number)).collect()
}

/// A title that ends in a digit is one of a series, and with no digit it means the first.
fn by_title(part: &str) -> Vec<&'static Definition> {
    let is_named = |problem: &&Definition| {
        let title = problem.title.get(Locale::Ko);
        let words = title.trim_end_matches(|c: char| c.is_ascii_digit());
        let Some(rest) = after(part, words) else { return false };

        let rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
        let digits: String = rest.chars().take_while(char::is_ascii_digit).collect();
        let place = if digits.len() == 1 { digits.as_str() } else { "1" };
        words == title || title.ends_with(place)
    };
    ALL.iter().copied().filter(is_named).collect()
}

/// What follows `words` in `text`, where anything but letters and digits may stand between them.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    text.char_indices().find_map(|(start, _)| {
        let mut rest = &text[start..];
        for letter in words.chars().filter(|c| c.is_alphanumeric()) {
            rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_prefix(letter)?;
        }
        Some(rest)
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("/a/1600.py", Some(1600))]
    #[case("/a/01600.py", Some(1600))]
    #[case("/a/BOJ_1600_말이되고픈원숭이.cpp", Some(1600))]
    #[case("/P_17070/이름_P_17070.java", Some(17070))]
    #[case("/20231025/b_17070_파이프옮기기1/app.js", Some(17070))]
    #[case("/백준/Gold/말이\u{2005}되고픈\u{2005}원숭이.py", Some(1600))]
    #[case("/16주차_말이되고픈원숭이.py", Some(1600))]
    #[case("/1600/도로의_개수.py", Some(1577))]
    #[case("/1600/../1577/a.py", Some(1577))]
    #[case("/1577/1600/../a.py", Some(1577))]
    #[case("/a/파이프 옮기기.py", Some(17070))]
    #[case("/a/파이프 옮기기 2.py", Some(17069))]
    #[case("/a/파이프옮기기_230215.py", Some(17070))]
    #[case("/a/17069_파이프옮기기.py", Some(17069))]
    #[case("/20170701/160012.py", None)]
    #[case("/1600/17070_17069.py", None)]
    fn the_nearest_part_names_the_problem(#[case] path: &str, #[case] number: Option<u32>) {
        for spelling in [path.to_owned(), path.nfd().collect()] {
            assert_eq!(in_path(Path::new(&spelling)).map(|problem| problem.number), number);
        }
    }
}

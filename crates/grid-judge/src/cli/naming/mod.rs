//! Works out from a solution's path which problem it solves. There are thousands of problems, so
//! nearly any number in a path is some problem's number. When the path is unclear, this module
//! therefore names no problem rather than a wrong one.

mod numbers;
mod sites;
#[cfg(test)]
mod tests;
mod titles;

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use regex_lite::Regex;
use sites::Site;
pub use titles::{Titles, letters};
use unicode_normalization::UnicodeNormalization;

use crate::support::terminal::path_name;

/// A folder with a multiple of this as its name, such as `2000`, holds a range of problems.
const RANGE_OF_A_FOLDER: u32 = 100;

/// What a solution's path says about its problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// A Baekjoon number, though we may not have that problem. It is a guess if neither a title nor
    /// Baekjoon's name in the path supports it.
    Number {
        number: u32,
        is_guess: bool,
    },
    /// The path names another judge, such as Programmers.
    OtherSite,
    /// A folder has a Baekjoon number, and a title that is plainly not that problem's.
    OtherTitle,
    Nothing,
}

impl Named {
    /// A number that is no guess, since a title in the path supports it.
    fn sure(number: u32) -> Self {
        Self::Number { number, is_guess: false }
    }
}

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// The problem that the file's name gives, or else the nearest of the `folders` above it that gives
/// one. `path` must be absolute.
pub fn in_path(path: &Path, folders: usize, titles: &dyn Titles) -> Named {
    let mut parts = parts(path, folders);
    forget_user_names(&mut parts, titles);
    let Some((file, above)) = parts.split_first() else { return Named::Nothing };
    let site = parts.iter().find_map(|part| sites::named_in(&part.name));
    let is_baekjoon = site == Some(Site::Baekjoon);

    // If the file's name holds a number and the title of that Baekjoon problem, the file is
    // for that problem. This is checked first, because a title may contain the name of another
    // site, as `15998_카카오머니` contains Kakao.
    let own_numbers = numbers::in_name(&file.name);
    if let Some(number) = titled_number(&file.name, titles) {
        return Named::sure(number);
    }
    if site == Some(Site::Other) || site.is_none() && sites::is_named_for_another_site(&file.name) {
        return Named::OtherSite;
    }

    // In a folder with a number and its title, a file such as `kim1122` is named after a member of
    // a study group. A file that has just the title may have numbers too, as `2048 (Easy)` does.
    let is_a_members_name = file.name.starts_with(|c: char| c.is_ascii_alphabetic())
        && sites::named_in(&file.name).is_none()
        && titles::beside_a_number(&file.name, titles).is_none();
    let is_the_title_of =
        |number: u32| titles.title_of(number).is_some_and(|it| letters(&it) == letters(&file.name));
    if let Some(number) = above.first().and_then(|folder| titled_number(&folder.name, titles))
        && (is_a_members_name || is_the_title_of(number))
        && !own_numbers.is_empty()
    {
        return Named::sure(number);
    }

    let title = || titles::in_file_name(&file.name, is_baekjoon, titles);
    match numbers::the_one(&file.name, &own_numbers) {
        Some(number) => return settle(number, &file.name, is_baekjoon, titles),
        None if !own_numbers.is_empty() => return Named::Nothing,
        None => {}
    }

    let by_folder = in_folders(above, is_baekjoon, titles);
    match (by_folder, title()) {
        (Named::Number { number, .. }, _) if titles::confirms(&file.name, number, titles) => {
            Named::sure(number)
        }
        (_, Some(number)) => Named::Number { number, is_guess: !is_baekjoon },
        (named, None) => named,
    }
}

/// Removes the digits from user names. Under a folder that names a problem, `kim1122` is a person,
/// and not problem 1122.
fn forget_user_names(parts: &mut [Part], titles: &dyn Titles) {
    for index in 0..parts.len() {
        let is_under_a_problem = || {
            matches!(
                in_folders(&parts[index + 1..], false, titles),
                Named::Number { number, is_guess } if !is_guess || number % RANGE_OF_A_FOLDER != 0
            )
        };
        if sites::is_a_user_name(&parts[index].name) && is_under_a_problem() {
            parts[index].name.retain(|character| !character.is_ascii_digit());
        }
    }
}

/// A number in `name` whose problem's title is there too. Such a number is no date, even if it
/// looks like one, as `010828` does.
fn titled_number(name: &str, titles: &dyn Titles) -> Option<u32> {
    name.split(|c: char| !c.is_ascii_digit())
        .flat_map(str::parse)
        .find(|&number| titles::confirms(name, number, titles))
}

/// The problem of a file whose `name` holds a `number`. The name may also hold the title of a
/// different problem. If `number` looks like a typo for that problem's number, the title decides.
/// Otherwise the two conflict, and the result is `Named::Nothing`.
fn settle(number: u32, name: &str, is_baekjoon: bool, titles: &dyn Titles) -> Named {
    match titles::beside_a_number(name, titles) {
        Some(titled) if numbers::is_a_typo_for(number, titled) => Named::sure(titled),
        Some(titled) if titled != number => Named::Nothing,
        _ => Named::Number { number, is_guess: !is_baekjoon },
    }
}

fn in_folders(folders: &[Part], is_baekjoon: bool, titles: &dyn Titles) -> Named {
    for (depth, folder) in folders.iter().enumerate() {
        let found = numbers::in_name(&folder.name);
        if let Some(number) = titled_number(&folder.name, titles) {
            return Named::sure(number);
        }
        let above = folders[depth + 1..].iter().map(|part| part.name.as_str()).collect_vec();
        if numbers::is_a_date(&folder.name, &folder.path, &above, depth) {
            continue;
        }
        match (numbers::the_one(&folder.name, &found), titles::built_in(&folder.name)) {
            (Some(number), _)
                if !is_baekjoon && titles::contradicts(&folder.name, number, titles) =>
            {
                return Named::OtherTitle;
            }
            (Some(number), _) => return Named::Number { number, is_guess: !is_baekjoon },
            (None, Some(number)) => return Named::sure(number),
            (None, None) if !found.is_empty() => break,
            (None, None) => {}
        }
    }
    Named::Nothing
}

struct Part {
    name: String,
    path: PathBuf,
}

/// The file without its extension, and then its folders, the nearest first.
fn parts(path: &Path, folders: usize) -> Vec<Part> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(component),
        }
    }

    let mut parts = Vec::new();
    for path in plain.ancestors().take(folders.saturating_add(1)) {
        let name = if parts.is_empty() { path.file_stem() } else { path.file_name() };
        // macOS stores Hangul letter by letter, not syllable by syllable.
        let name = name.map(|name| path_name(Path::new(name)).nfc().collect());
        parts.extend(name.map(|name| Part { name, path: path.to_owned() }));
    }
    parts
}

//! Inputs and their answers, as people store them: `1.in` with `1.out`, `input1.txt` with
//! `output1.txt`, `in/1.txt` with `out/1.txt`, `01` with `01.a`, and so on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{File, file_name, files_in, siblings, words};
use crate::Result;
use crate::language::Language;
use crate::support::encoding::decode_file;
use crate::support::files;

const PLAIN_TEXT: [&str; 2] = [".txt", ".dat"];
const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// Matches the name of a folder that holds this problem's cases. Any other folder may hold another
/// problem's.
static FOLDER_OF_CASES: LazyLock<Regex> = LazyLock::new(|| {
    let names = "data|secret|hidden|(?:sample|example|test|case|subtask|group)s?(?:[-_ ]?(?:case|data|set)s?)?|tc|예제";
    Regex::new(&format!(r"^(?:{names})(?:[-_ ]?\d+)?$")).expect("the pattern is valid")
});
/// Matches a word in a file's name that tells its role. A short word such as `in` must not be part
/// of a longer one.
static ROLE_WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(expected[-_ ]?output|input|output|answer|expected|입력|출력)|(?:^|[^a-z])(in|out|ans)(?:$|[^a-z])")
        .expect("the pattern is valid")
});

/// An input, and the file with its answer if there is one.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The input's path within the problem's folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Pair {
    /// The pair for one input file that the user names, with the answer in the same folder if there
    /// is one.
    pub fn of_file(path: &Path) -> Result<Self> {
        let file = |path: PathBuf| File { name: file_name(&path).nfc().collect(), path };
        let own = file(path.to_owned());
        let key = Half::of(&own).key;

        let beside = siblings(&std::path::absolute(path)?).map(file);
        let relatives =
            beside.filter(|other| Half::of(other).key == key && other.path.is_file()).collect_vec();
        let pair = pair_up(&relatives)?.pairs.into_iter().find(|pair| pair.name == own.name);
        Ok(Self { name: own.name, input: own.path, answer: pair.and_then(|pair| pair.answer) })
    }

    pub fn is_sample(&self) -> bool {
        let name = self.name.to_lowercase();
        ["sample", "example", "예제"].iter().any(|word| name.contains(word))
    }
}

/// The pairs among some files, and the names of the files that look like half of a pair but have no
/// partner.
pub struct Found {
    pub pairs: Vec<Pair>,
    pub unused: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    /// A file such as `1.out`. It is the answer, unless the input also has an [`Self::Answer`] file
    /// such as `1.ans`. In that case it is assumed to be a solution's output, which an editor saved
    /// from its last run.
    Output,
}

/// A file that may be one half of a pair, with what its name says.
struct Half<'a> {
    file: &'a File,
    role: Option<Role>,
    /// The file's path without the words that tell its role, such as `in` and `out`. An input and
    /// its answer have the same key.
    key: String,
    /// The file's path with `*` in place of the words that tell its role. `1.in` and `in1.txt` have
    /// the same `key` but different forms, so each can be matched with its own answer.
    form: String,
}

/// The text of an input or an answer, with `\n` for each line break and one at the end.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(files::as_input(&files::read_data(path)?))
}

/// The pairs in a `folder` that holds only cases, so its subfolders may have any names.
pub fn pairs_in(folder: &Path) -> Result<Found> {
    pair_up(&files_in(folder)?)
}

/// The pairs among a problem's `files`. An input in a folder that is not named for cases is
/// reported as unused.
pub(super) fn find(files: &[File]) -> Result<Found> {
    let (own, others): (Vec<File>, Vec<File>) = files
        .iter()
        .cloned()
        .partition(|file| file.is_at_the_top() || is_in_a_folder_of_cases(&file.name));
    let mut found = pair_up(&own)?;
    let strays = others.into_iter().map(|file| file.name).filter(|name| is_an_input(name));
    found.unused.extend(strays);
    Ok(found)
}

pub fn is_an_input(name: &str) -> bool {
    role_of(name) == Some(Role::Input)
}

pub(super) fn may_hold_a_case(name: &str) -> bool {
    role_of(name).is_some() || is_in_a_folder_of_cases(name)
}

fn role_of(name: &str) -> Option<Role> {
    Half::of(&File { name: name.to_owned(), path: PathBuf::new() }).role
}

/// Whether the first part of the path `name` is a folder for cases, such as `tests` or `input`.
pub(super) fn is_in_a_folder_of_cases(name: &str) -> bool {
    let folder = name.split('/').next().unwrap_or_default().to_lowercase();
    FOLDER_OF_CASES.is_match(&folder) || Role::of_folder(&folder).is_some()
}

fn pair_up(files: &[File]) -> Result<Found> {
    let is_data = |file: &&File| Language::of_file(&file.path).is_none();
    let halves = files.iter().filter(is_data).map(Half::of).collect_vec();
    let (answers, others): (Vec<&Half<'_>>, Vec<&Half<'_>>) =
        halves.iter().partition(|half| half.role > Some(Role::Input));
    let answers_by_key = answers.iter().copied().into_group_map_by(|answer| answer.key.clone());
    let inputs_by_key =
        others.iter().filter(|half| half.role.is_some()).counts_by(|half| &half.key);

    let mut found = Found { pairs: Vec::new(), unused: Vec::new() };
    let mut used = HashSet::new();
    for input in &others {
        // An answer may also hold the input's whole name, as `1.in.out` does.
        let keys = [input.key.clone(), input.file.name.to_lowercase()].into_iter().dedup();
        let mut candidates =
            keys.filter_map(|key| answers_by_key.get(&key)).flatten().copied().collect_vec();
        let rivals = inputs_by_key.get(&input.key).copied().unwrap_or(0);
        if rivals > 1 {
            candidates.retain(|answer| answer.form == input.form);
        }

        let is_named_so = input.file.is_at_the_top() && input.key.starts_with("testcase");
        if input.role.is_none() && (rivals > 0 || candidates.is_empty() && !is_named_so) {
            continue;
        }
        let answer = the_answer(&candidates, &mut used)?;
        if answer.is_none() && input.file.path.metadata().is_ok_and(|it| it.len() == 0) {
            found.unused.push(input.file.name.clone());
            continue;
        }
        let File { name, path } = input.file.clone();
        found.pairs.push(Pair { name, input: path, answer });
    }

    // A file such as `singlegen.py.out` is the answer to the input that a generator prints, so it
    // has no input file. It is not reported as unused, because `read_programs` uses it.
    let is_unused =
        |name: &String| !used.contains(name) && !name.to_lowercase().starts_with("singlegen");
    found.unused.extend(answers.iter().map(|answer| answer.file.name.clone()).filter(is_unused));
    Ok(found)
}

/// Chooses the answer file among the `candidates`, preferring `Role::Answer` to `Role::Output`. The
/// chosen file and all candidates with the same text are added to `used`. It is an error if a
/// candidate has the same role as the chosen file but a different text.
fn the_answer(candidates: &[&Half<'_>], used: &mut HashSet<String>) -> Result<Option<PathBuf>> {
    let Some(best) = candidates.iter().min_by_key(|answer| answer.role) else { return Ok(None) };
    let text = |answer: &Half<'_>| -> Result<String> {
        let bytes = files::read_data(&answer.file.path)?;
        Ok(decode_file(&bytes).0.trim_ascii_end().to_owned())
    };

    for answer in candidates {
        if answer.file.name == best.file.name || text(answer)? == text(best)? {
            used.insert(answer.file.name.clone());
        } else if answer.role == best.role {
            return Err(words::two_answer_files(&best.file.name, &answer.file.name));
        }
    }
    Ok(Some(best.file.path.clone()))
}

impl Role {
    fn of_word(word: &str) -> Option<Self> {
        match word {
            "in" | "input" | "입력" => Some(Self::Input),
            "out" | "output" | "출력" => Some(Self::Output),
            "ans" | "answer" => Some(Self::Answer),
            _ => word.starts_with("expected").then_some(Self::Answer),
        }
    }

    fn of_folder(name: &str) -> Option<Self> {
        Self::of_word(name).or_else(|| Self::of_word(name.strip_suffix('s')?))
    }
}

impl<'a> Half<'a> {
    /// Finds the `file`'s role from its extension, or else from a word in its name, or else from
    /// its folder.
    fn of(file: &'a File) -> Self {
        let path = file.name.to_lowercase();
        let mut folders = path.split('/').collect_vec();
        let whole_name = folders.pop().unwrap_or_default();
        let name =
            PLAIN_TEXT.iter().find_map(|end| whole_name.strip_suffix(end)).unwrap_or(whole_name);

        let mut role_of_folder = None;
        let mut key = String::new();
        for folder in folders {
            let role = Role::of_folder(folder);
            role_of_folder = role.or(role_of_folder);
            key += if role.is_some() { "*" } else { folder };
            key += "/";
        }

        let is_plain_text = name != whole_name || !name.contains('.');
        let mark = in_extension(name).or_else(|| in_name(name).filter(|_| is_plain_text));
        let Some(Mark { role, before, after }) = mark else {
            key += name;
            let role = role_of_folder.filter(|_| is_plain_text);
            return Self { file, role, form: key.clone(), key };
        };
        let form = format!("{key}{before}*{after}");
        key +=
            [before, after].map(|part| part.trim_matches(SEPARATORS)).join("/").trim_matches('/');
        Self { file, role: Some(role), key, form }
    }
}

/// The word that tells a file's role, with the rest of its name.
struct Mark<'a> {
    role: Role,
    before: &'a str,
    after: &'a str,
}

fn in_extension(name: &str) -> Option<Mark<'_>> {
    for (dot, _) in name.rmatch_indices('.') {
        let extension = name[dot + 1..].split('.').next()?;
        let (before, after) = (&name[..dot], &name[dot + 1 + extension.len()..]);
        let is_polygons = extension == "a" && after.is_empty();
        if let Some(role) = Role::of_word(extension).or(is_polygons.then_some(Role::Answer)) {
            return Some(Mark { role, before, after });
        }
    }
    None
}

fn in_name(name: &str) -> Option<Mark<'_>> {
    let found = ROLE_WORD.captures_iter(name).last()?;
    let word = found.get(1).or(found.get(2))?;
    let role = Role::of_word(word.as_str())?;
    Some(Mark { role, before: &name[..word.start()], after: &name[word.end()..] })
}

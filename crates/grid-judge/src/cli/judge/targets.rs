//! From the words of a command line to the solutions that they mean.

use std::collections::{BTreeMap, HashSet};
use std::path::{self, Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use itertools::Itertools;

use super::{Arguments, changes, sources};
use crate::cli::naming::Named;
use crate::cli::{Catalogue, Listing};
use crate::toolchain::Language;
use crate::words::{Text, errors, report as words};
use crate::{Error, Result};

#[derive(Clone)]
pub enum Target {
    File(PathBuf),
    Command(String),
}

impl Target {
    /// `None` for a command.
    pub fn file_name(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(path.to_string_lossy().into_owned()),
            Self::Command(_) => None,
        }
    }
}

pub struct Entry {
    pub target: Target,
    /// The error says why it cannot be judged.
    pub problem: Result<Listing>,
    /// Whether only a bare number or title in its path named the problem.
    pub is_guess: bool,
}

/// Why one of many files is not judged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    NoSource,
    NoSolution,
    OtherSite,
    Nameless,
    OtherProblem,
    NeedsLibrary,
    NotInLibrary,
    Unjudgeable,
}

impl Skip {
    pub fn reason(self) -> Text {
        match self {
            Self::NoSource => words::NO_SOURCE,
            Self::NoSolution => words::NO_SOLUTION,
            Self::OtherSite => words::OTHER_SITE,
            Self::Nameless => words::NAMELESS,
            Self::OtherProblem => words::OTHER_PROBLEM,
            Self::NeedsLibrary => words::NEEDS_LIBRARY,
            Self::NotInLibrary => words::NOT_IN_LIBRARY,
            Self::Unjudgeable => words::UNJUDGEABLE,
        }
    }
}

#[derive(Default)]
pub struct Targets {
    pub entries: Vec<Entry>,
    /// Whether they get a table, as several paths or a folder do, however few they turn out to be.
    pub are_many: bool,
    pub skipped: BTreeMap<Skip, usize>,
}

/// One of many files, and how many of its folders may name its problem.
struct Found {
    path: PathBuf,
    folders: usize,
    /// Those within the folder that was searched.
    inner_folders: usize,
}

impl Targets {
    /// `command` is what the user typed, for advice.
    pub fn new(arguments: &Arguments, catalogue: &Catalogue<'_>, command: &str) -> Result<Self> {
        let words = arguments.words.iter().flat_map(|word| expanded(word)).collect_vec();
        let (named, paths) = split_off_problem(catalogue, &words, arguments.cmd.is_some())?;
        let asked_for = catalogue.given_folder().or(named);
        let one = |entry: Entry| Ok(Self { entries: vec![entry], ..Self::default() });

        if let Some(line) = &arguments.cmd {
            let problem =
                asked_for.or_else(|| catalogue.given_parts()).filter(|_| paths.is_empty());
            let problem = problem.ok_or_else(|| errors::command_needs_a_problem(command))?;
            return one(Entry {
                target: Target::Command(line.clone()),
                problem: Ok(problem),
                is_guess: false,
            });
        }

        let is_only_a_problem =
            |path: &PathBuf| !path.exists() && catalogue.look_up(&path.to_string_lossy()).is_some();
        match paths {
            _ if paths.iter().all(is_only_a_problem) => Err(errors::needs_a_solution(command)),
            [path] if !path.is_dir() && arguments.since.is_none() => {
                one(single(catalogue, path, asked_for, command))
            }
            _ => Self::many(arguments, catalogue, paths, asked_for.as_ref()),
        }
    }

    fn many(
        arguments: &Arguments,
        catalogue: &Catalogue<'_>,
        paths: &[PathBuf],
        asked_for: Option<&Listing>,
    ) -> Result<Self> {
        let mut targets = Self { are_many: true, ..Self::default() };
        let excluded = arguments.problems.paths();
        for path in paths.iter().unique() {
            let changed = arguments
                .since
                .as_deref()
                .filter(|_| path.exists())
                .map(|it| changes::since(it, path))
                .transpose()?;
            let is_wanted =
                |path: &Path| changed.as_ref().is_none_or(|changed| is_among(path, changed));

            if !path.is_dir() {
                if is_wanted(path) {
                    let found = Found { path: path.clone(), folders: usize::MAX, inner_folders: 0 };
                    targets.add(found, arguments, catalogue, asked_for);
                }
                continue;
            }
            for file in sources::under(path, &excluded) {
                match file {
                    Ok(file) if is_wanted(&file) => {
                        targets.add(Found::under(path, file), arguments, catalogue, asked_for)
                    }
                    Ok(_) => {}
                    Err((path, error)) => targets.fail(path, error),
                }
            }
        }
        Ok(targets)
    }

    fn fail(&mut self, path: PathBuf, error: Error) {
        self.entries.push(Entry {
            target: Target::File(path),
            problem: Err(error),
            is_guess: false,
        });
    }

    fn add(
        &mut self,
        found: Found,
        arguments: &Arguments,
        catalogue: &Catalogue<'_>,
        asked_for: Option<&Listing>,
    ) {
        if let Err(cause) = found.path.metadata() {
            let error = errors::cannot_read(found.path.display(), cause);
            return self.fail(found.path, error);
        }
        let entry = match Language::of_file(&found.path).or(arguments.lang) {
            None => Err(Skip::NoSource),
            Some(language) if !sources::is_a_solution(&found.path, language) => {
                Err(Skip::NoSolution)
            }
            Some(_) => found.entry(catalogue, asked_for),
        };
        match entry {
            Ok(entry) => self.entries.push(entry),
            Err(skip) => *self.skipped.entry(skip).or_default() += 1,
        }
    }
}

impl Found {
    /// Every part of the path as it was typed counts, and the current folder's name.
    fn under(folder: &Path, path: PathBuf) -> Self {
        let names =
            |path: &Path| path.components().filter(|it| matches!(it, Component::Normal(_))).count();
        let is_under_the_current_one = !folder.starts_with("..") || names(folder) == 0;
        let folders = names(&path) - 1 + usize::from(is_under_the_current_one);
        Self { folders, inner_folders: names(&path) - names(folder) - 1, path }
    }

    fn entry(
        self,
        catalogue: &Catalogue<'_>,
        asked_for: Option<&Listing>,
    ) -> std::result::Result<Entry, Skip> {
        let entry = |problem: Listing, is_guess: bool| Entry {
            target: Target::File(self.path.clone()),
            problem: Ok(problem),
            is_guess,
        };
        if let Some(asked) = asked_for {
            let is_asked = |number: u32| {
                catalogue.look_up(&number.to_string()).is_some_and(|it| it.is_like(asked))
            };
            return match catalogue.named_by(&self.path, self.inner_folders) {
                _ if asked.number().is_none() => Ok(entry(asked.clone(), false)),
                Named::OtherSite => Err(Skip::OtherSite),
                Named::Number { number, .. }
                    if asked.number() != Some(number) && !is_asked(number) =>
                {
                    Err(Skip::OtherProblem)
                }
                _ => Ok(entry(asked.clone(), false)),
            };
        }

        let skip = match catalogue.named_by(&self.path, self.folders) {
            Named::Number { number, is_guess } => match catalogue.look_up(&number.to_string()) {
                Some(problem) => return Ok(entry(problem, is_guess)),
                None if catalogue.library.is_none() => Skip::NeedsLibrary,
                None => Skip::NotInLibrary,
            },
            Named::OtherSite => Skip::OtherSite,
            Named::Nothing => Skip::Nameless,
        };
        catalogue.given_parts().map(|problem| entry(problem, false)).ok_or(skip)
    }
}

/// A file that is named alone is never skipped.
fn single(
    catalogue: &Catalogue<'_>,
    path: &Path,
    asked_for: Option<Listing>,
    command: &str,
) -> Entry {
    let target = Target::File(path.to_owned());
    if let Some(problem) = asked_for {
        return Entry { target, problem: Ok(problem), is_guess: false };
    }

    let found = Found { path: path.to_owned(), folders: usize::MAX, inner_folders: 0 };
    found.entry(catalogue, None).unwrap_or_else(|_| {
        let error = match (path.metadata(), catalogue.named_by(path, usize::MAX)) {
            (Err(cause), _) => errors::cannot_read(path.display(), cause),
            (_, Named::Number { number, .. }) => catalogue.unknown(&number.to_string()),
            (_, Named::OtherSite) => errors::other_site(path.display()),
            (_, Named::Nothing) => errors::problem_not_in_path(path.display(), command),
        };
        Entry { target, problem: Err(error), is_guess: false }
    })
}

fn is_among(path: &Path, files: &HashSet<PathBuf>) -> bool {
    dunce::canonicalize(path).is_ok_and(|path| files.contains(&path))
}

/// The paths that a word such as `*.java` means, since not every shell expands it. A word that is
/// a path itself, or that matches none, stays as it is.
fn expanded(word: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Some(text) = word.to_str().filter(|text| text.contains('*') && !word.exists()) {
        // Brackets are common in the names of solutions, so only the star is special.
        let pattern = text.split('*').map(Pattern::escape).join("*");
        let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        paths.extend(glob::glob_with(&pattern, options).into_iter().flatten().flatten());
    }
    if paths.is_empty() { vec![word.to_owned()] } else { paths }
}

/// The first word is PROBLEM only if something to judge follows it.
fn split_off_problem<'a>(
    catalogue: &Catalogue<'_>,
    words: &'a [PathBuf],
    has_command: bool,
) -> Result<(Option<Listing>, &'a [PathBuf])> {
    let Some((first, rest)) =
        words.split_first().filter(|(_, rest)| has_command || !rest.is_empty())
    else {
        return Ok((None, words));
    };
    let name = first.to_string_lossy();
    let is_like_a_path = name.contains(|c| c == '.' || path::is_separator(c));
    // `boj/1000 boj/1001` are folders of solutions if they are there, though they are ids too.
    let is_a_folder_here = is_like_a_path && first.exists();
    match catalogue.look_up(&name).filter(|_| !is_a_folder_here) {
        Some(problem) => Ok((Some(problem), rest)),
        None if first.exists() || is_like_a_path && !has_command => Ok((None, words)),
        None => catalogue
            .given_folder()
            .or_else(|| catalogue.given_parts())
            .map(|it| (Some(it), rest))
            .ok_or_else(|| catalogue.unknown(&name)),
    }
}

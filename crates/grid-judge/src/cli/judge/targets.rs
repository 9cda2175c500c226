//! From the words of a command line to the solutions that they mean.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use itertools::Itertools;

use super::{Arguments, changes, sources};
use crate::cli::catalogue::number_in_address;
use crate::cli::naming::Named;
use crate::cli::{Catalogue, Listing};
use crate::language::Language;
use crate::support::terminal::{decoded_path, path_name};
use crate::support::words::{Text, Unjudgeable, errors, report as words};
use crate::{Error, Result};

/// A solution to judge: a source file, or the shell command of `--cmd`.
#[derive(Clone)]
pub enum Target {
    File(PathBuf),
    Command(String),
}

impl Target {
    /// The file's path as text, or `None` for a command.
    pub fn file_name(&self) -> Option<String> {
        self.path().map(decoded_path)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Command(_) => None,
        }
    }
}

/// A solution, with the problem that it is to be judged on.
pub struct Entry {
    pub target: Target,
    /// The solution's problem, or the reason why the solution cannot be judged.
    pub problem: Result<Listing>,
    /// Whether the problem is only a guess, because nothing but a bare number or a title in the
    /// solution's path identified it.
    pub is_guess: bool,
}

impl Entry {
    /// An entry whose problem is not a guess.
    fn new(target: Target, problem: Result<Listing>) -> Self {
        Self { target, problem, is_guess: false }
    }

    /// The solution's problem, or the error that says why it has none.
    pub fn listing(&self) -> Result<&Listing> {
        self.problem.as_ref().map_err(Clone::clone)
    }

    /// The id of the solution's problem, or an empty string if it has none.
    pub fn problem_id(&self) -> String {
        self.problem.as_ref().map_or(String::new(), Listing::id)
    }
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
    OtherTitle,
    LeavesTheFolder,
    Unjudgeable(Unjudgeable),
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
            Self::OtherTitle => words::OTHER_TITLE,
            Self::LeavesTheFolder => words::LEAVES_THE_FOLDER,
            Self::Unjudgeable(Unjudgeable::NoAnswers) => words::NO_ANSWERS,
            Self::Unjudgeable(Unjudgeable::TooFewVoters) => words::TOO_FEW_VOTERS,
            Self::Unjudgeable(Unjudgeable::NoChecker) => words::NO_CHECKER,
            Self::Unjudgeable(Unjudgeable::NoInputs) => words::NO_INPUTS,
            Self::Unjudgeable(Unjudgeable::ReferenceDoesNotBuild) => {
                words::REFERENCE_DOES_NOT_BUILD
            }
            Self::Unjudgeable(Unjudgeable::Unsupported) => words::UNSUPPORTED,
        }
    }
}

/// The solutions that a command line names, and the files that are skipped.
#[derive(Default)]
pub struct Targets {
    pub entries: Vec<Entry>,
    /// Whether the output is a table. It is for a folder or several paths, even if they hold only
    /// one solution.
    pub are_many: bool,
    /// The solutions that `--since` does not judge. They still take part in votes.
    pub unchanged: Vec<Entry>,
    /// The skipped files, by reason. Each is listed by its problem's number if its path names one,
    /// and otherwise by its path.
    pub skipped: BTreeMap<Skip, Vec<String>>,
    pub notes: Vec<Text>,
}

/// A file that may be a solution. `folders` is the number of its parent folders, counted from the
/// nearest one, whose names may be used to identify its problem.
struct Found {
    path: PathBuf,
    folders: usize,
    /// How many of the file's folders lie inside the folder that was searched.
    inner_folders: usize,
}

impl Targets {
    /// Finds the solutions that the `arguments` name. `command` is how the user starts the judge,
    /// for the advice in an error.
    pub fn new(arguments: &Arguments, catalogue: &Catalogue<'_>, command: &str) -> Result<Self> {
        let words = arguments.words.iter().flat_map(|word| expanded(word)).collect_vec();
        let (named, paths) = split_off_problem(catalogue, &words, arguments.cmd.is_some())?;
        let asked_for = catalogue.given_folder().or(named);
        let one = |entry: Entry| Ok(Self { entries: vec![entry], ..Self::default() });

        if let Some(line) = &arguments.cmd {
            let problem =
                asked_for.or_else(|| catalogue.given_parts()).filter(|_| paths.is_empty());
            let problem = problem.ok_or_else(|| errors::command_needs_a_problem(command))?;
            return one(Entry::new(Target::Command(line.clone()), Ok(problem)));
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
            let revision = arguments.since.as_deref().filter(|_| path.exists());
            let changed = revision.map(|revision| changes::since(revision, path)).transpose()?;
            let is_wanted =
                |path: &Path| changed.as_ref().is_none_or(|changed| changed.holds(path));
            for submodule in changed.iter().flat_map(|changed| &changed.submodules) {
                targets.notes.push(words::submodule_is_left_out(path_name(submodule)));
            }
            let add = |targets: &mut Self, found: Found| {
                let is_wanted = is_wanted(&found.path);
                targets.add(found, is_wanted, arguments, catalogue, asked_for);
            };

            if !path.is_dir() {
                add(&mut targets, Found::named(path));
                continue;
            }
            let sources = sources::under(path, &excluded);
            for file in sources.files {
                match file {
                    Ok(file) => add(&mut targets, Found::under(path, file)),
                    Err(unread) => targets.fail(unread.path, unread.error),
                }
            }
            for link in &sources.links {
                targets.skip(Skip::LeavesTheFolder, path_name(link));
            }
        }

        let lacks = |reason: &Skip| targets.skipped.contains_key(reason);
        if lacks(&Skip::NeedsLibrary) || lacks(&Skip::NotInLibrary) {
            targets.notes.extend(catalogue.advice_on_the_library());
        }
        Ok(targets)
    }

    fn skip(&mut self, reason: Skip, name: String) {
        self.skipped.entry(reason).or_default().push(name);
    }

    fn fail(&mut self, path: PathBuf, error: Error) {
        self.entries.push(Entry::new(Target::File(path), Err(error)));
    }

    fn add(
        &mut self,
        found: Found,
        is_wanted: bool,
        arguments: &Arguments,
        catalogue: &Catalogue<'_>,
        asked_for: Option<&Listing>,
    ) {
        if let Err(cause) = found.path.metadata() {
            let error = errors::cannot_read(path_name(&found.path), cause);
            return self.fail(found.path, error);
        }
        let name = path_name(&found.path);
        let entry = match Language::of_file(&found.path).or(arguments.lang) {
            None => Err((Skip::NoSource, None)),
            Some(language) if !sources::is_a_solution(&found.path, language) => {
                Err((Skip::NoSolution, None))
            }
            Some(_) => found.entry(catalogue, asked_for),
        };
        match entry {
            Ok(entry) if is_wanted => self.entries.push(entry),
            Ok(entry) => self.unchanged.push(entry),
            Err((skip, number)) if is_wanted => {
                self.skip(skip, number.map_or(name, |number| number.to_string()))
            }
            Err(_) => {}
        }
    }
}

impl Found {
    /// A file that the user named. Every folder above it may name its problem.
    fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), folders: usize::MAX, inner_folders: 0 }
    }

    /// A file that a search of `folder` found. Each folder of the path as it was typed may name its
    /// problem, and so may the current folder.
    fn under(folder: &Path, path: PathBuf) -> Self {
        let names = |path: &Path| {
            path.components().filter(|part| matches!(part, Component::Normal(_))).count()
        };
        let is_under_the_current_one = !folder.starts_with("..") || names(folder) == 0;
        let folders = names(&path) - 1 + usize::from(is_under_the_current_one);
        Self { folders, inner_folders: names(&path) - names(folder) - 1, path }
    }

    /// The entry for this file, or the reason to skip it, with the problem's number if the path
    /// names one.
    fn entry(
        self,
        catalogue: &Catalogue<'_>,
        asked_for: Option<&Listing>,
    ) -> std::result::Result<Entry, (Skip, Option<u32>)> {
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
                Named::OtherSite => Err((Skip::OtherSite, None)),
                Named::Number { number, .. }
                    if asked.number() != Some(number) && !is_asked(number) =>
                {
                    Err((Skip::OtherProblem, Some(number)))
                }
                _ => Ok(entry(asked.clone(), false)),
            };
        }

        let skip = match catalogue.named_by(&self.path, self.folders) {
            Named::Number { number, is_guess } => match catalogue.look_up(&number.to_string()) {
                Some(problem) => return Ok(entry(problem, is_guess)),
                None if catalogue.library.is_none() => (Skip::NeedsLibrary, Some(number)),
                None => (Skip::NotInLibrary, Some(number)),
            },
            Named::OtherSite => (Skip::OtherSite, None),
            Named::OtherTitle => (Skip::OtherTitle, None),
            Named::Nothing => (Skip::Nameless, None),
        };
        catalogue.given_parts().map(|problem| entry(problem, false)).ok_or(skip)
    }
}

/// Builds the entry for a file that is the only path on the command line. If its problem cannot be
/// identified, the entry holds an error that says why. In a run with many files, such a file would
/// only be skipped.
fn single(
    catalogue: &Catalogue<'_>,
    path: &Path,
    asked_for: Option<Listing>,
    command: &str,
) -> Entry {
    let target = Target::File(path.to_owned());
    if let Some(problem) = asked_for {
        return Entry::new(target, Ok(problem));
    }
    Found::named(path).entry(catalogue, None).unwrap_or_else(|_| {
        let error = match (path.metadata(), catalogue.named_by(path, usize::MAX)) {
            (Err(cause), _) => errors::cannot_read(path.display(), cause),
            (_, Named::Number { number, .. }) => catalogue.unknown(&number.to_string()),
            (_, Named::OtherSite | Named::OtherTitle) => errors::other_site(path.display()),
            (_, Named::Nothing) => errors::problem_not_in_path(path.display(), command),
        };
        Entry::new(target, Err(error))
    })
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

/// Splits the `words` into the problem, if the first word names one, and the paths. The first word
/// can name a problem only if something to judge follows it.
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
    let is_like_a_path =
        name.contains(|c| c == '.' || path::is_separator(c)) && number_in_address(&name).is_none();
    // A word such as `boj/1000` can be both a problem's id and a path. If that path exists, the
    // word is taken as a path, so that `boj/1000 boj/1001` judges two folders of solutions.
    let is_a_folder_here = is_like_a_path && first.exists();
    match catalogue.look_up(&name).filter(|_| !is_a_folder_here) {
        Some(problem) => Ok((Some(problem), rest)),
        None if first.exists() || is_like_a_path && !has_command => Ok((None, words)),
        None => {
            let by_flags = catalogue.given_folder().or_else(|| catalogue.given_parts());
            Ok((Some(by_flags.ok_or_else(|| catalogue.unknown(&name))?), rest))
        }
    }
}

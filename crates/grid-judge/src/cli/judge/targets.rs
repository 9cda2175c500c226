//! From the words of a command line to the solutions that they mean.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use glob::{MatchOptions, Pattern};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::Arguments;
use crate::cli::Catalogue;
use crate::problem::Problem;
use crate::toolchain::Language;
use crate::words::errors;
use crate::{Error, Result};

/// Where tools put what they make or fetch. Names are compared in lower case.
const BUILD_FOLDERS: &[&str] = &[
    "target",
    "build",
    "out",
    "bin",
    "obj",
    "dist",
    "debug",
    "release",
    "x64",
    "cmakefiles",
    "node_modules",
    "__pycache__",
    "venv",
    "site-packages",
];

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
    pub problem: Result<Arc<dyn Problem>>,
}

#[derive(Default)]
pub struct Targets {
    pub entries: Vec<Entry>,
    /// Whether they get a table, as several paths or a folder do, however few they turn out to be.
    pub are_many: bool,
    /// Sources in a folder that name no problem.
    pub nameless: usize,
    /// Sources in a folder that name another problem than the one that was asked for.
    pub of_other_problems: usize,
}

impl Targets {
    /// `command` is what the user typed, for advice.
    pub fn new(arguments: &Arguments, catalogue: &Catalogue, command: &str) -> Result<Self> {
        let words = arguments.words.iter().flat_map(|word| expanded(word)).collect_vec();
        let (problem, paths) = split_off_problem(catalogue, &words, arguments.cmd.is_some())?;
        let mut targets = Self::default();
        if let Some(line) = &arguments.cmd {
            let problem = problem.filter(|_| paths.is_empty());
            let problem = problem.ok_or_else(|| errors::command_needs_a_problem(command))?;
            targets
                .entries
                .push(Entry { target: Target::Command(line.clone()), problem: Ok(problem) });
            return Ok(targets);
        }

        let is_only_a_problem =
            |path: &PathBuf| !path.exists() && catalogue.find(&path.to_string_lossy()).is_ok();
        if paths.iter().all(is_only_a_problem) {
            return Err(errors::needs_a_solution(command));
        }
        for path in paths.iter().unique() {
            if path.is_dir() {
                targets.search(catalogue, path, problem.as_ref());
            } else {
                let problem = problem
                    .clone()
                    .or_else(|| named_by(catalogue, path))
                    .ok_or_else(|| why_no_problem(path, command));
                targets.entries.push(Entry { target: Target::File(path.clone()), problem });
            }
        }
        targets.are_many = paths.len() > 1 || paths.iter().any(|path| path.is_dir());
        Ok(targets)
    }

    fn search(
        &mut self,
        catalogue: &Catalogue,
        folder: &Path,
        asked_for: Option<&Arc<dyn Problem>>,
    ) {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(cause) => {
                    let path = cause.path().unwrap_or(folder).to_owned();
                    let problem = Err(errors::cannot_read(path.display(), &cause));
                    self.entries.push(Entry { target: Target::File(path), problem });
                    continue;
                }
            };
            // Opening a pipe or a device could wait for ever. A dangling link gets its error later.
            let is_special = path.exists() && !path.is_file();
            if is_special || Language::of_file(&path).is_none() {
                continue;
            }

            let named_within = catalogue.named_by(path.strip_prefix(folder).unwrap_or(&path));
            match (asked_for, named_within) {
                (Some(asked), Some(named)) if asked.info().name != named.info().name => {
                    self.of_other_problems += 1
                }
                _ => match asked_for.cloned().or_else(|| named_by(catalogue, &path)) {
                    Some(problem) => self
                        .entries
                        .push(Entry { target: Target::File(path), problem: Ok(problem) }),
                    None => self.nameless += 1,
                },
            }
        }
    }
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
    catalogue: &Catalogue,
    words: &'a [PathBuf],
    has_command: bool,
) -> Result<(Option<Arc<dyn Problem>>, &'a [PathBuf])> {
    let Some((first, rest)) =
        words.split_first().filter(|(_, rest)| has_command || !rest.is_empty())
    else {
        return Ok((None, words));
    };
    let name = first.to_string_lossy();
    match catalogue.find(&name) {
        Ok(problem) => Ok((Some(problem), rest)),
        Err(error) if !first.exists() && !name.contains(|c| c == '.' || path::is_separator(c)) => {
            Err(error)
        }
        Err(_) => Ok((None, words)),
    }
}

fn named_by(catalogue: &Catalogue, path: &Path) -> Option<Arc<dyn Problem>> {
    catalogue.named_by(&path::absolute(path).ok()?)
}

fn why_no_problem(path: &Path, command: &str) -> Error {
    match path.metadata() {
        Ok(_) => errors::problem_not_in_path(path.display(), command),
        Err(cause) => errors::cannot_read(path.display(), cause),
    }
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_build_folder = BUILD_FOLDERS.contains(&name.as_str()) || name.starts_with("cmake-build");
    name.starts_with('.') || is_build_folder && entry.file_type().is_dir()
}

//! A problem's folder: each file gets a role, or is listed as unused. Nothing here runs a program.
//!
//! There is one module for each layout: `pairs`, `programs` with `metadata`, and `kattis`.

mod kattis;
mod library;
mod metadata;
mod pairs;
mod programs;
#[cfg(test)]
mod tests;
mod words;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use kattis::TimeRule;
pub use library::{Library, Location, Titled};
pub use pairs::{Pair, is_an_input, pairs_in, read_text};
pub use programs::{Parts, ProgramFile, Programs};
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::problem::Comparison;
use crate::support::encoding::decode_file;
use crate::support::files::{self, Unread};
use crate::support::words::Text;

/// Files that are nested deeper than this in a problem's folder are ignored.
const DEEPEST: usize = 6;
/// The folders in which tools put what they build or download. They are not searched.
const TOOLS_FOLDERS: &[&str] = &["node_modules", "target", "venv", "__pycache__", "third_party"];

#[derive(Default)]
pub struct ProblemFolder {
    pub settings: Settings,
    pub pairs: Vec<Pair>,
    pub programs: Programs,
    /// The names of the files that look like a case, a program or a setting, and have no role.
    pub unused: Vec<String>,
}

/// What a folder says of its problem.
#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub link: Option<String>,
    pub time: Option<Duration>,
    /// How to work out the time limit, for a Kattis package that states none.
    pub time_rule: Option<TimeRule>,
    pub megabytes: Option<u64>,
    pub output_megabytes: Option<u64>,
    /// Whether the limits hold for every language alike, with none of Baekjoon's extra time and
    /// memory.
    pub has_no_allowances: bool,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    pub comparison: Option<Comparison>,
    /// The rules of the cases that are not judged by [`Self::comparison`], by each case's name.
    pub rules_by_case: HashMap<String, CaseRules>,
    /// The language of a program, by its file's name, where `metadata.yaml` gives one under
    /// `codes`.
    pub codes: HashMap<String, String>,
    /// Why no solution can be judged on this problem, if that is so.
    pub refusal: Option<Text>,
}

/// How one case's output is judged, since a Kattis package may set that for each group of cases.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseRules {
    Compared(Comparison),
    CheckerArguments(Vec<String>),
}

/// A file, with its path within the problem's folder.
#[derive(Clone, Debug)]
struct File {
    name: String,
    path: PathBuf,
}

impl ProblemFolder {
    /// Reads the problem at the `location`. The `parts` replace the folder's own programs.
    pub fn read(location: &Location, parts: &Parts) -> Result<Self> {
        let mut folder = Self::default();
        let library = location.library.as_deref();
        if let Some(path) = &location.folder {
            let mut files = files_in(path)?;
            if let Some(settings) = metadata::read(&mut files)? {
                folder.settings =
                    Settings { has_no_allowances: location.is_from_another_site, ..settings };
            }
            let package = kattis::KattisPackage::take(path, &mut files)?;

            let found = pairs::find(&files)?;
            (folder.pairs, folder.unused) = (found.pairs, found.unused);
            folder.unused.extend(metadata::look_alikes(&files));
            folder.read_programs(&files, library)?;
            if let Some(package) = package {
                package.apply_to(&mut folder)?;
            }
        }

        folder.programs.replace(parts, library)?;
        folder.unused.sort();
        Ok(folder)
    }

    /// Whether the folder holds nothing that a case or an answer could come from.
    pub fn is_empty(&self) -> bool {
        let programs = &self.programs;
        self.pairs.is_empty()
            && programs.references.is_empty()
            && programs.generators.is_empty()
            && programs.single_generators.is_empty()
    }

    /// The message for a folder that [is empty](Self::is_empty), which lists the layouts that the
    /// judge reads.
    pub fn forms_that_are_read(&self, id: &str) -> Text {
        let mut sentences = vec![words::holds_no_problem(id)];
        if !self.unused.is_empty() {
            sentences.push(words::not_understood(self.unused.join(", ")));
        }
        Text::joined(&sentences, "\n")
    }
}

/// The last part of the `path`.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The text of a file, in whichever encoding it was saved.
fn decoded(path: &Path) -> Result<String> {
    Ok(decode_file(&files::read(path)?).0)
}

/// Everything in the folder that holds the absolute `path`. A folder that cannot be listed gives
/// nothing.
fn siblings(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = path.parent().and_then(|folder| std::fs::read_dir(folder).ok());
    entries.into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The files under the `folder` in order, without hidden ones and those in [`TOOLS_FOLDERS`]. What
/// cannot be read is an error if it may hold a case.
fn files_in(folder: &Path) -> Result<Vec<File>> {
    let is_a_tools = |path: &Path| TOOLS_FOLDERS.contains(&file_name(path).as_str());
    let name_of = |path: &Path| -> String {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        name.replace('\\', "/").nfc().collect()
    };

    let mut files = Vec::new();
    for file in files::walk(folder, |entry| entry.depth() <= DEEPEST && !is_a_tools(entry.path())) {
        match file {
            Ok(path) => files.push(File { name: name_of(&path), path }),
            Err(Unread { path, error }) => {
                if path == folder || !is_a_tools(&path) && pairs::may_hold_a_case(&name_of(&path)) {
                    return Err(error);
                }
            }
        }
    }
    Ok(files)
}

impl File {
    fn is_at_the_top(&self) -> bool {
        !self.name.contains('/')
    }
}

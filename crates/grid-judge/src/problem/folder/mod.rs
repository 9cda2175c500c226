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
use crate::support::files::{self, Unread};
use crate::support::words::Text;

/// Below this depth, no file is looked at.
const DEEPEST: usize = 6;
/// Where tools put what they make or fetch.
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
    /// For a Kattis package that states no time.
    pub time_rule: Option<TimeRule>,
    pub megabytes: Option<u64>,
    pub output_megabytes: Option<u64>,
    /// Whether its limits hold for every language alike.
    pub has_no_allowances: bool,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    pub comparison: Option<Comparison>,
    /// What differs from that, by a case's name.
    pub rules_by_case: HashMap<String, CaseRules>,
    /// A language's tag, by the file's name.
    pub codes: HashMap<String, String>,
    /// Why no solution can be judged.
    pub refusal: Option<Text>,
}

/// A Kattis package may compare each group of cases in its own way.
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
    /// The `parts` replace the folder's own programs.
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

    /// Whether it holds anything that a case or an answer could come from.
    pub fn is_empty(&self) -> bool {
        let programs = &self.programs;
        self.pairs.is_empty()
            && programs.references.is_empty()
            && programs.generators.is_empty()
            && programs.single_generators.is_empty()
    }

    /// Why an empty one cannot be judged, with the forms that can.
    pub fn forms_that_are_read(&self, id: &str) -> Text {
        let unused =
            (!self.unused.is_empty()).then(|| words::not_understood(self.unused.join(", ")));
        let sentences: Vec<Text> =
            [words::holds_no_problem(id)].into_iter().chain(unused).collect();
        Text::joined(&sentences, "\n")
    }
}

/// In order, and without what is hidden or what a tool has made.
fn files_in(folder: &Path) -> Result<Vec<File>> {
    let is_a_tools = |path: &Path| {
        path.file_name().is_some_and(|name| TOOLS_FOLDERS.iter().any(|tools| name == *tools))
    };
    let name_of = |path: &Path| -> String {
        path.strip_prefix(folder)
            .unwrap_or(path)
            .to_string_lossy()
            .replace('\\', "/")
            .nfc()
            .collect()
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

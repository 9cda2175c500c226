//! Which file of a problem's folder is what.

use std::fs;
use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::toolchain::Language;
use crate::words::errors;
use crate::{Result, files};

/// Where other tools keep their pairs.
const FOLDERS_OF_PAIRS: &[&str] = &["data", "sample", "secret", "test", "tests"];

/// Programs that a user names, with no folder or in place of a folder's own.
#[derive(Clone, Default)]
pub struct Parts {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

/// A problem's files, each kind in the order of their names.
#[derive(Default)]
pub struct Layout {
    pub references: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    /// Generators that take no seed.
    pub single_generators: Vec<Source>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub inputs: Vec<Source>,
}

/// A file that is an input or prints one, and the file with its answer if there is one.
pub struct Source {
    /// Its path within the problem's folder.
    pub name: String,
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Source {
    pub fn is_sample(&self) -> bool {
        self.name.to_lowercase().contains("sample")
    }
}

pub fn language_of(path: &Path, metadata: &Metadata) -> Option<&'static Language> {
    let tag = metadata.codes.get(&*path.file_name()?.to_string_lossy());
    tag.and_then(|tag| Language::of_tag(tag)).or_else(|| Language::of_file(path))
}

impl Layout {
    pub fn read(folder: &Path, metadata: &Metadata) -> Result<Self> {
        let paths = files_of(folder)?;
        let with_name = |name: &Path| {
            paths.iter().find(|path| path.as_os_str().eq_ignore_ascii_case(name)).cloned()
        };

        let mut layout = Self::default();
        for path in &paths {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let within = path.strip_prefix(folder).unwrap_or(path);
            let source = |answers: &[String]| Source {
                name: within.to_string_lossy().replace('\\', "/"),
                path: path.clone(),
                answer: answers.iter().find_map(|answer| with_name(&path.with_file_name(answer))),
            };

            let is_program = path.parent() == Some(folder) && language_of(path, metadata).is_some();
            let is_answer = file.split('.').skip(1).any(|part| part == "out" || part == "ans");
            match file.split(['.', '_']).next().filter(|_| is_program) {
                Some("validator") => drop(layout.validator.get_or_insert(path.clone())),
                Some("checker") => drop(layout.checker.get_or_insert(path.clone())),
                Some("correct") => layout.references.push(path.clone()),
                Some("generator") => layout.generators.push(path.clone()),
                Some("singlegen") => layout.single_generators.push(source(&[file + ".out"])),
                Some(_) => {}
                None if is_answer => {}
                None if file.split('.').skip(1).any(|part| part == "in") => {
                    layout
                        .inputs
                        .push(source(&[".out", ".ans"].map(|end| file.replacen(".in", end, 1))));
                }
                None if file.starts_with("testcase") => layout.inputs.push(source(&[])),
                None => {}
            }
        }
        Ok(layout)
    }

    pub fn replace(&mut self, parts: &Parts) {
        if let Some(reference) = &parts.reference {
            self.references = vec![reference.clone()];
        }
        if let Some(generator) = &parts.generator {
            self.generators = vec![generator.clone()];
        }
        self.validator = parts.validator.clone().or(self.validator.take());
        self.checker = parts.checker.clone().or(self.checker.take());
    }
}

fn files_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |cause| errors::cannot_read(folder.display(), cause);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if FOLDERS_OF_PAIRS.contains(&name.as_str()) && entry.path().is_dir() {
            paths.extend(files::walk(&entry.path())?);
        } else if !name.starts_with('.') {
            paths.push(entry.path());
        }
    }
    // Opening a pipe or a device could wait for ever.
    paths.retain(|path| path.is_file());
    paths.sort();
    Ok(paths)
}

//! The stored cases: `<owner>/<group>/<case>.in`, with `<case>.out` or `<case>.err`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub struct Fixture {
    /// The `.in` file.
    pub path: PathBuf,
    /// The directory under testdata: a crate's name, or `common`.
    pub owner: String,
    /// The directory under that, if there is one.
    pub group: String,
    pub expected: Expected,
}

pub enum Expected {
    Answer(String),
    /// The words and "quoted phrases" that the message must hold.
    Refusal(Vec<String>),
}

/// All that is under a testdata directory.
pub struct Fixtures {
    pub owners: BTreeSet<String>,
    pub cases: Vec<Fixture>,
    /// Files that make no case, and why.
    pub faults: Vec<String>,
}

impl Fixture {
    /// Whether its group promises an input that `--strict` takes.
    pub fn is_judge_input(&self) -> bool {
        ["sample", "judge"].contains(&self.group.as_str())
    }
}

pub fn load(testdata: &Path) -> Result<Fixtures> {
    let mut fixtures = Fixtures { owners: BTreeSet::new(), cases: Vec::new(), faults: Vec::new() };
    for path in walk(testdata)? {
        let parts = path.strip_prefix(testdata)?.iter();
        let mut folders: Vec<String> =
            parts.map(|part| part.to_string_lossy().into_owned()).collect();
        if path.is_dir() {
            fixtures.owners.insert(folders.swap_remove(0));
            continue;
        }
        folders.pop();

        let fault = match path.extension().and_then(|extension| extension.to_str()) {
            Some("md") => continue,
            Some("out" | "err") if path.with_extension("in").is_file() => continue,
            Some("out" | "err") => "has no .in file",
            Some("in") if folders.is_empty() => "is in no binary's directory",
            Some("in") => match expected(&path)? {
                Err(fault) => fault,
                Ok(expected) => {
                    let owner = folders[0].clone();
                    let group = folders.get(1).cloned().unwrap_or_default();
                    fixtures.cases.push(Fixture { path, owner, group, expected });
                    continue;
                }
            },
            _ => "is no .in, .out or .err file",
        };
        fixtures.faults.push(format!("{} {fault}", path.display()));
    }
    Ok(fixtures)
}

/// What is hidden is never touched, since an editor's lock is a hidden link to nowhere.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));

    let mut paths = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        if !entry.as_ref().is_err_and(|cause| cause.path().is_some_and(is_hidden)) {
            paths.push(entry?.into_path());
        }
    }
    Ok(paths)
}

fn expected(input: &Path) -> Result<Result<Expected, &'static str>> {
    let read = |extension: &str| -> Result<Option<String>> {
        let path = input.with_extension(extension);
        let bytes = path.is_file().then(|| fs::read(&path)).transpose();
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        // `decode` follows a byte-order mark, so a file that PowerShell wrote is fine.
        Ok(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned()))
    };
    Ok(match (read("out")?, read("err")?) {
        (Some(answer), None) => Ok(Expected::Answer(answer)),
        (None, Some(words)) => Ok(Expected::Refusal(phrases(&words))),
        (None, None) => Err("is missing its answer file, .out or .err"),
        (Some(_), Some(_)) => Err("has both an .out and an .err file"),
    })
}

fn phrases(text: &str) -> Vec<String> {
    let parts = text.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    parts.map(str::to_owned).collect()
}

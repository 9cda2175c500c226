//! The stored cases: `<owner>/<group>/<case>.in`, with `<case>.out` or `<case>.err`, and perhaps
//! `<case>.args`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

/// The folder of inputs that every solver must refuse.
pub const COMMON: &str = "common";

pub struct Fixture {
    /// The path of the `.in` file.
    pub path: PathBuf,
    /// The folder directly under testdata: a solver's name, or [`COMMON`].
    pub owner: String,
    /// The folder under the owner's, such as `sample`. It is empty if there is none.
    pub group: String,
    /// The words of the `.args` file.
    pub arguments: Vec<String>,
    pub expected: Expected,
}

pub enum Expected {
    /// The whole of stdout, without its last newline.
    Output(String),
    /// The words and phrases that the error message must hold.
    Refusal(Vec<String>),
}

/// Everything that is under a testdata folder.
#[derive(Default)]
pub struct Fixtures {
    /// The names of the folders directly under it, even the empty ones.
    pub owners: BTreeSet<String>,
    pub cases: Vec<Fixture>,
    /// A message for each file that is no part of a valid case.
    pub faults: Vec<String>,
}

impl Fixture {
    /// Whether its group promises an input that the judge could have given.
    pub fn is_judge_input(&self) -> bool {
        ["sample", "judge"].contains(&self.group.as_str())
    }

    /// Whether its arguments hold `flag`, alone or as `flag=value`.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.arguments.iter().any(|argument| argument.split('=').next() == Some(flag))
    }
}

pub fn load(testdata: &Path) -> Result<Fixtures> {
    let mut fixtures = Fixtures::default();
    for path in walk(testdata)? {
        let parts = path.strip_prefix(testdata)?.iter();
        let mut folders = parts.map(|part| part.to_string_lossy().into_owned()).collect_vec();
        if path.is_dir() {
            fixtures.owners.insert(folders.swap_remove(0));
            continue;
        }
        folders.pop();

        match read_case(&path, &folders) {
            Ok(case) => fixtures.cases.extend(case),
            Err(fault) => fixtures.faults.push(format!("{} {fault:#}", path.display())),
        }
    }
    Ok(fixtures)
}

/// Lists every file and folder under `folder`, in order, except the hidden ones.
///
/// Errors from hidden entries are ignored too. Some editors create a lock file that is a hidden,
/// broken symbolic link, and such a file must not make the listing fail.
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

/// Reads the case whose `.in` file is `path`. `folders` names the folders between testdata and the
/// file. Returns `None` if `path` is another kind of file that is allowed there, such as the `.out`
/// file of a case. The caller prints the path before an error message, so each message is the rest
/// of that sentence, as in "has no .in file".
fn read_case(path: &Path, folders: &[String]) -> Result<Option<Fixture>> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("in") => {}
        Some("md") => return Ok(None),
        Some("out" | "err" | "args") if path.with_extension("in").is_file() => return Ok(None),
        Some("out" | "err" | "args") => bail!("has no .in file"),
        _ => bail!("is no .in, .out, .err or .args file"),
    }
    let owner = folders.first().context("is in no binary's directory")?.clone();
    let group = folders.get(1).cloned().unwrap_or_default();

    let arguments = words(&read_beside(path, "args")?.unwrap_or_default())?;
    let expected = match (read_beside(path, "out")?, read_beside(path, "err")?) {
        (Some(output), None) => Expected::Output(output),
        (None, Some(phrases)) => Expected::Refusal(words(&phrases)?),
        (None, None) => bail!("is missing its answer file, .out or .err"),
        (Some(_), Some(_)) => bail!("has both an .out and an .err file"),
    };
    if owner == COMMON {
        let is_refusal = matches!(expected, Expected::Refusal(_));
        ensure!(is_refusal, "must be refused by all, so it needs an .err file");
        ensure!(arguments.is_empty(), "is run by every binary, so it can have no .args file");
    }
    Ok(Some(Fixture { path: path.to_owned(), owner, group, arguments, expected }))
}

/// Reads the file that differs from `input` only in its `extension`, if there is one. The text comes
/// back trimmed, and with Unix line ends.
fn read_beside(input: &Path, extension: &str) -> Result<Option<String>> {
    let path = input.with_extension(extension);
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = fs::read(path).with_context(|| format!("has an unreadable .{extension} file"))?;
    // `decode` follows a byte-order mark, so the UTF-16 that PowerShell writes is read too.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Some(text.trim().lines().join("\n")))
}

/// Splits `text` at white space, but keeps together what stands in double quotes.
fn words(text: &str) -> Result<Vec<String>> {
    let is_balanced = text.matches('"').count().is_multiple_of(2);
    ensure!(is_balanced, "has an unclosed double quote in its .args or .err file");

    let mut words = Vec::new();
    for (index, part) in text.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(part.to_owned());
        } else {
            words.extend(part.split_whitespace().map(str::to_owned));
        }
    }
    Ok(words)
}

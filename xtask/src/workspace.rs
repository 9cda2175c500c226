//! What is in the workspace, and asking Cargo to build it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// A crate that has the solvers' shared command line. Its folder has its name.
#[derive(Clone)]
pub struct Solver {
    pub name: String,
    /// Its Baekjoon problems: the numbers in its description.
    numbers: Vec<String>,
}

impl Solver {
    pub fn is_called(&self, word: &str) -> bool {
        self.name == word || self.numbers.iter().any(|number| number == word)
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.numbers.iter().map(|number| format!("{} ({number})", self.name));
        out.write_str(&names.join(", "))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
}

/// Cargo names xtask's folder when it runs it, which still holds after the checkout has moved.
pub fn root() -> PathBuf {
    let folder = env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .filter(|folder| folder.ends_with("xtask"))
        .unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    folder.parent().unwrap_or(Path::new(".")).to_owned()
}

pub fn testdata() -> PathBuf {
    root().join("testdata")
}

/// This program is in a profile's folder there.
pub fn target_directory() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    program.ancestors().nth(2).map_or_else(|| root().join("target"), Path::to_owned)
}

/// Where [`build`] puts a binary, or `examples/NAME`.
pub fn program(profile: Profile, name: &str) -> PathBuf {
    let folder = if profile == Profile::Dev { "debug" } else { "release" };
    target_directory().join(folder).join(format!("{name}{EXE_SUFFIX}"))
}

pub fn manifest(folder: &Path) -> Result<String> {
    let path = folder.join("Cargo.toml");
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// In the order of their names.
pub fn solvers() -> Result<Vec<Solver>> {
    let mut solvers = Vec::new();
    for entry in fs::read_dir(root().join("crates")).context("cannot read the crates")? {
        let folder = entry?.path();
        if !folder.join("src/main.rs").is_file() {
            continue;
        }
        let manifest = manifest(&folder)?;
        let line_of = |key: &str| {
            manifest
                .lines()
                .find(|line| line.split_once('=').is_some_and(|(it, _)| it.trim() == key))
        };
        if line_of("cli").is_none() {
            continue;
        }

        let words = line_of("description").unwrap_or_default().split(|c: char| !c.is_ascii_digit());
        solvers.push(Solver {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            numbers: words.filter(|word| !word.is_empty()).map(str::to_owned).collect(),
        });
    }
    solvers.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(solvers)
}

/// A solver's values of `--method` besides `auto`, as its help lists them.
pub fn textbook_methods(binary: &Path) -> Result<Vec<String>> {
    let help = Command::new(binary).arg("-h").stdin(Stdio::null()).output();
    let help = help.with_context(|| format!("cannot run {}", binary.display()))?.stdout;
    let help = String::from_utf8_lossy(&help);

    let list = help.split_once("[possible values: ").and_then(|(_, rest)| rest.split_once(']'));
    let (list, _) = list.with_context(|| format!("{} lists no methods", binary.display()))?;
    Ok(list.split(", ").filter(|&method| method != "auto").map(str::to_owned).collect())
}

/// Runs `cargo build`.
///
/// The tests set `XTASK_IS_BUILT`. They have built the whole workspace, and a part of it would
/// be built anew, with fewer features.
pub fn build(profile: Profile, selection: &[&str]) -> Result<()> {
    if env::var_os("XTASK_IS_BUILT").is_some() {
        return Ok(());
    }
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .arg("build")
        .args((profile == Profile::Release).then_some("--release"))
        .arg("--manifest-path")
        .arg(root().join("Cargo.toml"))
        .args(selection)
        .stdin(Stdio::null())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "cargo could not build {}", selection.join(" "));
    Ok(())
}

/// It is always all of them, so that no build undoes another.
pub fn build_solvers(profile: Profile) -> Result<()> {
    let solvers = solvers()?;
    build(profile, &solvers.iter().flat_map(|solver| ["--package", &solver.name]).collect_vec())
}

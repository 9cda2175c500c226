//! Where the workspace is, and asking Cargo to build in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use grid_judge::problems::{self, Problem};
use itertools::Itertools;

/// Each program's path, by its name.
pub type Programs = HashMap<String, PathBuf>;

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

/// One problem for each solver: those of the `chosen` ones, or all if there are none.
pub fn solvers(chosen: &[&'static Problem]) -> Vec<&'static Problem> {
    let problems = if chosen.is_empty() { problems::ALL } else { chosen };
    problems.iter().copied().unique_by(|problem| problem.name).collect()
}

/// Runs `cargo build` under `profile`.
pub fn build(profile: &str, selection: &[&str]) -> Result<Programs> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--message-format=json-render-diagnostics", "--profile", profile])
        .arg("--manifest-path")
        .arg(root().join("Cargo.toml"))
        .args(selection)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo could not build {}", selection.join(" "));

    let program = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let name = message["target"]["name"].as_str()?;
        Some((name.to_owned(), message["executable"].as_str()?.into()))
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(program).collect())
}

/// Builds every solver's binary for release. It is always all of them, so that no build undoes another.
pub fn build_for_release() -> Result<Programs> {
    let packages = solvers(&[]).into_iter().flat_map(|solver| ["--package", solver.name]);
    build("release", &packages.collect_vec())
}

/// Builds every solver's binary from the libraries that xtask was built with, and copies it into
/// `folder`, where no other build can replace it while it runs.
pub fn build_solvers_into(folder: &Path) -> Result<Programs> {
    // Selecting xtask too gives every dependency the features that it has been built with.
    let mut selection = vec!["--package", "xtask"];
    for solver in solvers(&[]) {
        selection.extend(["--package", solver.name, "--bin", solver.name]);
    }

    let mut programs = build("dev", &selection)?;
    for path in programs.values_mut() {
        let copy = folder.join(path.file_name().unwrap_or_default());
        // A link is safe from a child of another thread, which would keep a fresh copy open for writing.
        if fs::hard_link(&*path, &copy).is_err() {
            fs::copy(&*path, &copy).with_context(|| format!("cannot copy {}", path.display()))?;
        }
        *path = copy;
    }
    Ok(programs)
}

//! `cargo xtask vendor`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgMatches, value_parser};
use toml_edit::{DocumentMut, value};
use walkdir::WalkDir;

use crate::{arguments, terminal, workspace};

const CORE: &str = "grid-io";

pub fn command() -> clap::Command {
    clap::Command::new("vendor")
        .about("Write one solver, with grid-io inside it, as one self-contained folder")
        .arg(arguments::problem("A BOJ number or a solver's name").required(true))
        .arg(
            Arg::new("DIR")
                .help("A new or empty directory")
                .required(true)
                .value_parser(value_parser!(PathBuf)),
        )
}

/// A file to write, by its path within the folder.
struct NewFile {
    path: PathBuf,
    contents: Vec<u8>,
}

impl NewFile {
    fn new(path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into() }
    }
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let name = &*arguments::chosen_solvers(matches)?.remove(0).name;
    let dir: PathBuf = arguments::value(matches, "DIR")?;

    // With a name of its own, it can share a program with another vendored solver's copy.
    let core_name = format!("{name}-{CORE}");
    let (mut manifest, mut all) = read_crate(name)?;
    manifest["dependencies"][CORE]["path"] = value(CORE);
    manifest["dependencies"][CORE]["package"] = value(&core_name);

    // Its examples and outside tests know it by the old name, so they stay behind.
    let (mut core_manifest, mut core) = read_crate(CORE)?;
    core_manifest["package"]["name"] = value(&core_name);
    core_manifest["lib"].or_insert(toml_edit::table())["doctest"] = value(false);
    core.retain(|file| !file.path.starts_with("tests"));
    core.push(NewFile::new("Cargo.toml", core_manifest.to_string()));

    let version = manifest["package"]["version"].as_str().context("the solver has no version")?;
    all.push(NewFile::new("VENDORED.md", provenance(name, version)));
    all.push(NewFile::new("Cargo.toml", manifest.to_string()));
    all.extend(
        core.into_iter().map(|file| NewFile::new(Path::new(CORE).join(file.path), file.contents)),
    );
    write_folder(&dir, &all).with_context(|| format!("cannot write {}", dir.display()))?;

    let mut optimised = vec![name, &core_name];
    optimised.extend(manifest["dependencies"][CORE].get("features").map(|_| "dashu-int"));
    terminal::print(&instructions(name, &std::path::absolute(dir)?, &optimised))
}

/// Fills a directory that is missing or empty. The files are written out of sight first, so that a
/// failure leaves no half of them.
fn write_folder(directory: &Path, files: &[NewFile]) -> Result<()> {
    fs::create_dir_all(directory)?;
    if fs::read_dir(directory)?.next().is_some() {
        bail!("it is not empty; name a new or an empty directory");
    }

    let staging = tempfile::tempdir_in(directory)?;
    for file in files {
        let path = staging.path().join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(staging.path()))?;
        fs::write(path, &file.contents)?;
    }
    for entry in fs::read_dir(&staging)?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), directory.join(entry.file_name()))?;
    }
    Ok(())
}

/// A crate's manifest, and its other files.
fn read_crate(name: &str) -> Result<(DocumentMut, Vec<NewFile>)> {
    let folder = workspace::root().join("crates").join(name);
    let is_source = |name: &str| {
        !name.starts_with('.') && !["target", "Cargo.lock", "Cargo.toml"].contains(&name)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(&folder)
        .into_iter()
        .filter_entry(|it| is_source(&it.file_name().to_string_lossy()))
    {
        let path = entry?.into_path();
        if path.is_file() {
            files.push(NewFile::new(path.strip_prefix(&folder)?, fs::read(&path)?));
        }
    }
    Ok((workspace::manifest(&folder)?, files))
}

fn provenance(name: &str, version: &str) -> String {
    let root = workspace::root();
    let git = |arguments: &[&str]| {
        // Without its own `.git`, git would answer for whatever repository this copy sits in.
        let output = Command::new("git")
            .args(["--git-dir", ".git"])
            .args(arguments)
            .current_dir(&root)
            .output()
            .ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let commit = match (git(&["rev-parse", "HEAD"]), git(&["status", "--porcelain", "crates"])) {
        (Some(commit), Some(changes)) if changes.is_empty() => commit,
        (Some(commit), _) => format!("{commit}, with uncommitted changes"),
        (None, _) => "unknown (the source was not a git checkout)".to_owned(),
    };
    format!(
        "# Vendored copy of {name}\n\n- Version: {version}\n- Commit: {commit}\n\n\
         `cargo xtask vendor {name} DIR` wrote this folder. The source is unchanged. In the manifests, \
         `{CORE}` is renamed `{name}-{CORE}`, so that several vendored solvers can share a program.\n"
    )
}

fn instructions(name: &str, folder: &Path, optimised: &[&str]) -> String {
    let path = toml_edit::Value::from(folder.to_string_lossy().as_ref());
    let profiles: String = optimised
        .iter()
        .map(|package| format!("\n[profile.dev.package.{package}]\nopt-level = 3\n"))
        .collect();
    format!(
        "# Add this at the end of your Cargo.toml; the path may be made relative to it.\n\
         [dependencies.{name}]\npath = {path}\ndefault-features = false\n\n\
         # These keep a debug build fast. In a workspace they go in its root manifest.\n\
         # Leave out any that it has already.{profiles}"
    )
}

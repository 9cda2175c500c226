//! A solver's standalone examples: whole solutions that could be submitted to Baekjoon.

use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::fixtures;
use crate::solver::Solver;
use crate::workspace;

pub struct Example {
    /// The name for `cargo run --example`, which is `<solver>-<file stem>`.
    pub name: String,
    pub program: PathBuf,
}

/// Builds the solver's standalone examples, unless they are up to date.
///
/// Each is built by `rustc` alone, as Baekjoon would build it. That proves that it needs only `std`,
/// and is quicker than Cargo, which would first build the solver's test dependencies.
pub fn build(solver: &Solver) -> Result<Vec<Example>> {
    if !solver.metadata.has_standalone_examples {
        return Ok(Vec::new());
    }
    let built = workspace::target_directory().join("verified-examples");
    fs::create_dir_all(&built).with_context(|| format!("cannot write {}", built.display()))?;

    let mut examples = Vec::new();
    for source in sources(&solver.folder.join("examples"))? {
        let name = format!("{}-{}", solver.name, source.file_stem().unwrap_or_default().display());
        let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
        let program = built.join(&file_name);

        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        if modified(&program) <= modified(&source) {
            // Compile to a temporary name and then rename, so that another `verify` that is running
            // at the same time never starts a partly written program.
            let draft = built.join(format!("draft-{}-{file_name}", process::id()));
            compile(&source, &draft)?;
            fs::rename(draft, &program)?;
        }
        examples.push(Example { name, program });
    }
    Ok(examples)
}

/// The Rust files directly in `folder`.
fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = fixtures::walk(folder)?;
    sources.retain(|path| path.parent() == Some(folder) && path.extension() == Some("rs".as_ref()));
    Ok(sources)
}

fn compile(source: &Path, program: &Path) -> Result<()> {
    let status = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--edition", "2021"])
        // The fixtures are small, so light optimisation gives the least time to build and run.
        .args(["-Copt-level=1", "-Ccodegen-units=1", "-Cstrip=debuginfo"])
        .arg("-o")
        .args([program, source])
        .stdin(Stdio::null())
        .status()
        .context("cannot run rustc")?;
    ensure!(status.success(), "rustc could not build {}", source.display());
    Ok(())
}

//! The solvers' examples, which are programs that could be submitted to Baekjoon.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::fixtures;
use crate::workspace::{self, Solver};

pub struct Example {
    pub name: String,
    pub program: PathBuf,
}

/// Builds each as Baekjoon would: one file, with no crate but `std`. Cargo would build the
/// solver's test dependencies first.
pub fn build(solver: &Solver, scratch: &Path) -> Result<Vec<Example>> {
    let folder = workspace::root().join("crates").join(&solver.name).join("examples");
    let built = workspace::target_directory().join("verified-examples");
    fs::create_dir_all(&built).with_context(|| format!("cannot write {}", built.display()))?;

    let mut examples = Vec::new();
    for source in sources(&folder)? {
        // Examples share one folder in `target`, so each manifest names them this way.
        let name = format!("{}-{}", solver.name, source.file_stem().unwrap_or_default().display());
        let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
        let program = built.join(&file_name);

        let changed = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        if changed(&program) <= changed(&source) {
            // Another `verify` must never meet half a program.
            compile(&source, &scratch.join(&file_name))?;
            fs::rename(scratch.join(&file_name), &program)?;
        }
        examples.push(Example { name, program });
    }
    Ok(examples)
}

fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = if folder.is_dir() { fixtures::walk(folder)? } else { Vec::new() };
    sources.retain(|path| path.parent() == Some(folder) && path.extension() == Some("rs".as_ref()));
    Ok(sources)
}

fn compile(source: &Path, program: &Path) -> Result<()> {
    let status = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--edition", "2021"])
        // The fixtures are small, so this takes least time to build and run together.
        .args(["-Copt-level=1", "-Ccodegen-units=1", "-Cstrip=debuginfo"])
        .arg("-o")
        .args([program, source])
        .stdin(Stdio::null())
        .status()
        .context("cannot run rustc")?;
    ensure!(status.success(), "rustc could not build {}", source.display());
    Ok(())
}

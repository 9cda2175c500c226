//! The solvers' examples, which are programs that could be submitted to Baekjoon.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, Solver};

pub struct Example {
    pub name: String,
    pub program: PathBuf,
}

/// Builds each as Baekjoon would: one file, with no crate but `std`. Cargo would build the
/// solver's test dependencies first.
pub fn build(solver: &Solver, scratch: &Path) -> Result<Vec<Example>> {
    let folder = workspace::root().join("crates").join(&solver.name);
    let manifest = workspace::manifest(&folder)?;
    let built = workspace::target_directory().join("verified-examples");
    fs::create_dir_all(&built).with_context(|| format!("cannot write {}", built.display()))?;

    let mut examples = Vec::new();
    for entry in
        manifest.get("example").and_then(|it| it.as_array_of_tables()).into_iter().flatten()
    {
        let field = |key: &str| entry.get(key)?.as_str();
        let (name, path) =
            field("name").zip(field("path")).context("an example needs a name and a path")?;
        let source = folder.join(path);
        let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
        let program = built.join(&file_name);

        let changed = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        if changed(&program) <= changed(&source) {
            // Another `verify` must never meet half a program.
            compile(&source, &scratch.join(&file_name))?;
            fs::rename(scratch.join(&file_name), &program)?;
        }
        examples.push(Example { name: name.to_owned(), program });
    }
    Ok(examples)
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

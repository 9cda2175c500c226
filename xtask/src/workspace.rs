//! The workspace's folders, and asking Cargo to build its programs.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::solver::{self, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
}

/// The top of the checkout.
///
/// The path comes from the variable `CARGO_MANIFEST_DIR`, which `cargo run` sets at run time. The
/// value that the variable had at compile time is only a fallback, because that value is wrong if
/// the checkout has moved since the build.
pub fn root() -> PathBuf {
    let folder = env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .filter(|folder| folder.ends_with("xtask"))
        .unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    folder.parent().unwrap_or(Path::new(".")).to_owned()
}

pub fn crates() -> PathBuf {
    root().join("crates")
}

pub fn testdata() -> PathBuf {
    root().join("testdata")
}

/// Cargo's target directory, which is two levels above this program: `target/debug/xtask`.
pub fn target_directory() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    program.ancestors().nth(2).map_or_else(|| root().join("target"), Path::to_owned)
}

/// The path at which [`build`] puts the binary `name`. An example's name is `examples/NAME`.
pub fn program(profile: Profile, name: &str) -> PathBuf {
    let folder = if profile == Profile::Dev { "debug" } else { "release" };
    target_directory().join(folder).join(format!("{name}{EXE_SUFFIX}"))
}

/// The solvers, in the order of their names.
pub fn solvers() -> Result<Vec<Solver>> {
    solver::find_all(&testdata())
}

/// The values of `--method`, other than the default, of the solver that was built as `binary`.
pub fn textbook_methods(binary: &Path) -> Result<Vec<String>> {
    let is_its_solver = |solver: &Solver| binary.file_stem() == Some(solver.binary.as_ref());
    let solver = solvers()?.into_iter().find(is_its_solver);
    let solver = solver.with_context(|| format!("{} is no solver", binary.display()))?;
    Ok(solver.other_methods().to_vec())
}

/// Runs `cargo build` with the arguments in `selection`, such as `--package NAME`.
///
/// It does nothing if `XTASK_IS_BUILT` is set. The tests set this variable because the whole
/// workspace is already built when they run. Building only some packages would enable fewer
/// features, and so Cargo would compile those packages again.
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

/// Builds the `solvers` in one run of Cargo, so that they share one build of grid-io.
pub fn build_together(profile: Profile, solvers: &[Solver]) -> Result<()> {
    build(profile, &solvers.iter().flat_map(|solver| ["--package", &solver.name]).collect_vec())
}

/// Builds every solver.
pub fn build_solvers(profile: Profile) -> Result<()> {
    build_together(profile, &solvers()?)
}

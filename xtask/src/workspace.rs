//! Where the workspace is, and asking Cargo to build in it.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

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

/// Runs `cargo build` under `profile`, and tells by name where it put each program.
pub fn build(profile: &str, selection: &[&str]) -> Result<HashMap<String, PathBuf>> {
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
        Some((
            message["target"]["name"].as_str()?.to_owned(),
            message["executable"].as_str()?.into(),
        ))
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(program).collect())
}

/// Builds every solver's binary. It is always all of them, so that no build undoes another.
pub fn build_solvers(profile: &str) -> Result<HashMap<String, PathBuf>> {
    build(profile, &["--workspace", "--exclude", "xtask", "--bins"])
}

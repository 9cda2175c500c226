//! Rust and Go.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;

use super::builder::{Builder, Compiled, Launch, Leniency, Recipe, with_fewest_errors, words};
use crate::Result;
use crate::process::system;

/// The usual one first.
const RUST_EDITIONS: [&str; 3] = ["Rust 2021", "Rust 2018", "Rust 2024"];

pub fn build_rust(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "solution.rs";
    // rustup chooses a toolchain by the current directory, so keep the one that it chose there.
    let tool = builder.find(&["rustc"], &["--print", "sysroot", "--print", "cfg"])?;
    let (sysroot, configuration) = tool.reply.split_once('\n').unwrap_or_default();
    let chosen = Path::new(sysroot).join("bin/rustc").with_extension(EXE_EXTENSION);
    let mut rustc = if chosen.is_file() { vec![chosen.into()] } else { tool.words };
    rustc.extend(system::rust_flags(configuration).into_iter().map(OsString::from));
    builder.write(FILE, source)?;

    let mut failures = Vec::new();
    for edition in RUST_EDITIONS {
        let flag = edition.replace("Rust ", "--edition=");
        let command = [rustc.clone(), words(&["-O", &flag, "-Awarnings", FILE])].concat();
        match builder.diagnostics(command)? {
            // An old compiler's one error about the edition itself says nothing of the source.
            Some(diagnostics)
                if diagnostics.contains("`--edition`")
                    || diagnostics.contains("-Z unstable-options") => {}
            Some(diagnostics) => failures.push(diagnostics),
            None => {
                let mut recipe = executable(builder, FILE);
                if edition != RUST_EDITIONS[0] {
                    recipe.leniencies.push(Leniency::Dialect(edition));
                }
                return Ok(Ok(recipe));
            }
        }
    }
    Ok(Err(with_fewest_errors(failures)))
}

/// It keeps the user's build cache, without which a build takes a quarter of a minute.
pub fn build_go(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "solution.go";
    let tool = builder.find(&["go"], &["env", "GOROOT"])?;
    let chosen = Path::new(&tool.reply).join("bin/go").with_extension(EXE_EXTENSION);
    let go = if chosen.is_file() { vec![chosen.into()] } else { tool.words };
    builder.write(FILE, source)?;

    // With `exe`, a package that is not `main` is an error, not a library.
    let command = [go, words(&["build", "-buildmode=exe", FILE])].concat();
    Ok(builder.diagnostics(command)?.map_or_else(|| Ok(executable(builder, FILE)), Err))
}

fn executable(builder: &Builder<'_>, file: &str) -> Recipe {
    Recipe::new(Launch::Words(vec![builder.executable("solution").into()]), file)
}

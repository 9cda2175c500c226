//! Rust and Go.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;

use super::builder::{Builder, Compiled, Launch, Leniency, Recipe, with_fewest_errors, words};
use super::toolbox::{Tool, Toolbox};
use crate::Result;
use crate::process::system;

/// The usual one first.
const RUST_EDITIONS: [&str; 3] = ["Rust 2021", "Rust 2018", "Rust 2024"];

/// rustup chooses a toolchain by the current directory, so keep the one that it chose there.
pub fn find_rustc(toolbox: &Toolbox) -> Result<Option<Tool>> {
    let tool = toolbox.find(&["rustc"], &["--print", "sysroot", "--print", "cfg"])?;
    if let Some(sysroot) = tool.as_ref().and_then(|tool| tool.reply.lines().next()) {
        toolbox.allow_program(Path::new(sysroot).join("bin/rustc"));
        toolbox.allow_program("cc");
    }
    Ok(tool)
}

pub fn build_rust(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "solution.rs";
    let tool = builder.tool()?;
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
pub fn find_go(toolbox: &Toolbox) -> Result<Option<Tool>> {
    let tool = toolbox.find(&["go"], &["env", "GOROOT", "GOVERSION"])?;
    if let Some(root) = tool.as_ref().and_then(|tool| tool.reply.lines().next()) {
        toolbox.allow(root);
        // The compiler has none of the user's variables, so it takes the usual place.
        if let Some(home) = dirs::home_dir().filter(|_| system::IS_LINUX) {
            toolbox.allow_compilers_cache(&home.join(".cache/go-build"));
        }
    }
    Ok(tool)
}

pub fn build_go(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "solution.go";
    let tool = builder.tool()?;
    let root = tool.reply.lines().next().unwrap_or_default();
    let chosen = Path::new(root).join("bin/go").with_extension(EXE_EXTENSION);
    let go = if chosen.is_file() { vec![chosen.into()] } else { tool.words };
    builder.write(FILE, source)?;

    // With `exe`, a package that is not `main` is an error, not a library.
    let command = [go, words(&["build", "-buildmode=exe", FILE])].concat();
    Ok(builder.diagnostics(command)?.map_or_else(|| Ok(executable(builder, FILE)), Err))
}

fn executable(builder: &Builder<'_>, file: &str) -> Recipe {
    Recipe::new(Launch::Words(vec![builder.executable("solution").into()]), file)
}

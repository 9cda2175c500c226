//! The files around a compiler or a runtime that it needs, however it was installed.

use std::fs;
use std::path::{Path, PathBuf};

use super::recipe::words;
use crate::process::{Job, Limits, Runner, system};

/// The parts of `PREFIX` that a tool in `PREFIX/bin` reads. `PREFIX` may be a home folder, so a
/// program is never allowed all of it.
const PARTS_OF_A_PREFIX: &[&str] =
    &["bin", "lib", "lib64", "libexec", "include", "ssl/openssl.cnf"];

/// The folder in which Homebrew keeps its packages, each in its own subfolder. A package may use
/// files of other packages, so the whole folder must be readable.
const HOMEBREW_PACKAGES: &str = "Cellar";
/// The other paths in Homebrew's prefix that its packages read. The rest of `etc`, and all of
/// `var`, stay unreadable because they may hold the user's keys and data.
const PARTS_OF_HOMEBREW: &[&str] =
    &[HOMEBREW_PACKAGES, "opt", "etc/ld.so.cache", "etc/openssl@3/openssl.cnf"];

/// The files and folders that the `program` needs, itself too. Some of them may not exist.
pub(super) fn parts_around(program: &Path, runner: &Runner) -> Vec<PathBuf> {
    let real = fs::canonicalize(program).unwrap_or_else(|_| program.to_owned());
    let mut parts = shared_libraries(&real, runner);

    // A virtual environment's interpreter is a symbolic link. It needs both the files around the
    // link and the files around the link's target.
    for path in [program, &real] {
        parts.push(path.to_owned());
        if let Some(prefix) = parent_of(path.parent(), "bin") {
            parts.extend(parts_of_a_prefix(prefix, runner));
        }
    }
    if let Some(prefix) =
        real.ancestors().find_map(|folder| parent_of(Some(folder), HOMEBREW_PACKAGES))
    {
        parts.extend(parts_of_a_prefix(prefix, runner));
        parts.extend(PARTS_OF_HOMEBREW.iter().map(|part| prefix.join(part)));
    }
    parts
}

/// The parent of `folder`, if `folder` itself is called `name`.
fn parent_of<'a>(folder: Option<&'a Path>, name: &str) -> Option<&'a Path> {
    folder.filter(|folder| folder.ends_with(name))?.parent()
}

fn parts_of_a_prefix(prefix: &Path, runner: &Runner) -> Vec<PathBuf> {
    let names = PARTS_OF_A_PREFIX.iter().copied().chain(runner.environment().installed_parts());
    let mut parts: Vec<PathBuf> = names.map(|part| prefix.join(part)).collect();
    // A folder such as `x86_64-conda-linux-gnu` holds a compiler's own system headers.
    for entry in fs::read_dir(prefix).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().contains("-linux-") {
            parts.push(entry.path());
        }
    }
    parts
}

/// The libraries that the loader finds for `program`, wherever they lie. A script has none.
fn shared_libraries(program: &Path, runner: &Runner) -> Vec<PathBuf> {
    if !system::IS_LINUX {
        return Vec::new();
    }
    let command = [words(&["ldd"]), vec![program.into()]].concat();
    let Ok(output) = runner.run(&Job::new(command, Limits::for_a_tool())) else {
        return Vec::new();
    };

    // `ldd` prints each library as `NAME => PATH (ADDRESS)` or `PATH (ADDRESS)`. Both sides of the
    // arrow are kept, because for the dynamic loader itself `NAME` is also a path.
    let lines = output.stdout.lines().filter_map(|line| Some(line.rsplit_once(" (0x")?.0));
    lines.flat_map(|line| line.trim_start().split(" => ")).map(PathBuf::from).collect()
}

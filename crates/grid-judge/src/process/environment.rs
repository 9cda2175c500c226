//! The environment of a run. Other people's code gets a fixed, small one, since a variable may hold a
//! secret. The user's own command gets the user's, less all that could change an output or a verdict.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::system;

/// Lists of folders in which a toolchain looks for headers, modules and libraries.
const SEARCH_PATHS: &[&str] = &[
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "PYTHONPATH",
    "NODE_PATH",
];

/// A search path that finds nothing. An empty one would mean the current folder, and a missing `PATH`
/// the system's folders.
const NO_FOLDER: &str = "/nonexistent";

/// Beside those and `PATH`, all that a toolchain needs to start. Each says where something is.
const LOCATIONS: &[&str] = &[
    "HOME",
    "CONDA_PREFIX",
    "JAVA_HOME",
    "JDK_HOME",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "GOROOT",
    "SDKROOT",
    "DEVELOPER_DIR",
];
const LOCATIONS_ON_WINDOWS: &[&str] = &[
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "INCLUDE",
    "LIB",
    "VCINSTALLDIR",
];

/// In the user's environment, a variable is cleared if its name starts with one of these.
const CLEARED: &[&str] = &[
    // Colour and language.
    "FORCE_COLOR",
    "CLICOLOR",
    "COLORTERM",
    "GCC_COLORS",
    "LANG",
    "LC_",
    // Options for runtimes and compilers.
    "JAVA_TOOL_OPTIONS",
    "JAVA_OPTS",
    "_JAVA_",
    "JDK_",
    "NODE_",
    "PYTHON",
    "PYPY",
    "RUST_",
    "GOFLAGS",
    "GODEBUG",
    "GOGC",
    "GOMEMLIMIT",
    "GOTRACEBACK",
    "GOOS",
    "GOARCH",
    "CCC_OVERRIDE_OPTIONS",
    // Allocators, loaders and sanitizers.
    "MALLOC_",
    "Malloc",
    "GLIBC_TUNABLES",
    "LD_DEBUG",
    "LD_SHOW_AUXV",
    "ASAN_",
    "LSAN_",
    "UBSAN_",
];

/// These say where things are, and a program may not start without them.
const KEPT: &[&str] = &["PYTHONHOME", "PYTHONPATH", "NODE_PATH", "NODE_VERSION", "JDK_HOME"];

const SET: &[(&str, &str)] = &[
    ("NO_COLOR", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // A run that depends on the order of a set can then be repeated.
    ("PYTHONHASHSEED", "0"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_EnableDiagnostics", "0"),
];

/// The folders that the user's search paths name.
pub fn search_paths() -> Vec<PathBuf> {
    SEARCH_PATHS.iter().flat_map(|name| absolute_entries(name)).collect()
}

/// The folders in the search path with this `name`. An empty or relative entry is left out: it means
/// the current folder, which may hold the user's secrets or other people's code.
pub fn absolute_entries(name: &str) -> Vec<PathBuf> {
    let list = env::var_os(name).unwrap_or_default();
    env::split_paths(&list).filter(|folder| folder.is_absolute()).collect()
}

fn set_search_paths(command: &mut Command) {
    for name in SEARCH_PATHS.iter().chain(&["PATH"]).filter(|name| env::var_os(name).is_some()) {
        let list = env::join_paths(absolute_entries(name)).ok().filter(|list| !list.is_empty());
        command.env(name, list.unwrap_or_else(|| NO_FOLDER.into()));
    }
}

/// For other people's code, with its temporary files in `temporary`.
pub fn set_fixed(command: &mut Command, temporary: &Path) {
    command.env_clear();
    let on_windows = if cfg!(windows) { LOCATIONS_ON_WINDOWS } else { &[] };
    for name in [LOCATIONS, on_windows].concat() {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    set_search_paths(command);
    // A compiler's cache is outside its folder.
    command.envs(SET.iter().copied()).env("CCACHE_DISABLE", "1");
    system::set_environment(command, temporary);
}

/// For a question to a tool. A version manager needs the user's variables to choose the tool, and the
/// answer must name only the folders that a confined run will search.
pub fn set_for_a_question(command: &mut Command, temporary: &Path) {
    set_users(command, temporary);
    set_search_paths(command);
}

/// For the user's own command.
pub fn set_users(command: &mut Command, temporary: &Path) {
    for (name, _) in env::vars_os() {
        if is_cleared(&name.to_string_lossy()) {
            command.env_remove(name);
        }
    }
    command.envs(SET.iter().copied());
    system::set_environment(command, temporary);
}

fn is_cleared(name: &str) -> bool {
    CLEARED.iter().any(|start| name.starts_with(start)) && !KEPT.contains(&name)
}

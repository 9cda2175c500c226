//! The environment of a run: the user's, less all that could change a program's output or verdict.

use std::env;
use std::path::Path;
use std::process::Command;

use super::system;

/// A variable is cleared if its name starts with one of these.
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

/// Sets up `command`'s environment, with its temporary files in `temporary`.
pub fn prepare(command: &mut Command, temporary: &Path) {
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

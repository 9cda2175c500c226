//! The signs that confinement has denied a program something. The kernel tells only the program.

use std::path::{Path, PathBuf};

use crate::process::{Confinement, system};

/// How the runtimes word `EACCES` and `EPERM`, and the failure to look up a host with no socket.
const ERRORS: &[&str] = &[
    "Permission denied",
    "permission denied",
    "Operation not permitted",
    "operation not permitted",
    "PermissionError",
    "PermissionDenied",
    "AccessDeniedException",
    "EACCES",
    "EPERM",
    "failure in name resolution",
    "UnknownHostException",
    "EAI_AGAIN",
];

/// Whether `text` holds an error that confinement causes on this machine.
pub fn tells_of_a_denial(text: &str) -> bool {
    ERRORS.iter().any(|error| text.contains(error)) && system::can_confine()
}

/// A path in one of the strings of `source` that would open but for the `confinement`. C's `freopen`
/// fails with no message, so this may be the only sign.
pub(super) fn hidden_path_in(source: &str, confinement: &Confinement) -> Option<PathBuf> {
    let is_a_comment = |line: &str| line.starts_with("//") || line.starts_with("# ");
    let code = source.lines().map(str::trim_start).filter(|line| !is_a_comment(line));
    let strings = code.flat_map(|line| line.split(['"', '\'', '`']).skip(1).step_by(2));

    // A string such as "/" or "/input.txt" is only a part of a path.
    let is_in_a_real_folder = |path: &Path| {
        path.parent().is_some_and(|folder| folder.parent().is_some() && folder.is_dir())
    };
    let mut paths = strings.map(Path::new).filter(|path| path.is_absolute());
    paths.find(|path| is_in_a_real_folder(path) && system::hides(confinement, path)).map(Into::into)
}

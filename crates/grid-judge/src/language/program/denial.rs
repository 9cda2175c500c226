//! Detecting that confinement has denied a program something. The kernel reports a denial only to
//! the program, so the judge looks for signs of it in the program's output and source.

use std::path::{Path, PathBuf};

use crate::process::{Confinement, system};

/// The texts that runtimes print for the errors `EACCES` and `EPERM`, and for a host name lookup
/// that fails because a confined program cannot open a socket.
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

/// Finds, in the string literals of `source`, an absolute path that only the `confinement` keeps
/// the program from opening. C's `freopen` prints no message when it fails, so such a path may be
/// the only sign of a denial.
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

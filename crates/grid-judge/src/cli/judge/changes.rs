//! `--since`: asking git what has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;
use crate::words::errors;

/// The files of the repository around `path` that differ from the merge base with `revision`, or
/// that are untracked. Their paths have no link in them.
pub fn since(revision: &str, path: &Path) -> Result<HashSet<PathBuf>> {
    let whole = dunce::canonicalize(path)?;
    let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
    let root =
        PathBuf::from(git(folder, &["rev-parse", "--show-toplevel"])?.trim_end_matches('\n'));

    let base = git(&root, &["merge-base", "--end-of-options", revision, "HEAD"]).map_err(|_| {
        let is_shallow = git(&root, &["rev-parse", "--is-shallow-repository"])
            .is_ok_and(|it| it.trim() == "true");
        if is_shallow { errors::shallow_clone(revision) } else { errors::no_merge_base(revision) }
    })?;
    let changed = git(
        &root,
        &["diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", base.trim(), "--"],
    )?;
    let untracked = git(&root, &["ls-files", "--others", "--exclude-standard", "-z"])?;

    let names = changed.split_terminator('\0').chain(untracked.split_terminator('\0'));
    Ok(names.flat_map(|name| dunce::canonicalize(root.join(name))).collect())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output =
        Command::new("git").args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(errors::git_failed)?;
    if !output.status.success() {
        return Err(errors::git_failed(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

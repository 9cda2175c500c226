//! `--since`: asking git what has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;
use crate::process::system::path_of_bytes;
use crate::support::words::errors;

/// How `git ls-files --stage` starts a submodule's line.
const SUBMODULE: &[u8] = b"160000 ";

/// The files that have changed in a repository.
pub struct Changes {
    /// The changed files, as canonical paths.
    files: HashSet<PathBuf>,
    /// The submodules under the path that was asked about. Git does not tell which of their files
    /// have changed.
    pub submodules: Vec<PathBuf>,
}

impl Changes {
    pub fn holds(&self, path: &Path) -> bool {
        dunce::canonicalize(path).is_ok_and(|path| self.files.contains(&path))
    }
}

/// The files of the repository around `path` that differ from the merge base with `revision`, or
/// that are untracked.
pub fn since(revision: &str, path: &Path) -> Result<Changes> {
    let whole = dunce::canonicalize(path)?;
    let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
    let root = git(folder, &["rev-parse", "--show-toplevel"])?;
    let root = path_of_bytes(root.strip_suffix(b"\n").unwrap_or(&root));

    let base = git(&root, &["merge-base", "--end-of-options", revision, "HEAD"]).map_err(|_| {
        let is_shallow = git(&root, &["rev-parse", "--is-shallow-repository"])
            .is_ok_and(|reply| reply.starts_with(b"true"));
        if is_shallow { errors::shallow_clone(revision) } else { errors::no_merge_base(revision) }
    })?;
    let base = String::from_utf8_lossy(&base);
    let diff = ["diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", base.trim(), "--"];
    let mut names = git(&root, &diff)?;
    names.extend(git(&root, &["ls-files", "--others", "--exclude-standard", "-z"])?);
    let files = names
        .split(|&byte| byte == 0)
        .flat_map(|name| dunce::canonicalize(root.join(path_of_bytes(name))))
        .collect();

    let staged = git(&root, &["ls-files", "--stage", "-z"])?;
    let lines = staged.split(|&byte| byte == 0).filter(|line| line.starts_with(SUBMODULE));
    let submodules =
        lines.filter_map(|line| line.splitn(2, |&byte| byte == b'\t').nth(1)).map(path_of_bytes);
    let is_asked_about = |name: &PathBuf| {
        dunce::canonicalize(root.join(name)).is_ok_and(|path| path.starts_with(&whole))
    };
    Ok(Changes { files, submodules: submodules.filter(is_asked_about).collect() })
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output =
        Command::new("git").args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(errors::git_failed)?;
    if !output.status.success() {
        return Err(errors::git_failed(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(output.stdout)
}

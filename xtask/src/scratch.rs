//! A temporary folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io, process};

/// A new hidden folder, which is removed with all that it holds when this value is dropped.
///
/// The tempfile crate does the same, but building it would slow the first `verify`.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = parent.join(format!(".xtask-{}-{}", process::id(), now.as_nanos()));
        fs::create_dir(&path)?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

//! Files that are put together in memory, and then written all at once.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// The contents of each file, by its path within some folder.
pub type NewFiles = BTreeMap<PathBuf, Vec<u8>>;

/// Writes the `files` under `folder`, and makes the folders that they need.
pub fn write(folder: &Path, files: &NewFiles) -> io::Result<()> {
    for (path, contents) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

//! Reading users' files within limits, and writing without ever overwriting one.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::support::MEGABYTE;
use crate::support::encoding::decode_file;
use crate::support::words::errors;
use crate::{Error, Result};

/// The largest file that is read, apart from test data. No real source comes near it.
const LARGEST_MEGABYTES: u64 = 16;
/// The largest input or answer that is read. Test data may be larger than anything that a user
/// types.
const LARGEST_DATA_MEGABYTES: u64 = 64;

/// A file to write, by its path within a directory.
#[derive(Clone)]
pub struct NewFile {
    pub path: PathBuf,
    pub contents: Vec<u8>,
}

impl NewFile {
    pub fn new(path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into() }
    }
}

/// A file's name without its folder and its extension.
pub fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, LARGEST_MEGABYTES)
}

/// Reads an input or an answer, which may be larger than [`read`] allows.
pub fn read_data(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, LARGEST_DATA_MEGABYTES)
}

fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| errors::cannot_read(path.display(), cause))?;
    take(file, path, megabytes)
}

/// Reads a stream, such as stdin, within the limit of [`read`]. An error calls the stream `name`.
pub fn read_from(source: impl Read, name: &Path) -> Result<Vec<u8>> {
    take(source, name, LARGEST_MEGABYTES)
}

fn take(source: impl Read, name: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut source = source.take(megabytes * MEGABYTE + 1);
    source.read_to_end(&mut bytes).map_err(|cause| errors::cannot_read(name.display(), cause))?;
    if source.limit() == 0 {
        return Err(errors::too_large(name.display(), megabytes));
    }
    Ok(bytes)
}

/// An input or an answer as text, with plain newlines and one at the end.
pub fn as_input(bytes: &[u8]) -> String {
    let (text, _) = decode_file(bytes);
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

/// A file or a folder that a [`walk`] could not read.
pub struct Unread {
    pub path: PathBuf,
    pub error: Error,
}

/// Lists the regular files under `folder` in the order of their names, following links. A file or a
/// folder is skipped if `is_wanted` returns false for it. Hidden files are skipped too, because an
/// editor's lock file is often a hidden, broken link, which would be reported as unreadable.
pub fn walk(
    folder: &Path,
    mut is_wanted: impl FnMut(&DirEntry) -> bool,
) -> Vec<std::result::Result<PathBuf, Unread>> {
    let is_hidden = |path: &Path| {
        path != folder
            && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
    };

    let mut found = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()) && is_wanted(entry))
    {
        match entry {
            // Only regular files count, since opening a pipe or a device could wait for ever.
            Ok(entry) => found.extend(entry.file_type().is_file().then(|| Ok(entry.into_path()))),
            Err(cause) => {
                let path = cause.path().unwrap_or(folder).to_owned();
                if !is_hidden(&path) && cause.loop_ancestor().is_none() {
                    let error = errors::cannot_read(path.display(), cause);
                    found.push(Err(Unread { path, error }));
                }
            }
        }
    }
    found
}

/// All the files of a [`walk`], unless one cannot be read.
pub fn all_under(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, |_| true).into_iter().map(|file| file.map_err(|unread| unread.error)).collect()
}

/// Writes a new file. If the file exists, that is an error, unless it already has these contents.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let written = match File::create_new(path) {
        Ok(mut file) => file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path))),
        Err(_) if fs::read(path).is_ok_and(|old| old == contents) => Ok(()),
        Err(cause) => Err(cause),
    };
    written.map_err(|cause| errors::cannot_write(path.display(), cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_from(std::io::repeat(b'0'), Path::new("-")).unwrap_err();
        assert!(error.to_string().contains("16 MB"));
    }
}

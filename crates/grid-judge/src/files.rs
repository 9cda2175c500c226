//! Reading users' files within limits, and writing without ever overwriting one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::Result;
use crate::encoding::decode_file;
use crate::process::{MEGABYTE, interrupt};
use crate::words::errors;

/// No source and no judge's input comes near this.
const LARGEST_MEGABYTES: u64 = 16;
/// Test data may be larger than anything that a user types.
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

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, LARGEST_MEGABYTES)
}

/// An input or an answer.
pub fn read_data(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, LARGEST_DATA_MEGABYTES)
}

fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| errors::cannot_read(path.display(), cause))?;
    take(file, path, megabytes)
}

/// `name` is what to call the `source` in an error.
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

/// All that is under `folder`, in order, through links. What is hidden is never touched, since an
/// editor's lock is a hidden link to nowhere.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| {
        let within = path.strip_prefix(folder).unwrap_or(path);
        within.iter().any(|name| name.to_string_lossy().starts_with('.'))
    };

    let mut paths = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) => paths.push(entry.into_path()),
            Err(cause) if cause.path().is_some_and(is_hidden) => {}
            Err(cause) => return Err(errors::cannot_read(folder.display(), cause)),
        }
    }
    Ok(paths)
}

/// Writes a new file. One that is there already is fine only if it is the same.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let written = match File::create_new(path) {
        Ok(mut file) => file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path))),
        Err(_) if fs::read(path).is_ok_and(|old| old == contents) => Ok(()),
        Err(cause) => Err(cause),
    };
    written.map_err(|cause| errors::cannot_write(path.display(), cause))
}

/// Fills a directory that is missing or empty. If that fails, or is interrupted, all that it made
/// is removed again.
pub fn write_tree(directory: &Path, files: &[NewFile]) -> Result<()> {
    let resolved = without_detours(directory);
    match fs::read_dir(&resolved).map(|mut entries| entries.next()) {
        Ok(None) => {}
        Ok(Some(_)) => return Err(errors::not_empty(directory.display())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        Err(cause) => return Err(errors::cannot_write(directory.display(), cause)),
    }

    let _delay = interrupt::Delay::start();
    let mut made = Vec::new();
    let mut wanted = files.iter().take_while(|_| !interrupt::is_pending());
    let written = wanted.try_for_each(|file| write_within(&resolved, file, &mut made));
    if written.is_err() || interrupt::is_pending() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    written
}

/// Takes out each `missing/..`, which names nothing now, but would once `missing` was made.
fn without_detours(directory: &Path) -> PathBuf {
    let mut resolved = PathBuf::from(".");
    for part in directory.components() {
        if part == Component::ParentDir && !resolved.exists() {
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}

/// Adds to `made` each folder and file that it makes.
fn write_within(directory: &Path, file: &NewFile, made: &mut Vec<PathBuf>) -> Result<()> {
    let path = directory.join(&file.path);
    let missing: Vec<&Path> = path.ancestors().skip(1).take_while(|it| !it.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder).map_err(|cause| errors::cannot_write(folder.display(), cause))?;
        made.push(folder.to_owned());
    }
    write_new(&path, &file.contents)?;
    made.push(path);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_half_way_leaves_nothing_behind() {
        let scratch = tempfile::tempdir().unwrap();
        let files = [NewFile::new("a/file", "1"), NewFile::new("a/file/below", "2")];
        assert!(write_tree(&scratch.path().join("new/deep"), &files).is_err());
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_detour_does_not_get_round_the_check() {
        let scratch = tempfile::tempdir().unwrap();
        write_tree(&scratch.path().join("full"), &[NewFile::new("mine", "1")]).unwrap();
        let error = write_tree(&scratch.path().join("new/../full"), &[NewFile::new("a", "2")]);
        assert!(error.unwrap_err().to_string().contains("not empty"));
        assert_eq!(walk(scratch.path()).unwrap().len(), 2);
    }

    #[test]
    fn an_endless_stream_is_refused() {
        assert!(
            read_from(io::repeat(b'0'), Path::new("-")).unwrap_err().to_string().contains("16 MB")
        );
    }
}

//! Writing a whole export, or none of it.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::Result;
use crate::process::interrupt;
use crate::support::files::{NewFile, write_new};
use crate::support::words::errors;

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

/// Removes from a path each `name/..` in which the folder `name` does not exist. For example,
/// `new/../full` cannot be opened while `new` is missing, so it would pass the check for a missing
/// directory. But once `new` was created, the path would lead to `full`, which may hold files.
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

/// Writes a `file` under `directory`, and adds each folder and file that it creates to `made`.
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
    use crate::support::files::all_under;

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
        assert_eq!(all_under(scratch.path()).unwrap().len(), 1);
    }
}

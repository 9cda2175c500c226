//! Writing files without ever overwriting someone's own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Writes a new file. One that is there already is fine only if it is the same.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path))),
        Err(_) if fs::read(path).is_ok_and(|old| old == contents) => Ok(()),
        Err(error) => Err(error),
    }
    .with_context(|| format!("cannot write {}", path.display()))
}

/// Fills a directory that is missing or empty with `files`, by their paths within it. If that
/// fails, all that it made is removed again.
pub fn write_tree(directory: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    match fs::read_dir(directory) {
        Ok(mut entries) => ensure!(
            entries.next().is_none(),
            "{} is not empty; name a new or an empty directory",
            directory.display()
        ),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(format!("cannot use {}", directory.display())),
    }
    let mut made: Vec<PathBuf> = Vec::new();
    let written = files.iter().try_for_each(|(name, contents)| {
        crate::run::check_interrupt()?;
        let path = directory.join(name);
        let folders: Vec<&Path> = path.ancestors().skip(1).collect();
        for folder in
            folders.into_iter().rev().filter(|it| !it.as_os_str().is_empty() && !it.exists())
        {
            fs::create_dir(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            made.push(folder.to_owned());
        }
        write_new(&path, contents)?;
        made.push(path);
        Ok(())
    });
    if written.is_err() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_half_way_leaves_nothing_behind() {
        let scratch = tempfile::tempdir().unwrap();
        let files = [("a/file".into(), vec![1]), ("a/file/below".into(), vec![2])];
        assert!(write_tree(&scratch.path().join("new/deep"), &files).is_err());
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    }
}

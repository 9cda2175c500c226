//! A cache on disk of built programs, and of what they printed when they succeeded. An entry is
//! found by a hash of all that it depends on. A failure is never cached.
//!
//! An entry appears whole or not at all, and starts with its own checksum. So two judges may share
//! the cache, and any part of it may vanish at any time. A cache that cannot be written only costs time.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::SystemTime;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::support::MEGABYTE;

const CAPACITY: u64 = 1024 * MEGABYTE;
/// The least space that a file takes on a disk.
const BLOCK: u64 = 4096;
/// During a long run, the cache is trimmed whenever more than `capacity / TRIMS_PER_CAPACITY` bytes
/// have been written since the last trim.
const TRIMS_PER_CAPACITY: u64 = 8;
/// The name of an empty file whose modification time says when its folder was last used.
const STAMP: &str = "used";

/// A SHA-256 hash, which stands for the content that it was made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; 32]);

impl Key {
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn file_name(self) -> String {
        hex::encode(&self.0[..16])
    }
}

/// The cache, with a folder for each program. Past its capacity, the least recently used folders
/// are removed.
pub struct Cache {
    folder: Option<PathBuf>,
    capacity: u64,
    /// The bytes that were written since the cache was last trimmed.
    written: AtomicU64,
    is_trimming: AtomicBool,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, capacity: CAPACITY, written: 0.into(), is_trimming: false.into() }
    }

    fn folder_of(&self, program: Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(program.file_name()))
    }

    pub fn mark_as_used(&self, program: Key) {
        self.folder_of(program).map(|folder| File::create(folder.join(STAMP)));
    }

    pub fn get(&self, program: Key, key: Key) -> Option<Vec<u8>> {
        let mut entry = fs::read(self.folder_of(program)?.join(key.file_name())).ok()?;
        let (checksum, content) = entry.split_first_chunk()?;
        (Key(*checksum) == Key::of(&[content])).then(|| entry.split_off(size_of::<Key>()))
    }

    pub fn put(&self, program: Key, key: Key, content: &[u8]) {
        let checksum = Key::of(&[content]);
        self.put_file(program, &key.file_name(), checksum.bytes().chain(content));
    }

    /// The path of a cached file that a compiler reads in place. The file has no checksum, so a
    /// build that fails with it must be tried again without it.
    pub fn file(&self, program: Key, name: &str) -> Option<PathBuf> {
        Some(self.folder_of(program)?.join(name)).filter(|path| path.is_file())
    }

    pub fn put_file(&self, program: Key, name: &str, mut content: impl Read) {
        let Some(folder) = self.folder_of(program) else { return };
        let mut write = || -> io::Result<u64> {
            fs::create_dir_all(&folder)?;
            let mut file = NamedTempFile::new_in(&folder)?;
            let length = io::copy(&mut content, file.as_file_mut())?;
            file.persist(folder.join(name))?;
            Ok(length)
        };
        let size = write().map_or(0, on_disk);
        if self.written.fetch_add(size, Ordering::Relaxed) > self.capacity / TRIMS_PER_CAPACITY {
            self.trim();
        }
    }

    fn trim(&self) {
        let Some(folders) = self.folder.as_ref().and_then(|it| fs::read_dir(it).ok()) else {
            return;
        };
        if self.is_trimming.swap(true, Ordering::Relaxed) {
            return;
        }
        self.written.store(0, Ordering::Relaxed);

        let folders = folders.flatten().map(|entry| Folder::measure(&entry.path()));
        let mut kept = 0;
        for folder in folders.sorted_by_cached_key(|folder| folder.last_used).rev() {
            kept += folder.size;
            if kept > self.capacity {
                let _ = fs::remove_dir_all(folder.path);
            }
        }
        self.is_trimming.store(false, Ordering::Relaxed);
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.written.get_mut() > 0 {
            self.trim();
        }
    }
}

struct Folder {
    path: PathBuf,
    size: u64,
    last_used: SystemTime,
}

impl Folder {
    fn measure(path: &Path) -> Self {
        let mut folder = Self { path: path.to_owned(), size: 0, last_used: SystemTime::UNIX_EPOCH };
        for file in fs::read_dir(path).into_iter().flatten().flatten().flat_map(|it| it.metadata())
        {
            folder.size += on_disk(file.len());
            folder.last_used = folder.last_used.max(file.modified().unwrap_or(folder.last_used));
        }
        folder
    }
}

fn on_disk(length: u64) -> u64 {
    length.next_multiple_of(BLOCK)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Key {
        Key::of(&[name.as_bytes()])
    }

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(Some(folder.path().to_owned()));
        cache.put(key("program"), key("input"), b"answer");
        assert_eq!(cache.get(key("program"), key("input")).unwrap(), b"answer");

        let path = cache.folder_of(key("program")).unwrap().join(key("input").file_name());
        File::options().write(true).open(path).unwrap().set_len(35).unwrap();
        assert_eq!(cache.get(key("program"), key("input")), None);
    }

    #[test]
    fn past_its_capacity_the_least_recently_used_goes() {
        let folder = tempfile::tempdir().unwrap();
        let mut cache = Cache::new(Some(folder.path().to_owned()));
        for name in ["old", "used again", "new"] {
            cache.put(key(name), key(""), b"answer");
        }
        for name in ["old", "used again"] {
            let path = cache.folder_of(key(name)).unwrap().join(key("").file_name());
            File::options()
                .write(true)
                .open(path)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        cache.mark_as_used(key("used again"));

        cache.capacity = 2 * BLOCK;
        cache.trim();
        let are_kept =
            ["old", "used again", "new"].map(|name| cache.get(key(name), key("")).is_some());
        assert_eq!(are_kept, [false, true, true]);
    }
}

//! Writing a picture without ever destroying someone's work.
//!
//! A picture ends in a checksum of itself. Only a file that still matches its checksum is replaced,
//! so running a command again works, and an edited picture or any other file is safe.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process;

/// At most this many bytes of an existing file are read to verify its checksum. Every picture that
/// the solvers write is much smaller than this.
const MOST_BYTES: u64 = 64 << 20;

/// Writes `svg` and its checksum to `path`, unless that holds a file that must not be replaced.
pub(super) fn write(path: &Path, svg: &str) -> io::Result<()> {
    let text = svg.to_owned() + &checksum_line(svg.as_bytes());
    match write_new(path, &text) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        written => return written,
    }

    if !path.is_file() {
        // A device or a pipe, such as /dev/stdout, cannot be replaced by renaming.
        return fs::write(path, text);
    }
    if !is_empty_or_ours(path)? {
        return Err(io::Error::other(
            "it already exists and is not an unedited picture of ours; remove it or pick another name",
        ));
    }
    replace(path, &text)
}

/// Creates the file at `path`, and removes it again if the `text` cannot be written whole.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes the new picture beside the old one and then renames it, so that a full disk cannot
/// destroy the old one.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // If `path` is a symbolic link, the rename must replace the link's target and not the link
    // itself, so the path is resolved first. A rename would also replace a read-only file. To
    // prevent that, the file is opened for writing here, which fails if it is read-only.
    let path = fs::canonicalize(path)?;
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();

    let draft = path.with_file_name(format!(".picture-{}.tmp", process::id()));
    match write_new(&draft, text) {
        // We may write the file but not create one in its folder, so it is overwritten in place.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            return fs::write(path, text);
        }
        written => written?,
    }
    let renamed = fs::set_permissions(&draft, permissions).and_then(|()| fs::rename(&draft, path));
    renamed.inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn is_empty_or_ours(path: &Path) -> io::Result<bool> {
    let mut old = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut old)?;
    let (body, end) = old.split_at(old.len().saturating_sub(checksum_line(b"").len()));
    Ok(old.is_empty() || end == checksum_line(body).as_bytes())
}

/// The last line of a picture, which holds the checksum of its `body`. The hash is FNV-1a, because
/// the standard library's hasher may change between releases of Rust.
fn checksum_line(body: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("<!-- checksum {:016x} -->\n", body.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

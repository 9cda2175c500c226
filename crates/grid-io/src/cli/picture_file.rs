//! Writing a picture without ever destroying someone's work.
//!
//! A picture ends in a checksum of itself. Only a file that still matches its checksum is replaced,
//! so running a command again works, and an edited picture or any other file is safe.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process;

/// Far more than any picture of ours.
const MOST_BYTES: u64 = 64 << 20;

pub(super) fn write(path: &Path, svg: &str) -> io::Result<()> {
    let text = svg.to_owned() + &seal(svg.as_bytes());
    match write_new(path, &text) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        written => return written,
    }

    if !path.is_file() {
        // Such as /dev/stdout, which cannot be renamed over.
        return fs::write(path, text);
    }
    if !is_empty_or_ours(path)? {
        return Err(io::Error::other(
            "it already exists and is not an unedited picture of ours; remove it or pick another name",
        ));
    }
    replace(path, &text)
}

/// It leaves no part of a file behind.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes beside the old picture and then renames, so that a full disk costs nothing.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link, and a file that may not be written stays as it is.
    let path = fs::canonicalize(path)?;
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();

    let draft = path.with_file_name(format!(".picture-{}.tmp", process::id()));
    match write_new(&draft, text) {
        // The folder is closed to us, though the file is not.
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
    let (body, end) = old.split_at(old.len().saturating_sub(seal(b"").len()));
    Ok(old.is_empty() || end == seal(body).as_bytes())
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn seal(body: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("<!-- checksum {:016x} -->\n", body.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

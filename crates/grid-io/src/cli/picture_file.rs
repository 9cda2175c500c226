//! Writing a picture without ever destroying someone's work.
//!
//! A picture ends in a checksum of itself. Only a file that still matches its checksum is replaced,
//! so running a command again works, and an edited picture or any other file is safe.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Far more than any picture of ours.
const MOST_BYTES: u64 = 64 << 20;

pub(super) fn write(path: &Path, svg: &str) -> io::Result<()> {
    let text = svg.to_owned() + &seal(svg.as_bytes());
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).inspect_err(|_| {
            let _ = fs::remove_file(path);
        }),
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        Err(_) if !path.is_file() || is_empty_or_ours(path)? => fs::write(path, text),
        Err(_) => Err(io::Error::other(
            "it already exists and is not an unedited picture of ours; remove it or pick another name",
        )),
    }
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

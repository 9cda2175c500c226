//! Keeping a counterexample as a fixture pair.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::Result;
use crate::judging::pipeline::Report;
use crate::problem::Case;
use crate::support::files;
use crate::support::parallel::locked;
use crate::support::words::errors;

/// Writes a `case` into `directory` as an `.in` and an `.out` file, and returns the input's path.
/// The file name ends in a number. It is the lowest number for which no files exist yet, or for
/// which the existing files already hold this same case.
pub fn save(report: &Report, case: &Case, directory: &Path) -> Result<PathBuf> {
    fs::create_dir_all(directory)
        .map_err(|cause| errors::cannot_write(directory.display(), cause))?;
    let stem = report.mistake().unwrap_or("counterexample");
    let pair = [("in", case.input.to_string()), ("out", case.answer_file())];

    // Solutions are judged in parallel. This lock keeps two threads from choosing the same number.
    static NUMBERING: Mutex<()> = Mutex::new(());
    let _alone = locked(&NUMBERING);
    let mut number = 1;
    let path = loop {
        let path = directory.join(format!("{}-{stem}-{number}.in", report.problem.info().name));
        let is_taken = ["in", "out", "err"]
            .iter()
            .any(|end| path.with_extension(end).symlink_metadata().is_ok());
        let holds = |(end, text): &(&str, String)| {
            fs::read(path.with_extension(end)).is_ok_and(|old| old == text.as_bytes())
        };
        if !is_taken || pair.iter().all(holds) {
            break path;
        }
        number += 1;
    };

    for (end, text) in &pair {
        files::write_new(&path.with_extension(end), text.as_bytes())?;
    }
    Ok(path)
}

//! DMOJ: a zip, and an `init.yml` that lists its cases.
//!
//! The cases lie at the zip's root, since a number in a folder's name would make them one batch.

use super::{archive, pairs};
use crate::Result;
use crate::problem::{Case, Info};
use crate::support::files::NewFile;

pub fn files(problem: &Info, cases: &[Case]) -> Result<Vec<NewFile>> {
    let archive = archive::zipped(problem, &pairs::files(cases))?;
    let mut init = format!("archive: {}\ntest_cases:\n", archive.path.display());
    for number in 1..=cases.len() {
        init += &format!("- {{in: {number}.in, out: {number}.out, points: 1}}\n");
    }
    Ok(vec![archive, NewFile::new("init.yml", init)])
}

//! DMOJ: a zip, and an `init.yml` that lists its cases.
//!
//! The cases are stored at the root of the zip, not in a folder. If a folder's name contained a
//! number, DMOJ would treat all the cases in that folder as one batch.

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

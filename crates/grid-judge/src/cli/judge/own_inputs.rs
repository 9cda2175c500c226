//! `--input`: the user's own inputs, as cases.

use std::io;
use std::path::Path;

use crate::problem::{Case, Origin, Problem};
use crate::words::errors;
use crate::{Error, Result, files};

/// It is read once, since stdin cannot be read again for the next solution.
pub struct OwnInput {
    name: String,
    bytes: Vec<u8>,
}

/// A file, a folder's `.in` files, or stdin for `-`.
pub fn read(path: &Path) -> Result<Vec<OwnInput>> {
    if path == Path::new("-") {
        let bytes = files::read_from(io::stdin(), Path::new("stdin"))?;
        return Ok(vec![OwnInput { name: "stdin".to_owned(), bytes }]);
    }

    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        paths = files::walk(path)?;
        paths.retain(|it| {
            it.is_file() && it.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"))
        });
        // So that 2.in comes before 10.in.
        paths.sort_by_key(|it| {
            let stem = it.file_stem().unwrap_or_default().to_string_lossy();
            (it.parent().map(Path::to_owned), stem.parse::<u64>().ok())
        });
    }
    if paths.is_empty() {
        return Err(errors::no_inputs(path.display()));
    }
    paths
        .iter()
        .map(|it| Ok(OwnInput { name: it.display().to_string(), bytes: files::read(it)? }))
        .collect()
}

impl OwnInput {
    pub fn to_case(&self, problem: &dyn Problem) -> Result<Case> {
        let case = problem.validate(&self.name, Origin::User, &self.bytes)?;
        case.map_err(|cause| Error::because(&cause, |cause| errors::bad_input(&self.name, cause)))
    }
}

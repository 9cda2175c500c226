//! Packing the files of an export into one zip.

use std::io::{self, Cursor, Write};

use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::short_name;
use crate::Result;
use crate::problem::Info;
use crate::support::files::NewFile;

pub fn zipped(problem: &Info, files: &[NewFile]) -> Result<NewFile> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let name = file.path.iter().map(|part| part.display()).join("/");
        zip.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from)?;
        zip.write_all(&file.contents)?;
    }
    let bytes = zip.finish().map_err(io::Error::from)?.into_inner();
    Ok(NewFile::new(format!("{}.zip", short_name(problem)), bytes))
}

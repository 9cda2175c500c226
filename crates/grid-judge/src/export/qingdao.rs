//! QingdaoU's OnlineJudge: a zip with the numbered pairs at its root.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{pairs, short_name};
use crate::Result;
use crate::files::NewFile;
use crate::problem::{Case, Info};

pub fn archive(problem: &Info, cases: &[Case]) -> Result<NewFile> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in pairs::files(cases) {
        zip.start_file(file.path.to_string_lossy(), SimpleFileOptions::default())
            .map_err(io::Error::from)?;
        zip.write_all(&file.contents)?;
    }
    let bytes = zip.finish().map_err(io::Error::from)?.into_inner();
    Ok(NewFile::new(format!("{}.zip", short_name(problem)), bytes))
}

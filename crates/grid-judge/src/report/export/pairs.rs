//! `1.in`, `1.out`, `2.in` and so on, as online-judge-tools reads them.

use crate::problem::Case;
use crate::support::files::NewFile;

pub fn files(cases: &[Case]) -> Vec<NewFile> {
    let mut files = Vec::new();
    for (number, case) in (1..).zip(cases) {
        files.push(NewFile::new(format!("{number}.in"), &*case.input));
        files.push(NewFile::new(format!("{number}.out"), case.answer_file()));
    }
    files
}

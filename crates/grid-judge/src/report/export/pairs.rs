//! `1.in`, `1.out`, `2.in` and so on, as online-judge-tools reads them.

use crate::problem::Case;
use crate::support::files::NewFile;

pub fn files(cases: &[Case]) -> Vec<NewFile> {
    let pair = |(number, case): (usize, &Case)| {
        [
            NewFile::new(format!("{number}.in"), &*case.input),
            NewFile::new(format!("{number}.out"), case.answer_file()),
        ]
    };
    (1..).zip(cases).flat_map(pair).collect()
}

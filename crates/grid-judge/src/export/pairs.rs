//! `1.in`, `1.out`, `2.in` and so on, as online-judge-tools reads them.

use crate::cases::Case;
use crate::files::NewFile;

pub fn files(cases: &[Case]) -> Vec<NewFile> {
    let pair = |(number, case): (usize, &Case)| {
        [
            NewFile::new(format!("{number}.in"), &*case.input),
            NewFile::new(format!("{number}.out"), format!("{}\n", case.expected)),
        ]
    };
    (1..).zip(cases).flat_map(pair).collect()
}

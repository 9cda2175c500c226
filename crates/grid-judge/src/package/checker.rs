//! Running a checker, as testlib has it.

use itertools::Itertools;

use super::helper::{Fault, Helper};
use crate::Result;
use crate::problem::Case;
use crate::toolchain::Call;

const FILES: [&str; 4] = ["input", "output", "answer", "result"];
/// Wrong answer, and presentation error.
const REJECTIONS: [i32; 2] = [1, 2];

pub fn accepts(
    checker: &Helper,
    case: &Case,
    output: &str,
) -> Result<std::result::Result<bool, Fault>> {
    let trimmed =
        |text: &str| text.trim_ascii_end().lines().map(str::trim_ascii_end).join("\n") + "\n";
    let (output, answer) = (trimmed(output), trimmed(&case.expected));
    let files = [(FILES[0], &*case.input), (FILES[1], &output), (FILES[2], &answer)];
    let limits = Helper::limits(files.iter().map(|(_, text)| text.len()).sum());

    let reply = checker.run(
        Call {
            arguments: FILES.map(String::from).into(),
            files: files.map(|(name, text)| (name.to_owned(), text)).into(),
            ..Call::default()
        },
        "",
        limits,
    )?;
    Ok(reply.and_then(|reply| match reply.status {
        0 => Ok(true),
        status if REJECTIONS.contains(&status) && !reply.has_thrown => Ok(false),
        _ => Err(checker.fault_of(&reply)),
    }))
}

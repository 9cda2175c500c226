//! `cargo xtask judge`, `about`, `gen` and `export`: building grid-judge, and becoming it.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::process;
use crate::workspace::{self, Profile};

const JUDGE: &str = "grid-judge";
const COMMANDS: [(&str, &str); 4] = [
    ("judge", "Give a verdict on a solution, with a minimal input that breaks it and the reason"),
    ("about", "List the problems, or give one's rules, limits and samples"),
    ("gen", "Print one input that the judge could have given"),
    ("export", "Write the test set for another judge to load"),
];

/// For xtask's own help. The judge reads their arguments.
pub fn commands() -> [clap::Command; 4] {
    COMMANDS.map(|(name, about)| clap::Command::new(name).about(about))
}

/// Whether the words are one of the judge's commands, or ask for help on one.
pub fn takes(words: &[OsString]) -> bool {
    let command = words.iter().take(2).find(|word| *word != "help");
    command.is_some_and(|word| COMMANDS.iter().any(|(name, _)| word == name))
}

pub fn start(words: &[OsString]) -> Result<ExitCode> {
    workspace::build(Profile::Dev, &["--package", JUDGE])?;

    // With these it goes by xtask's name, and reads `testdata`, so that a new fixture counts at once.
    let mut judge = Command::new(workspace::program(Profile::Dev, JUDGE));
    judge.args(words);
    judge.env("GRID_JUDGE_XTASK_TESTDATA", workspace::testdata());
    judge.env("GRID_JUDGE_XTASK_TARGET", workspace::target_directory());
    process::hand_over(judge)
}

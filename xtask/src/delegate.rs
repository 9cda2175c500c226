//! The commands that xtask passes on to another program: either to `grid-judge`, or to xtask's
//! second binary, `xtask-full`.
//!
//! Each program is built on first use, so that `cargo xtask verify` waits for neither.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::process;
use crate::workspace::{self, Profile};

/// A program, and the commands that are handed to it.
pub struct Delegate {
    binary: &'static str,
    /// The arguments of `cargo build` that select it.
    selection: &'static [&'static str],
    /// The name of each command, with its summary for xtask's own help.
    commands: &'static [(&'static str, &'static str)],
}

pub const JUDGE: Delegate = Delegate {
    binary: "grid-judge",
    selection: &["--package", "grid-judge"],
    commands: &[
        (
            "judge",
            "Give a verdict on a solution, with a minimal input that breaks it and the reason",
        ),
        ("about", "List the problems, or give one's rules, limits and samples"),
        ("gen", "Print one input that the judge could have given"),
        ("export", "Write the test set for another judge to load"),
    ],
};

#[cfg(not(feature = "full"))]
pub const FULL_XTASK: Delegate = Delegate {
    binary: "xtask-full",
    selection: &["--package", "xtask", "--features", "full", "--bin", "xtask-full"],
    commands: &[
        ("new", "Start a solver: a crate with a test, and a sample fixture"),
        ("vendor", "Copy solvers, with the part of grid-io that they use, into another project"),
        ("bench", "Time our binaries beside the baselines"),
    ],
};

impl Delegate {
    /// Its commands, for the list in xtask's help. The program itself parses their arguments.
    pub fn commands(&self) -> impl Iterator<Item = clap::Command> {
        self.commands.iter().map(|&(name, summary)| clap::Command::new(name).about(summary))
    }

    /// Whether the command line in `arguments` runs one of its commands, or asks for help on one.
    pub fn takes(&self, arguments: &[OsString]) -> bool {
        let command = arguments.iter().take(2).find(|argument| *argument != "help");
        command.is_some_and(|command| self.commands.iter().any(|(name, _)| command == name))
    }

    /// Builds the program, and runs it with the same `arguments` in place of this process.
    pub fn start(&self, arguments: &[OsString]) -> Result<ExitCode> {
        workspace::build(Profile::Dev, self.selection)?;

        let mut program = Command::new(workspace::program(Profile::Dev, self.binary));
        program.args(arguments);
        // These variables tell the judge that xtask started it. The judge then names itself
        // `cargo xtask` in its messages. It also reads its stored cases from the folder `testdata`,
        // so that it uses a new fixture without being rebuilt.
        program.env("GRID_JUDGE_XTASK_TESTDATA", workspace::testdata());
        program.env("GRID_JUDGE_XTASK_TARGET", workspace::target_directory());
        process::hand_over(program)
    }
}

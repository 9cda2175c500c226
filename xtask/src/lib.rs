//! The workspace's own tasks: `new`, `verify`, `vendor` and `bench`. The judge's commands are handed
//! to grid-judge's binary.
//!
//! All but `verify` are behind the feature `full`, because they and their dependencies would slow the
//! first `verify`. The plain binary hands them to `xtask-full`, which has that feature.
//!
//! Only the command line is promised to stay compatible. This library exists for the two binaries.

#![cfg_attr(
    not(feature = "full"),
    allow(dead_code, reason = "the other tasks use more of the helpers")
)]

mod arguments;
#[cfg(feature = "full")]
mod bench;
mod delegate;
#[cfg(feature = "full")]
mod new;
#[cfg(feature = "full")]
mod new_files;
mod process;
mod solver;
mod terminal;
#[cfg(feature = "full")]
mod vendor;
mod verify;
mod workspace;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Command;

use crate::delegate::Delegate;

const EXIT_STATUSES: &str =
    "Exit status: 0 all well, 1 something failed its check, 2 the command could not do its job.";
const COULD_NOT_RUN: u8 = 2;

const DELEGATES: &[Delegate] = &[
    #[cfg(not(feature = "full"))]
    delegate::FULL_XTASK,
    delegate::JUDGE,
];

/// Runs the command that this process's arguments name, and returns the exit status.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        terminal::note(&format!("xtask: {error:#}"));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    if let Some(delegate) = DELEGATES.iter().find(|delegate| delegate.takes(&arguments)) {
        return delegate.start(&arguments);
    }

    let has_passed = match parser().get_matches().subcommand() {
        Some(("verify", matches)) => verify::run(matches)?,
        #[cfg(feature = "full")]
        Some(("new", matches)) => new::run(matches).map(|()| true)?,
        #[cfg(feature = "full")]
        Some(("vendor", matches)) => vendor::run(matches).map(|()| true)?,
        #[cfg(feature = "full")]
        Some(("bench", matches)) => bench::run(matches)?,
        _ => bail!("put the command first, as in `cargo xtask judge 1600 Main.java`"),
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn parser() -> Command {
    let own_commands = [
        verify::command(),
        #[cfg(feature = "full")]
        new::command(),
        #[cfg(feature = "full")]
        vendor::command(),
        #[cfg(feature = "full")]
        bench::command(),
    ];
    Command::new("xtask")
        .bin_name("cargo xtask")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Tasks for the grid-puzzle workspace. PROBLEM is a crate's name or its BOJ number")
        .after_help(EXIT_STATUSES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(own_commands)
        .subcommands(DELEGATES.iter().flat_map(Delegate::commands))
}

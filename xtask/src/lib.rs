//! The workspace's own tasks: verify, bench and vendor. It hands the rest to grid-judge's binary.
//!
//! Only the command line is promised. This library exists for `main` and for the tests.

mod arguments;
mod bench;
mod judge;
mod process;
mod scratch;
mod solver;
mod terminal;
mod vendor;
mod verify;
mod workspace;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Command;

const EXIT_STATUSES: &str =
    "Exit status: 0 all well, 1 something failed its check, 2 the command could not do its job.";
const COULD_NOT_RUN: u8 = 2;

/// The whole program.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        terminal::note(&format!("xtask: {error:#}"));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn run() -> Result<ExitCode> {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    if judge::takes(&words) {
        return judge::start(&words);
    }

    let matches = Command::new("xtask")
        .bin_name("cargo xtask")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Tasks for the grid-puzzle workspace. PROBLEM is a crate's name or its BOJ number")
        .after_help(EXIT_STATUSES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(verify::command())
        .subcommands(judge::commands())
        .subcommands([bench::command(), vendor::command()])
        .get_matches();
    let has_passed = match matches.subcommand() {
        Some(("verify", arguments)) => verify::run(arguments)?,
        Some(("bench", arguments)) => bench::run(arguments)?,
        Some(("vendor", arguments)) => return vendor::run(arguments),
        _ => anyhow::bail!("put the command first, as in `cargo xtask judge 1600 Main.java`"),
    };
    Ok(ExitCode::from(u8::from(!has_passed)))
}

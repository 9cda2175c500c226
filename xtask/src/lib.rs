//! The workspace's own tasks: verify, judge, gen, export, bench and vendor.
//!
//! Only the command line is promised. This library exists for `main` and for the tests.

mod commands;
mod files;
pub mod fixtures;
pub mod problems;
pub mod run;
mod terminal;
pub mod test_set;
pub mod workspace;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use commands::{Check, bench, export, generate, judge, vendor, verify};

/// Tasks for the grid-puzzle workspace. PROBLEM is a crate's name or its BOJ number.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    version,
    after_help = "Exit status: 0 all well, 1 something failed its check, 2 the command could not do its job."
)]
enum Command {
    Verify(verify::Arguments),
    Judge(judge::Arguments),
    Gen(generate::Arguments),
    Export(export::Arguments),
    Bench(bench::Arguments),
    Vendor(vendor::Arguments),
}

/// The whole program.
pub fn main() -> ExitCode {
    let outcome = run::launcher::serve_if_asked().map_or_else(
        || {
            let command = Command::parse();
            run::watch_for_interrupts()?;
            match command {
                Command::Verify(arguments) => verify::run(&arguments),
                Command::Judge(arguments) => judge::run(&arguments),
                Command::Gen(arguments) => generate::run(&arguments),
                Command::Export(arguments) => export::run(&arguments),
                Command::Bench(arguments) => bench::run(&arguments),
                Command::Vendor(arguments) => vendor::run(&arguments),
            }
        },
        |served| served.map(|()| Check::Passed),
    );
    match outcome {
        Ok(Check::Passed) => ExitCode::SUCCESS,
        Ok(Check::Failed) => ExitCode::from(1),
        Err(error) => {
            use io::Write;
            let _ = writeln!(io::stderr(), "xtask: {}", terminal::safe(format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

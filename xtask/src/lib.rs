//! The workspace's own tasks: verify, bench and vendor. It forwards judge, gen and export.
//!
//! Only the command line is promised. This library exists for `main` and for the tests.

mod bench;
mod fixtures;
mod vendor;
mod verify;
mod workloads;
pub mod workspace;

use std::process::ExitCode;

use clap::Parser;
use grid_judge::cases::Fixtures;
use grid_judge::cli::{self, EXIT_STATUSES, Host, Status, about, export, generate, judge};
use grid_judge::interrupt;
use grid_judge::run::launcher;
use grid_judge::words::{Locale, Text};

/// Tasks for the grid-puzzle workspace. PROBLEM is a crate's name or its BOJ number.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = EXIT_STATUSES)]
enum Command {
    Verify(verify::Arguments),
    Judge(Box<judge::Arguments>),
    About(about::Arguments),
    Gen(generate::Arguments),
    Export(export::Arguments),
    Bench(bench::Arguments),
    Vendor(vendor::Arguments),
}

/// The whole program.
pub fn main() -> ExitCode {
    if let Some(status) = launcher::serve_if_asked() {
        return status;
    }
    let command = Command::parse();
    let locale = match &command {
        Command::Judge(arguments) => arguments.locale.get(),
        Command::About(arguments) => arguments.locale.get(),
        Command::Gen(arguments) => arguments.locale.get(),
        Command::Export(arguments) => arguments.locale.get(),
        _ => Locale::En,
    };
    cli::finish(interrupt::watch().and_then(|()| run(&command)), "xtask", locale)
}

fn run(command: &Command) -> grid_judge::Result<Status> {
    // The judge reads `testdata` here, so that a new fixture counts at once.
    let host = Host {
        command: "cargo xtask".to_owned(),
        judge_command: "cargo xtask judge".to_owned(),
        fixtures: Fixtures::Folder(workspace::testdata()),
        large_inputs: workspace::target_directory().join("counterexamples"),
    };
    let in_english = |error: anyhow::Error| Text::with(|_| format!("{error:#}")).into();
    match command {
        Command::Judge(arguments) => judge::run(arguments, &host),
        Command::About(arguments) => about::run(arguments, &host),
        Command::Gen(arguments) => generate::run(arguments, &host),
        Command::Export(arguments) => export::run(arguments, &host),
        Command::Verify(arguments) => verify::run(arguments).map_err(in_english),
        Command::Bench(arguments) => bench::run(arguments).map_err(in_english),
        Command::Vendor(arguments) => vendor::run(arguments).map_err(in_english),
    }
}

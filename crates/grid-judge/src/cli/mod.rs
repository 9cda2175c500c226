//! The command line.

mod about;
mod catalogue;
mod export;
mod generate;
mod host;
mod judge;
mod korean;
mod limits;
mod naming;

pub use limits::usual_allowance;
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use catalogue::{Catalogue, Listing, ProblemFlags};
use clap::Parser;
use host::Host;

use crate::Error;
use crate::process::{interrupt, launcher, system};
use crate::support::terminal;
use crate::support::words::Locale;

const NAME: &str = "grid-judge";
const EXIT_STATUSES: &str =
    "Exit status: 0 all well, 1 something failed its check, 2 the command could not do its job.";
const PROBLEM_HELP: &str = "A Baekjoon number, a solver's name, or an id in the library";

/// How a command came out, from best to worst. It is also the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotRun = 2,
}

impl Status {
    pub fn passed_if(has_passed: bool) -> Self {
        if has_passed { Self::Passed } else { Self::Failed }
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct LocaleFlag {
    /// The language of the output [default: the system's]
    #[arg(long, value_name = "en|ko", hide_possible_values = true, ignore_case = true)]
    locale: Option<Locale>,
}

impl LocaleFlag {
    pub fn get(self) -> Locale {
        self.locale.unwrap_or_else(Locale::of_system)
    }
}

#[derive(Parser)]
#[command(
    name = NAME,
    version,
    args_conflicts_with_subcommands = true,
    arg_required_else_help = true,
    disable_help_subcommand = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    About(about::Arguments),
    Gen(generate::Arguments),
    Export(export::Arguments),
}

/// The command line when the program is run as `cargo xtask`. It has the same commands as
/// `grid-judge`, but judging is a subcommand too, named `judge`.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Judge(judge::Arguments),
    #[command(flatten)]
    Other(Command),
}

/// Runs the command line of `grid-judge`, and returns its exit status.
pub fn main() -> ExitCode {
    if let Some(status) = launcher::serve_if_asked() {
        return status;
    }
    let (host, task) = match Host::xtask() {
        Some(host) => (host, korean::parse(env::args_os().collect())),
        None => {
            let words = with_command_first(env::args_os().collect());
            let Arguments { command, judge } = korean::parse(words);
            (Host::installed(), command.map_or(Task::Judge(judge), Task::Other))
        }
    };

    let outcome = interrupt::watch().and_then(|()| match &task {
        Task::Judge(arguments) => judge::run(arguments, &host),
        Task::Other(Command::About(arguments)) => about::run(arguments, &host),
        Task::Other(Command::Gen(arguments)) => generate::run(arguments, &host),
        Task::Other(Command::Export(arguments)) => export::run(arguments, &host),
    });
    interrupt::halt_if_pending();

    let locale = match &task {
        Task::Judge(arguments) => arguments.locale,
        Task::Other(Command::About(arguments)) => arguments.locale,
        Task::Other(Command::Gen(arguments)) => arguments.locale,
        Task::Other(Command::Export(arguments)) => arguments.locale,
    };
    let complain = |error: Error| {
        terminal::note(&format!("{}: {}", host.name, error.text().get(locale.get())));
        Status::CouldNotRun
    };
    ExitCode::from(outcome.unwrap_or_else(complain) as u8)
}

/// Moves a subcommand before the flags that precede it, so that `--locale ko about` means `about
/// --locale ko`, and not a file called `about`.
fn with_command_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut flag_words = 0;
    while let Some(word) = words.get(1 + flag_words).and_then(|word| word.to_str()) {
        let (flag, has_value) =
            word.split_once('=').map_or((word, false), |(flag, _)| (flag, true));
        if !["--locale", "--library", "--problem"].contains(&flag) {
            if flag_words > 0 && <Command as clap::Subcommand>::has_subcommand(word) {
                words[1..=1 + flag_words].rotate_right(1);
            }
            break;
        }
        flag_words += if has_value { 1 } else { 2 };
    }
    words
}

/// A path as the system's shell must be given it.
fn quoted_path(path: &Path) -> String {
    terminal::safe(&system::quote(&path.to_string_lossy()))
}

/// Parses a positive amount, such as seconds or megabytes, that is small enough for safe
/// arithmetic.
pub fn positive(text: &str) -> std::result::Result<f64, &'static str> {
    let amount = text.parse().ok().filter(|amount| (0.001..=1e6).contains(amount));
    amount.ok_or("expected a number from 0.001 to 1000000")
}

/// The parser of `--cases`. The number is limited, since all the cases are held in memory at once.
fn case_count() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(..=100_000)
}

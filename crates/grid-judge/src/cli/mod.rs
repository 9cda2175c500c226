//! The command line, which `grid-judge` and `cargo xtask` share.

pub mod about;
pub mod export;
pub mod generate;
pub mod judge;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::cases::Fixtures;
use crate::process::interrupt;
use crate::process::launcher;
use crate::words::Locale;
use crate::{Error, Result, terminal};

const NAME: &str = "grid-judge";
pub const EXIT_STATUSES: &str =
    "Exit status: 0 all well, 1 something failed its check, 2 the command could not do its job.";
pub const PROBLEM_HELP: &str = "A BOJ number (17070, 17069, 1577, 1600) or a solver's name";

/// The program that offers these commands.
pub struct Host {
    /// What the user typed to start it.
    pub command: String,
    /// What the user types to judge.
    pub judge_command: String,
    pub fixtures: Fixtures,
    /// Where a counterexample goes that is too large to print.
    pub large_inputs: PathBuf,
}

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

/// The whole of `grid-judge`.
pub fn main() -> ExitCode {
    if let Some(status) = launcher::serve_if_asked() {
        return status;
    }
    let Arguments { command, judge } =
        Arguments::parse_from(with_command_first(env::args_os().collect()));

    let typed = typed_command();
    let cache = dirs::cache_dir().unwrap_or_else(env::temp_dir);
    let host = Host {
        command: typed.clone(),
        judge_command: typed,
        fixtures: Fixtures::BuiltIn,
        large_inputs: cache.join(NAME).join("counterexamples"),
    };
    let outcome = interrupt::watch().and_then(|()| match &command {
        None => judge::run(&judge, &host),
        Some(Command::About(arguments)) => about::run(arguments, &host),
        Some(Command::Gen(arguments)) => generate::run(arguments, &host),
        Some(Command::Export(arguments)) => export::run(arguments, &host),
    });

    let locale = match &command {
        None => judge.locale,
        Some(Command::About(arguments)) => arguments.locale,
        Some(Command::Gen(arguments)) => arguments.locale,
        Some(Command::Export(arguments)) => arguments.locale,
    };
    finish(outcome, NAME, locale.get())
}

/// Reports an error as `name`'s, and gives the exit status.
pub fn finish(outcome: Result<Status>, name: &str, locale: Locale) -> ExitCode {
    interrupt::halt_if_pending();
    let complain = |error: Error| {
        terminal::note(&format!("{name}: {}", error.text().get(locale)));
        Status::CouldNotRun
    };
    ExitCode::from(outcome.unwrap_or_else(complain) as u8)
}

/// `--locale ko about` means `about --locale ko`, and not a file called `about`.
fn with_command_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let flag_length = match words.get(1).and_then(|word| word.to_str()) {
        Some("--locale") => 2,
        Some(word) if word.starts_with("--locale=") => 1,
        _ => return words,
    };
    let is_command =
        |word: &OsString| word.to_str().is_some_and(<Command as clap::Subcommand>::has_subcommand);
    if words.get(1 + flag_length).is_some_and(is_command) {
        words[1..=1 + flag_length].rotate_right(1);
    }
    words
}

/// Some shells hand over the full path of a program that they found on `PATH`.
fn typed_command() -> String {
    let typed = PathBuf::from(env::args_os().next().unwrap_or_else(|| NAME.into()));
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path =
        typed.is_absolute() && env::split_paths(&path).any(|it| Some(&*it) == typed.parent());
    terminal::quoted_path(typed.file_stem().filter(|_| is_on_path).map_or(&*typed, Path::new))
}

/// A positive amount, such as seconds or megabytes, of a size that arithmetic is safe with.
pub fn positive(text: &str) -> std::result::Result<f64, &'static str> {
    let amount = text.parse().ok().filter(|amount| (0.001..=1e6).contains(amount));
    amount.ok_or("expected a number from 0.001 to 1000000")
}

/// The most generated cases. All are held in memory at once.
fn case_count() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(..=100_000)
}

//! The command line that our binaries share: arguments, input, output and exit codes.
//!
//! This is plumbing for our own binaries, **outside the compatibility promise**. Their flags, exit
//! codes and JSON are inside it.

mod arguments;
mod picture_file;
mod progress;
mod report;

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use arguments::Arguments;
use progress::ProgressBar;
use report::Report;

use crate::draw::{Drawing, TooLarge};
use crate::internal::text::printable;
use crate::read::Reader;
use crate::{Options, ReadError, TooCostly};

/// What `--help` and `--version` say about a binary.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The binary's name.
    pub name: &'static str,
    /// Its version.
    pub version: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The input format, to follow "Type".
    pub input: &'static str,
    /// A small input.
    pub example: &'static str,
    /// The answer to it.
    pub example_answer: &'static str,
    /// What a line of `--route` holds.
    pub route: &'static str,
}

/// An answer, and the route if one was asked for and there is one.
#[derive(Clone, Debug)]
pub struct Solution {
    /// As the judge wants it.
    pub answer: String,
    /// In the statement's coordinates.
    pub route: Option<Vec<[usize; 2]>>,
}

/// Reads the value of `--mod`.
pub type ParseModulus<M> = fn(&str) -> Result<M, Box<dyn std::error::Error + Send + Sync>>;

/// A problem as the shell sees it. Each function is a thin call into the problem's library.
#[allow(clippy::missing_errors_doc, reason = "each passes on the error of the call that it wraps")]
pub trait Puzzle: Sized {
    /// The values of `--method`.
    type Method: Copy + Default + Send + Sync + 'static;
    /// The value of `--mod`.
    type Modulus: Copy + Send + Sync + 'static;

    /// The texts.
    const ABOUT: About;
    /// Each method's name, value and help.
    const METHODS: &'static [(&'static str, Self::Method, &'static str)];
    /// `None` where the answer is no count, so that there is no `--mod`.
    const PARSE_MODULUS: Option<ParseModulus<Self::Modulus>>;

    /// Reads the whole input.
    fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError>;

    /// Finds the answer.
    fn solve(
        &self,
        modulus: Option<Self::Modulus>,
        with_route: bool,
        options: &Options<'_, Self::Method>,
    ) -> Result<Solution, TooCostly>;

    /// For `--show`.
    fn show(&self) -> Result<Drawing, TooLarge>;

    /// For `--table`.
    fn table(&self, modulus: Option<Self::Modulus>) -> Result<Drawing, TooLarge>;

    /// For `--svg`.
    fn svg(&self) -> Result<String, TooLarge>;
}

enum Failure {
    Input { name: String, error: ReadError },
    File { action: &'static str, name: String, cause: io::Error },
    TooCostly(TooCostly),
    TooLarge(TooLarge),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input { name, error } => write!(out, "{name}, {error}"),
            Self::File { action, name, cause } => write!(out, "cannot {action} {name}: {cause}"),
            Self::TooCostly(refusal) => refusal.fmt(out),
            Self::TooLarge(refusal) => refusal.fmt(out),
        }
    }
}

/// The whole of a solver's `main`.
pub fn main<P: Puzzle>() -> ExitCode {
    let outcome = match Arguments::<P>::parse() {
        Ok(arguments) => run(&arguments),
        Err(usage) if usage.use_stderr() => {
            usage.to_string().lines().for_each(|line| tell(&printable(line.as_bytes())));
            return ExitCode::from(2);
        }
        Err(help) => check_output(write!(io::stdout(), "{help}")),
    };

    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    tell(&format!("{}: {failure}", P::ABOUT.name));
    ExitCode::from(match failure {
        Failure::Input { .. } | Failure::File { .. } => 1,
        Failure::TooCostly(_) | Failure::TooLarge(_) => 3,
    })
}

fn run<P: Puzzle>(arguments: &Arguments<P>) -> Result<(), Failure> {
    let puzzle = match &arguments.input {
        None => read(arguments, "stdin".to_owned(), io::stdin().lock())?,
        Some(path) => match (printable_path(path), File::open(path)) {
            (name, Ok(file)) => read(arguments, name, file)?,
            (name, Err(cause)) => return Err(Failure::File { action: "read", name, cause }),
        },
    };

    // Drawing is quick, and what it refuses should be refused before any long work.
    let show = arguments.show.then(|| puzzle.show()).transpose().map_err(Failure::TooLarge)?;
    let table = arguments
        .table
        .then(|| puzzle.table(arguments.modulus))
        .transpose()
        .map_err(Failure::TooLarge)?;
    let picture = arguments.svg.as_ref().map(|path| puzzle.svg().map(|svg| (path, svg)));
    let picture = picture.transpose().map_err(Failure::TooLarge)?;

    let bar = ProgressBar::new();
    let report_progress = |progress| bar.update(progress);
    let options = Options::new().method(arguments.method).progress(&report_progress);
    let solution =
        puzzle.solve(arguments.modulus, arguments.route, &options).map_err(Failure::TooCostly)?;
    drop(bar);

    if let Some((path, svg)) = picture {
        picture_file::write(path, &svg).map_err(|cause| Failure::File {
            action: "write",
            name: printable_path(path),
            cause,
        })?;
    }

    let drawings = show.into_iter().chain(table).collect();
    let report = Report { solution, with_route: arguments.route, drawings };
    check_output(report.print(arguments.json))
}

fn read<P: Puzzle>(
    arguments: &Arguments<P>,
    name: String,
    source: impl Read + IsTerminal,
) -> Result<P, Failure> {
    let typed = source.is_terminal();
    if typed {
        tell(&format!("Type {}\nThe answer comes with the last line.", P::ABOUT.input));
    }
    let reader = if arguments.strict { Reader::strict(source) } else { Reader::new(source) };
    P::read(&mut reader.interactive(typed)).map_err(|error| Failure::Input { name, error })
}

/// A closed pipe only means that its reader has seen enough.
fn check_output(written: io::Result<()>) -> Result<(), Failure> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::File { action: "write", name: "to stdout".to_owned(), cause })
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when stderr is gone.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn printable_path(path: &std::path::Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

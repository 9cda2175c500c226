//! The command line that our binaries share: arguments, input, output and exit codes.
//!
//! This is plumbing for our own binaries, **outside the compatibility promise**. Their flags, exit
//! codes and JSON are inside it.

mod arguments;
mod picture_file;
mod progress;
mod puzzle;
mod report;

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use arguments::Arguments;
use progress::ProgressLine;
pub use puzzle::{About, ParseModulus, Puzzle, Solution};
use puzzle::{Program, Task};
use report::Report;

use crate::draw::TooLarge;
use crate::internal::text::printable;
use crate::read::Reader;
use crate::{ReadError, TooCostly};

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
    main_of(&Program::of::<P>())
}

fn main_of(program: &Program) -> ExitCode {
    let outcome = match Arguments::parse(program) {
        Ok(arguments) => run(program, &arguments),
        Err(usage) if usage.use_stderr() => {
            usage.to_string().lines().for_each(|line| tell(&printable(line.as_bytes())));
            return ExitCode::from(2);
        }
        Err(help) => check_output(write!(io::stdout(), "{help}")),
    };

    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    tell(&format!("{}: {failure}", program.about.name));
    ExitCode::from(match failure {
        Failure::Input { .. } | Failure::File { .. } => 1,
        Failure::TooCostly(_) | Failure::TooLarge(_) => 3,
    })
}

fn run(program: &Program, arguments: &Arguments) -> Result<(), Failure> {
    let task = match &arguments.input {
        None => read(program, arguments, "stdin".to_owned(), io::stdin().lock())?,
        Some(path) => match (printable_path(path), File::open(path)) {
            (name, Ok(file)) => read(program, arguments, name, file)?,
            (name, Err(cause)) => return Err(Failure::File { action: "read", name, cause }),
        },
    };

    // Drawing is quick, and what it refuses should be refused before any long work.
    let show = arguments.show.then(|| task.show()).transpose().map_err(Failure::TooLarge)?;
    let table = arguments.table.then(|| task.table()).transpose().map_err(Failure::TooLarge)?;
    let picture = arguments.svg.as_ref().map(|path| task.svg().map(|svg| (path, svg)));
    let picture = picture.transpose().map_err(Failure::TooLarge)?;

    let line = ProgressLine::new();
    let solution = task
        .solve(arguments.route, &|progress| line.update(progress))
        .map_err(Failure::TooCostly)?;
    drop(line);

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

fn read(
    program: &Program,
    arguments: &Arguments,
    name: String,
    source: impl Read + IsTerminal,
) -> Result<Box<dyn Task>, Failure> {
    let typed = source.is_terminal();
    if typed {
        tell(&format!("Type {}\nThe answer comes with the last line.", program.about.input));
    }
    let reader = if arguments.strict { Reader::strict(source) } else { Reader::new(source) };
    (program.read)(&mut reader.interactive(typed), arguments)
        .map_err(|error| Failure::Input { name, error })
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

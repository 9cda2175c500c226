//! The ways in which a run fails, each with its message and its exit status.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::draw::TooLarge;
use crate::internal::text::printable;
use crate::{ReadError, TooCostly};

const REFUSED: u8 = 1;
const WRONG_USAGE: u8 = 2;
const TOO_COSTLY: u8 = 3;

pub(super) enum Failure {
    Usage(clap::Error),
    Input { name: String, error: ReadError },
    File { action: &'static str, name: String, cause: io::Error },
    TooCostly(TooCostly),
    TooLarge { flag: &'static str, error: TooLarge },
}

impl From<TooCostly> for Failure {
    fn from(error: TooCostly) -> Self {
        Self::TooCostly(error)
    }
}

/// Prints the failure of `program`, if it had one, and returns its exit status.
pub(super) fn exit_status(program: &str, outcome: Result<(), Failure>) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    let (status, message) = match failure {
        Failure::Usage(error) => {
            // The message quotes the arguments, which may hold control characters.
            let lines: Vec<_> =
                error.to_string().lines().map(|line| printable(line.as_bytes())).collect();
            (WRONG_USAGE, lines.join("\n"))
        }
        Failure::Input { name, error } => (REFUSED, format!("{program}: {name}, {error}")),
        Failure::File { action, name, cause } => {
            (REFUSED, format!("{program}: cannot {action} {name}: {cause}"))
        }
        Failure::TooCostly(error) => (TOO_COSTLY, format!("{program}: {error}")),
        Failure::TooLarge { flag, error } => {
            (TOO_COSTLY, format!("{program}: {error}; run it again without {flag}"))
        }
    };
    print_to_stderr(&message);
    ExitCode::from(status)
}

/// Flushes stdout, and turns a failed write into a [`Failure`]. A closed pipe is no failure: it
/// only means that the program at its other end, such as `head`, has seen enough.
pub(super) fn check_stdout(written: io::Result<()>) -> Result<(), Failure> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::File { action: "write", name: "to stdout".to_owned(), cause })
        }
        _ => Ok(()),
    }
}

/// Prints a line like `eprintln!`, but does not panic when stderr is closed.
pub(super) fn print_to_stderr(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn printable_path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

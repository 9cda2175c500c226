//! The `grid-judge` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    grid_judge::run::launcher::serve_if_asked().unwrap_or(ExitCode::from(2))
}

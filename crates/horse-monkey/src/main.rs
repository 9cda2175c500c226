//! The `horse-monkey` command.

mod cli;

fn main() -> std::process::ExitCode {
    grid_io::cli::main::<cli::Command>()
}

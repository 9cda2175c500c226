//! The `grid-judge` command.

fn main() -> std::process::ExitCode {
    grid_judge::cli::main()
}

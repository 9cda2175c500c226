//! The `cargo xtask` command with the feature `full`, which adds the tasks that are slow to build.

fn main() -> std::process::ExitCode {
    xtask::main()
}

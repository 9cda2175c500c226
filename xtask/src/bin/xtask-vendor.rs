//! The `cargo xtask` command, with the feature `vendor`.

fn main() -> std::process::ExitCode {
    xtask::main()
}

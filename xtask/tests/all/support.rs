//! What the tests of several commands share.

use std::path::Path;
use std::process::{Command, Output};
use std::sync::Once;

/// Builds every binary of the workspace, once, and returns their folder.
///
/// Under `cargo test --workspace` they are built already, so this is quick. It is skipped if
/// `XTASK_IS_BUILT` is set, and under Wine, where there is no Cargo and `.ci/wine` has built them.
pub fn binaries() -> &'static Path {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        if Path::new(env!("CARGO")).is_absolute() && std::env::var_os("XTASK_IS_BUILT").is_none() {
            let words = ["test", "--workspace", "--no-run", "--quiet"];
            assert!(Command::new(env!("CARGO")).args(words).status().unwrap().success());
        }
    });
    Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap()
}

pub fn xtask() -> Command {
    let mut command = Command::new(binaries().join("xtask"));
    command.env("LC_ALL", "C").env_remove("LANGUAGE").env("XTASK_IS_BUILT", "1");
    command
}

/// A finished command, as text.
#[derive(Debug)]
pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

impl Finished {
    /// Checks the exit status, and that stdout or stderr holds each of the `phrases`.
    #[track_caller]
    pub fn expect(&self, status: i32, phrases: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{said}");
        let unwrapped = said.replace('\n', " ");
        for phrase in phrases {
            assert!(
                said.contains(phrase) || unwrapped.contains(phrase),
                "no `{phrase}` in:\n{said}"
            );
        }
    }
}

pub fn run(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

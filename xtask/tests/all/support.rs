//! What the tests of several commands share.

use std::process::{Command, Output};

pub fn xtask() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.env("LC_ALL", "C").env_remove("LANGUAGE");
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

//! What the tests of several commands share.

use std::io::Write;
use std::process::{Command, Output};

pub fn xtask() -> Command {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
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

/// Whether `tool` is installed. If not, it says that the test is skipped, or fails in CI.
pub fn has(tool: &str) -> bool {
    let is_there =
        Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    if !is_there {
        assert!(std::env::var_os("XTASK_SKIP_NOTHING").is_none(), "{tool} is missing");
        // The test harness captures `eprintln!`, but not this.
        let notice =
            format!("skipped {}: it needs {tool}\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

//! What the tests of several commands share.

use std::fs;
use std::path::{Path, PathBuf};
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

/// A temporary workspace with no crates, for tests that add their own.
pub struct Checkout(tempfile::TempDir);

impl Checkout {
    pub fn new() -> Self {
        let checkout = Self(tempfile::tempdir().unwrap());
        checkout.write("Cargo.lock", include_str!("../../../Cargo.lock"));
        for folder in ["crates", "testdata"] {
            fs::create_dir(checkout.path(folder)).unwrap();
        }
        checkout
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// An xtask that takes this for its workspace.
    pub fn xtask(&self) -> Command {
        let mut command = xtask();
        command.env("CARGO_MANIFEST_DIR", self.path("xtask"));
        command
    }
}

/// The exit status and the output of a command that has ended.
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

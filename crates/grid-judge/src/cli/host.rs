//! How the judge was started: as itself, or by `cargo xtask`.

use std::env;
use std::path::{Path, PathBuf};

use super::{NAME, quoted_path};
use crate::problem::builtin::Testdata;

pub struct Host {
    /// What an error starts with.
    pub name: &'static str,
    /// What the user typed to start it.
    pub command: String,
    /// What the user types to judge.
    pub judge_command: String,
    pub testdata: Testdata,
    /// Where a counterexample goes that is too large to print.
    pub large_inputs: PathBuf,
    /// Where problems' built programs and answers are kept, if the user has such a place.
    pub problem_cache: Option<PathBuf>,
}

impl Host {
    pub fn installed() -> Self {
        let cache = dirs::cache_dir().unwrap_or_else(env::temp_dir);
        Self {
            name: NAME,
            command: typed_command(),
            judge_command: typed_command(),
            testdata: Testdata::BuiltIn,
            large_inputs: cache.join(NAME).join("counterexamples"),
            problem_cache: problem_cache(),
        }
    }

    /// xtask names the checkout's fixtures, so that a new one counts at once.
    pub fn xtask() -> Option<Self> {
        let folder = |variable: &str| env::var_os(variable).map(PathBuf::from);
        Some(Self {
            name: "xtask",
            command: "cargo xtask".to_owned(),
            judge_command: "cargo xtask judge".to_owned(),
            testdata: Testdata::Folder(folder("GRID_JUDGE_XTASK_TESTDATA")?),
            large_inputs: folder("GRID_JUDGE_XTASK_TARGET")?.join("counterexamples"),
            problem_cache: problem_cache(),
        })
    }
}

fn problem_cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join(NAME).join("problems"))
}

/// Some shells hand over the full path of a program that they found on `PATH`.
fn typed_command() -> String {
    let typed = PathBuf::from(env::args_os().next().unwrap_or_else(|| NAME.into()));
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path =
        typed.is_absolute() && env::split_paths(&path).any(|it| Some(&*it) == typed.parent());
    quoted_path(typed.file_stem().filter(|_| is_on_path).map_or(&*typed, Path::new))
}

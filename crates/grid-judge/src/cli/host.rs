//! How the judge was started: as itself, or by `cargo xtask`.

use std::env;
use std::path::{Path, PathBuf};

use super::{NAME, quoted_path};
use crate::problem::builtin::Testdata;

/// What differs between the installed judge and the one that `cargo xtask` starts.
pub struct Host {
    /// The program's name, with which an error message starts.
    pub name: &'static str,
    /// The command that the user typed to start the judge, for advice in messages.
    pub command: String,
    /// The command that judges a solution, which under xtask has one more word.
    pub judge_command: String,
    pub testdata: Testdata,
    /// Where a counterexample goes that is too large to print.
    pub large_inputs: PathBuf,
    /// Where problems' built programs and answers are kept, if the user has such a place.
    pub problem_cache: Option<PathBuf>,
    /// Where the library is looked for if no flag or variable names one.
    pub usual_library: Option<PathBuf>,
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
            usual_library: usual_library(),
        }
    }

    /// Returns the settings for a judge that `cargo xtask` started, or `None` if it was started in
    /// another way. xtask passes the path of the repository's folder of fixtures, so that a new
    /// fixture is used without rebuilding the judge.
    pub fn xtask() -> Option<Self> {
        let folder = |variable: &str| env::var_os(variable).map(PathBuf::from);
        Some(Self {
            name: "xtask",
            command: "cargo xtask".to_owned(),
            judge_command: "cargo xtask judge".to_owned(),
            testdata: Testdata::Folder(folder("GRID_JUDGE_XTASK_TESTDATA")?),
            large_inputs: folder("GRID_JUDGE_XTASK_TARGET")?.join("counterexamples"),
            problem_cache: problem_cache(),
            usual_library: usual_library(),
        })
    }
}

fn problem_cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join(NAME).join("problems"))
}

fn usual_library() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join(NAME).join("library"))
}

/// The command that started the judge, as the user typed it. Some shells pass the full path of a
/// program that they found on `PATH`. So if the program's folder is on `PATH`, this function
/// returns only the program's name.
fn typed_command() -> String {
    let typed = PathBuf::from(env::args_os().next().unwrap_or_else(|| NAME.into()));
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = typed.is_absolute()
        && env::split_paths(&path).any(|folder| Some(&*folder) == typed.parent());
    quoted_path(typed.file_stem().filter(|_| is_on_path).map_or(&*typed, Path::new))
}

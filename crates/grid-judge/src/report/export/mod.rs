//! The test set as other judges load it, one file for each format.

mod archive;
mod dmoj;
mod kattis;
mod pairs;
mod tree;

pub use tree::write_tree;

use std::path::{Path, PathBuf};

use crate::Result;
use crate::problem::{Case, Info, builtin};
use crate::support::files::NewFile;
use crate::support::words::errors;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// 1.in, 1.out, 2.in and so on
    Pairs,
    /// A whole package: DIR/boj1577 for Kattis, and DIR/boj1577.zip for DOMjudge
    Kattis,
    /// A zip for QingdaoU's OnlineJudge
    Qingdao,
    /// A zip and an init.yml for DMOJ
    Dmoj,
}

impl Format {
    /// Fails if the problem lacks what this format needs.
    pub fn check(self, problem: &Info) -> Result<()> {
        let can_compare = problem.files_for_comparing.is_some();
        match self {
            Self::Kattis => definition(problem).map(drop),
            Self::Pairs if can_compare => Ok(()),
            Self::Qingdao | Self::Dmoj if can_compare && !problem.allows_other_words => Ok(()),
            _ => Err(errors::comparison_would_be_lost(&problem.id)),
        }
    }

    /// The folder to fill, given the one that the user named.
    pub fn folder(self, problem: &Info, named: &Path) -> PathBuf {
        if self == Self::Kattis { named.join(short_name(problem)) } else { named.to_owned() }
    }

    /// The zip that goes beside [`Self::folder`], for a format that is uploaded as one file.
    pub fn upload(self, problem: &Info, cases: &[Case]) -> Result<Option<NewFile>> {
        if self != Self::Kattis {
            return Ok(None);
        }
        archive::zipped(problem, &kattis::files_for_domjudge(definition(problem)?, cases)).map(Some)
    }

    pub fn files(self, problem: &Info, cases: &[Case]) -> Result<Vec<NewFile>> {
        match self {
            Self::Pairs => {
                Ok([pairs::files(cases), problem.files_for_comparing.clone().unwrap_or_default()]
                    .concat())
            }
            Self::Kattis => Ok(kattis::files(definition(problem)?, cases)),
            Self::Qingdao => Ok(vec![archive::zipped(problem, &pairs::files(cases))?]),
            Self::Dmoj => dmoj::files(problem, cases),
        }
    }
}

fn definition(problem: &Info) -> Result<&'static builtin::Definition> {
    builtin::find(&problem.id).ok_or_else(|| errors::no_package(&problem.id))
}

/// The problem's name in an export. The Kattis format allows only a to z and 0 to 9 in it.
fn short_name(problem: &Info) -> String {
    problem.number.map_or_else(|| problem.name.clone(), |number| format!("boj{number}"))
}

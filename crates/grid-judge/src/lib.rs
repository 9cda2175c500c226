//! An offline judge for Baekjoon problems. The README is its manual.
//!
//! **Only the command line and its JSON are promised.** This library exists for `grid-judge` and
//! its tests, and may change in any release.
//!
//! Each folder imports only from those below it in this table, which a test checks.
//!
//! | module | job |
//! |---|---|
//! | [`cli`] | arguments; which file solves which problem |
//! | [`report`] | a report as text, a table, Markdown or JSON; exports |
//! | [`judging`] | runs the cases, shrinks and explains a failure, and returns one report |
//! | [`problem`] | the interface of a problem; the built-in problems; a problem given as data |
//! | [`language`] | how each language is built, started, run in batches and edited |
//! | [`process`] | limits and confinement, knowing no language |
//! | [`support`] | sentences, errors, files, the terminal, the cache, threads |

/// The text of a file under `programs/`, which is built into the judge.
macro_rules! program_text {
    ($($path:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/programs/", $($path),+))
    };
}

pub mod cli;
pub mod judging;
pub mod language;
pub mod problem;
pub mod process;
pub mod report;
pub mod support;

pub use support::words::error::{Error, Result};

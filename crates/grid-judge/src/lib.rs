//! An offline judge for Baekjoon problems. The README is its manual.
//!
//! **Only the command line and its JSON are promised.** This library exists for `grid-judge` and
//! its tests, and may change in any release.
//!
//! Each module imports only from the rows below its own, which a test checks. Data goes up once:
//! a source, its runs, attempts, findings, a [`pipeline::Report`], and then text.
//!
//! | module | job | knows nothing of |
//! |---|---|---|
//! | [`cli`] | arguments; which file is which problem; the list of problems | |
//! | [`report`], [`export`] | format a report or a test set | why anything failed |
//! | [`pipeline`] | run, shrink, explain, and return the report | languages |
//! | [`builtin`], [`package`] | the two kinds of problem: typed in Rust, and given as data | each other |
//! | [`folder`], [`oracle`], [`maker`] | the parts of a package: its files' roles; what is valid and right; new inputs | each other |
//! | [`fix`] | search for an edit that passes | which problem |
//! | [`explain`] | experiments on a solution, each giving findings | which problem |
//! | [`shrink`] | make a failing input smaller | which problem |
//! | [`examiner`] | a case and a solution in, an attempt out | languages |
//! | [`problem`] | the interface, the rules for comparing, and no problem | processes |
//! | [`toolchain`] | build and start a program | problems |
//! | [`solution`], [`budget`], [`cache`], [`files`], [`terminal`] | a solution as one method; the build cache; safe files and text | languages |
//! | [`process`] | limits, confinement and signals | languages |
//! | [`source`] | source code as tokens, and its small edits | processes |
//! | [`words`], [`parallel`], `encoding` | every sentence in two languages, and errors; threads; bytes as text | all else |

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

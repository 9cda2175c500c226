//! An offline judge for four Baekjoon grid problems. The README is its manual.
//!
//! **Only the command line and its JSON are promised.** This library exists for `grid-judge` and
//! `cargo xtask`, and may change in any release.
//!
//! Data flows one way: a source, its runs, a [`judge::Report`], and then text.
//!
//! | module | job |
//! |---|---|
//! | [`problems`] | typed inputs, limits, generators, reductions and known mistakes |
//! | [`cases`] | the test set: stored and generated cases |
//! | [`source`] | source code as text: decoding, tokens and small edits |
//! | [`run`] | languages and processes; knows no problem |
//! | [`judge`] | a test set and a solution in, a report out; knows no language |
//! | [`explain`] | one file for each kind of finding, and the search for a fix |
//! | [`report`] | a report as text or JSON; decides nothing |
//! | [`words`] | every sentence, in English and in Korean |
//! | [`export`] | one file for each format |
//! | [`cli`] | the commands |

pub mod cases;
pub mod cli;
mod encoding;
mod error;
pub mod explain;
pub mod export;
pub mod files;
pub mod judge;
pub mod parallel;
pub mod problems;
pub mod process;
pub mod report;
pub mod solution;
pub mod source;
pub mod terminal;
pub mod toolchain;
pub mod words;

pub use error::{Error, Result};

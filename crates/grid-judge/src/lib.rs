//! An offline judge for four Baekjoon grid problems.

pub mod cases;
mod error;
pub mod explain;
pub mod export;
pub mod files;
pub mod interrupt;
pub mod judge;
pub mod problems;
pub mod report;
pub mod run;
pub mod source;
pub mod terminal;
pub mod words;

pub use error::{Error, Result};

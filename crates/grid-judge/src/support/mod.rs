//! What every other part of the judge uses: sentences and errors, files, the terminal, the cache, threads
//! and budgets of time. Nothing here knows a process, a language or a problem.

pub mod budget;
pub mod cache;
pub mod encoding;
pub mod files;
pub mod memo;
pub mod parallel;
pub mod terminal;
pub mod words;

pub const MEGABYTE: u64 = 1 << 20;

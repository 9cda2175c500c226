//! Formats a [`Report`](crate::judging::pipeline::Report) as English, Korean or JSON. This module
//! only presents the results, and takes no part in judging.

pub mod about;
pub mod evidence;
pub mod export;
mod findings;
pub mod json;
pub mod listing;

pub mod markdown;
mod page;
mod row;
pub mod table;
pub mod text;

use std::time::Duration;

pub use page::Style;
pub use row::Row;

use crate::judging::examiner::Verdict;
use crate::support::MEGABYTE;
use crate::support::words::{Text, report as words};

/// An input or a picture is printed only if it has at most this many lines, of at most
/// `LONGEST_LINE` bytes each.
const MOST_LINES: usize = 55;
const LONGEST_LINE: usize = 110;
/// A text of up to this many bytes is printed even if its lines are long. They wrap, but can still
/// be copied.
const MOST_BYTES_IN_LONG_LINES: usize = 1000;
const LINES_OF_AN_ENDLESS_OUTPUT: usize = 50;

pub fn is_printable(text: &str) -> bool {
    let has_short_lines = text.lines().all(|line| line.len() <= LONGEST_LINE);
    text.lines().count() <= MOST_LINES
        && (has_short_lines || text.len() <= MOST_BYTES_IN_LONG_LINES)
}

/// The first few `names` with commas between them, and how many more there are.
pub fn listed(names: &[String]) -> String {
    const MOST: usize = 30;
    let rest =
        if names.len() > MOST { format!(", … (+{})", names.len() - MOST) } else { String::new() };
    names[..names.len().min(MOST)].join(", ") + &rest
}

fn verdict_name(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Accepted => words::ACCEPTED,
        Verdict::WrongAnswer => words::WRONG_ANSWER,
        Verdict::TimeLimit => words::TIME_LIMIT,
        Verdict::MemoryLimit => words::MEMORY_LIMIT,
        Verdict::RuntimeError => words::RUNTIME_ERROR,
        Verdict::OutputLimit => words::OUTPUT_LIMIT,
        Verdict::CompileError => words::COMPILE_ERROR,
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64())
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MEGABYTE as f64
}

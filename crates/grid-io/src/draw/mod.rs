//! Boards as text and as SVG, for any problem.
//!
//! This module is meant for the solvers of this project. It is **outside the compatibility
//! promise**, so any release may change it. The exceptions are [`Drawing`] and [`TooLarge`],
//! because the solvers re-export these two types and the `cli` module uses them in its API.

mod svg;
mod text;

use std::error::Error;
use std::fmt;

pub use svg::{Canvas, Fill, Stroke};
pub use text::{Drawing, Ink, Pen, Sheet};

/// The longest side of a board that is drawn. Every input of the judge is within it, and the number
/// of routes across such a board still fits an `f64`.
pub const MAX_SIDE: usize = 256;

/// The problem is too large to draw, or to print as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    size: u64,
    limit: u64,
    unit: &'static str,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, limit, unit } = self;
        write!(out, "too large to draw or table: the limit is {limit} {unit}, and this has {size}")
    }
}

impl Error for TooLarge {}

/// Checks a size against its limit. `unit` names what is counted, as in "rows".
///
/// # Errors
/// `size` is greater than `limit`.
pub fn check_size(size: u64, limit: u64, unit: &'static str) -> Result<(), TooLarge> {
    if size <= limit { Ok(()) } else { Err(TooLarge { size, limit, unit }) }
}

/// Checks that a board can be drawn.
///
/// # Errors
/// A side is longer than [`MAX_SIDE`].
pub fn check_sides(rows: usize, cols: usize) -> Result<(), TooLarge> {
    check_size(rows as u64, MAX_SIDE as u64, "rows")?;
    check_size(cols as u64, MAX_SIDE as u64, "columns")
}

/// Words a count for a picture's title: "No way", "1 way", "252 ways", or "About 3.93e50 ways".
pub fn how_many(count: f64, noun: &str) -> String {
    match count {
        0.0 => format!("No {noun}"),
        1.0 => format!("1 {noun}"),
        // Below this bound the count is exact, since an `f64` holds every whole number up to 2⁵³.
        ..1e15 => format!("{count} {noun}s"),
        _ => format!("About {count:.2e} {noun}s"),
    }
}

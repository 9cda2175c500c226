//! What only a built-in problem, which is written in Rust, can tell: its statement and its known
//! mistakes. What it can tell of one input is in that case's [`Instance`](super::Instance).

use std::ops::RangeInclusive;

use super::Mistake;
use crate::support::words::Text;

pub struct Insight {
    pub statement: &'static Statement,
    pub mistakes: Vec<Mistake>,
}

/// A problem's statement, in our own words.
pub struct Statement {
    pub rules: Text,
    pub input: Text,
    pub output: Text,
    /// The bounds of the header: the numbers at the start of the input, such as its sizes, in
    /// order.
    pub header: &'static [Bound],
    pub largest_answer: Option<u64>,
    /// What usually makes a solution too slow or too large.
    pub performance_hint: Text,
}

pub struct Bound {
    pub name: &'static str,
    pub range: RangeInclusive<u64>,
}

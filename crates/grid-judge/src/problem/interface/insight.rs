//! What only a typed problem can tell. The rest of it is in each case's [`Instance`](super::Instance).

use std::ops::RangeInclusive;

use super::Mistake;
use crate::support::words::Text;

pub struct Insight {
    pub statement: &'static Statement,
    pub mistakes: Vec<Mistake>,
}

/// In our own words.
pub struct Statement {
    pub rules: Text,
    pub input: Text,
    pub output: Text,
    /// One for each number of the header, in order.
    pub header: &'static [Bound],
    pub largest_answer: Option<u64>,
    /// What usually makes a solution too slow or too large.
    pub performance_hint: Text,
}

pub struct Bound {
    pub name: &'static str,
    pub range: RangeInclusive<u64>,
}

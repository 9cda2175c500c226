//! Known mistakes, each modelled as a small wrong solver.

use std::ops::Range;

use super::Answer;
use crate::support::words::Text;

#[derive(Clone)]
pub struct Mistake {
    pub name: &'static str,
    /// A description of the mistake, which claims nothing about any one program.
    pub explanation: Text,
    /// The ways in which people make this mistake, as the numbers that
    /// [`Mistakes`](super::Mistakes) takes.
    pub variants: Range<usize>,
}

/// What a solution with some mistake does on an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prediction {
    /// The solution prints this number. A count that has outgrown 64 bits wraps round.
    Prints(i64),
    /// The solution prints this floating-point number, in any spelling.
    PrintsDouble(f64),
    Crashes,
    /// What the solution does depends on details that the model leaves open.
    Unknown,
}

impl Prediction {
    /// Whether this is surely not the right answer.
    pub fn is_wrong(self, expected: Answer) -> bool {
        match self {
            Self::Prints(number) => i128::from(number) != expected.number(),
            Self::PrintsDouble(number) => number as i128 != expected.number(),
            Self::Crashes => true,
            Self::Unknown => false,
        }
    }
}

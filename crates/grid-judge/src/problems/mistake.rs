//! Known mistakes, each modelled as a small wrong solver.

use std::any::Any;

use super::Answer;
use crate::words::Text;

pub struct Mistake {
    pub name: &'static str,
    /// It describes the mistake, and claims nothing about any one program.
    pub explanation: Text,
    /// The ways in which people make it.
    pub variants: fn() -> Vec<Variant>,
}

/// A value of one problem's own enum of variants, which only that problem can read.
pub struct Variant(Box<dyn Any + Send + Sync>);

impl Variant {
    pub fn each<T: Any + Send + Sync>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        values.into_iter().map(|value| Self(Box::new(value))).collect()
    }

    /// Those of the `variants` that are values of `T`.
    pub fn read<T: Any + Copy>(variants: &[&Self]) -> Vec<T> {
        variants.iter().filter_map(|variant| variant.0.downcast_ref().copied()).collect()
    }
}

/// What a solution with some mistake does on an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prediction {
    /// A count that has outgrown 64 bits wraps round.
    Prints(i64),
    /// A double, in any spelling.
    PrintsDouble(f64),
    Crashes,
    /// It depends on details that the model leaves open.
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

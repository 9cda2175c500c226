//! The features of an input, such as its size, that may separate the failures from the passes.

use std::ops::RangeInclusive;

use crate::problem::{Case, Typed};
use crate::support::words::{Text, findings as words};

/// The facts about one input that are needed to decide which features it has.
pub struct Profile {
    /// The numbers at the start of the input, such as its sizes, and then the answer.
    pub quantities: Vec<i128>,
    pub labels: Vec<Text>,
    /// The kinds of move that the answer depends on, or `None` if the input is too large to work
    /// that out.
    pub needed_moves: Option<Vec<Text>>,
}

impl Profile {
    pub fn of(case: &Case, Typed { instance, answer }: &Typed) -> Self {
        let mut labels = instance.features();
        labels.push(if answer.has_route() { words::WITH_ROUTE } else { words::WITHOUT_ROUTE });
        let moves = || instance.needed_moves().iter().map(words::needing_move).collect();
        let header = instance.header().into_iter().map(i128::from);
        let quantities = header.chain([answer.number()]).collect();
        Self { quantities, labels, needed_moves: case.is_small().then(moves) }
    }
}

#[derive(Clone)]
pub enum Feature {
    Label(Text),
    NeedsMove(Text),
    Quantity { index: usize, range: RangeInclusive<i128>, label: Text },
}

impl Feature {
    /// Whether the `input` has this feature, or `None` if that is not known.
    pub fn holds(&self, input: &Profile) -> Option<bool> {
        match self {
            Self::Label(label) => Some(input.labels.contains(label)),
            Self::NeedsMove(label) => {
                input.needed_moves.as_ref().map(|moves| moves.contains(label))
            }
            Self::Quantity { index, range, .. } => Some(range.contains(&input.quantities[*index])),
        }
    }

    pub fn label(&self) -> &Text {
        let (Self::Label(label) | Self::NeedsMove(label) | Self::Quantity { label, .. }) = self;
        label
    }
}

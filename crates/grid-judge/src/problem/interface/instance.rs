//! One input of a built-in problem as values, and its answer.

use std::fmt;
use std::sync::Arc;

use super::{Caveat, Change, Prediction};
use crate::support::words::Text;

pub type AnyInstance = Arc<dyn Instance>;

/// Another instance, made only when its turn comes.
pub type Lazy<'a> = Box<dyn Fn() -> AnyInstance + Sync + 'a>;

/// An input that our solver takes, though it may break the statement's rules. It displays as the
/// text that a solution would get.
pub trait Instance: fmt::Display + Pictures + Mistakes + Neighbours + Routes + Send + Sync {
    /// The numbers that [`Statement::header`](super::Statement::header) bounds.
    fn header(&self) -> Vec<u64>;

    fn solve(&self) -> Answer;

    /// Smaller inputs to try in place of this one, those that remove most first.
    fn reductions(&self) -> Vec<Lazy<'_>>;

    /// Checks the statement's rules, apart from its bounds.
    fn validate(&self) -> Result<(), Text> {
        Ok(())
    }

    /// Whether this input is an edge case, on which a program often has a fault that it has nowhere
    /// else.
    fn is_an_edge_case(&self) -> bool {
        false
    }

    fn caveats(&self) -> Vec<&'static Caveat> {
        Vec::new()
    }
}

impl dyn Instance {
    /// Turns lazily made `instances` into changes that give their text.
    pub fn changes<'a>(instances: Vec<Lazy<'a>>) -> Vec<Change<'a>> {
        let as_text =
            |make: Lazy<'a>| -> Change<'a> { Box::new(move || Ok(Some(make().to_string()))) };
        instances.into_iter().map(as_text).collect()
    }
}

pub trait Pictures {
    /// What this input holds, in a few words, for when it is too large to print.
    fn summary(&self) -> Text;

    fn picture(&self) -> Option<Picture>;
}

pub trait Mistakes {
    /// What a solution does on this input if it has all these [variants](super::Mistake::variants)
    /// of mistakes at once.
    fn predict(&self, variants: &[usize]) -> Prediction;
}

pub trait Neighbours {
    /// Inputs that differ from this one by one small change.
    fn nearby(&self) -> Vec<Nearby>;

    /// Labels for the categories that this input belongs to, such as "Inputs with W ≠ H".
    fn features(&self) -> Vec<Text>;

    /// The same problem written in other ways, which all have the same answer.
    fn equivalents(&self) -> Vec<Equivalent> {
        Vec::new()
    }

    /// Inputs that look different from this one, but whose answers are equal to its answer or
    /// differ from it by one.
    fn with_like_answers(&self) -> Vec<AnyInstance> {
        Vec::new()
    }
}

pub trait Routes {
    /// This input with more obstacles, those that add most first.
    fn obstructions(&self) -> Vec<Lazy<'_>>;

    /// Whether exactly one route leads to the goal.
    fn has_lone_route(&self) -> bool;

    /// The kinds of move that the answer depends on: forbidding any one of them would change the
    /// answer. Each is written with arrows, such as `→ ↘`.
    fn needed_moves(&self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The number of routes. It stops at `u64::MAX`, which is more than any statement allows.
    Routes(u64),
    /// The fewest moves that reach the goal, or `None` if no route does.
    Moves(Option<u64>),
}

impl Answer {
    /// The answer as a program prints it, with -1 for no route.
    pub fn number(self) -> i128 {
        match self {
            Self::Routes(count) => count.into(),
            Self::Moves(moves) => moves.map_or(-1, i128::from),
        }
    }

    /// The answer of the same kind that a program means by printing `number`.
    pub fn reading(self, number: i128) -> Option<Self> {
        match self {
            Self::Moves(_) if number == -1 => Some(Self::Moves(None)),
            Self::Moves(_) => Some(Self::Moves(Some(number.try_into().ok()?))),
            Self::Routes(_) => Some(Self::Routes(number.try_into().ok()?)),
        }
    }

    pub fn has_route(self) -> bool {
        !matches!(self, Self::Routes(0) | Self::Moves(None))
    }

    /// Whether this answer suggests that a program missed some routes: it has fewer routes than the
    /// `right` answer, or more moves, or no route although one exists.
    pub fn misses_routes_of(self, right: Self) -> bool {
        match (self, right) {
            (Self::Moves(moves), Self::Moves(fewest)) => {
                moves.unwrap_or(u64::MAX) > fewest.unwrap_or(u64::MAX)
            }
            _ => self.number() < right.number(),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(out)
    }
}

/// An input that differs from another by one small change.
pub struct Nearby {
    /// The name of the kind of change, which is the same whatever input it is made to.
    pub change: &'static str,
    /// Whether the change can be made in many places. With so many changed inputs, the answer to
    /// one of them may equal a program's wrong answer by chance.
    pub is_one_of_many: bool,
    /// The sentence to report if a program's wrong answer is the right one for this changed input.
    pub claim: Text,
    /// If the change removes one obstacle: the sentence to report if the program ignores that
    /// obstacle.
    pub ignored_obstacle: Option<Text>,
    pub instance: AnyInstance,
}

impl Nearby {
    /// A nearby input, by a change that can be made in only one way.
    pub fn new(change: &'static str, claim: Text, instance: AnyInstance) -> Self {
        Self { change, is_one_of_many: false, claim, ignored_obstacle: None, instance }
    }
}

/// An input written in another way, such as with its rows and columns swapped, that has the same
/// answer.
pub struct Equivalent {
    /// The sentence to report if a program gives another answer to this form of the input.
    pub claim: Text,
    pub instance: AnyInstance,
}

/// A drawing in text of an input, with a right route on it.
#[derive(Clone, Debug)]
pub struct Picture {
    pub plain: String,
    pub coloured: String,
    pub legend: Text,
}

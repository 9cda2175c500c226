//! What a solver tells the shell.

use clap::builder::{PossibleValue, ValueParser};

use super::arguments::Arguments;
use crate::draw::{Drawing, TooLarge};
use crate::options::OnProgress;
use crate::read::Reader;
use crate::{Options, ReadError, TooCostly};

/// What `--help` and `--version` say about a binary.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The binary's name.
    pub name: &'static str,
    /// Its version.
    pub version: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The input format, to follow "Type".
    pub input: &'static str,
    /// A small input.
    pub example: &'static str,
    /// The answer to it.
    pub example_answer: &'static str,
    /// What a line of `--route` holds.
    pub route: &'static str,
}

/// An answer, and the route if one was asked for and there is one.
#[derive(Clone, Debug)]
pub struct Solution {
    /// As the judge wants it.
    pub answer: String,
    /// In the statement's coordinates.
    pub route: Option<Vec<[usize; 2]>>,
}

/// Reads the value of `--mod`.
pub type ParseModulus<M> = fn(&str) -> Result<M, Box<dyn std::error::Error + Send + Sync>>;

/// A problem as the shell sees it. Each function is a thin call into the problem's library.
#[allow(clippy::missing_errors_doc, reason = "each passes on the error of the call that it wraps")]
pub trait Puzzle: Sized + 'static {
    /// The values of `--method`.
    type Method: Copy + Default + Send + Sync + 'static;
    /// The value of `--mod`.
    type Modulus: Copy + Send + Sync + 'static;

    /// The texts.
    const ABOUT: About;
    /// Each method's name, value and help.
    const METHODS: &'static [(&'static str, Self::Method, &'static str)];
    /// `None` where the answer is no count, so that there is no `--mod`.
    const PARSE_MODULUS: Option<ParseModulus<Self::Modulus>>;

    /// Reads the whole input.
    fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError>;

    /// Finds the answer.
    fn solve(
        &self,
        modulus: Option<Self::Modulus>,
        with_route: bool,
        options: &Options<'_, Self::Method>,
    ) -> Result<Solution, TooCostly>;

    /// For `--show`.
    fn show(&self) -> Result<Drawing, TooLarge>;

    /// For `--table`.
    fn table(&self, modulus: Option<Self::Modulus>) -> Result<Drawing, TooLarge>;

    /// For `--svg`.
    fn svg(&self) -> Result<String, TooLarge>;
}

/// A [`Puzzle`] with its types erased, so that the shell is compiled once, and not for each binary.
pub(super) struct Program {
    pub about: About,
    pub methods: Vec<PossibleValue>,
    pub modulus: Option<ValueParser>,
    pub read: ReadTask,
}

type ReadTask = fn(&mut Reader<'_>, &Arguments) -> Result<Box<dyn Task>, ReadError>;

impl Program {
    pub fn of<P: Puzzle>() -> Self {
        let methods = P::METHODS.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help));
        Self {
            about: P::ABOUT,
            methods: methods.collect(),
            modulus: P::PARSE_MODULUS.map(ValueParser::new),
            read: read_task::<P>,
        }
    }
}

/// An input, with the method and the modulus that the flags chose.
pub(super) trait Task {
    fn solve(&self, with_route: bool, progress: OnProgress<'_>) -> Result<Solution, TooCostly>;
    fn show(&self) -> Result<Drawing, TooLarge>;
    fn table(&self) -> Result<Drawing, TooLarge>;
    fn svg(&self) -> Result<String, TooLarge>;
}

struct TaskOf<P: Puzzle> {
    puzzle: P,
    method: P::Method,
    modulus: Option<P::Modulus>,
}

fn read_task<P: Puzzle>(
    reader: &mut Reader<'_>,
    arguments: &Arguments,
) -> Result<Box<dyn Task>, ReadError> {
    let method = P::METHODS.iter().find(|(name, ..)| *name == arguments.method);
    Ok(Box::new(TaskOf {
        puzzle: P::read(reader)?,
        method: method.map(|&(_, method, _)| method).unwrap_or_default(),
        modulus: P::PARSE_MODULUS.and_then(|_| arguments.modulus()),
    }))
}

impl<P: Puzzle> Task for TaskOf<P> {
    fn solve(&self, with_route: bool, progress: OnProgress<'_>) -> Result<Solution, TooCostly> {
        let options = Options::new().method(self.method).progress(progress);
        self.puzzle.solve(self.modulus, with_route, &options)
    }

    fn show(&self) -> Result<Drawing, TooLarge> {
        self.puzzle.show()
    }

    fn table(&self) -> Result<Drawing, TooLarge> {
        self.puzzle.table(self.modulus)
    }

    fn svg(&self) -> Result<String, TooLarge> {
        self.puzzle.svg()
    }
}

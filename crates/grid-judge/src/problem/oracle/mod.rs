//! Is this input valid, what is its answer, and is this output acceptable?
//!
//! A problem's programs are other people's code, and may be broken. So each [`Reply`] may be that a
//! program failed, which is never a pass and never a solution's verdict. Nothing here knows a folder,
//! or how inputs are made.

mod answers;
mod checker;
mod compare;
mod program;
mod review;
mod validator;
mod vote;
mod words;

use std::collections::HashMap;
use std::sync::Mutex;

use answers::Panel;
pub use answers::Solver;
pub use checker::{Checker, Protocol};
use itertools::Itertools;
pub use program::{Failure, FailureKind, Outcome, Printed, ProblemProgram, Terms};
pub use validator::Validator;
pub use vote::Voter;

use crate::problem::{Batch, Case, Comparison, DropKind, Dropped, Origin};
use crate::support::cache::Key;
use crate::support::memo::Memo;
use crate::support::words::{Text, errors};
use crate::{Error, Result};

/// What one of the problem's programs said to a question: yes, no with a reason, or nothing.
pub enum Reply<T> {
    Yes(T),
    No(Text),
    /// A program failed, so nothing is known.
    Failed(Text),
}

impl<T> Reply<T> {
    pub fn is_yes(&self) -> bool {
        matches!(self, Self::Yes(_))
    }
}

/// An input that may become a case.
#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub text: String,
}

/// What an oracle is made of.
pub struct Sources {
    /// The id of the problem, for error messages.
    pub id: String,
    /// The stored inputs that have a stored answer.
    pub stored: Vec<Case>,
    pub references: Vec<Solver>,
    /// Solutions that are being judged together.
    pub voters: Vec<Voter>,
    pub validator: Option<Validator>,
    pub checker: Option<Checker>,
    pub comparison: Comparison,
    pub comparisons_by_case: HashMap<String, Comparison>,
}

pub struct Oracle {
    pub sources: Sources,
    stored: Memo<Batch>,
    panel: Memo<Panel>,
    voters: Memo<Vec<Voter>>,
    /// What the sanitizers found in a reference, by a hash of the input.
    unclean_inputs: Mutex<HashMap<Key, Text>>,
}

impl Oracle {
    /// Makes an oracle, without running any program. It fails if two stored answers to one input
    /// differ.
    pub fn new(sources: Sources) -> Result<Self> {
        let oracle = Self {
            sources,
            stored: Memo::default(),
            panel: Memo::default(),
            voters: Memo::default(),
            unclean_inputs: Mutex::default(),
        };
        let mut first_by_input: HashMap<&str, &Case> = HashMap::new();
        for case in oracle.sources.stored.iter().filter(|_| oracle.sources.checker.is_none()) {
            let first = first_by_input.entry(case.input.trim_ascii_end()).or_insert(case);
            if !oracle.comparison(first).with_any_ending().accepts(&first.expected, &case.expected)
            {
                return Err(oracle.at_fault(&words::two_answers(&first.name, &case.name)));
            }
        }
        Ok(oracle)
    }

    pub fn at_fault(&self, reason: &Text) -> Error {
        errors::problem_at_fault(&self.sources.id, reason)
    }

    /// What a program that may not fail, such as a generator, has printed.
    pub fn require_success(&self, outcome: Outcome) -> Result<Printed> {
        outcome.or_else(|failure| {
            Err(self.at_fault(&failure.unless_the_machine_lacks_a_tool()?.reason))
        })
    }

    /// The error for a fault that the problem's programs showed on the input called `name`.
    pub fn at_fault_on(&self, name: &str, reason: &Text) -> Error {
        self.at_fault(&words::on_input(reason, name))
    }

    /// The stored pairs of an input and an answer, without those whose input the validator refuses.
    /// The statement's own samples are kept even if they are refused. A pair on which the validator
    /// crashes is also kept, because having a stored answer suggests that the input is valid.
    pub fn stored_cases(&self) -> Result<&Batch> {
        self.stored.get_or_make(|| {
            let stored = &self.sources.stored;
            let inputs = stored.iter().map(|case| &*case.input).collect_vec();
            let forms = self.valid_forms(&inputs, Origin::Fixed)?;
            let mut batch = Batch::default();
            for (case, form) in stored.iter().zip(forms) {
                match form {
                    Reply::Yes(_) if case.origin == Origin::Sample => {
                        batch.cases.push(case.clone())
                    }
                    Reply::Yes(input) => {
                        batch.cases.push(Case { input: input.into(), ..case.clone() })
                    }
                    Reply::No(reason) if case.origin != Origin::Sample => {
                        batch.dropped.push(Dropped::new(&case.name, DropKind::Invalid, reason));
                    }
                    Reply::No(reason) | Reply::Failed(reason) => {
                        batch.cases.push(case.clone());
                        batch.unvalidated.push(Dropped::new(&case.name, DropKind::Invalid, reason));
                    }
                }
            }
            Ok(batch)
        })
    }

    /// The cases for those `inputs` that are valid and have a sure answer, and the reason why each
    /// other one is dropped.
    pub fn cases(&self, inputs: &[Input], origin: Origin) -> Result<Batch> {
        let mut batch = Batch::default();
        let mut valid = Vec::new();
        let forms =
            self.valid_forms(&inputs.iter().map(|input| &*input.text).collect_vec(), origin)?;
        for (input, form) in inputs.iter().zip(forms) {
            match form {
                Reply::Yes(text) => valid.push(Input { name: input.name.clone(), text }),
                // The validator failed on an input from the authors or the user. This is an error,
                // because the input may be valid, and dropping it could let a wrong solution pass.
                Reply::Failed(reason) if !origin.is_derived() => {
                    return Err(self.at_fault_on(&input.name, &reason));
                }
                Reply::No(reason) | Reply::Failed(reason) => {
                    batch.dropped.push(Dropped::new(&input.name, DropKind::Invalid, reason));
                }
            }
        }

        for (input, answer) in valid.iter().zip(self.answers(&valid, origin, &mut batch.remarks)?) {
            let dropped = |kind, reason| Dropped::new(&input.name, kind, reason);
            match answer {
                Reply::Yes(case) => batch.cases.push(case),
                Reply::No(reason) => batch.dropped.push(dropped(DropKind::Disputed, reason)),
                Reply::Failed(reason) => batch.dropped.push(dropped(DropKind::Unanswered, reason)),
            }
        }
        Ok(batch)
    }

    /// Validates each input. One that the validator accepts only without its stray white space is
    /// returned in that form.
    pub fn valid_forms(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Reply<String>>> {
        match &self.sources.validator {
            Some(validator) if !inputs.is_empty() => {
                validator.fault()?.map_or(Ok(()), |fault| Err(self.at_fault(&fault)))?;
                validator.valid_forms(inputs, origin)
            }
            _ => Ok(inputs.iter().map(|input| Reply::Yes((*input).to_owned())).collect()),
        }
    }

    pub fn comparison(&self, case: &Case) -> Comparison {
        *self.sources.comparisons_by_case.get(&case.name).unwrap_or(&self.sources.comparison)
    }

    /// Whether each output is acceptable for its case.
    pub fn check(&self, outputs: &[(&Case, &str)]) -> Result<Vec<Reply<()>>> {
        let Some(checker) = &self.sources.checker else { return self.compare(outputs) };

        self.probe_the_checker(outputs.iter().map(|(case, _)| *case))?;
        checker.check(outputs)
    }

    /// Fails if the checker is unsound, as the stored cases and then these `examples` show.
    fn probe_the_checker<'a>(&'a self, examples: impl Iterator<Item = &'a Case>) -> Result<()> {
        let Some(checker) = &self.sources.checker else { return Ok(()) };
        let fault = checker.probe(self.sources.stored.iter().chain(examples))?;
        fault.map_or(Ok(()), |fault| Err(self.at_fault(&fault)))
    }

    pub fn check_one(&self, case: &Case, output: &str) -> Result<Reply<()>> {
        Ok(self.check(&[(case, output)])?.swap_remove(0))
    }
}

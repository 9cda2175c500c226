//! How the judge sees a solution.

use super::interface::Language;
pub use super::run::*;
use super::source::Source;
use super::tracing::{Probing, Tracing};
use crate::Result;
use crate::process::Limits;

/// Something that the judge can run on an input: a built program, or in tests a closure. Every
/// method but `run` serves the search for a failure's cause, and by default says that the solution
/// cannot do it.
pub trait Solution: Sync {
    fn run(&self, request: &Request<'_>) -> Result<Run>;

    /// Whether the solution's source names an input file. If it does, each run gets its input in
    /// that file as well as on stdin.
    fn names_input_files(&self) -> bool {
        false
    }

    /// Runs the same code on a faster runtime, as Python has in PyPy. `None` if there is none here.
    fn run_on_faster_runtime(&self, _request: &Request<'_>) -> Result<Option<Run>> {
        Ok(None)
    }

    /// Whether its language has sanitizers, which this machine may still lack.
    fn can_be_sanitized(&self) -> bool {
        false
    }

    /// Runs it under the sanitizers. `None` if they do not work here.
    fn run_sanitized(&self, _request: &Request<'_>, _fill: Fill) -> Result<Option<Run>> {
        Ok(None)
    }

    /// Runs it on many small `inputs`, with one start of its runtime for all. An input on which it does
    /// not end well within the `limits` gets no output.
    fn run_in_a_batch(&self, inputs: &[&str], _limits: Limits) -> Result<Vec<Option<BatchOutput>>> {
        Ok(vec![None; inputs.len()])
    }

    /// Runs a copy of the solution that records what each line does. `plain` is the run of the
    /// unchanged solution on the same input, and the copy must behave as that run did.
    fn trace(&self, _request: &Request<'_>, _probing: Probing, _plain: &Run) -> Result<Tracing> {
        Ok(Tracing::Unsupported)
    }

    /// Its compiler's warnings that usually mean a bug, given that it may use `memory` bytes.
    fn warnings(&self, _memory: u64) -> Result<Vec<Warning>> {
        Ok(Vec::new())
    }

    /// Its source and its language. A user's own command has none.
    fn code(&self) -> Option<(&Source, &'static Language)> {
        None
    }

    /// A copy with another source `text`, built in the same way. `None` if that does not build.
    fn with_text(&self, _text: String) -> Result<Option<Box<dyn Solution>>> {
        Ok(None)
    }
}

impl<F: Fn(&Request<'_>) -> Run + Sync> Solution for F {
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        Ok(self(request))
    }
}

//! A cause by experiment: the program or the input is changed in one named way, and the change is named
//! only if the failure then goes. This needs no knowledge of the problem.

mod aliased_rows;
mod faster_runtime;
mod integer_overflow;
mod leftover_state;
mod slow_line;

use std::sync::Arc;

use itertools::Itertools;

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Settings, Verdict};
use crate::judging::explain::Finding;
use crate::language::solution::{Mode, Solution, SourceLine};
use crate::language::source::Source;
use crate::language::toolchain::Language;
use crate::problem::{Case, Problem};
use crate::support::parallel::in_parallel;

type Experiment = fn(&Suspect<'_>) -> Result<Option<Finding>>;

const ON_A_WRONG_RESULT: &[Experiment] =
    &[integer_overflow::find, aliased_rows::find, leftover_state::find];
const ON_A_TIME_OUT: &[Experiment] = &[slow_line::find, faster_runtime::find];

/// Builds another text as the program was built. `None` if it does not build.
type Rebuild<'a> = dyn Fn(String) -> Result<Option<Box<dyn Solution>>> + Sync + 'a;

/// A program that has failed.
pub struct Suspect<'a> {
    pub solution: &'a dyn Solution,
    pub language: Option<&'static Language>,
    /// A user's own command has none.
    pub source: Option<&'a Source>,
    pub rebuild: &'a Rebuild<'a>,
    pub problem: &'a dyn Problem,
    pub settings: &'a Settings<'a>,
    pub failure: &'a Attempt,
    /// What a changed copy must pass: the failure's case first, and then the samples.
    pub cases: Vec<Case>,
    /// What is known of it already.
    pub findings: &'a [Finding],
}

pub fn causes(suspect: &Suspect<'_>) -> Result<Vec<Finding>> {
    let experiments = match suspect.failure.verdict {
        Verdict::TimeLimit => ON_A_TIME_OUT,
        verdict if verdict.is_wrong_result() => ON_A_WRONG_RESULT,
        _ => &[],
    };
    let findings = in_parallel(suspect.settings.workers, experiments.len(), |index| {
        experiments[index](suspect)
    });
    findings.into_iter().flatten_ok().collect()
}

impl Suspect<'_> {
    fn examiner<'a>(&'a self, solution: &'a dyn Solution) -> Examiner<'a> {
        Examiner::new(self.problem, solution, self.settings, Mode::Normal)
    }

    /// The attempts of a `solution` on the `cases`, if it passes them all.
    fn passes(&self, solution: &dyn Solution, cases: &[Case]) -> Result<Option<Vec<Arc<Attempt>>>> {
        let attempts = self.examiner(solution).judge_until(cases, |attempt| !attempt.passed())?;
        Ok(attempts.iter().all(|attempt| attempt.passed()).then_some(attempts))
    }

    /// The same for a copy with another `text`, if that builds.
    fn passes_as(&self, text: String) -> Result<Option<Vec<Arc<Attempt>>>> {
        match (self.rebuild)(text)? {
            Some(copy) => self.passes(&*copy, &self.cases),
            None => Ok(None),
        }
    }

    fn line(&self, number: usize) -> SourceLine {
        SourceLine { number, text: self.source.and_then(|source| source.trimmed_line(number)) }
    }
}

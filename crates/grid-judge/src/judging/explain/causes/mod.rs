//! Finds the cause of a failure by experiment. An experiment makes one specific change to the
//! program or the input, and reports a cause only if the failure then disappears. This needs no
//! knowledge of the problem.

mod aliased_rows;
mod faster_runtime;
mod integer_overflow;
mod leftover_state;
mod slow_line;

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::{Experiment, Finding};
use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Verdict};
use crate::language::solution::{Solution, SourceLine};
use crate::problem::Case;
use crate::support::parallel::in_parallel;

type Search = fn(&Experiment<'_>) -> Result<Option<Finding>>;

const ON_A_WRONG_RESULT: &[Search] =
    &[integer_overflow::find, aliased_rows::find, leftover_state::find];
const ON_A_TIME_OUT: &[Search] = &[slow_line::find, faster_runtime::find];

pub fn causes(experiment: &Experiment<'_>) -> Result<Vec<Finding>> {
    let searches = match experiment.failure.verdict {
        Verdict::TimeLimit => ON_A_TIME_OUT,
        Verdict::MemoryLimit | Verdict::OutputLimit => &[slow_line::find as Search],
        verdict if verdict.is_wrong_result() => ON_A_WRONG_RESULT,
        _ => &[],
    };
    let workers = experiment.examiner.settings.workers;
    let findings = in_parallel(workers, searches.len(), |index| searches[index](experiment));
    findings.into_iter().flatten_ok().collect()
}

impl Experiment<'_> {
    /// Runs a `solution` on the `cases`, and returns its first attempt if it passes them all.
    fn passes(&self, solution: &dyn Solution, cases: &[Case]) -> Result<Option<Arc<Attempt>>> {
        let examiner = Examiner::new(self.examiner.problem, solution, self.examiner.settings);
        let attempts = examiner.judge_until(cases, |attempt| !attempt.passed())?;
        Ok(attempts.first().filter(|_| attempts.iter().all(|attempt| attempt.passed())).cloned())
    }

    /// Builds a copy of the solution from this `text`, and returns its attempt on the failing input
    /// if it passes that and the samples. The input before shrinking is not run, since it may be
    /// large enough to show a second fault.
    fn passes_as(&self, text: String) -> Result<Option<Arc<Attempt>>> {
        let Some(copy) = self.examiner.solution.with_text(text)? else { return Ok(None) };
        let cases = chain([&self.failure.case], &self.tests.samples).unique_by(|case| &case.input);
        self.passes(&*copy, &cases.cloned().collect_vec())
    }

    pub(super) fn line(&self, number: usize) -> SourceLine {
        let text =
            self.examiner.solution.code().and_then(|(source, _)| source.trimmed_line(number));
        SourceLine { number, text }
    }
}

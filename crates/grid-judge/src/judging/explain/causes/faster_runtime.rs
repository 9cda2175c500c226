//! `pattern`: the same code passes within the time limit on a faster runtime, such as PyPy for a
//! Python solution.

use super::Experiment;
use crate::Result;
use crate::judging::explain::{Finding, Pattern};

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let case = &experiment.failure.case;
    // On an input that the judge made, the faster runtime was tried before the verdict, and failed.
    if case.origin.is_from_the_validator() {
        return Ok(None);
    }
    let run = experiment.examiner.pass_on_a_faster_runtime(case)?;
    Ok(run.map(|run| Finding::Pattern(Pattern::InTimeOnPyPy { time: run.usage.cpu })))
}

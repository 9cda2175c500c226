//! `pattern`: the same code is in time on a faster runtime, as Python has in PyPy.

use super::Suspect;
use crate::Result;
use crate::judging::explain::{Finding, Pattern};
use crate::language::solution::Mode;

pub fn find(suspect: &Suspect<'_>) -> Result<Option<Finding>> {
    let (examiner, case) = (suspect.examiner(suspect.solution), &suspect.failure.case);
    // On an input of ours, the verdict has already waited for that.
    if case.origin.is_from_the_validator() {
        return Ok(None);
    }

    let limits = examiner.limits_for(case, examiner.allowance().time);
    let Some(run) = examiner.rerun(case, Mode::FasterRuntime, limits)? else { return Ok(None) };

    let time = run.usage.cpu;
    Ok(examiner
        .rate(case.clone(), run)?
        .passed()
        .then_some(Finding::Pattern(Pattern::InTimeOnPyPy { time })))
}

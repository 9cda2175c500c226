//! `integer-overflow`: a copy with 64-bit integers is right.

use super::Experiment;
use crate::Result;
use crate::judging::explain::Finding;
use crate::language::source::edits::wide::OVERFLOW_MARK;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let Some((source, language)) = experiment.examiner.solution.code() else { return Ok(None) };
    let Some(widen) = language.widen else { return Ok(None) };

    // Changing to 64-bit integers also changes the layout of memory, which can hide an index out of
    // bounds. So if the sanitizers first found a fault other than an overflow, a passing copy would
    // not prove an overflow, and the experiment is skipped.
    let first_fault = experiment.findings.iter().find(|finding| {
        matches!(finding, Finding::UndefinedBehaviour { .. } | Finding::Uninitialised { .. })
    });
    if first_fault.is_some_and(|fault| !fault.is_a_signed_overflow()) {
        return Ok(None);
    }
    let Some(attempt) = experiment.passes_as(widen(&source.text))? else { return Ok(None) };

    let told =
        attempt.run.stderr.lines().find_map(|line| line.strip_prefix(OVERFLOW_MARK)?.parse().ok());
    let number = told.or(first_fault.and_then(Finding::line));
    Ok(Some(Finding::IntegerOverflow { line: number.map(|number| experiment.line(number)) }))
}

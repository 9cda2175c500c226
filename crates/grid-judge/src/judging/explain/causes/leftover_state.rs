//! `leftover-state`: the solution fails on an input with several test cases, but passes each of
//! them when it is run alone. This suggests that it does not reset its state between them.

use super::Experiment;
use crate::Result;
use crate::judging::explain::Finding;

/// The most test cases in one input that are tried alone, since each costs a run. A shrunk input
/// has two or three.
const MOST_TEST_CASES: usize = 12;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let (examiner, whole) = (experiment.examiner, &experiment.failure.case);
    // A solution that only omits the line break between its outputs also passes each test case
    // alone. A `NearMiss` finding already explains such a failure, so the experiment is skipped.
    if experiment.findings.iter().any(|finding| matches!(finding, Finding::NearMiss { .. })) {
        return Ok(None);
    }
    // A fault of the problem's programs must not stop the other experiments.
    let inputs = examiner.problem.inputs().test_cases(whole).unwrap_or_default();
    if !(2..=MOST_TEST_CASES).contains(&inputs.len()) {
        return Ok(None);
    }

    let mut parts = Vec::new();
    for input in &inputs {
        let Some(part) = whole.derive(examiner.problem, input)? else { return Ok(None) };
        parts.push(part);
    }
    let passed = experiment.passes(examiner.solution, &parts)?;
    Ok(passed.map(|_| Finding::LeftoverState { test_cases: parts.len() }))
}

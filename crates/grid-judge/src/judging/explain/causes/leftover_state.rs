//! `leftover-state`: each test case of the input is right alone.

use super::Experiment;
use crate::Result;
use crate::judging::explain::Finding;

/// Each costs a run. A shrunk input has two or three.
const MOST_TEST_CASES: usize = 12;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let (examiner, whole) = (experiment.examiner, &experiment.failure.case);
    // Outputs that run into one another are right alone too, and that has been said.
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

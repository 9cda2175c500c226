//! `pattern`: writing the counterexample in another way changes what the solution prints.

use super::TypedExperiment;
use crate::Result;
use crate::judging::explain::{Finding, Pattern};
use crate::problem::Equivalent;

pub fn find(experiment: &TypedExperiment<'_>) -> Result<Option<Finding>> {
    let failure = &experiment.failure;
    for Equivalent { claim, instance } in failure.instance.equivalents() {
        let Some(case) = experiment.derive(&failure.case, &*instance)? else { continue };
        for attempt in experiment.examiner.probe(&[&case], &experiment.budget())? {
            let are_numbers = attempt.printed_a_number() && failure.printed_a_number();
            if are_numbers && attempt.word() != failure.word() {
                return Ok(Some(Finding::Pattern(Pattern::Equivalent { claim, attempt })));
            }
        }
    }
    Ok(None)
}

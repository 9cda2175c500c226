//! `denied`: the solution may have failed because the judge's confinement denied it access to
//! something, such as a file, and not because its algorithm is wrong.

use std::sync::Arc;

use super::Finding;
use crate::judging::examiner::Attempt;
use crate::language::solution::Denial;
use crate::language::tells_of_a_denial;

pub(super) fn find(attempts: &[Arc<Attempt>], failure: &Attempt) -> Option<Finding> {
    let denial = failure.run.denial.clone()?;
    let passed = || attempts.iter().filter(|attempt| attempt.passed());
    let is_to_blame = match denial {
        // A program that prints the same error when it passes has failed for another reason.
        Denial::Reported => {
            !tells_of_a_denial(&failure.case.expected)
                && passed().all(|attempt| attempt.run.denial != Some(Denial::Reported))
        }
        // A program that passes any case does not need the file.
        Denial::HiddenPath(_) => failure.verdict.is_wrong_result() && passed().next().is_none(),
    };
    is_to_blame.then_some(Finding::Denied(denial))
}

//! `pattern`: writing the counterexample in another way changes what the solution prints.

use super::TypedInquiry;
use crate::Result;
use crate::judging::explain::{Finding, Pattern};
use crate::problem::Equivalent;

pub fn find(inquiry: &TypedInquiry<'_>) -> Result<Option<Finding>> {
    let failure = &inquiry.failure;
    for Equivalent { claim, instance } in failure.instance.equivalents() {
        let Some(case) = inquiry.derive(&failure.case, &*instance)? else { continue };
        for attempt in inquiry.examiner.probe(&[&case], &inquiry.budget())? {
            let are_numbers = attempt.printed_a_number() && failure.printed_a_number();
            if are_numbers && attempt.word() != failure.word() {
                return Ok(Some(Finding::Pattern(Pattern::Equivalent { claim, attempt })));
            }
        }
    }
    Ok(None)
}

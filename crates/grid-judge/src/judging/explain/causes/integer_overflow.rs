//! `integer-overflow`: a copy with 64-bit integers is right.

use super::Suspect;
use crate::Result;
use crate::judging::explain::Finding;
use crate::language::source::edits::wide::OVERFLOW_MARK;

pub fn find(suspect: &Suspect<'_>) -> Result<Option<Finding>> {
    let widen = suspect.language.and_then(|language| language.widen);
    let (Some(source), Some(widen)) = (suspect.source, widen) else { return Ok(None) };

    // Any change to a program with a stray index may hide that, since its memory moves.
    let first_fault = suspect.findings.iter().find(|finding| {
        matches!(finding, Finding::UndefinedBehaviour { .. } | Finding::Uninitialised { .. })
    });
    if first_fault.is_some_and(|fault| !fault.is_a_signed_overflow()) {
        return Ok(None);
    }
    let Some(attempts) = suspect.passes_as(widen(&source.text))? else { return Ok(None) };

    let told = attempts[0]
        .run
        .stderr
        .lines()
        .find_map(|line| line.strip_prefix(OVERFLOW_MARK)?.parse().ok());
    let number = told.or(first_fault.and_then(Finding::line));
    Ok(Some(Finding::IntegerOverflow { line: number.map(|number| suspect.line(number)) }))
}

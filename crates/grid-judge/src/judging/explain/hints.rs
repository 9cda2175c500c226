//! The usual causes of TLE and MLE. They were not checked against the program, so they give way
//! to any finding that shows another cause.

use super::{Finding, Pattern};
use crate::judging::examiner::{Attempt, Verdict};
use crate::problem::{Origin, Problem};
use crate::support::words::{Text, report as words};

/// A sample with a shorter input than this, and an answer up to `TINY_ANSWER`, is quick by any
/// method.
const TINY_INPUT: usize = 100;
const TINY_ANSWER: u64 = 1000;

fn was_not_computing(finding: &Finding) -> bool {
    matches!(finding, Finding::Pattern(Pattern::GoesOnAfterTheAnswer) | Finding::ExtraOutput(_))
}

/// Whether a hint about the usual causes is still useful beside this `finding`. For example, a
/// finding that points to a slow line shows that the algorithm is slow, but not which algorithm
/// would be fast enough.
fn shows_no_cause(finding: &Finding) -> bool {
    match finding {
        Finding::SlowLine { .. }
        | Finding::UnendedLoop(_)
        | Finding::StuckLine { .. }
        | Finding::CompilerWarning { .. } => true,
        Finding::Pattern(Pattern::Growth { .. } | Pattern::InTimeOnPyPy { .. }) => true,
        Finding::Pattern(Pattern::AlsoFails { is_alike, .. }) => *is_alike,
        _ => finding.is_warning(),
    }
}

/// Advice on what usually makes an `attempt` like this one pass its time or memory limit. Only a
/// built-in problem has any.
pub fn hint(problem: &dyn Problem, attempt: &Attempt, findings: &[Finding]) -> Option<Text> {
    let insight = problem.insight()?;
    let Attempt { case, verdict, run } = attempt;
    if !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        || findings.iter().any(was_not_computing)
    {
        return None;
    }

    let has_tiny_answer =
        case.expected.parse().is_ok_and(|answer: i64| answer.unsigned_abs() <= TINY_ANSWER);
    let is_tiny = case.input.len() < TINY_INPUT && has_tiny_answer && case.caveats.is_empty();
    if case.origin == Origin::Sample && is_tiny && !run.finished() {
        let is_slow = *verdict == Verdict::TimeLimit;
        return Some(if is_slow { words::ENDLESS_LOOP_HINT } else { words::HUGE_ARRAY_HINT });
    }
    findings.iter().all(shows_no_cause).then(|| insight.statement.performance_hint.clone())
}

//! The usual causes of TLE and MLE. They were not checked against the program, so they give way
//! to any finding that shows another cause.

use super::{Finding, Pattern};
use crate::judging::examiner::{Attempt, Verdict};
use crate::problem::{Origin, Problem};
use crate::support::words::Text;

/// A sample within these is no work for any method.
const TINY_INPUT: usize = 100;
const TINY_ANSWER: u64 = 1000;

pub enum Hint {
    EndlessLoop,
    HugeArray,
    /// The problem's own.
    UsualCauses(Text),
}

fn was_not_computing(finding: &Finding) -> bool {
    matches!(finding, Finding::Pattern(Pattern::GoesOnAfterTheAnswer) | Finding::ExtraOutput(_))
}

/// Where the time goes says that the method is slow, but not which one would do.
fn shows_no_cause(finding: &Finding) -> bool {
    finding.is_warning()
        || matches!(
            finding,
            Finding::SlowLine { .. }
                | Finding::Pattern(
                    Pattern::Growth { .. }
                        | Pattern::InTimeOnPyPy { .. }
                        | Pattern::AlsoFails { is_alike: true, .. }
                )
        )
}

pub fn hints(problem: &dyn Problem, attempt: &Attempt, findings: &[Finding]) -> Vec<Hint> {
    let Attempt { case, verdict, run } = attempt;
    if !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        || findings.iter().any(was_not_computing)
    {
        return Vec::new();
    }

    let has_tiny_answer =
        case.expected.parse().is_ok_and(|it: i64| it.unsigned_abs() <= TINY_ANSWER);
    let is_tiny = case.input.len() < TINY_INPUT && has_tiny_answer && case.caveats.is_empty();
    if case.origin == Origin::Sample && is_tiny && !run.finished() && problem.insight().is_some() {
        let is_slow = *verdict == Verdict::TimeLimit;
        return vec![if is_slow { Hint::EndlessLoop } else { Hint::HugeArray }];
    }

    let insight = problem.insight().filter(|_| findings.iter().all(shows_no_cause));
    Vec::from_iter(
        insight.map(|insight| Hint::UsualCauses(insight.statement.performance_hint.clone())),
    )
}

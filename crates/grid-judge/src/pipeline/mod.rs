//! A test set and a solution in, a [`Report`] out. Nothing here knows a language, or prints.

mod counterexample;
#[cfg(test)]
mod diagnosis_tests;
mod report;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wrong_programs;

use std::sync::Arc;
use std::time::Duration;

pub use report::{Counterexample, Report, Shrinking};

use crate::examiner::{Attempt, Examiner, Scope, Settings, Verdict};
use crate::fix::{self, FixSearch, Judgement, Retrial, Search};
use crate::problem::TestSet;
use crate::solution::{Mode, Solution};
use crate::toolchain::Program;
use crate::words::errors;
use crate::{Result, explain};

pub fn judge(tests: &TestSet, solution: &dyn Solution, settings: &Settings<'_>) -> Result<Report> {
    if tests.cases.is_empty() {
        return Err(errors::no_cases());
    }
    let mut examiner = Examiner::new(&*tests.problem, solution, settings, Mode::Normal);
    let mut attempts = run(&examiner, tests)?;
    if let Some(failure) = first_failure(&attempts)
        && explain::files::are_in_the_way(&examiner, &tests.cases, failure)?
    {
        examiner = Examiner::new(&*tests.problem, solution, settings, Mode::WithoutFiles);
        attempts = run(&examiner, tests)?;
    }

    let counterexample =
        first_failure(&attempts).map(|it| counterexample::find(&examiner, tests, it));
    let counterexample = counterexample.transpose()?;
    let failure = counterexample.as_ref().map(|it| &it.attempt);
    let explanation = explain::explain(&examiner, tests, &attempts, failure)?;

    let verdict = failure.map_or(Verdict::Accepted, |failure| failure.verdict);
    let mut report = Report {
        attempts,
        counterexample,
        lacks_sanitizers: explanation.lacks_sanitizers,
        ..Report::new(tests, settings.allowance, verdict)
    };
    report.add_findings(explanation.findings);
    Ok(report)
}

/// The attempts that decide the verdict.
fn run(examiner: &Examiner<'_>, tests: &TestSet) -> Result<Vec<Arc<Attempt>>> {
    let stops_early = examiner.settings.scope != Scope::EveryCase;
    examiner.judge_until(&tests.cases, |attempt| stops_early && !attempt.passed())
}

fn first_failure(attempts: &[Arc<Attempt>]) -> Option<&Arc<Attempt>> {
    attempts.iter().find(|attempt| !attempt.passed())
}

/// Searches for `time` for an edit after which the `program` passes, given its `report`.
pub fn find_fix(
    program: &Program<'_>,
    tests: &TestSet,
    settings: &Settings<'_>,
    report: &Report,
    time: Duration,
) -> Result<FixSearch> {
    let judge = |tests: &TestSet, edited: &dyn Solution| {
        let report = judge(tests, edited, &Settings { scope: Scope::Verdict, ..*settings })?;
        Ok(match report.counterexample {
            Some(counterexample) => Retrial::Failed(counterexample.attempt),
            None => Retrial::Accepted { cases: report.attempts.len(), findings: report.findings },
        })
    };
    let original = Judgement {
        attempts: &report.attempts,
        failure: report.counterexample.as_ref().map(|it| &it.attempt),
        findings: &report.findings,
    };
    fix::search(&Search { program, tests, settings, original, judge: &judge }, time)
}

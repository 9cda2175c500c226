//! A test set and a solution in, a [`Report`] out. Nothing here knows a language, or prints.

mod aliased_rows;
mod counterexample;
#[cfg(test)]
mod diagnosis_tests;
mod report;
mod runs;
mod slow_cases;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wrong_programs;

use std::time::Duration;

pub use aliased_rows::check_aliased_rows;
pub use report::{Counterexample, Report, Shrinking};
use runs::{Runs, first_failure, run};

use crate::examiner::{Examiner, Scope, Settings, Verdict};
use crate::explain::Finding;
use crate::fix::{self, FixSearch, Judgement, Retrial, Search};
use crate::problem::{Origin, TestSet};
use crate::solution::{Mode, Solution};
use crate::toolchain::Program;
use crate::words::{Counted, Text, errors, report as words};
use crate::{Error, Result, explain};

pub fn judge(tests: &TestSet, solution: &dyn Solution, settings: &Settings<'_>) -> Result<Report> {
    if tests.cases.is_empty() {
        let notes = Text::joined(&tests.problem.notes(), "\n");
        return Err(Error::because(&notes, |notes| errors::no_cases(notes)));
    }
    let mut examiner = Examiner::new(&*tests.problem, solution, settings, Mode::Normal);
    let mut runs = run(&examiner, tests)?;
    if let Some(failure) = first_failure(&runs.attempts)
        && explain::files::are_in_the_way(&examiner, &tests.cases, failure)?
    {
        examiner = Examiner::new(&*tests.problem, solution, settings, Mode::WithoutFiles);
        runs = run(&examiner, tests)?;
    }
    let Runs { attempts, doubts, too_slow, left_out } = runs;
    if attempts.is_empty() {
        return Err(Error::because(&doubts[0], |doubt| errors::no_sure_cases(doubt)));
    }

    let counterexample =
        first_failure(&attempts).map(|it| counterexample::find(&examiner, tests, it));
    let counterexample = counterexample.transpose()?;
    let failure = counterexample.as_ref().map(|it| &it.attempt);
    let ordinary =
        failure.map_or(Ok(None), |it| counterexample::ordinary_failure(&examiner, tests, it))?;
    let explanation = explain::explain(&examiner, tests, &attempts, failure, ordinary.as_ref())?;

    let mut findings = explanation.findings;
    if counterexample.as_ref().is_some_and(|it| it.origin == Origin::Grown) {
        findings.push(Finding::MadeInput);
    }
    if failure.is_none() && settings.scope == Scope::Explain {
        let cases =
            attempts.iter().chain(&too_slow).map(|attempt| &attempt.case).collect::<Vec<_>>();
        findings.extend(tests.problem.shortfall(&cases)?.map(Finding::SmallInputsOnly));
    }
    findings.extend(
        too_slow.map(|attempt| Finding::NeedsFasterRuntime { case: attempt.case.name.clone() }),
    );

    let verdict = failure.map_or(Verdict::Accepted, |failure| failure.verdict);
    let unchecked_answer = match failure {
        Some(wrong) if verdict == Verdict::WrongAnswer => {
            tests.problem.unchecked_answer(&wrong.case)?
        }
        _ => None,
    };
    let mut report = Report {
        attempts,
        counterexample,
        lacks_sanitizers: explanation.lacks_sanitizers,
        ..Report::new(tests, settings.allowance, verdict)
    };
    report.add_findings(findings);
    report.notes.extend(unchecked_answer);
    let dropped = Counted(doubts.len(), "input");
    report.notes.extend(
        doubts.first().map(|doubt| doubt.within(|it| words::dropped_in_doubt(dropped, it))),
    );
    if left_out > 0 && verdict == Verdict::Accepted {
        let generated = tests.cases.iter().filter(|case| case.origin == Origin::Generated).count();
        report.notes.push(words::left_out_as_slow(Counted(left_out, "generated case"), generated));
    }
    Ok(report)
}

/// Whether the solution comes to a wrong result on each of the samples, and nothing in its `report`
/// explains that.
pub fn may_solve_another_problem(
    tests: &TestSet,
    solution: &dyn Solution,
    settings: &Settings<'_>,
    report: &Report,
) -> Result<bool> {
    if report.findings.iter().any(Finding::explains_failed_samples) {
        return Ok(false);
    }

    let samples =
        &tests.cases[..tests.cases.iter().take_while(|case| case.origin == Origin::Sample).count()];
    if samples.is_empty()
        || report.attempts.first().is_none_or(|first| !first.verdict.is_wrong_result())
    {
        return Ok(false);
    }
    let examiner = Examiner::new(&*tests.problem, solution, settings, Mode::Normal);
    let attempts = examiner.judge_until(samples, |attempt| !attempt.verdict.is_wrong_result())?;
    Ok(attempts.iter().all(|attempt| attempt.verdict.is_wrong_result()))
}

/// Searches for `time` for an edit after which the `program` passes, given its `report`.
pub fn find_fix(
    program: &Program,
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

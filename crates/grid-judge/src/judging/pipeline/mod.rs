//! Judges a solution on a test set, and returns a [`Report`]. This module has no code for a
//! particular programming language, and prints nothing.

mod counterexample;
mod dispute;
mod evidence;
mod explanation;
mod report;
mod runs;
mod slow_cases;
mod tracing;

use std::path::Path;
use std::time::Duration;

pub use evidence::Evidence;
pub use report::{Counterexample, Report, Traced};
use runs::{FirstCases, Runs, first_failure, run};

use crate::Result;
use crate::judging::examiner::{Examiner, Scope, Settings, Verdict};
use crate::judging::explain::{self, Finding, neighbours};
use crate::judging::fix::{self, Judgement, Retrial, Search};
use crate::language::solution::Solution;
use crate::language::source::Source;
use crate::language::source::tokens::Syntax;
use crate::language::{Built, Program};
use crate::problem::{Case, TestSet};

/// What a user has handed in.
pub struct Submission<'a> {
    pub built: &'a Built,
    /// The path of the source file, or `None` for a command.
    pub path: Option<&'a Path>,
    /// The source with its syntax, if the judge can split this language into tokens.
    pub source: Option<(&'a Source, Syntax)>,
    /// Whether only a bare number or title in its path named the problem.
    pub is_guess: bool,
    /// The case on which this file last failed, which runs first.
    pub last_failure: Option<Case>,
    /// The cases of `--add-cases`, which run before the problem's own.
    pub added_cases: &'a [Case],
    /// How long to search for a fix, if one is wanted.
    pub fix_time: Option<Duration>,
    /// Whether the user has asked to see the trace.
    pub wants_trace: bool,
}

/// Judges a submission, whether or not it compiled, and explains its verdict.
pub fn judge_submission(
    tests: &TestSet,
    submission: &Submission<'_>,
    settings: &Settings<'_>,
) -> Result<Report> {
    let mut report = match submission.built {
        Built::Ready(program) => judge_program(tests, program, submission, settings)?,
        Built::Rejected(error) => Report {
            compile_error: Some(error.clone()),
            ..Report::new(tests, settings.allowance, Verdict::CompileError)
        },
    };

    let diagnostics = report.compile_error.as_ref().map(|error| &error.diagnostics);
    let error = diagnostics.or(report.failure().map(|failure| &failure.run.stderr));
    if let (Some(path), Some(error)) = (submission.path, error) {
        report.add_findings(neighbours::needed_file(path, error));
    }
    let is_silent = report.failure().is_some_and(|failure| failure.is_silently_wrong());
    if let Some((source, syntax)) = submission.source
        && (is_silent || report.compile_error.is_some())
    {
        report.add_findings(explain::uncalled_solution(source, syntax));
    }
    Ok(report)
}

fn judge_program(
    tests: &TestSet,
    program: &Program,
    submission: &Submission<'_>,
    settings: &Settings<'_>,
) -> Result<Report> {
    let last_failure = submission.last_failure.as_ref();
    let first_cases = FirstCases { last_failure, added: submission.added_cases };
    // The search for a fix orders its edits by the trace.
    let wants_trace = submission.wants_trace || submission.fix_time.is_some();
    let mut report = judge_after(first_cases, wants_trace, tests, program, settings)?;
    report.add_findings(program.leniencies().iter().cloned().map(Finding::WouldNotSubmit));
    if report.verdict == Verdict::Accepted {
        return Ok(report);
    }

    program.check_machine()?;
    if submission.fix_time.is_none() && lacks_a_cause(&report, settings) {
        let search = search_edits(program, tests, settings, &report, fix::small_edit);
        let finding = report.evidence.or_note(search).flatten();
        report.add_findings(finding);
    }
    if submission.is_guess {
        let is_another = may_solve_another_problem(tests, program, settings, &report);
        if report.evidence.or_note(is_another) == Some(true) {
            report.add_findings([Finding::MayBeAnotherProblem]);
        }
    }
    if let Some(time) = submission.fix_time {
        let search =
            search_edits(program, tests, settings, &report, |search| fix::search(search, time));
        report.fix_search = report.evidence.or_note(search);
    }
    Ok(report)
}

/// Judges anything that runs as a [`Solution`]. Unlike [`judge_submission`], it tries no small
/// edits.
pub fn judge(tests: &TestSet, solution: &dyn Solution, settings: &Settings<'_>) -> Result<Report> {
    judge_after(FirstCases::default(), false, tests, solution, settings)
}

fn judge_after(
    first_cases: FirstCases<'_>,
    wants_trace: bool,
    tests: &TestSet,
    solution: &dyn Solution,
    settings: &Settings<'_>,
) -> Result<Report> {
    let with_files = Examiner::new(&*tests.problem, solution, settings);
    let without_files = with_files.without_files();
    let mut examiner = &with_files;
    let mut runs = run(examiner, tests, first_cases)?;
    if let Some(failure) = first_failure(&runs.attempts)
        && explain::files::are_in_the_way(examiner, tests, failure)?
    {
        examiner = &without_files;
        runs = run(examiner, tests, first_cases)?;
    }

    let Runs { mut attempts, evidence, disputes, too_slow, .. } = runs;
    let dispute = dispute::find(examiner, tests, first_failure(&attempts), disputes)?;
    if let Some(dispute) = &dispute {
        // A dispute normally means that there is no verdict. The exception is a wrong answer that
        // is to be explained, because an experiment may still prove that the solution is at fault.
        if settings.scope != Scope::Explain || dispute.attempt.verdict != Verdict::WrongAnswer {
            return Err(dispute::no_verdict(dispute));
        }
        attempts.retain(|attempt| attempt.passed());
        attempts.push(dispute.attempt.clone());
    }
    if attempts.is_empty() {
        return Err(evidence.lack_of_cases());
    }

    let accepted = Report::new(tests, settings.allowance, Verdict::Accepted);
    let mut report = Report { attempts, evidence, ..accepted };
    report.show_the_failure(examiner, tests, dispute.is_some());
    report.explain(examiner, tests, too_slow);
    match dispute.filter(|_| !report.findings.iter().any(Finding::is_evidence_of_its_own)) {
        Some(dispute) => Err(dispute::no_verdict(&dispute)),
        None => {
            report.trace(examiner, tests, wants_trace);
            Ok(report)
        }
    }
}

/// Whether the solution comes to a wrong result on each of the samples, and nothing in its `report`
/// explains that.
pub fn may_solve_another_problem(
    tests: &TestSet,
    solution: &dyn Solution,
    settings: &Settings<'_>,
    report: &Report,
) -> Result<bool> {
    let fails_at_once =
        report.attempts.first().is_some_and(|first| first.verdict.is_wrong_result());
    if tests.samples.is_empty()
        || !fails_at_once
        || report.findings.iter().any(Finding::explains_failed_samples)
    {
        return Ok(false);
    }
    let examiner = Examiner::new(&*tests.problem, solution, settings);
    let attempts =
        examiner.judge_until(&tests.samples, |attempt| !attempt.verdict.is_wrong_result())?;
    Ok(attempts.iter().all(|attempt| attempt.verdict.is_wrong_result()))
}

/// Whether the verdict is a wrong answer that no finding explains yet, so that a search for a small
/// edit is worthwhile. It is false for a built-in problem, whose wrong answers are compared with
/// models of known mistakes instead.
fn lacks_a_cause(report: &Report, settings: &Settings<'_>) -> bool {
    let says_enough = |finding: &Finding| {
        let is_a_hint =
            matches!(finding, Finding::CompilerWarning { .. } | Finding::ExtraText { .. });
        let names_a_line = finding.source_line().is_some() && !is_a_hint;
        finding.names_a_cause() || names_a_line || finding.is_unsteady()
    };
    report.verdict == Verdict::WrongAnswer
        && settings.scope == Scope::Explain
        && report.problem.insight().is_none()
        && !report.findings.iter().any(says_enough)
}

/// Runs a `search` for an edit after which the `program` passes, given its `report`.
fn search_edits<T>(
    program: &Program,
    tests: &TestSet,
    settings: &Settings<'_>,
    report: &Report,
    search: impl FnOnce(&Search<'_>) -> Result<T>,
) -> Result<T> {
    let judge = |tests: &TestSet, edited: &dyn Solution| {
        let report = match judge(tests, edited, &Settings { scope: Scope::Verdict, ..*settings }) {
            Err(error) if error.disagreement().is_some() => return Ok(Retrial::NoVerdict),
            report => report?,
        };
        Ok(match report.counterexample {
            Some(counterexample) => Retrial::Failed(counterexample.attempt),
            None => Retrial::Accepted { cases: report.attempts.len(), findings: report.findings },
        })
    };
    let Report { attempts, findings, .. } = report;
    let trace = report.traced.as_ref().and_then(|traced| traced.tracing.trace());
    let original = Judgement { attempts, failure: report.failure(), findings, trace };
    search(&Search { program, tests, settings, original, judge: &judge })
}

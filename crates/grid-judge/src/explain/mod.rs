//! Explaining by experiment: one file for each kind of finding, and the search for a fix.
//!
//! Each says only what runs have shown, and says nothing where a match could be chance.

pub mod files;
pub mod fix;
mod growth;
mod known_mistake;
mod lone_route;
mod nearby;
mod output;
mod pattern;
mod sanitizers;
mod split;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::Result;
use crate::cases::TestSet;
use crate::judge::{Attempt, Budget, Examiner, Finding, Report, Scope, Stage, Verdict, patience};

/// A failure that is being explained.
struct Inquiry<'a> {
    examiner: &'a Examiner<'a>,
    tests: &'a TestSet,
    failure: &'a Arc<Attempt>,
}

impl Inquiry<'_> {
    /// For one experiment, from now.
    fn budget(&self) -> Budget {
        self.examiner.budget(self.examiner.settings.effort.experiment, patience(self.failure))
    }
}

/// Adds the findings to a report that has its verdict.
pub fn explain(examiner: &Examiner<'_>, tests: &TestSet, report: &mut Report) -> Result<()> {
    let scope = examiner.settings.scope;
    let failure = report.counterexample.as_ref().map(|it| it.attempt.clone());
    if failure.is_some() && scope == Scope::Verdict {
        return Ok(());
    }

    let mut findings = files::findings(examiner, &report.attempts)?;
    (examiner.settings.progress)(Stage::Sanitizing, 0, 0);
    let sanitized = match &failure {
        Some(failure) => sanitizers::on_failure(examiner, failure)?,
        None => sanitizers::on_success(examiner, tests.problem, &report.attempts)?,
    };
    report.lacks_sanitizers = sanitized.are_missing;
    findings.extend(sanitized.findings);

    let slowest = report.attempts.iter().filter(|it| it.passed()).max_by_key(|it| it.run.usage.cpu);
    if let Some(slowest) = slowest.filter(|it| it.run.usage.cpu > report.allowance.time) {
        findings.push(Finding::NearTimeLimit { slowest: slowest.clone() });
    }

    if let Some(failure) = &failure {
        let inquiry = Inquiry { examiner, tests, failure };
        findings.extend(output::crash(failure, sanitized.fault));
        findings.extend(output::extra_output(&inquiry));
        findings.extend(caveats(report, failure, scope));
        if scope == Scope::Explain {
            (examiner.settings.progress)(Stage::Explaining, 0, 0);
            findings.extend(experiments(&inquiry)?);
        }
    }
    report.add_findings(findings);
    Ok(())
}

fn caveats(report: &Report, failure: &Attempt, scope: Scope) -> Vec<Finding> {
    // The cases with a caveat run last.
    let is_plain_failure = |it: &Arc<Attempt>| !it.passed() && it.case.caveats.is_empty();
    let is_only = scope == Scope::Explain && !report.attempts.iter().any(is_plain_failure);
    failure.case.caveats.iter().map(|&caveat| Finding::Caveat { caveat, is_only }).collect()
}

fn experiments(inquiry: &Inquiry<'_>) -> Result<Vec<Finding>> {
    match inquiry.failure.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            return Ok(Vec::from_iter(growth::find(inquiry)?));
        }
        verdict if !verdict.is_wrong_result() => return Ok(Vec::new()),
        _ => {}
    }
    // No experiment means anything if the same input can give another result.
    if let Some(unsteady) = pattern::unsteady(inquiry)? {
        return Ok(vec![unsteady]);
    }

    let mut findings = Vec::new();
    split::probe_like_answers(inquiry)?;
    findings.extend(known_mistake::find(inquiry)?);
    findings.extend(lone_route::find(inquiry)?);
    findings.extend(pattern::equivalent(inquiry)?);

    // These cost no run, and come last so that their counts cover every run.
    let evidence = inquiry.examiner.evidence();
    findings.extend(nearby::find(inquiry.failure, &evidence));
    findings.extend(pattern::in_answers(&evidence));
    findings.extend(split::find(inquiry.tests.problem, inquiry.failure, &evidence));
    Ok(findings)
}

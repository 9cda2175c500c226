//! Explaining by experiment, with one file for each kind of finding.
//!
//! Each experiment says only what runs have shown, and says nothing where a match could be chance.

mod causes;
mod denial;
pub mod files;
mod finding;
mod growth;
mod hints;
pub mod neighbours;
mod output;
mod pattern;
mod properties;
mod sanitizers;
pub mod traced;
mod typed;
mod uncalled;
mod warnings;

use std::ops::Deref;
use std::sync::Arc;

pub use causes::causes;
pub use finding::{ExtraOutput, ExtraText, FewCases, Finding, Pattern, Tally, Timing, UnendedLoop};
pub use hints::hint;
pub use typed::has_missed_the_shortest_route;
pub use uncalled::uncalled_solution;
pub use warnings::compiler_warnings;

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, ProbeBudget, Scope, Stage, Verdict};
use crate::problem::TestSet;

/// What every experiment on a failure is given. `F` is the type of the failed attempt: a plain
/// `Attempt`, whose input is text, or a `TypedAttempt`, which also has the parsed input.
pub struct Experiment<'a, F = &'a Arc<Attempt>> {
    pub examiner: &'a Examiner<'a>,
    pub tests: &'a TestSet,
    pub failure: F,
    /// What earlier experiments have found.
    pub findings: &'a [Finding],
}

impl<F: Deref<Target = Arc<Attempt>>> Experiment<'_, F> {
    /// A new budget for one experiment.
    fn budget(&self) -> ProbeBudget {
        self.examiner.budget(self.examiner.settings.effort.experiment, &self.failure)
    }
}

#[derive(Default)]
pub struct Explanation {
    pub findings: Vec<Finding>,
    pub lacks_sanitizers: bool,
}

/// The findings on the `attempts` that gave the verdict, and on their shrunk `failure`. If that is
/// an edge case, `ordinary` may be a second failure, on an ordinary input.
pub fn explain(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    attempts: &[Arc<Attempt>],
    failure: Option<&Arc<Attempt>>,
    ordinary: Option<&Arc<Attempt>>,
) -> Result<Explanation> {
    let scope = examiner.settings.scope;
    if failure.is_some() && scope == Scope::Verdict {
        return Ok(Explanation::default());
    }

    let mut findings = files::findings(examiner, attempts)?;
    examiner.announce(Stage::Sanitizing);
    let sanitized = match failure {
        Some(failure) => sanitizers::on_failure(examiner, failure)?,
        None => sanitizers::on_success(examiner, attempts)?,
    };
    findings.extend(sanitized.findings);

    // The warning says that a slow run still passed. It is left out when the verdict is TLE,
    // because the user might think that the solution was accepted.
    if failure.is_none_or(|failure| failure.verdict != Verdict::TimeLimit) {
        findings.extend(near_time_limit(examiner, attempts));
    }

    if let Some(failure) = failure {
        let experiment = Experiment { examiner, tests, failure, findings: &[] };
        findings.extend(denial::find(attempts, failure));
        findings.extend(output::crash(failure, sanitized.fault));
        let near_miss = examiner.near_miss(failure);
        findings.extend(near_miss.map(|miss| Finding::NearMiss { miss, attempt: failure.clone() }));
        findings.extend(output::extra_output(&experiment));
        findings.extend(output::never_ends(examiner, failure)?);
        findings.extend(caveats(attempts, failure, scope));
        if let Some(ordinary) = ordinary {
            findings.extend(further_faults(examiner, ordinary, &findings)?);
        }
        if scope == Scope::Explain {
            examiner.announce(Stage::Explaining);
            findings.extend(on_both_failures(&experiment, ordinary)?);
        }
    }
    Ok(Explanation { findings, lacks_sanitizers: sanitized.are_missing })
}

fn near_time_limit(examiner: &Examiner<'_>, attempts: &[Arc<Attempt>]) -> Option<Finding> {
    let slowest = attempts.iter().filter(|it| it.passed()).max_by_key(|it| it.run.usage.cpu)?;
    let is_near = slowest.run.usage.cpu > examiner.allowance().time;
    is_near.then(|| Finding::NearTimeLimit { slowest: slowest.clone() })
}

fn caveats(attempts: &[Arc<Attempt>], failure: &Attempt, scope: Scope) -> Vec<Finding> {
    // The cases with a caveat run last, so all the others have been run by now.
    let is_plain_failure =
        |attempt: &Arc<Attempt>| !attempt.passed() && attempt.case.caveats.is_empty();
    let is_only = scope == Scope::Explain && !attempts.iter().any(is_plain_failure);
    failure.case.caveats.iter().map(|&caveat| Finding::Caveat { caveat, is_only }).collect()
}

/// The crash and the undefined behaviour of the `ordinary` failure, unless they are `known`.
fn further_faults(
    examiner: &Examiner<'_>,
    ordinary: &Arc<Attempt>,
    known: &[Finding],
) -> Result<Vec<Finding>> {
    let sanitized = sanitizers::on_failure(examiner, ordinary)?;
    let mut faults = sanitized.findings;
    faults.extend(output::crash(ordinary, sanitized.fault));

    faults.retain(|fault| !known.iter().any(|old| old.is_like(fault)));
    Ok(faults)
}

fn on_both_failures(
    experiment: &Experiment<'_>,
    ordinary: Option<&Arc<Attempt>>,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if let Some(attempt) = ordinary {
        let is_alike = end_alike(experiment.failure, attempt);
        findings.push(Finding::Pattern(Pattern::AlsoFails { attempt: attempt.clone(), is_alike }));
    }

    // Running the experiments on two failures of the same kind would give each finding twice. So if
    // there is an `ordinary` failure, the counterexample gets experiments of its own only when the
    // ordinary one exceeded a limit and the two verdicts differ.
    let is_other_kind = |failure: &Arc<Attempt>| {
        !failure.verdict.is_wrong_result() && failure.verdict != experiment.failure.verdict
    };
    if ordinary.is_none_or(is_other_kind) {
        findings.extend(experiments(experiment)?);
    }
    if let Some(failure) = ordinary {
        findings.extend(experiments(&Experiment { failure, ..*experiment })?);
    }

    // If one input gave different results on different runs, either failure may have been chance.
    // So all the other findings are dropped.
    let is_unsteady = findings.iter().any(Finding::is_unsteady);
    Ok(if is_unsteady { vec![Finding::Pattern(Pattern::Unsteady)] } else { findings })
}

/// Whether two failures visibly have one cause. Two wrong numbers may have two causes, so they
/// never count.
fn end_alike(one: &Attempt, other: &Attempt) -> bool {
    let thrown_at =
        |attempt: &Attempt| attempt.run.faults.first().and_then(|fault| fault.line.clone());
    match one.verdict {
        _ if one.verdict != other.verdict => false,
        Verdict::RuntimeError => thrown_at(one).is_some() && thrown_at(one) == thrown_at(other),
        Verdict::WrongAnswer => {
            one.printed_nothing() && other.printed_nothing()
                || one.printed_something_else() && other.printed_something_else()
        }
        _ => true,
    }
}

fn experiments(experiment: &Experiment<'_>) -> Result<Vec<Finding>> {
    match experiment.failure.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            return Ok(Vec::from_iter(growth::find(experiment)?));
        }
        verdict if !verdict.is_wrong_result() => return Ok(Vec::new()),
        _ => {}
    }
    // No experiment means anything if the same input can give another result.
    if let Some(unsteady) = pattern::unsteady(experiment)? {
        return Ok(vec![unsteady]);
    }

    let mut findings = if experiment.examiner.fails_all_alike() {
        Vec::new()
    } else {
        typed::experiments(experiment)?
    };
    // The search for a pattern needs no runs of its own, and comes last so that its counts cover
    // every run.
    if experiment.failure.case.provenance.vote().is_none() {
        findings.extend(pattern::in_answers(&experiment.examiner.evidence()));
    }

    // The counterexample is run again after the experiments, because an output that depends on the
    // current time may not have changed yet at the first check.
    Ok(pattern::unsteady(experiment)?.map_or(findings, |unsteady| vec![unsteady]))
}

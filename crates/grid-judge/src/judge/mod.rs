//! A test set and a solution in, a [`Report`] out. Nothing here knows a language, or prints.

mod examiner;
mod finding;
mod settings;
pub mod shrink;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

pub use examiner::{Budget, Examiner};
pub use finding::{Decider, ExtraOutput, Finding, Pattern, Tally, Timing};
use itertools::Itertools;
pub use settings::{Effort, Scope, Settings, Stage};
pub use verdict::{Allowance, Attempt, MOST_OUTPUT_MEGABYTES, Verdict};

use crate::cases::{Case, QUICK_INPUT, SMALL_INPUT, TestSet, generated};
use crate::explain::fix::FixSearch;
use crate::problems::{Mistake, Problem};
use crate::process::Usage;
use crate::solution::{Mode, Solution};
use crate::toolchain::CompileError;
use crate::words::errors;
use crate::{Result, explain};

/// More than this many further cases add little to any explanation.
const MOST_SURVEYED: usize = 300;
/// An experiment's run may take this long, or a few times what the failing run took.
const LEAST_PATIENCE: Duration = Duration::from_millis(700);

/// All that is known about one solution. Text and JSON only format it.
pub struct Report {
    pub problem: &'static Problem,
    pub seed: u64,
    pub allowance: Allowance,
    pub verdict: Verdict,
    /// The cases that ran, in order, passes too.
    pub attempts: Vec<Arc<Attempt>>,
    pub counterexample: Option<Counterexample>,
    pub compile_error: Option<CompileError>,
    /// The most telling first.
    pub findings: Vec<Finding>,
    /// The solution is in C or C++, and this machine cannot run it under the sanitizers.
    pub lacks_sanitizers: bool,
    pub fix_search: Option<FixSearch>,
}

pub struct Counterexample {
    pub attempt: Arc<Attempt>,
    pub shrinking: Shrinking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    NotTried,
    RanOut,
    /// No single reduction fails in the same way.
    Minimal,
}

impl Report {
    fn new(tests: &TestSet, allowance: Allowance, verdict: Verdict) -> Self {
        Self {
            problem: tests.problem,
            seed: tests.seed,
            allowance,
            verdict,
            attempts: Vec::new(),
            counterexample: None,
            compile_error: None,
            findings: Vec::new(),
            lacks_sanitizers: false,
            fix_search: None,
        }
    }

    pub fn of_compile_error(tests: &TestSet, allowance: Allowance, error: CompileError) -> Self {
        Self { compile_error: Some(error), ..Self::new(tests, allowance, Verdict::CompileError) }
    }

    pub fn add_findings(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_key(Finding::rank);
    }

    /// The most time and the most memory of any case.
    pub fn worst_usage(&self) -> Usage {
        let mut worst = Usage::default();
        for attempt in self.attempts.iter().chain(self.counterexample.iter().map(|it| &it.attempt))
        {
            worst.cpu = worst.cpu.max(attempt.run.usage.cpu);
            worst.memory = worst.memory.max(attempt.run.usage.memory);
        }
        worst
    }

    /// The mistake, if one alone explains the failures.
    pub fn mistake(&self) -> Option<&'static Mistake> {
        self.findings.iter().find_map(|finding| match finding {
            Finding::KnownMistake { mistakes, .. } => mistakes.iter().copied().exactly_one().ok(),
            _ => None,
        })
    }
}

pub fn judge(tests: &TestSet, solution: &dyn Solution, settings: &Settings<'_>) -> Result<Report> {
    if tests.cases.is_empty() {
        return Err(errors::no_cases());
    }
    let ends_it = |attempt: &Attempt| !attempt.passed() && settings.scope != Scope::EveryCase;
    let first_failure =
        |attempts: &[Arc<Attempt>]| attempts.iter().find(|it| !it.passed()).cloned();

    let mut examiner = Examiner::new(solution, settings, Mode::Normal);
    let mut attempts = examiner.judge_until(&tests.cases, ends_it)?;
    if let Some(failure) = first_failure(&attempts)
        && explain::files::are_in_the_way(&examiner, &tests.cases, &failure)?
    {
        examiner = Examiner::new(solution, settings, Mode::WithoutFiles);
        attempts = examiner.judge_until(&tests.cases, ends_it)?;
    }

    let mut report = Report::new(tests, settings.allowance, Verdict::Accepted);
    if let Some(failure) = first_failure(&attempts) {
        let counterexample = match settings.scope {
            Scope::Explain => counterexample(&examiner, tests, failure)?,
            _ => Counterexample { attempt: failure, shrinking: Shrinking::NotTried },
        };
        report.verdict = counterexample.attempt.verdict;
        report.counterexample = Some(counterexample);
    }
    report.attempts = attempts;
    explain::explain(&examiner, tests, &mut report)?;
    Ok(report)
}

/// How long an experiment's run may take, given the `failure` that it is about.
pub fn patience(failure: &Attempt) -> Duration {
    let like_the_failure =
        if failure.verdict.is_wrong_result() { 3 * failure.run.cost() } else { Duration::ZERO };
    like_the_failure.max(LEAST_PATIENCE)
}

fn counterexample(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    first: Arc<Attempt>,
) -> Result<Counterexample> {
    let effort = examiner.settings.effort;
    (examiner.settings.progress)(Stage::Explaining, 0, 0);

    // The rest of the quick cases may show the failure on a smaller input.
    let is_fit =
        |case: &&Case| case.input.len() <= QUICK_INPUT && case.has_no_caveat_beyond(&first.case);
    let has_enough = tests.cases.len() >= generated::USUAL_COUNT;
    let cases = if has_enough { &tests.cases } else { tests.pool()? };
    let quick = cases.iter().filter(is_fit).take(MOST_SURVEYED).collect_vec();
    let surveyed = examiner.probe(&quick, examiner.budget(effort.survey, patience(&first)))?;

    // A wrong result says more than running out of time does, and is never given up for that.
    let can_stand_in = |other: &&Arc<Attempt>| {
        let is_alike = other.verdict == first.verdict
            && other.printed_something_else() == first.printed_something_else();
        other.verdict.is_wrong_result() && (is_alike || !first.verdict.is_wrong_result())
    };
    let smallest = surveyed.iter().filter(can_stand_in).min_by_key(|it| it.case.input.len());
    let failure = match smallest {
        Some(other) if first.case.input.len() > SMALL_INPUT || !first.verdict.is_wrong_result() => {
            other
        }
        _ => &first,
    };
    if !failure.verdict.is_wrong_result() {
        return Ok(Counterexample { attempt: first, shrinking: Shrinking::NotTried });
    }

    let budget = examiner.budget(effort.shrinking, patience(failure));
    let reached = shrink::shrink(examiner, tests.problem, failure, budget)?;
    let shrinking = if reached.is_finished { Shrinking::Minimal } else { Shrinking::RanOut };
    Ok(Counterexample { attempt: reached.attempt, shrinking })
}

//! All that is known about one solution. Text and JSON only format it.

use std::sync::Arc;

use itertools::Itertools;

use super::Evidence;
use crate::judging::examiner::{Allowance, Attempt, Verdict};
use crate::judging::explain::{self, Finding, Pattern};
use crate::judging::fix::FixSearch;
use crate::judging::shrink::Shrinking;
use crate::language::CompileError;
use crate::language::tracing::Tracing;
use crate::problem::{Case, Difference, Origin, Problem, TestSet};
use crate::process::Usage;
use crate::support::words::Text;

pub struct Report {
    pub problem: Arc<dyn Problem>,
    pub seed: u64,
    pub allowance: Allowance,
    pub verdict: Verdict,
    /// The attempts that counted, passes included, in the order in which they ran.
    pub attempts: Vec<Arc<Attempt>>,
    pub evidence: Evidence,
    pub counterexample: Option<Counterexample>,
    pub compile_error: Option<CompileError>,
    /// The findings, sorted so that the one that tells most comes first.
    pub findings: Vec<Finding>,
    /// Whether the solution is in C or C++, and this machine cannot run it under the sanitizers.
    pub lacks_sanitizers: bool,
    pub fix_search: Option<FixSearch>,
    pub traced: Option<Traced>,
}

/// The attempt that was run again to see what each line did, and what came of that.
pub struct Traced {
    pub attempt: Arc<Attempt>,
    /// The text of the user's file.
    pub source: String,
    pub tracing: Tracing,
}

pub struct Counterexample {
    pub attempt: Arc<Attempt>,
    /// Where the case came from, before any shrinking.
    pub origin: Origin,
    pub shrinking: Shrinking,
}

impl Counterexample {
    pub(super) fn unshrunk(attempt: &Arc<Attempt>) -> Self {
        Self {
            attempt: attempt.clone(),
            origin: attempt.case.origin,
            shrinking: Shrinking::Unchecked,
        }
    }
}

impl Report {
    pub(super) fn new(tests: &TestSet, allowance: Allowance, verdict: Verdict) -> Self {
        Self {
            problem: tests.problem.clone(),
            seed: tests.seed,
            allowance,
            verdict,
            attempts: Vec::new(),
            counterexample: None,
            compile_error: None,
            findings: Vec::new(),
            lacks_sanitizers: false,
            evidence: Evidence::default(),
            fix_search: None,
            traced: None,
        }
    }

    pub(super) fn add_findings(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_cached_key(Finding::rank);
    }

    /// The attempt of the counterexample, if there is one.
    pub fn failure(&self) -> Option<&Arc<Attempt>> {
        self.counterexample.as_ref().map(|shown| &shown.attempt)
    }

    /// The most time and the most memory of any case.
    pub fn worst_usage(&self) -> Usage {
        let mut worst = Usage::default();
        for attempt in self.attempts.iter().chain(self.failure()) {
            worst.cpu = worst.cpu.max(attempt.run.usage.cpu);
            worst.memory = worst.memory.max(attempt.run.usage.memory);
        }
        worst
    }

    /// The size in bytes of the largest input that was run.
    pub fn largest_input(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.case.input.len()).max().unwrap_or(0)
    }

    /// Where the output of a wrong answer first differs from the right one. It is `None` under a
    /// checker, which may accept other outputs.
    pub fn difference(&self, attempt: &Attempt) -> Option<Difference> {
        let comparison = attempt.failed_comparison(&*self.problem)?;
        comparison.first_difference(&attempt.case.expected, &attempt.run.stdout)
    }

    /// The findings that are no warnings, less those that another one has said already.
    pub fn leads(&self) -> impl Iterator<Item = &Finding> {
        let is_new = |lead: &&Finding| !self.findings.iter().any(|other| lead.repeats(other));
        self.findings.iter().filter(|it| !it.is_warning()).filter(is_new)
    }

    /// Whether the counterexample has the same input as this `case`.
    pub fn shows(&self, case: &Case) -> bool {
        self.failure().is_some_and(|failure| failure.case.input == case.input)
    }

    /// The failure on an ordinary input, if the counterexample is an edge case.
    pub fn second_failure(&self) -> Option<&Attempt> {
        self.findings.iter().find_map(|finding| match finding {
            Finding::Pattern(Pattern::AlsoFails { attempt, .. }) => Some(&**attempt),
            _ => None,
        })
    }

    /// Advice on the usual causes, if the `attempt` passed its time or memory limit.
    pub fn hint(&self, attempt: &Attempt) -> Option<Text> {
        explain::hint(&*self.problem, attempt, &self.findings)
    }

    /// Whether one small edit may be all that the solution needs: it is partly right, and no cause
    /// is known.
    pub fn may_need_a_small_edit(&self) -> bool {
        let is_partly_right =
            self.attempts.iter().any(|attempt| attempt.passed()) || self.mistake().is_some();
        self.verdict.is_wrong_result()
            && is_partly_right
            && !self.findings.iter().any(Finding::names_a_cause)
    }

    /// The name of the mistake, if one alone explains the failures.
    pub fn mistake(&self) -> Option<&'static str> {
        self.findings.iter().flat_map(Finding::mistake_names).exactly_one().ok()
    }
}

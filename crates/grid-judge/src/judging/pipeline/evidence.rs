//! What a verdict rests on, beside the attempts themselves, and the findings that follow from it.

use std::sync::Arc;

use itertools::Itertools;

use super::Report;
use crate::judging::examiner::{Attempt, Verdict};
use crate::judging::explain::{FewCases, Finding};
use crate::problem::{Batch, DropKind, Dropped, Origin, TestSet};
use crate::support::words::{Counted, Text, Unjudgeable, evidence as words};
use crate::{Error, Result};

/// An acceptance on fewer inputs than this says little.
const FEW_INPUTS: usize = 10;

/// What a report must say about the cases behind its verdict, such as those that were not run.
#[derive(Default)]
pub struct Evidence {
    pub dropped: Vec<Dropped>,
    /// Stored cases that run although the validator did not take them: samples that it refuses, and
    /// pairs on which it crashed.
    pub unvalidated: Vec<Dropped>,
    /// How many cases were not run, since the solution is slow on others like them.
    pub left_out: usize,
    /// On how many inputs the only two independent solutions agreed. Those do not count as passed.
    pub unconfirmed: usize,
    /// Whether the search for small inputs ended early, because the solution was slow on them.
    pub search_was_cut: bool,
    /// Notes about the problem's own programs, such as a generator that does not build.
    pub remarks: Vec<Text>,
    /// Why there were no more cases.
    pub limitation: Option<Text>,
    /// Whether the solution now passes the input on which its file last failed, if that input was
    /// run.
    pub passes_the_last_failure: Option<bool>,
    /// The first error that cut an explanation short.
    pub interruption: Option<Error>,
    unused_files: Vec<String>,
}

impl Evidence {
    pub fn add(&mut self, batch: &Batch) {
        self.dropped.extend(batch.dropped.iter().cloned());
        self.unvalidated.extend(batch.unvalidated.iter().cloned());
        self.unused_files.extend(batch.unused_files.iter().cloned());
        self.remarks.extend(batch.remarks.iter().cloned());
        self.limitation = self.limitation.take().or_else(|| batch.limitation.clone());
    }

    /// The value of a step that only explains a verdict that is already settled. If the step
    /// failed, its error is kept for a note.
    pub(super) fn or_note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.interruption.get_or_insert(error)).ok()
    }

    /// The error that says why no case has counted toward a verdict.
    pub(super) fn lack_of_cases(&self) -> Error {
        if self.unconfirmed > 0 {
            let agreement = words::two_agree(Counted(self.unconfirmed, "input"));
            return Error::from(agreement).because_it_is(Unjudgeable::TooFewVoters);
        }
        TestSet::lack_of_cases(&self.dropped)
    }

    pub fn dropped_as(&self, kind: DropKind) -> Vec<&Dropped> {
        let of_kind = self.dropped.iter().filter(|dropped| dropped.kind == kind);
        of_kind.unique_by(|dropped| &dropped.name).collect()
    }
}

impl Report {
    /// The attempts whose answers the verdict rests on.
    pub fn deciding_attempts(&self) -> Vec<&Arc<Attempt>> {
        self.failure().map_or_else(|| self.attempts.iter().collect(), |failure| vec![failure])
    }

    /// Whether a vote, or one of these `solutions`, gave or confirmed an answer.
    pub fn rests_on_any_of(&self, solutions: &[String]) -> bool {
        let mut provenances = self.attempts.iter().map(|attempt| &attempt.case.provenance);
        provenances.any(|provenance| {
            provenance.vote().is_some()
                || provenance.names().iter().any(|name| solutions.contains(name))
        })
    }

    /// The warnings about what the verdict rests on. `is_whole` says that the solution was judged
    /// on the problem's cases, and not only on the user's own.
    pub(super) fn findings_of_evidence(&self, is_whole: bool) -> Vec<Finding> {
        let info = self.problem.info();
        let mut findings = Vec::new();
        let unused =
            info.unused_files.iter().chain(&self.evidence.unused_files).cloned().collect_vec();
        findings.extend((!unused.is_empty()).then_some(Finding::UnusedFiles(unused)));

        let deciding = self.deciding_attempts();
        let votes = deciding.iter().filter_map(|attempt| attempt.case.provenance.vote());
        let closest = votes.filter(|vote| vote.stands).min_by_key(|vote| vote.files.len());
        findings.extend(closest.cloned().map(Finding::ByMajority));

        if self.verdict == Verdict::Accepted {
            findings.extend(self.smallest_tie().map(Finding::RoundedATie));
            let used = self.worst_usage().memory;
            let stated = self.allowance.stated_memory.filter(|&stated| used > stated);
            findings.extend(stated.map(|stated| Finding::NearMemoryLimit { used, stated }));
            let may_have_more = is_whole && self.problem.insight().is_none() && !info.has_one_input;
            findings.extend(self.few_cases().filter(|_| may_have_more).map(Finding::FewCases));
        }
        findings
    }

    /// The smallest attempt that passed by rounding a tie the other way. With no checker, that is
    /// the only way for an output to pass that does not match its answer.
    fn smallest_tie(&self) -> Option<Arc<Attempt>> {
        let is_a_tie = |attempt: &&Arc<Attempt>| {
            let comparison = self.problem.comparison(&attempt.case);
            comparison.is_some_and(|comparison| {
                !comparison.accepts(&attempt.case.expected, &attempt.run.stdout)
            })
        };
        self.attempts.iter().filter(is_a_tie).min_by_key(|attempt| attempt.case.size()).cloned()
    }

    fn few_cases(&self) -> Option<FewCases> {
        let count = self.attempts.len();
        let is_stored = |attempt: &Arc<Attempt>| {
            use Origin::{Fixed, Large, Sample, User};
            matches!(attempt.case.origin, Sample | Fixed | Large | User)
        };
        let doubted = self.evidence.dropped_as(DropKind::Doubted).len();

        if self.attempts.iter().all(is_stored) {
            Some(FewCases::StoredOnly { count })
        } else if count < FEW_INPUTS {
            Some(FewCases::FewInputs { count })
        } else if self.attempts.iter().map(|attempt| &attempt.case.expected).all_equal() {
            Some(FewCases::OneAnswer { count })
        } else {
            (10 * doubted > count).then_some(FewCases::MostFailuresDropped { count, doubted })
        }
    }
}

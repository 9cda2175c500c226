//! Adding the counterexample and the findings to a report whose runs are done. An error here cannot
//! change the verdict, so it only becomes a note.

use std::sync::Arc;

use itertools::Itertools;

use super::runs::first_failure;
use super::{Counterexample, Report, counterexample};
use crate::judging::examiner::{Attempt, Examiner, Scope, Stage};
use crate::judging::explain::{self, Experiment, Finding};
use crate::problem::TestSet;

impl Report {
    /// Sets the verdict and the counterexample, if an attempt failed. A disputed attempt has been
    /// shrunk already.
    pub(super) fn show_the_failure(
        &mut self,
        examiner: &Examiner<'_>,
        tests: &TestSet,
        is_disputed: bool,
    ) {
        let Some(first) = first_failure(&self.attempts).cloned() else { return };
        let mut shown = Counterexample::unshrunk(&first);
        if !is_disputed {
            examiner.announce(Stage::Failed(first.verdict));
            let found = counterexample::find(examiner, tests, &first);
            shown = self.evidence.or_note(found).unwrap_or(shown);
        }
        self.verdict = shown.attempt.verdict;
        self.counterexample = Some(shown);
    }

    /// Runs the experiments, and adds their findings. `too_slow` is an attempt on an input that the
    /// judge made, which passed only on a faster runtime.
    pub(super) fn explain(
        &mut self,
        examiner: &Examiner<'_>,
        tests: &TestSet,
        too_slow: Option<Arc<Attempt>>,
    ) {
        let scope = examiner.settings.scope;
        let failure = self.failure().cloned();
        let ordinary = failure.as_ref().and_then(|shown| {
            let found = counterexample::ordinary_failure(examiner, tests, shown);
            self.evidence.or_note(found).flatten()
        });
        let explanation =
            explain::explain(examiner, tests, &self.attempts, failure.as_ref(), ordinary.as_ref());
        let explanation = self.evidence.or_note(explanation).unwrap_or_default();
        self.lacks_sanitizers = explanation.lacks_sanitizers;
        self.add_findings(explanation.findings);
        self.add_findings(self.made_input());

        if failure.is_none() && scope == Scope::Explain {
            let cases =
                self.attempts.iter().chain(&too_slow).map(|attempt| &attempt.case).collect_vec();
            let shortfall =
                self.evidence.or_note(tests.problem.inputs().shortfall(&cases)).flatten();
            self.add_findings(shortfall.map(Finding::SmallInputsOnly));
        }
        let slow_case = too_slow.map(|attempt| attempt.case.name.clone());
        self.add_findings(slow_case.map(|case| Finding::NeedsFasterRuntime { case }));
        self.add_findings(self.findings_of_evidence(scope != Scope::EveryCase));

        // No experiment means anything if the same input can give another result.
        let is_worth_it =
            scope == Scope::Explain && !self.findings.iter().any(Finding::is_unsteady);
        if let Some(failure) = failure.as_ref().filter(|_| is_worth_it) {
            let causes =
                explain::causes(&Experiment { examiner, tests, failure, findings: &self.findings });
            for cause in self.evidence.or_note(causes).unwrap_or_default() {
                // If a model has already suggested the same mistake, its finding is replaced. An
                // edited copy of the solution that passes is stronger evidence than a matching
                // model.
                let names = cause.mistake_names();
                self.findings
                    .retain(|modelled| names.is_empty() || modelled.mistake_names() != names);
                self.add_findings([cause]);
            }
        }
    }

    /// The warning that the failure was found on an input that the judge made.
    fn made_input(&self) -> Option<Finding> {
        self.counterexample.as_ref().filter(|shown| shown.origin.is_from_the_validator())?;
        let case = first_failure(&self.attempts)?.case.clone();
        Some(Finding::MadeInput { is_an_edge_case: case.may_be_ruled_out(), case })
    }
}

//! Adding the trace to a report, with the findings that need it.

use std::sync::Arc;
use std::time::Duration;

use super::report::Traced;
use super::{Report, lacks_a_cause};
use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Scope};
use crate::judging::explain::{Experiment, ExtraText, Finding, compiler_warnings, traced};
use crate::language::tracing::{Detail, Operand, Probing, Tracing};
use crate::problem::TestSet;

/// The CPU time of a traced run. With its build, a trace is then ready within five seconds.
const MOST_TIME: Duration = Duration::from_millis(1500);

impl Report {
    /// Traces the failure if a finding could use that, or if the user has `asked` for it. Of the user's
    /// own inputs, the first is traced if none fails.
    pub(super) fn trace(&mut self, examiner: &Examiner<'_>, tests: &TestSet, is_asked: bool) {
        let Some(failure) = self.failure().cloned() else {
            if is_asked && examiner.settings.scope == Scope::EveryCase {
                let traced = trace(examiner, &self.attempts[0], None);
                self.traced = self.evidence.or_note(traced);
            }
            return;
        };
        if examiner.settings.scope == Scope::Verdict {
            return;
        }

        let crash_line =
            self.findings.iter().find(|it| is_the_crash(it, &failure)).and_then(Finding::line);
        let is_needed = is_asked
            || crash_line.is_some()
            || traced::may_have_extra_text(&failure)
            || lacks_a_cause(self, examiner.settings);
        let experiment =
            Experiment { examiner, tests, failure: &failure, findings: &self.findings };
        // Each of the two waits for a compiler.
        let (warnings, traced) = std::thread::scope(|scope| {
            let warnings = scope.spawn(|| compiler_warnings(&experiment));
            let traced = is_needed.then(|| trace(examiner, &failure, crash_line)).transpose();
            (warnings.join().expect("reading warnings does not panic"), traced)
        });
        self.traced = self.evidence.or_note(traced).flatten();

        if let Some(trace) = self.traced.as_ref().and_then(|traced| traced.tracing.trace()) {
            let extra = traced::extra_text(&experiment, trace);
            let operands = if trace.is_whole { trace.operands.clone() } else { Vec::new() };
            self.add_operands(&failure, operands);
            if let Some(extra) = self.evidence.or_note(extra).flatten() {
                self.add_extra_text(extra);
            }
        }
        let warnings = self.evidence.or_note(warnings).unwrap_or_default();
        if warnings.iter().any(|it| matches!(it, Finding::HugeArray { crash: Some(_), .. })) {
            self.findings.retain(|finding| !is_the_crash(finding, &failure));
        }
        self.add_findings(warnings);
    }

    fn add_operands(&mut self, failure: &Attempt, values: Vec<Operand>) {
        if let Some(Finding::Crash { operands, .. }) =
            self.findings.iter_mut().find(|finding| is_the_crash(finding, failure))
        {
            *operands = values;
        }
    }

    /// What the outputs alone had shown about extra text becomes part of the new finding.
    fn add_extra_text(&mut self, extra: ExtraText) {
        let place = self.findings.iter().position(|it| matches!(it, Finding::ExtraOutput(_)));
        let beside = match place.map(|place| self.findings.remove(place)) {
            Some(Finding::ExtraOutput(output)) => Some(output),
            _ => None,
        };
        self.add_findings([Finding::ExtraText { extra, beside }]);
    }
}

/// Whether a `finding` is the crash of this `failure`, and not of a second one.
fn is_the_crash(finding: &Finding, failure: &Attempt) -> bool {
    matches!(finding, Finding::Crash { case, .. } if case.input == failure.case.input)
}

/// If the probes for values do not work in this program, those for counts still may.
fn trace(
    examiner: &Examiner<'_>,
    attempt: &Arc<Attempt>,
    crash_line: Option<usize>,
) -> Result<Traced> {
    let with = |detail| examiner.trace(attempt, Probing { detail, crash_line }, MOST_TIME);
    let mut tracing = with(Detail::Values)?;
    if matches!(tracing, Tracing::Failed | Tracing::Differs) {
        tracing = with(Detail::Counts)?;
    }
    let source = examiner.solution.code().map(|(source, _)| source.text.clone());
    Ok(Traced { attempt: attempt.clone(), source: source.unwrap_or_default(), tracing })
}

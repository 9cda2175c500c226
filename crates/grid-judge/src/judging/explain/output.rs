//! `crash` and `extra-output`, which the failing run shows by itself.

use itertools::Itertools;

use super::Experiment;
use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Verdict};
use crate::judging::explain::{ExtraOutput, Finding, Pattern};
use crate::language::solution::{Fault, FaultKind};

/// If the output ends with the right answer on inputs with this many different answers, that is no
/// chance.
const LEAST_DISTINCT_ANSWERS: usize = 4;

/// More bytes on stderr than this may be why a run was slow. A run keeps little more than this of
/// its stderr.
const MUCH_STDERR: usize = 20_000;

/// The finding on a `failure` that crashed. A runtime names the line itself. For machine code, the
/// line comes from the fault of the `sanitized` run.
pub fn crash(failure: &Attempt, sanitized: Option<Fault>) -> Option<Finding> {
    let thrown = failure.run.faults.first().cloned();
    // An exception in another thread leaves the exit status at 0.
    let died_quietly = failure.verdict == Verdict::WrongAnswer
        && thrown.as_ref().is_some_and(|fault| fault.line.is_some())
        && (failure.printed_nothing() || failure.run.stderr.contains("Exception in thread"));
    if failure.verdict != Verdict::RuntimeError && !died_quietly {
        return None;
    }

    let fault = match (thrown, sanitized) {
        (Some(thrown), Some(again)) if again.kind == FaultKind::Exception => {
            Some(Fault { line: again.line, ..thrown })
        }
        (Some(thrown), _) => Some(thrown),
        (None, sanitized) => sanitized,
    };
    let (termination, case) = (failure.run.termination, failure.case.clone());
    Some(Finding::Crash { termination, fault, case, operands: Vec::new() })
}

pub fn extra_output(experiment: &Experiment<'_>) -> Option<Finding> {
    let failure = experiment.failure;
    if failure.case.typed.is_none() {
        return text_before_the_answer(experiment);
    }
    if !failure.printed_something_else() && failure.verdict != Verdict::OutputLimit {
        return None;
    }
    let words = failure.run.words().collect_vec();
    if let [word] = words[..] {
        return Some(Finding::ExtraOutput(ExtraOutput::NotANumber(word.to_owned())));
    }

    let several =
        ExtraOutput::SeveralWords { words: words.len(), right_at_end: right_at_end(experiment) };
    (!words.is_empty()).then_some(Finding::ExtraOutput(several))
}

fn text_before_the_answer(experiment: &Experiment<'_>) -> Option<Finding> {
    let inputs =
        right_at_end(experiment).filter(|_| experiment.failure.verdict == Verdict::WrongAnswer)?;
    Some(Finding::ExtraOutput(ExtraOutput::BeforeTheAnswer { inputs }))
}

/// The number of inputs that were tried, if on all of them the output ended with the right answer.
fn right_at_end(experiment: &Experiment<'_>) -> Option<usize> {
    let evidence = experiment.examiner.evidence();
    let is_shown = experiment.failure.ends_with_the_answer()
        && evidence.iter().all(|attempt| attempt.ends_with_the_answer())
        && evidence.iter().map(|it| &it.case.expected).unique().count() >= LEAST_DISTINCT_ANSWERS;
    is_shown.then_some(evidence.len())
}

/// The findings on a run that was stopped at the time limit, but perhaps not for slow computing: it
/// had already printed the right answer, or it had written a lot to stderr.
pub fn never_ends(examiner: &Examiner<'_>, failure: &Attempt) -> Result<Vec<Finding>> {
    let Attempt { case, verdict, run } = failure;
    let mut findings = Vec::new();
    if *verdict != Verdict::TimeLimit || run.finished() {
        return Ok(findings);
    }

    if !failure.printed_nothing() && examiner.problem.accepts_one(case, &run.stdout)? {
        findings.push(Finding::Pattern(Pattern::GoesOnAfterTheAnswer));
    }
    if run.stderr.len() > MUCH_STDERR {
        findings.push(Finding::ExtraOutput(ExtraOutput::OnStderr { bytes: MUCH_STDERR }));
    }
    Ok(findings)
}

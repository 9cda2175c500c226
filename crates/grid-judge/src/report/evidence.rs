//! What a verdict rests on: as notes in a report, as brief remarks in a table, and as JSON.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::findings;
use crate::judging::examiner::Verdict;
use crate::judging::explain::Finding;
use crate::judging::pipeline::{Evidence, Report};
use crate::problem::{DropKind, Origin, Provenance};
use crate::support::terminal::in_one_line;
use crate::support::words::{Counted, Text, evidence as words, report};

/// Each reason to drop an input, with its key in JSON and its description.
const DROP_KINDS: [(DropKind, &str, Text); 4] = [
    (DropKind::Invalid, "invalid", words::INVALID),
    (DropKind::Disputed, "disputed", words::DISPUTED),
    (DropKind::Unanswered, "unanswered", words::UNANSWERED),
    (DropKind::Doubted, "doubted", words::DOUBTED),
];

/// How many of the cases that ran were stored in files, printed by a generator, or made by the judge.
#[derive(Default)]
struct CaseCounts {
    stored: usize,
    generated: usize,
    derived: usize,
}

fn counts(report: &Report) -> CaseCounts {
    let mut counts = CaseCounts::default();
    for attempt in &report.attempts {
        match attempt.case.origin {
            Origin::Sample | Origin::Fixed | Origin::User => counts.stored += 1,
            Origin::Generated | Origin::Large | Origin::Varied => counts.generated += 1,
            Origin::Small | Origin::Grown | Origin::Derived => counts.derived += 1,
        }
    }
    counts
}

/// Lists the sources of the expected answers that decided the verdict. Each item is a pair of the
/// source's name in JSON and its description for a person.
fn provenances(report: &Report) -> Vec<(&'static str, Text)> {
    let all = report.deciding_attempts().into_iter().map(|attempt| &attempt.case.provenance);
    let answered = all.filter(|provenance| !provenance.is_a_failed_vote());
    let named = answered.map(|provenance| match provenance {
        Provenance::Solver => ("solver", words::BY_SOLVER),
        Provenance::Stored => ("stored", words::BY_STORED),
        Provenance::User { .. } => ("user", words::BY_USER),
        Provenance::Agreed(_) => ("agreement", words::BY_AGREEMENT),
        Provenance::Lone { .. } => ("one-reference", words::BY_ONE_REFERENCE),
        Provenance::Vote(_) => ("majority", words::BY_MAJORITY),
    });
    named.unique_by(|(name, _)| *name).collect()
}

/// Returns the sentence that says which cases an accepted solution passed, and where their answers
/// came from. Returns `None` for any other verdict, and for a built-in problem.
pub fn basis(report: &Report) -> Option<Text> {
    let CaseCounts { stored, generated, derived } = counts(report);
    let provenances =
        Text::joined(&provenances(report).into_iter().map(|(_, text)| text).collect_vec(), ", ");
    let is_news = report.verdict == Verdict::Accepted && report.problem.insight().is_none();
    is_news.then(|| words::basis(stored, generated, derived, &provenances))
}

/// The notes that are about the problem, and so hold for any solution of it.
pub fn notes_on_the_problem(evidence: &Evidence) -> Vec<Text> {
    let mut notes = evidence.remarks.clone();
    if evidence.unconfirmed > 0 {
        notes.push(words::two_agree(Counted(evidence.unconfirmed, "input")));
    }
    if let Some(first) = evidence.unvalidated.first() {
        notes.push(words::unvalidated(&first.name, &first.reason));
    }

    for (kind, _, description) in DROP_KINDS {
        let dropped = evidence.dropped_as(kind);
        if let Some(first) = dropped.first() {
            let inputs = Counted(dropped.len(), "input");
            notes.push(words::dropped(inputs, description, &first.name, &first.reason));
        }
    }
    notes
}

/// The notes and the findings that are about the problem. A table gives them once, beneath its
/// rows.
pub fn notes_for_a_table(report: &Report) -> Vec<Text> {
    let is_about_the_problem =
        |finding: &&Finding| matches!(finding, Finding::UnusedFiles(_) | Finding::FewCases(_));
    let findings = report.findings.iter().filter(is_about_the_problem);
    let messages = findings.map(|finding| findings::message(finding, report));
    notes_on_the_problem(&report.evidence).into_iter().chain(messages).collect()
}

/// All the notes of a full report.
pub fn notes(report: &Report) -> Vec<Text> {
    let evidence = &report.evidence;
    let mut notes = Vec::from_iter(report.lacks_sanitizers.then_some(report::LACKS_SANITIZERS));
    notes.extend(notes_on_the_problem(evidence));
    if let Some(error) = &evidence.interruption {
        notes.push(words::was_interrupted(error.text()));
    }

    if report.verdict == Verdict::Accepted {
        let left_out = Counted(evidence.left_out, "case");
        notes.extend((evidence.left_out > 0).then(|| words::left_out_as_slow(left_out)));
        notes.extend(evidence.search_was_cut.then_some(words::SEARCH_WAS_CUT));
    }
    for attempt in &report.attempts {
        if let Provenance::User { against: Some(other) } = &attempt.case.provenance {
            let (own, other) = (in_one_line(&attempt.case.expected), in_one_line(other));
            notes.push(words::own_answer_differs(&attempt.case.name, own, other));
        }
    }

    let failure = report.failure().filter(|_| report.verdict == Verdict::WrongAnswer);
    match failure.map(|failure| &failure.case.provenance) {
        Some(Provenance::Lone { name, .. }) => notes.push(words::only_one_reference(name)),
        Some(Provenance::Stored) => {
            notes.extend(evidence.limitation.clone().filter(|_| counts(report).generated == 0))
        }
        _ => {}
    }
    notes
}

/// The notes in a few words each, for a row of a table.
pub fn briefs(report: &Report) -> Vec<Text> {
    let evidence = &report.evidence;
    let dropped: usize = DROP_KINDS.iter().map(|(kind, ..)| evidence.dropped_as(*kind).len()).sum();
    let is_unconfirmed = |provenance: &Provenance| {
        matches!(provenance, Provenance::Lone { is_confirmed: false, .. })
    };

    let mut briefs = Vec::from_iter((dropped > 0).then(|| words::brief_dropped(dropped)));
    briefs.extend((evidence.left_out > 0).then(|| words::brief_left_out(evidence.left_out)));
    briefs.extend(evidence.interruption.is_some().then_some(words::BRIEF_INTERRUPTED));
    briefs.extend((!evidence.remarks.is_empty()).then_some(words::BRIEF_REMARK));
    if report.deciding_attempts().iter().any(|attempt| is_unconfirmed(&attempt.case.provenance)) {
        briefs.push(words::BRIEF_LONE_REFERENCE);
    }
    briefs
}

pub fn json(report: &Report) -> Value {
    let CaseCounts { stored, generated, derived } = counts(report);
    let dropped: BTreeMap<&str, usize> = DROP_KINDS
        .iter()
        .map(|(kind, key, _)| (*key, report.evidence.dropped_as(*kind).len()))
        .collect();
    json!({
        "stored": stored,
        "generated": generated,
        "derived": derived,
        "passes_last_failure": report.evidence.passes_the_last_failure,
        "left_out": report.evidence.left_out,
        "dropped": dropped,
        "answers": provenances(report).into_iter().map(|(name, _)| name).collect_vec(),
    })
}

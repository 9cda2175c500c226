//! A report as one JSON object. Its keys, and the `kind` of each finding, are the same in every
//! locale.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{LINES_OF_AN_ENDLESS_OUTPUT, evidence, findings, listing, megabytes};
use crate::Error;
use crate::judging::examiner::Attempt;
use crate::judging::explain::Finding;
use crate::judging::fix::{Fix, FixSearch};
use crate::judging::pipeline::Report;
use crate::language::solution::Run;
use crate::language::tracing::{Assigned, Line, Trace};
use crate::problem::Origin;
use crate::support::terminal::start_of;
use crate::support::words::{Disagreement, Locale, Text, report as words};

/// Which of `--find-fix`, `--input` and `--trace` the user gave. Each adds keys to the object.
#[derive(Clone, Copy)]
pub struct Asked {
    pub fix: bool,
    pub own_inputs: bool,
    pub trace: bool,
}

/// Returns the object for a solution that got a verdict. `file` is `None` if the solution was given
/// as a command, with `--cmd`.
pub fn of_report(report: &Report, file: Option<&str>, asked: Asked, locale: Locale) -> Value {
    let worst = report.worst_usage();
    let findings = report.findings.iter().map(|finding| of_finding(finding, report, locale));
    let mut object = json!({
        "file": file,
        "problem": problem_id(&report.problem.info().id, report.problem.info().number),
        "verdict": report.verdict.code(),
        "cases": report.attempts.len(),
        "evidence": evidence::json(report),
        "largest_input": report.largest_input(),
        "seed": report.seed,
        "seconds": rounded(worst.cpu.as_secs_f64(), 3),
        "megabytes": rounded(megabytes(worst.memory), 1),
        "findings": Value::from_iter(findings),
    });

    if let Some(error) = &report.compile_error {
        let mut message = error.diagnostics.clone();
        for note in &error.notes {
            message += "\n";
            message += note.get(locale);
        }
        object["message"] = json!(message);
    }
    if let Some(counterexample) = &report.counterexample {
        let Attempt { case, run, .. } = &*counterexample.attempt;
        object["input"] = json!(*case.input);
        object["expected"] = json!(*case.expected);
        // The output is normally trimmed at both ends. After a near miss its leading white space is
        // kept, because that white space may be the only thing that is wrong.
        let actual = printed(run, &run.stdout);
        let is_about_spaces =
            report.findings.iter().any(|finding| matches!(finding, Finding::NearMiss { .. }));
        object["actual"] =
            json!(if is_about_spaces { actual.trim_ascii_end() } else { actual.trim_ascii() });
        object["origin"] = json!(match counterexample.origin {
            Origin::Generated | Origin::Large | Origin::Varied => "generated",
            Origin::Small | Origin::Grown => "grown",
            _ => "fixed",
        });
        object["mistake"] = json!(report.mistake());
    }
    let notes = evidence::notes(report);
    if !notes.is_empty() {
        object["note"] = json!(Text::joined(&notes, "\n").get(locale));
    }
    if asked.fix {
        object["fix"] = fix(report);
        if let Some(FixSearch::Found { fix: Fix { caveat: Some(caveat), .. }, .. }) =
            &report.fix_search
        {
            object["fix_caveat"] = json!(words::fix_has_a_caveat(&caveat.name).get(locale));
        }
    }
    if asked.trace {
        let traced = report.traced.as_ref().and_then(|traced| traced.tracing.trace());
        object["trace"] = traced.map_or(Value::Null, trace);
        let remarks = listing::remarks(report);
        if !remarks.is_empty() {
            object["trace_note"] = json!(Text::joined(&remarks, " ").get(locale));
        }
    }
    if asked.own_inputs {
        object["runs"] = report.attempts.iter().map(|attempt| run(attempt)).collect();
    }
    object
}

/// The object for a solution that could not be judged.
pub fn of_error(
    error: &Error,
    file: Option<&str>,
    problem: Option<(&str, Option<u32>)>,
    locale: Locale,
) -> Value {
    let problem = problem.map(|(id, number)| problem_id(id, number));
    let mut object = json!({ "file": file, "problem": problem, "error": error.text().get(locale) });
    if let Some(Disagreement { input, expected, actual }) = error.disagreement() {
        object["input"] = json!(input);
        object["expected"] = json!(expected);
        object["actual"] = json!(actual);
    }
    object
}

/// A problem's id in JSON: a number for a Baekjoon problem, and a string for any other.
fn problem_id(id: &str, number: Option<u32>) -> Value {
    number.map_or_else(|| json!(id), |number| json!(number))
}

fn of_finding(finding: &Finding, report: &Report, locale: Locale) -> Value {
    let mut object = json!({ "kind": finding.kind(), "message": findings::message(finding, report).get(locale) });
    if let Some(line) = finding.line() {
        object["line"] = json!(line);
    }
    if let Some(input) = finding.input() {
        object["input"] = json!(input);
    }
    object
}

fn trace(trace: &Trace) -> Value {
    let entry = |(&number, line): (&usize, &Line)| {
        let values: BTreeMap<_, _> = line.assigned.iter().flat_map(values_by_name).collect();
        let mut object = json!({ "line": number, "count": line.count, "values": values });
        let printed = trace.printed_by(|line| line == number);
        if !printed.is_empty() {
            object["printed"] = json!(printed);
        }
        object
    };
    trace.lines.iter().map(entry).collect()
}

/// The values of each variable or element, with "…" where some may have been left out.
fn values_by_name(assigned: &Assigned) -> Vec<(&str, Vec<&str>)> {
    let Assigned { first, last } = assigned;
    let gap = (!last.is_empty()).then_some("…");
    let list = |name| {
        let [first, last] = [first, last].map(|values| {
            values.iter().filter(move |it| it.name == name).map(|it| it.text.as_str())
        });
        (name, first.chain(gap).chain(last).collect())
    };
    assigned.values().map(|value| value.name.as_str()).unique().map(list).collect()
}

fn fix(report: &Report) -> Value {
    let Some(FixSearch::Found { fix, .. }) = &report.fix_search else { return Value::Null };
    fix.lines
        .iter()
        .map(|line| json!({ "line": line.number, "before": line.before, "after": line.after }))
        .collect()
}

fn run(Attempt { case, verdict, run }: &Attempt) -> Value {
    json!({
        "name": case.name,
        "verdict": verdict.code(),
        "input": *case.input,
        "expected": *case.expected,
        "stdout": printed(run, &run.stdout),
        "stderr": printed(run, &run.stderr),
    })
}

/// The text of a run's stdout or stderr. If the run had to be stopped, only the start is given.
fn printed(run: &Run, stream: &str) -> String {
    if run.finished() { stream.to_owned() } else { start_of(stream, LINES_OF_AN_ENDLESS_OUTPUT) }
}

fn rounded(number: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (number * scale).round() / scale
}

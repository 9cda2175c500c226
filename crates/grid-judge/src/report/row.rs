//! One row of the table that is printed when several solutions are judged.

use console::Color;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{evidence, findings, megabytes, seconds, verdict_name};
use crate::Error;
use crate::judging::examiner::Verdict;
use crate::judging::explain::Finding;
use crate::judging::fix::FixSearch;
use crate::judging::pipeline::Report;
use crate::support::terminal::safe_name;
use crate::support::words::findings::brief_on_line;
use crate::support::words::{Locale, Text, report as words};

/// An input of up to this many bytes fits in a cell.
const SHORT_INPUT: usize = 30;

/// One solution's cells in a table. Every cell is one line that is safe for a terminal.
pub struct Row {
    pub file: String,
    pub problem: String,
    pub verdict: String,
    pub colour: Color,
    pub time: String,
    pub memory: String,
    pub cases: String,
    pub remark: String,
}

impl Row {
    pub fn of_report(file: &str, report: &Report, locale: Locale) -> Self {
        let worst = report.worst_usage();
        let if_it_ran =
            |cell: String| if report.attempts.is_empty() { String::new() } else { cell };
        Self {
            file: one_line(file),
            problem: one_line(&report.problem.info().id),
            verdict: match locale {
                Locale::En => report.verdict.code().to_owned(),
                Locale::Ko => verdict_name(report.verdict).get(locale).to_owned(),
            },
            colour: if report.verdict == Verdict::Accepted { Color::Green } else { Color::Red },
            time: if_it_ran(words::seconds(seconds(worst.cpu)).get(locale).to_owned()),
            memory: if_it_ran(format!("{:.1} MB", megabytes(worst.memory))),
            cases: if_it_ran(report.attempts.len().to_string()),
            remark: one_line(&remarks(report).iter().map(|it| it.get(locale)).unique().join("; ")),
        }
    }

    /// The row of a report, with nothing in it that a program or a compiler printed.
    pub fn unquoted(file: &str, report: &Report, locale: Locale) -> Self {
        let kind = |finding: &Finding| match finding.line() {
            Some(line) => brief_on_line(finding.kind(), line),
            None => Text::plain(finding.kind().to_owned()),
        };
        let remarks = report.findings.iter().map(kind).chain(evidence::briefs(report));
        let remark = remarks.map(|remark| remark.get(locale).to_owned()).unique().join("; ");
        Self { remark, ..Self::of_report(file, report, locale) }
    }

    pub fn of_error(file: &str, problem: &str, error: &Error, locale: Locale) -> Self {
        Self {
            file: one_line(file),
            problem: one_line(problem),
            verdict: words::NOT_JUDGED.get(locale).to_owned(),
            colour: Color::Yellow,
            time: String::new(),
            memory: String::new(),
            cases: String::new(),
            remark: one_line(error.text().get(locale).lines().next().unwrap_or_default()),
        }
    }
}

/// Returns the remarks of a row. The first is the compiler's first error, or else the best lead (a
/// finding that may explain the failure), or else the failing input. After it come the warnings,
/// the lines of a fix if one was found, and brief notes on the evidence.
fn remarks(report: &Report) -> Vec<Text> {
    let first_error = report.compile_error.as_ref().and_then(|error| {
        let line = error.diagnostics.lines().find(|line| line.to_lowercase().contains("error"))?;
        let message = line.rsplit_once("error: ").map_or(line, |(_, message)| message);
        Some(Text::plain(message.trim().to_owned()))
    });
    let input = report.failure().map(|failure| match &failure.case {
        case if (1..=SHORT_INPUT).contains(&case.input.len()) => {
            words::brief_input(case.input.lines().join(" / "))
        }
        case => words::brief_case(&case.name),
    });

    let mut remarks =
        Vec::from_iter(first_error.or_else(|| report.leads().find_map(findings::brief)).or(input));
    remarks.extend(report.findings.iter().filter(|it| it.is_warning()).filter_map(findings::brief));
    if let Some(FixSearch::Found { fix, .. }) = &report.fix_search {
        remarks.push(words::brief_fix(fix.lines.iter().map(|line| line.number).join(", ")));
    }
    remarks.extend(evidence::briefs(report));
    remarks
}

pub(super) fn one_line(text: &str) -> String {
    let plain: String =
        text.nfc().map(|c| if c.is_whitespace() && !c.is_control() { ' ' } else { c }).collect();
    safe_name(&plain).replace('\n', "\\n")
}

//! Reports on many solutions, as one table.

use console::Color;
use itertools::Itertools;

use super::{Style, findings, megabytes, seconds, verdict_name};
use crate::Error;
use crate::examiner::Verdict;
use crate::fix::FixSearch;
use crate::pipeline::Report;
use crate::problem::Info;
use crate::terminal::{self, safe};
use crate::words::{Counted, Locale, report as words};

const TIME_COLUMN: usize = 3;
const MEMORY_COLUMN: usize = 4;

pub struct Table {
    style: Style,
    rows: Vec<Vec<String>>,
    accepted: usize,
    lacks_sanitizers: bool,
}

impl Table {
    pub fn new(style: Style) -> Self {
        Self { style, rows: Vec::new(), accepted: 0, lacks_sanitizers: false }
    }

    pub fn add_report(&mut self, file: &str, report: &Report) {
        let style = self.style;
        let is_accepted = report.verdict == Verdict::Accepted;
        self.accepted += usize::from(is_accepted);
        self.lacks_sanitizers |= report.lacks_sanitizers;

        let verdict = match style.locale {
            Locale::En => report.verdict.code().to_owned(),
            Locale::Ko => style.say(&verdict_name(report.verdict)),
        };
        let worst = report.worst_usage();
        let usage = [
            style.say(&words::seconds(seconds(worst.cpu))),
            format!("{:.1} MB", megabytes(worst.memory)),
        ];
        let [time, memory] = if report.attempts.is_empty() { Default::default() } else { usage };

        // The best lead, and then every warning.
        let (warnings, leads): (Vec<_>, Vec<_>) =
            report.findings.iter().partition(|it| it.is_warning());
        let mut briefs =
            leads.into_iter().take(1).chain(warnings).map(findings::brief).collect_vec();
        if let Some(FixSearch::Found { fix, .. }) = &report.fix_search {
            briefs.push(words::brief_fix(fix.lines.iter().map(|line| line.number).join(", ")));
        }

        self.rows.push(vec![
            one_line(file),
            one_line(&report.problem.info().id),
            style.paint(&verdict, if is_accepted { Color::Green } else { Color::Red }),
            time,
            memory,
            briefs.iter().map(|brief| style.say(brief)).dedup().join("; "),
        ]);
    }

    pub fn add_error(&mut self, file: &str, problem: Option<&Info>, error: &Error) {
        self.rows.push(vec![
            one_line(file),
            problem.map(|problem| one_line(&problem.id)).unwrap_or_default(),
            self.style.paint(&self.style.say(&words::NOT_JUDGED), Color::Yellow),
            String::new(),
            String::new(),
            one_line(&self.style.say(error.text())),
        ]);
    }

    pub fn finish(mut self) -> String {
        let style = self.style;
        let total = words::table_total(self.accepted, Counted(self.rows.len(), "file"));
        self.rows.insert(
            0,
            words::HEADINGS.iter().map(|heading| style.bold(&style.say(heading))).collect(),
        );

        let mut text =
            terminal::table(&self.rows, |col| [TIME_COLUMN, MEMORY_COLUMN].contains(&col)) + "\n";
        for sentence in
            self.lacks_sanitizers.then_some(words::LACKS_SANITIZERS).into_iter().chain([total])
        {
            text += &(style.wrap(&style.say(&sentence), "", "") + "\n");
        }
        text
    }
}

fn one_line(text: &str) -> String {
    safe(text).replace('\n', "\\n")
}

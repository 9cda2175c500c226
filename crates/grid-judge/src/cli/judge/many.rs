//! Judges many solutions in parallel. Their rows are printed in order, each as soon as it and all
//! earlier rows are ready.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::Printer;
use super::markdown::Publisher;
use super::targets::{Entry, Skip, Targets};
use crate::cli::{Status, quoted_path};
use crate::judging::examiner::Verdict;
use crate::judging::pipeline::Report;
use crate::process::interrupt;
use crate::report::table::Table;
use crate::report::{Row, evidence, listed, listing, markdown};
use crate::support::parallel::{cores, in_parallel, locked};
use crate::support::terminal;
use crate::support::words::evidence::of_problem;
use crate::support::words::{Counted, Text, Unjudgeable, errors, report as words};
use crate::{Error, Result};

/// Each file gets at least this many threads. With only one, a core would be idle whenever a file
/// waits for its last case.
const LEAST_WORKERS_PER_FILE: usize = 2;
/// Reports past this many bytes are left out of the Markdown, since GitHub limits a job summary to
/// 1 MiB.
const MOST_FOLDED_BYTES: usize = 800_000;

/// What is kept of a file once it is judged.
#[derive(Default)]
struct Outcome {
    /// The exit status for this file alone, or `None` if the file was skipped. The command exits
    /// with the worst status of all files.
    status: Option<Status>,
    /// Why the file was skipped, and the id of its problem.
    skip: Option<(Skip, String)>,
    /// The file's row of the table, or its line of JSON.
    line: String,
    /// The file's full report, as a folded block of Markdown.
    folded: String,
    notes: Vec<Text>,
}

/// What has been printed so far, and what is to follow the table.
#[derive(Default)]
struct Summary {
    /// The outcomes that wait for an earlier file to be printed, by their index in the table.
    waiting: BTreeMap<usize, Outcome>,
    printed: usize,
    statuses: Vec<Status>,
    skipped: BTreeMap<Skip, Vec<String>>,
    folded: String,
    notes: Vec<Text>,
}

/// The format in which the rows are printed.
enum Sheet {
    Json,
    Table(Table),
    Markdown(Publisher),
}

impl Printer<'_> {
    /// Judges all the targets, and prints a row for each. A file that cannot be judged does not
    /// stop the rest.
    pub(super) fn many(&self, Targets { entries, skipped, notes, .. }: &Targets) -> Result<Status> {
        let files =
            entries.iter().map(|entry| entry.target.file_name().unwrap_or_default()).collect_vec();
        let problems = entries.iter().map(Entry::problem_id).collect_vec();
        let (heading, sheet) = if self.arguments.json {
            (String::new(), Sheet::Json)
        } else if self.arguments.markdown {
            (markdown::heading(self.style.locale), Sheet::Markdown(Publisher::new(self.arguments)))
        } else {
            let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
            let table = Table::new(self.style, columns, &files, &problems);
            (table.heading(), Sheet::Table(table))
        };

        // The solutions of the same problem are judged consecutively, so that the problem has to be
        // opened only once.
        let order = (0..entries.len())
            .sorted_by_cached_key(|&index| problems.iter().position(|id| *id == problems[index]))
            .collect_vec();
        let bar = terminal::progress_bar(&self.style.say(&words::JUDGING), entries.len());
        let workers = (cores() / entries.len().max(1)).max(LEAST_WORKERS_PER_FILE);
        let (skipped, notes) = (skipped.clone(), notes.clone());
        let summary = Mutex::new(Summary { skipped, notes, ..Summary::default() });
        let printed = in_parallel(cores(), entries.len(), |turn| {
            let index = order[turn];
            bar.set_message(terminal::safe_name(&files[index]).replace('\n', " "));
            let outcome = match self.session.judge(&entries[index], workers, &|_, _, _| bar.tick())
            {
                Ok(report) => self.judged(&entries[index], &report, &sheet),
                Err(error) => self.not_judged(&entries[index], &error, &sheet),
            };
            interrupt::halt_if_pending();
            bar.inc(1);
            bar.suspend(|| locked(&summary).add(index, outcome, &heading))
        });
        drop(bar);
        printed.into_iter().collect::<Result<()>>()?;
        self.conclude(&locked(&summary), &sheet)
    }

    fn judged(&self, entry: &Entry, report: &Report, sheet: &Sheet) -> Outcome {
        let (file, locale) = (entry.target.file_name().unwrap_or_default(), self.style.locale);
        let status = Status::passed_if(report.verdict == Verdict::Accepted);
        let mut outcome = Outcome { status: Some(status), ..Outcome::default() };
        outcome.notes.extend(report.lacks_sanitizers.then_some(words::LACKS_SANITIZERS));
        if sheet.may_quote() && !matches!(sheet, Sheet::Json) {
            let notes = evidence::notes_for_a_table(report);
            outcome.notes.extend(notes.iter().map(|note| of_problem(entry.problem_id(), note)));
        }

        let shows_trace = self.arguments.trace && report.traced.is_some();
        match sheet {
            Sheet::Json => outcome.line = self.json(entry, report),
            Sheet::Table(table) => {
                outcome.line = table.row(&Row::of_report(&file, report, locale));
                if shows_trace {
                    outcome.line += &format!("\n{}\n", listing::alone(report, self.style));
                }
            }
            Sheet::Markdown(publisher) if publisher.may_quote => {
                let row = publisher.row(Row::of_report(&file, report, locale));
                outcome.line = markdown::row(&row);
                if status == Status::Failed || shows_trace {
                    let text = self.text(entry, report, None).unwrap_or_default();
                    outcome.folded = markdown::folded(&row, &publisher.text(&text));
                }
            }
            Sheet::Markdown(publisher) => {
                outcome.line = markdown::row(&publisher.row(Row::unquoted(&file, report, locale)))
            }
        }

        match self.save(report, false) {
            Ok(path) => outcome.notes.extend(path.map(|path| words::saved(quoted_path(&path)))),
            Err(error) => {
                outcome.notes.push(error.text().clone());
                outcome.status = Some(Status::CouldNotRun);
            }
        }
        outcome
    }

    fn not_judged(&self, entry: &Entry, error: &Error, sheet: &Sheet) -> Outcome {
        let (file, problem) = (entry.target.file_name().unwrap_or_default(), entry.problem_id());

        // A library's problem that cannot be judged is only skipped. One that the user has
        // described by flags is an error.
        let is_in_a_library =
            entry.problem.as_ref().is_ok_and(|listing| listing.name_to_type().is_some());
        if let Some(lack) = error.unjudgeable().filter(|_| is_in_a_library) {
            let says_more =
                matches!(lack, Unjudgeable::TooFewVoters | Unjudgeable::ReferenceDoesNotBuild);
            let note = (says_more && sheet.may_quote()).then(|| of_problem(&problem, error.text()));
            let skip = Some((Skip::Unjudgeable(lack), problem));
            return Outcome { skip, notes: Vec::from_iter(note), ..Outcome::default() };
        }
        let row = Row::of_error(&file, &problem, error, self.style.locale);
        // A cell has room for the first line only, so a longer message is given whole beneath the table.
        let message = self.style.say(error.text());
        let is_long = message.trim_end().contains('\n');
        let mut outcome = Outcome { status: Some(Status::CouldNotRun), ..Outcome::default() };
        match sheet {
            Sheet::Json => outcome.line = self.json_of_error(entry, error),
            Sheet::Table(table) => {
                outcome.line = table.row(&row);
                outcome.notes.extend(is_long.then(|| words::of_file(&row.file, error.text())));
            }
            Sheet::Markdown(publisher) if publisher.may_quote => {
                let row = publisher.row(row);
                outcome.line = markdown::row(&row);
                if is_long {
                    outcome.folded =
                        markdown::folded(&row, &publisher.text(&terminal::safe(&message)));
                }
            }
            Sheet::Markdown(publisher) => {
                outcome.line = markdown::row(&publisher.row(Row { remark: String::new(), ..row }))
            }
        }
        outcome
    }

    fn conclude(&self, summary: &Summary, sheet: &Sheet) -> Result<Status> {
        let mut remarks =
            summary.notes.iter().unique_by(|note| self.style.say(note)).cloned().collect_vec();
        for (skip, names) in &summary.skipped {
            let distinct = listed(&names.iter().unique().cloned().collect_vec());
            remarks.push(words::skipped(Counted(names.len(), "file"), skip.reason(), distinct));
        }
        remarks.extend((!sheet.may_quote()).then_some(words::NOTHING_IS_QUOTED));

        let total = self.total(summary);
        if let Sheet::Markdown(publisher) = sheet {
            let paragraph =
                |text: &Text| markdown::paragraph(&publisher.text(&self.style.say(text)));
            let paragraphs = total.iter().chain(&remarks).map(paragraph).join("");
            terminal::print(&(paragraphs + &summary.folded))?;
        } else {
            remarks.iter().for_each(|remark| self.note(remark));
            if let Some(total) = total.as_ref().filter(|_| !self.arguments.json) {
                terminal::print(&format!("\n{}\n", self.style.say(total)))?;
            }
        }
        total.ok_or_else(errors::no_solutions)?;
        Ok(summary.statuses.iter().copied().fold(Status::Passed, Status::max))
    }

    /// The last line, which counts the accepted files. Returns `None` if no file was judged, which
    /// the caller treats as an error. Under `--since` it is normal that no file was judged, so the
    /// line then says that nothing has changed.
    fn total(&self, summary: &Summary) -> Option<Text> {
        let count =
            |wanted: Status| summary.statuses.iter().filter(|&&status| status == wanted).count();
        let skipped: usize = summary.skipped.values().map(Vec::len).sum();
        let judged = match summary.statuses.len() {
            0 if self.arguments.since.is_some() => words::NOTHING_CHANGED,
            0 => return None,
            rows => words::table_total(count(Status::Passed), Counted(rows + skipped, "file")),
        };

        let unjudged = count(Status::CouldNotRun) + skipped;
        let rest = (unjudged > 0).then(|| words::got_no_verdict(Counted(unjudged, "file")));
        Some(Text::joined(&[judged].into_iter().chain(rest).collect_vec(), " "))
    }
}

impl Sheet {
    fn may_quote(&self) -> bool {
        !matches!(self, Self::Markdown(Publisher { may_quote: false, .. }))
    }
}

impl Summary {
    /// Takes the outcome of the file at `index`, and prints every row that no longer waits for an
    /// earlier file. The `heading` goes before the first row.
    fn add(&mut self, index: usize, outcome: Outcome, heading: &str) -> Result<()> {
        self.waiting.insert(index, outcome);
        while let Some(Outcome { status, skip, line, folded, notes }) =
            self.waiting.remove(&self.printed)
        {
            self.printed += 1;
            self.notes.extend(notes);
            if let Some((reason, problem)) = skip {
                self.skipped.entry(reason).or_default().push(problem);
                continue;
            }

            let heading = if self.statuses.is_empty() { heading } else { "" };
            self.statuses.extend(status);
            if self.folded.len() + folded.len() <= MOST_FOLDED_BYTES {
                self.folded += &folded;
            }
            terminal::print(&format!("{heading}{line}"))?;
        }
        Ok(())
    }
}

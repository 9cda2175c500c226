//! Many solutions: judged side by side, and printed in order as soon as each can be.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::Printer;
use super::targets::{Entry, Skip, Targets};
use crate::cli::Status;
use crate::examiner::Verdict;
use crate::parallel::{cores, in_parallel, locked};
use crate::process::interrupt;
use crate::report::table::Table;
use crate::report::{Row, markdown};
use crate::words::{Counted, Text, errors, report as words};
use crate::{Error, Result, terminal};

/// With one, a core would idle whenever a file waits for its last case.
const LEAST_WORKERS_PER_FILE: usize = 2;
/// GitHub takes a job summary of 1 MiB.
const MOST_FOLDED_BYTES: usize = 800_000;

/// What is kept of a file once it is judged.
struct Outcome {
    status: Status,
    /// Its row, or its JSON.
    line: String,
    /// Its report, in Markdown.
    folded: String,
    notes: Vec<Text>,
}

#[derive(Default)]
struct Summary {
    /// Those that wait for an earlier file, by their places. `None` is a skip.
    waiting: BTreeMap<usize, Option<Outcome>>,
    printed: usize,
    statuses: Vec<Status>,
    folded: String,
    notes: Vec<Text>,
}

impl Printer<'_> {
    /// A file that cannot be judged does not stop the rest.
    pub(super) fn many(&self, Targets { entries, skipped, .. }: &Targets) -> Result<Status> {
        let files =
            entries.iter().map(|it| it.target.file_name().unwrap_or_default()).collect_vec();
        let problems = entries.iter().flat_map(|it| &it.problem).map(|it| it.id()).collect_vec();
        let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let table = Table::new(self.style, columns, &files, &problems);
        let heading = match (self.arguments.json, self.arguments.markdown) {
            (true, _) => String::new(),
            (_, true) => markdown::heading(self.style.locale),
            _ => table.heading(),
        };

        let bar = terminal::progress_bar(&self.style.say(&words::JUDGING), entries.len());
        let workers = (cores() / entries.len().max(1)).max(LEAST_WORKERS_PER_FILE);
        let summary = Mutex::new(Summary::default());
        let printed = in_parallel(cores(), entries.len(), |index| {
            bar.set_message(terminal::safe(&files[index]).replace('\n', " "));
            let outcome = self.outcome(&entries[index], &table, workers, &|| bar.tick());
            interrupt::halt_if_pending();
            bar.inc(1);
            bar.suspend(|| locked(&summary).add(index, outcome, &heading))
        });
        drop(bar);
        printed.into_iter().collect::<Result<()>>()?;

        let summary = locked(&summary);
        let mut skipped = skipped.clone();
        skipped.insert(Skip::Unjudgeable, entries.len() - summary.statuses.len());
        self.conclude(&summary, &skipped)
    }

    /// `None` if its problem cannot judge any solution.
    fn outcome(
        &self,
        entry: &Entry,
        table: &Table,
        workers: usize,
        tick: &(dyn Fn() + Sync),
    ) -> Option<Outcome> {
        let problem = entry.problem.clone().and_then(|listing| self.session.problem(&listing));
        if problem.is_ok_and(|it| it.info().refusal.is_some()) && self.skips_refused(entry) {
            return None;
        }
        let file = entry.target.file_name().unwrap_or_default();
        let line =
            |row: &Row| if self.arguments.markdown { markdown::row(row) } else { table.row(row) };
        let failed = |error: &Error| {
            let problem = entry.problem.as_ref().map_or(String::new(), |it| it.id());
            let row = Row::of_error(&file, &problem, error, self.style.locale);
            let line =
                if self.arguments.json { self.json_of_error(entry, error) } else { line(&row) };
            Outcome { status: Status::CouldNotRun, line, folded: String::new(), notes: Vec::new() }
        };

        let report = match self.session.judge(entry, workers, &|_, _, _| tick()) {
            Ok(report) => report,
            Err(error) => return Some(failed(&error)),
        };
        let row = Row::of_report(&file, &report, self.style.locale);
        let mut outcome = Outcome {
            status: Status::passed_if(report.verdict == Verdict::Accepted),
            line: if self.arguments.json { self.json(entry, &report) } else { line(&row) },
            folded: String::new(),
            notes: Vec::from_iter(report.lacks_sanitizers.then_some(words::LACKS_SANITIZERS)),
        };
        if self.arguments.markdown && outcome.status == Status::Failed {
            outcome.folded =
                markdown::folded(&row, &self.text(entry, &report, None).unwrap_or_default());
        }

        match self.save(&report, false) {
            Ok(path) => {
                outcome.notes.extend(path.map(|path| words::saved(terminal::quoted_path(&path))))
            }
            Err(error) => {
                outcome.notes.push(error.text().clone());
                outcome.status = Status::CouldNotRun;
            }
        }
        Some(outcome)
    }

    /// A problem that the user has named is refused aloud.
    fn skips_refused(&self, entry: &Entry) -> bool {
        entry.problem.as_ref().is_ok_and(|listing| listing.name_to_type().is_some())
    }

    fn conclude(&self, summary: &Summary, skipped: &BTreeMap<Skip, usize>) -> Result<Status> {
        let mut remarks =
            summary.notes.iter().unique_by(|it| self.style.say(it)).cloned().collect_vec();
        for (skip, &count) in skipped.iter().filter(|(_, count)| **count > 0) {
            remarks.push(
                skip.reason().within(|reason| words::skipped(Counted(count, "file"), reason)),
            );
        }

        let accepted = summary.statuses.iter().filter(|&&status| status == Status::Passed).count();
        let total = match summary.statuses.len() {
            0 if self.arguments.since.is_some() => Some(words::NOTHING_CHANGED),
            0 => None,
            files => Some(words::table_total(accepted, Counted(files, "file"))),
        };
        if self.arguments.markdown {
            let sentences = total
                .iter()
                .chain(&remarks)
                .map(|it| markdown::escaped(&self.style.say(it)))
                .join(" ");
            terminal::print(&format!("\n{sentences}\n{}", summary.folded))?;
        } else {
            remarks.iter().for_each(|remark| self.note(remark));
            if let Some(total) = total.as_ref().filter(|_| !self.arguments.json) {
                terminal::print(&format!("\n{}\n", self.style.say(total)))?;
            }
        }
        total.ok_or_else(errors::no_solutions)?;
        Ok(summary.statuses.iter().copied().fold(Status::Passed, Status::max))
    }
}

impl Summary {
    /// Prints all that no longer waits for an earlier file, with the `heading` before the first.
    fn add(&mut self, index: usize, outcome: Option<Outcome>, heading: &str) -> Result<()> {
        self.waiting.insert(index, outcome);
        while let Some(next) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            let Some(Outcome { status, line, folded, notes }) = next else { continue };
            let heading = if self.statuses.is_empty() { heading } else { "" };
            self.statuses.push(status);
            self.notes.extend(notes);
            if self.folded.len() + folded.len() <= MOST_FOLDED_BYTES {
                self.folded += &folded;
            }
            terminal::print(&format!("{heading}{line}"))?;
        }
        Ok(())
    }
}

//! Judging from the command line: one solution with a full report, or many in a table.

mod arguments;
mod own_inputs;
mod save;
mod session;
mod targets;

use std::path::PathBuf;

pub use arguments::Arguments;
use session::Session;
use targets::{Entry, Target, Targets};

use super::{Catalogue, Host, Status};
use crate::examiner::{Stage, Verdict};
use crate::pipeline::Report;
use crate::process::interrupt;
use crate::report::json::{self, Asked};
use crate::report::table::Table;
use crate::report::{Style, is_printable, text};
use crate::words::{Counted, Text, errors, report as words};
use crate::{Result, terminal};

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let targets = Targets::new(arguments, &Catalogue::new(host), &host.judge_command)?;
    let printer = Printer { arguments, host, style: Style::of_stdout(arguments.locale.get()) };

    let count = |files: usize| (files > 0).then_some(Counted(files, "source file"));
    count(targets.nameless).inspect(|files| printer.note(&words::skipped_nameless(files)));
    count(targets.of_other_problems).inspect(|files| printer.note(&words::skipped_others(files)));

    match &targets.entries[..] {
        [] => Err(errors::no_solutions()),
        [entry] if !targets.are_many => printer.one(entry),
        entries => printer.many(entries),
    }
}

struct Printer<'a> {
    arguments: &'a Arguments,
    host: &'a Host,
    style: Style,
}

impl Printer<'_> {
    fn one(&self, Entry { target, problem }: &Entry) -> Result<Status> {
        let problem = problem.clone()?;
        let mut session = Session::new(self.arguments)?;
        let bar = terminal::progress_bar("", 0);
        let report = session.judge(target, &problem, &|stage, done, total| {
            bar.set_prefix(self.style.say(&activity(stage)));
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        })?;
        drop(bar);
        interrupt::halt_if_pending();

        // A directory that cannot be written must not cost the verdict, so its error comes last.
        let saved = self.save(&report, !self.arguments.json && self.arguments.input.is_none());
        let saved_as = saved.as_ref().ok().and_then(Option::as_deref).map(terminal::quoted_path);
        if self.arguments.json {
            self.print_json(&report, target)?;
            saved_as.inspect(|path| self.note(&words::saved(path)));
        } else {
            let language = self.arguments.language_of(target);
            let context = text::Context {
                style: self.style,
                language,
                repeat: self.arguments.repeat(&self.host.judge_command, problem.info(), target),
                can_find_fix: matches!(target, Target::File(_))
                    && language.is_some_and(|it| it.syntax.is_some()),
                saved_as,
                is_on_own_inputs: self.arguments.input.is_some(),
            };
            terminal::print(&text::render(&report, &context))?;
        }
        saved.map(|_| Status::passed_if(report.verdict == Verdict::Accepted))
    }

    /// A file that cannot be judged does not stop the rest.
    fn many(&self, entries: &[Entry]) -> Result<Status> {
        let mut session = Session::new(self.arguments)?;
        let mut table = Table::new(self.style);
        let mut worst = Status::Passed;
        let bar = terminal::progress_bar(&self.style.say(&words::JUDGING), entries.len());
        for Entry { target, problem } in entries {
            let file = target.file_name().unwrap_or_default();
            bar.set_message(terminal::safe(&file));
            let report = problem
                .clone()
                .and_then(|problem| session.judge(target, &problem, &|_, _, _| bar.tick()));
            interrupt::halt_if_pending();

            let problem = problem.as_ref().ok().map(|it| it.info());
            match &report {
                Ok(report) if self.arguments.json => {
                    bar.suspend(|| self.print_json(report, target))?
                }
                Ok(report) => table.add_report(&file, report),
                Err(error) if self.arguments.json => {
                    let object = json::of_error(error, &file, problem, self.style.locale);
                    bar.suspend(|| terminal::print(&format!("{object}\n")))?;
                }
                Err(error) => table.add_error(&file, problem, error),
            }
            worst = worst.max(
                report.map_or(Status::CouldNotRun, |report| bar.suspend(|| self.conclude(&report))),
            );
            bar.inc(1);
        }
        drop(bar);

        if !self.arguments.json {
            terminal::print(&table.finish())?;
        }
        Ok(worst)
    }

    /// Saves one of many counterexamples if that was asked for, and gives its status.
    fn conclude(&self, report: &Report) -> Status {
        match self.save(report, false) {
            Ok(path) => {
                path.inspect(|path| self.note(&words::saved(terminal::quoted_path(path))));
                Status::passed_if(report.verdict == Verdict::Accepted)
            }
            Err(error) => {
                self.note(error.text());
                Status::CouldNotRun
            }
        }
    }

    /// With `keeps_large`, an input that is too large to print is saved even without `--save`.
    fn save(&self, report: &Report, keeps_large: bool) -> Result<Option<PathBuf>> {
        let Some(case) = report.counterexample.as_ref().map(|it| &it.attempt.case) else {
            return Ok(None);
        };
        match &self.arguments.save {
            Some(directory) => save::save(report, case, directory).map(Some),
            // Nobody asked for this file, so a cache that cannot be written is no failure.
            None if keeps_large && !is_printable(&case.input) => {
                let saved = save::save(report, case, &self.host.large_inputs);
                Ok(saved.inspect_err(|error| self.note(error.text())).ok())
            }
            None => Ok(None),
        }
    }

    fn print_json(&self, report: &Report, target: &Target) -> Result<()> {
        let asked =
            Asked { fix: self.arguments.find_fix, own_inputs: self.arguments.input.is_some() };
        let object =
            json::of_report(report, target.file_name().as_deref(), asked, self.style.locale);
        terminal::print(&format!("{object}\n"))
    }

    fn note(&self, text: &Text) {
        terminal::note(text.get(self.style.locale));
    }
}

fn activity(stage: Stage) -> Text {
    match stage {
        Stage::Compiling => words::COMPILING,
        Stage::Judging => words::JUDGING,
        Stage::Sanitizing => words::SANITIZING,
        Stage::Shrinking => words::SHRINKING,
        Stage::Explaining => words::EXPLAINING,
        Stage::Fixing => words::FIXING,
    }
}

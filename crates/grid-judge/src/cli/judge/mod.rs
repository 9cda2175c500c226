//! Judging from the command line: one solution with a full report, or many in a table.

mod arguments;
mod changes;
mod last_failure;
mod many;
mod markdown;
mod own_inputs;
mod save;
mod session;
mod sources;
mod targets;

use std::path::PathBuf;

pub use arguments::Arguments;
use session::Session;
use targets::{Entry, Target, Targets};

use super::{Catalogue, Host, Status, quoted_path};
use crate::judging::examiner::{Stage, Verdict};
use crate::judging::pipeline::Report;
use crate::process::interrupt;
use crate::report::json::{self, Asked};
use crate::report::{Style, is_printable, text};
use crate::support::parallel::cores;
use crate::support::terminal;
use crate::support::words::{Text, report as words};
use crate::{Error, Result};

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let catalogue = Catalogue::new(&arguments.problems, host)?;
    let targets = Targets::new(arguments, &catalogue, &host.judge_command)?;

    let locale = arguments.locale.get();
    let style = if arguments.markdown { Style::plain(locale) } else { Style::of_stdout(locale) };
    let printer =
        Printer { arguments, host, style, session: Session::new(arguments, &catalogue, &targets)? };
    match &targets.entries[..] {
        [entry] if !targets.are_many && !arguments.markdown => printer.one(entry),
        _ => printer.many(&targets),
    }
}

/// Judges solutions through a [`Session`], and prints their reports in the format that was asked
/// for.
struct Printer<'a> {
    arguments: &'a Arguments,
    host: &'a Host,
    style: Style,
    session: Session<'a>,
}

impl Printer<'_> {
    fn one(&self, entry: &Entry) -> Result<Status> {
        let (bar, told) = (terminal::progress_bar("", 0), std::sync::Once::new());
        let report = self.session.judge(entry, cores(), &|stage, done, total| {
            // Only the first verdict is announced. Later ones are of edited copies, from the search
            // for a fix.
            if let Stage::Failed(verdict) = stage {
                told.call_once(|| bar.println(self.style.say(&text::early_verdict(verdict))));
            }
            bar.set_prefix(self.style.say(&activity(stage)));
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        });
        drop(bar);
        interrupt::halt_if_pending();
        if let (Err(error), true) = (&report, self.arguments.json) {
            terminal::print(&self.json_of_error(entry, error))?;
        }
        let report = report?;

        // The user must see the verdict even if the counterexample cannot be saved. So an error
        // from saving is returned only after the report has been printed.
        let saved = self.save(&report, !self.arguments.json && self.arguments.input.is_none());
        let saved_as = saved.as_ref().ok().and_then(Option::as_deref).map(quoted_path);
        if self.arguments.json {
            terminal::print(&self.json(entry, &report))?;
            saved_as.inspect(|path| self.note(&words::saved(path)));
        } else {
            terminal::print(&self.text(entry, &report, saved_as)?)?;
        }
        saved.map(|_| Status::passed_if(report.verdict == Verdict::Accepted))
    }

    fn text(&self, entry: &Entry, report: &Report, saved_as: Option<String>) -> Result<String> {
        let (target, problem) = (&entry.target, entry.listing()?);
        let language = self.arguments.language_of(target);
        // If other solutions gave or confirmed an answer, the command that repeats the run names
        // them too.
        let mut targets = self.session.solutions_of(problem);
        let files: Vec<String> = targets.iter().filter_map(Target::file_name).collect();
        if !report.rests_on_any_of(&files) {
            targets = vec![target.clone()];
        }

        let context = text::Context {
            style: self.style,
            repeat: self.arguments.repeat(&self.host.judge_command, problem, &targets),
            can_find_fix: matches!(target, Target::File(_))
                && language.is_some_and(|it| it.syntax.is_some()),
            can_trace: matches!(target, Target::File(_))
                && language.is_some_and(|it| it.can_be_traced()),
            shows_trace: self.arguments.trace,
            saved_as,
            is_on_own_inputs: self.arguments.input.is_some(),
        };
        Ok(text::render(report, &context))
    }

    fn json(&self, entry: &Entry, report: &Report) -> String {
        let asked = Asked {
            fix: self.arguments.find_fix,
            own_inputs: self.arguments.input.is_some(),
            trace: self.arguments.trace,
        };
        let file = entry.target.file_name();
        format!("{}\n", json::of_report(report, file.as_deref(), asked, self.style.locale))
    }

    fn json_of_error(&self, entry: &Entry, error: &Error) -> String {
        let problem = entry.problem.as_ref().ok().map(|it| (it.id(), it.number()));
        let problem = problem.as_ref().map(|(id, number)| (id.as_str(), *number));
        let file = entry.target.file_name();
        format!("{}\n", json::of_error(error, file.as_deref(), problem, self.style.locale))
    }

    /// Saves the counterexample if `--save` asks for that, and returns its path. With
    /// `keeps_large`, an input that is too large to print is saved even without the flag.
    fn save(&self, report: &Report, keeps_large: bool) -> Result<Option<PathBuf>> {
        let Some(case) = report.failure().map(|failure| &failure.case) else { return Ok(None) };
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

    fn note(&self, text: &Text) {
        terminal::note(text.get(self.style.locale));
    }
}

fn activity(stage: Stage) -> Text {
    match stage {
        Stage::Preparing => words::PREPARING,
        Stage::Compiling => words::COMPILING,
        Stage::Judging => words::JUDGING,
        Stage::Searching => words::SEARCHING,
        Stage::Growing => words::GROWING,
        Stage::Sanitizing => words::SANITIZING,
        Stage::Shrinking => words::SHRINKING,
        Stage::Failed(_) | Stage::Explaining => words::EXPLAINING,
        Stage::Fixing => words::FIXING,
    }
}

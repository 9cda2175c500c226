//! The `export` command, which writes a problem's cases in a format that another judge loads.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Catalogue, Host, LocaleFlag, ProblemFlags, Status, case_count, quoted_path};
use crate::Result;
use crate::judging::pipeline::Evidence;
use crate::problem::{Count, TestSet, USUAL_CASES};
use crate::report::evidence::notes_on_the_problem;
use crate::report::export::{Format, write_tree};
use crate::support::words::{Counted, Text, errors, report as words};
use crate::support::{files, terminal};

/// Write the test set for another judge to load
#[derive(clap::Args)]
pub struct Arguments {
    /// A Baekjoon number, a solver's name or an id in the library; and a new or empty directory
    #[arg(value_name = "[PROBLEM] DIR", required = true)]
    words: Vec<PathBuf>,
    /// The judge that will load it
    #[arg(long, value_name = "NAME", default_value = "pairs")]
    format: Format,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many generated cases follow the stored ones [default: 200]
    #[arg(long, value_name = "N", value_parser = case_count())]
    cases: Option<usize>,
    /// Keep inputs that Baekjoon may never have tried, as `pairs` always does
    #[arg(long)]
    with_caveats: bool,
    #[command(flatten)]
    pub locale: LocaleFlag,
    #[command(flatten)]
    problems: ProblemFlags,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    // The name and the directory are one list of words. If they were two positional arguments, clap
    // would not accept a flag between them.
    let (name, dir) = match &arguments.words[..] {
        [dir] => (None, dir),
        [name, dir] => (Some(name.to_string_lossy()), dir),
        _ => return Err(errors::one_directory()),
    };
    let (format, locale) = (arguments.format, arguments.locale.get());
    let catalogue = Catalogue::new(&arguments.problems, host)?;
    let problem = catalogue.open(&catalogue.chosen(name.as_deref())?)?;
    format.check(problem.info())?;
    problem.info().refusal.clone().map_or(Ok(()), Err)?;
    let count = arguments.cases.map_or(Count::AtMost(USUAL_CASES), Count::Exactly);
    let tests = TestSet::new(problem.clone(), arguments.seed, count)?;
    let mut batch = tests.authors()?.clone();
    batch.append(tests.large()?.clone());
    if batch.cases.is_empty() {
        return Err(TestSet::lack_of_cases(&batch.dropped));
    }
    let mut evidence = Evidence::default();
    evidence.add(&batch);
    for note in notes_on_the_problem(&evidence) {
        terminal::note(note.get(locale));
    }

    let keeps_caveats = format == Format::Pairs || arguments.with_caveats;
    let (cases, left_out): (Vec<_>, Vec<_>) =
        batch.cases.into_iter().partition(|case| keeps_caveats || case.caveats.is_empty());

    let folder = format.folder(problem.info(), dir);
    let upload = format.upload(problem.info(), &cases)?;
    if upload.as_ref().is_some_and(|file| dir.join(&file.path).symlink_metadata().is_ok()) {
        return Err(errors::not_empty(dir.display()));
    }
    write_tree(&folder, &format.files(problem.info(), &cases)?)?;
    if let Some(file) = upload {
        files::write_new(&dir.join(file.path), &file.contents)?;
    }

    let say = |sentence: Text| terminal::print(&format!("{}\n", sentence.get(locale)));
    say(words::exported(Counted(cases.len(), "case"), quoted_path(&folder)))?;
    if !left_out.is_empty() {
        let caveats = left_out.iter().flat_map(|case| &case.caveats);
        let names = caveats.map(|caveat| caveat.name.get(locale)).unique().join(", ");
        say(words::left_out(Counted(left_out.len(), "case"), names))?;
    }
    Ok(Status::Passed)
}

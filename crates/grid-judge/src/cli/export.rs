//! `export`.

use std::path::PathBuf;

use super::{Host, LocaleFlag, PROBLEM_HELP, Status, case_count};
use crate::cases::{TestSet, generated};
use crate::export::Format;
use crate::words::{Counted, report as words};
use crate::{Result, files, problems, terminal};

/// Write the test set for another judge to load
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = PROBLEM_HELP)]
    problem: String,
    /// A new or empty directory
    dir: PathBuf,
    /// The judge that will load it
    #[arg(long, value_name = "NAME", default_value = "pairs")]
    format: Format,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many generated cases follow the stored ones
    #[arg(long, value_name = "N", default_value_t = generated::USUAL_COUNT, value_parser = case_count())]
    cases: usize,
    /// Keep inputs that Baekjoon may never have tried, as `pairs` always does
    #[arg(long)]
    with_caveats: bool,
    #[command(flatten)]
    pub locale: LocaleFlag,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let problem = problems::find(&arguments.problem)?;
    let mut cases = TestSet::new(problem, &host.fixtures, arguments.seed, arguments.cases)?.cases;
    let all = cases.len();
    if arguments.format != Format::Pairs && !arguments.with_caveats {
        cases.retain(|case| case.caveats.is_empty());
    }

    let folder = arguments.format.folder(problem, &arguments.dir);
    files::write_tree(&folder, &arguments.format.files(problem, &cases)?)?;

    let written = words::exported(Counted(cases.len(), "case"), terminal::quoted_path(&folder));
    let left_out = (cases.len() < all).then(|| words::left_out(Counted(all - cases.len(), "case")));
    for sentence in [written].into_iter().chain(left_out) {
        terminal::print(&format!("{}\n", sentence.get(arguments.locale.get())))?;
    }
    Ok(Status::Passed)
}

//! `about`.

use super::{Host, LocaleFlag, PROBLEM_HELP, Status};
use crate::report::{Style, about};
use crate::{Result, problems, terminal};

/// List the problems, or give one's rules, limits, samples and known mistakes
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<String>,
    #[command(flatten)]
    pub locale: LocaleFlag,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let style = Style::of_stdout(arguments.locale.get());
    let text = match arguments.problem.as_deref().map(problems::find).transpose()? {
        Some(problem) => about::statement(problem, &host.fixtures.cases(problem)?, style),
        None => about::list(style, &host.command),
    };
    terminal::print(&text)?;
    Ok(Status::Passed)
}

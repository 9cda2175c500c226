//! `about`.

use super::{Catalogue, Host, LocaleFlag, PROBLEM_HELP, Status};
use crate::report::{Style, about};
use crate::{Result, terminal};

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
    let catalogue = Catalogue::new(host);
    let text = match arguments.problem.as_deref().map(|name| catalogue.find(name)).transpose()? {
        Some(problem) => about::statement(&*problem, &problem.fixed_cases()?, style),
        None => {
            let problems = catalogue.built_in();
            about::list(
                &problems.iter().map(|it| it.info()).collect::<Vec<_>>(),
                style,
                &host.command,
            )
        }
    };
    terminal::print(&text)?;
    Ok(Status::Passed)
}

//! The `about` command, which lists the problems, searches their titles, or prints one's statement.

use super::{Catalogue, Host, Listing, LocaleFlag, ProblemFlags, Status};
use crate::Result;
use crate::problem::builtin;
use crate::report::{Style, about};
use crate::support::terminal;

/// List the problems, or give one's rules, limits and samples
#[derive(clap::Args)]
pub struct Arguments {
    /// A Baekjoon number, a solver's name, an id in the library, or words of a title
    problem: Option<String>,
    /// Also give the usual mistakes, which may give the solution away
    #[arg(long)]
    hints: bool,
    #[command(flatten)]
    pub locale: LocaleFlag,
    #[command(flatten)]
    problems: ProblemFlags,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let style = Style::of_stdout(arguments.locale.get());
    let catalogue = Catalogue::new(&arguments.problems, host)?;
    let statement = |listing: &Listing| -> Result<String> {
        let problem = catalogue.open(listing)?;
        Ok(about::statement(&*problem, &problem.samples()?, arguments.hints, style))
    };

    let text = match (catalogue.chosen(arguments.problem.as_deref()), &arguments.problem) {
        (Ok(listing), _) => statement(&listing)?,
        (Err(unknown), Some(words)) => match &catalogue.search(words)[..] {
            [] => return Err(unknown),
            [only] if words.parse::<u64>().is_err() => statement(&catalogue.find(&only.id)?)?,
            found => {
                let rows: Vec<_> = found
                    .iter()
                    .map(|problem| vec![problem.id.clone(), problem.title.clone()])
                    .collect();
                about::matches(&rows, style, &host.command)
            }
        },
        (Err(_), None) => {
            let open = |definition| catalogue.open(&Listing::BuiltIn(definition));
            let problems: Vec<_> = builtin::ALL.iter().copied().map(open).collect::<Result<_>>()?;
            let infos: Vec<_> = problems.iter().map(|problem| problem.info()).collect();
            let in_library = catalogue.library.as_ref().map(|library| library.titles().len());
            about::list(&infos, in_library, style, &host.command)
        }
    };
    terminal::print(&text)?;
    Ok(Status::Passed)
}

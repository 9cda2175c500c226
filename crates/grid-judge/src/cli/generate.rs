//! `gen`.

use super::{Host, LocaleFlag, PROBLEM_HELP, Status};
use crate::cases::generated;
use crate::problems::{self, Random};
use crate::words::errors;
use crate::{Result, terminal};

/// Print one input that the judge could have given
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = PROBLEM_HELP)]
    problem: String,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input [default: one that the seed picks]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// List the shapes
    #[arg(long, conflicts_with_all = ["seed", "shape"])]
    list: bool,
    #[command(flatten)]
    pub locale: LocaleFlag,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let problem = problems::find(&arguments.problem)?;
    let shapes = problem.shapes;
    if arguments.list {
        let rows: Vec<_> =
            shapes.iter().map(|it| vec![it.name.to_owned(), it.about.to_owned()]).collect();
        terminal::print(&terminal::table(&rows, |_| false))?;
        return Ok(Status::Passed);
    }

    let shape = match &arguments.shape {
        None => &shapes[Random::new(!arguments.seed).between(0..=shapes.len() - 1)],
        Some(name) => shapes.iter().find(|shape| shape.name == name).ok_or_else(|| {
            errors::unknown_shape(name, format!("{} gen {} --list", host.command, problem.number))
        })?,
    };
    terminal::print(&generated::of_shape(problem, shape, arguments.seed)?.input)?;
    Ok(Status::Passed)
}

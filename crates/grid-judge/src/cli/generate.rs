//! The `gen` command, which prints one generated input, or lists the shapes of input.

use super::{Catalogue, Host, LocaleFlag, PROBLEM_HELP, ProblemFlags, Status};
use crate::Result;
use crate::problem::{Draw, Random};
use crate::support::terminal;
use crate::support::words::errors;

/// Print one input that the judge could have given
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<String>,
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
    #[command(flatten)]
    problems: ProblemFlags,
}

pub fn run(arguments: &Arguments, host: &Host) -> Result<Status> {
    let catalogue = Catalogue::new(&arguments.problems, host)?;
    let problem = catalogue.open(&catalogue.chosen(arguments.problem.as_deref())?)?;
    let generators = problem.inputs().generators();
    if generators.is_empty() {
        return Err(errors::no_generator(&problem.info().id));
    }
    if arguments.list {
        let mut rows = Vec::new();
        for generator in generators.iter() {
            let about = generator.about.get(arguments.locale.get());
            rows.push(vec![terminal::safe(&generator.name), terminal::safe(about)]);
        }
        terminal::print(&terminal::table(&rows, |_| false))?;
        return Ok(Status::Passed);
    }

    let chosen = match &arguments.shape {
        None => Random::new(!arguments.seed).between(0..=generators.len() - 1),
        Some(name) => generators.iter().position(|it| it.name == *name).ok_or_else(|| {
            let command = format!("{} gen {} --list", host.command, problem.info().id);
            errors::unknown_shape(name, command)
        })?,
    };
    let input = problem.inputs().generate(Draw { generator: chosen, seed: arguments.seed })?;
    let refused = |reason| errors::shape_is_refused(&generators[chosen].name, &reason);
    terminal::print_verbatim(&input.map_err(refused)?)?;
    Ok(Status::Passed)
}

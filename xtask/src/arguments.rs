//! The arguments that several tasks have. Clap's derive macros would double xtask's first build.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches};
use itertools::Itertools;

use crate::solver::Solver;
use crate::workspace;

const PROBLEM: &str = "PROBLEM";
const TIME_LIMIT: &str = "time-limit";

pub fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

/// The value of an argument that is required, or has a default.
pub fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Result<T> {
    matches.get_one(name).cloned().with_context(|| format!("{name} is missing"))
}

pub fn problem(help: &'static str) -> Arg {
    Arg::new(PROBLEM).help(help)
}

/// The workspace's solvers that the [`problem`] argument names, or all of them if it names none.
pub fn chosen_solvers(matches: &ArgMatches) -> Result<Vec<Solver>> {
    chosen_among(&workspace::solvers()?, matches)
}

/// Like [`chosen_solvers`], but choosing from `all`.
pub fn chosen_among(all: &[Solver], matches: &ArgMatches) -> Result<Vec<Solver>> {
    let Some(names) = matches.get_many::<String>(PROBLEM) else { return Ok(all.to_vec()) };

    let mut chosen = Vec::new();
    for name in names {
        let solver = all.iter().find(|solver| solver.is_called(name)).with_context(|| {
            format!("no problem is called `{name}`; the problems are {}", all.iter().join(", "))
        })?;
        chosen.push(solver.clone());
    }
    Ok(chosen.into_iter().unique_by(|solver| solver.name.clone()).collect())
}

pub fn time_limit(default: &'static str, help: &'static str) -> Arg {
    let seconds = |text: &str| {
        let amount = text.parse().ok().filter(|amount| (0.001..=1e6).contains(amount));
        amount.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 1000000")
    };
    option(TIME_LIMIT, "SECONDS", help).default_value(default).value_parser(seconds)
}

pub fn chosen_time_limit(matches: &ArgMatches) -> Result<Duration> {
    value(matches, TIME_LIMIT)
}

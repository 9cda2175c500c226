//! The arguments that several tasks share.
//!
//! They are built by hand, because clap's derive macros would double the time of xtask's first build.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches};

use crate::solver::{self, Solver};
use crate::workspace;

const PROBLEM: &str = "PROBLEM";
const TIME_LIMIT: &str = "time-limit";

/// An option of the form `--name VALUE_NAME`.
pub fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

/// The value of an argument that is required, or has a default.
pub fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Result<T> {
    matches.get_one(name).cloned().with_context(|| format!("{name} is missing"))
}

/// The positional argument that names a solver, by its crate or its problem's number.
pub fn problem(help: &'static str) -> Arg {
    Arg::new(PROBLEM).help(help)
}

/// The workspace's solvers that the [`problem`] argument names, or all of them if it names none.
pub fn chosen_solvers(matches: &ArgMatches) -> Result<Vec<Solver>> {
    chosen_among(&workspace::solvers()?, matches)
}

/// Like [`chosen_solvers`], but choosing from `all`.
pub fn chosen_among(all: &[Solver], matches: &ArgMatches) -> Result<Vec<Solver>> {
    match matches.get_many::<String>(PROBLEM) {
        Some(names) => solver::choose(all, names),
        None => Ok(all.to_vec()),
    }
}

/// The option `--time-limit SECONDS`.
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

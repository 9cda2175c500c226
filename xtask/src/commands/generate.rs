//! `cargo xtask gen`.

use anyhow::{Context, Result};

use super::Check;
use crate::problems::{self, Problem, Random};
use crate::{terminal, test_set};

/// Print one input that the judge could have given
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = problems::find)]
    problem: &'static dyn Problem,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input [default: one that the seed picks]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// List the shapes
    #[arg(long, conflicts_with_all = ["seed", "shape"])]
    list: bool,
}

pub fn run(&Arguments { problem, seed, ref shape, list }: &Arguments) -> Result<Check> {
    let shapes = problem.shapes();
    if list {
        let lines = shapes.iter().map(|shape| format!("{:<16} {}\n", shape.name, shape.about));
        terminal::print(&lines.collect::<String>())?;
        return Ok(Check::Passed);
    }
    let shape = match shape {
        None => &shapes[Random::new(!seed).between(0..=shapes.len() - 1)],
        Some(name) => shapes.iter().find(|shape| shape.name == name).with_context(|| {
            format!(
                "no shape is called `{name}`; see `cargo xtask gen {} --list`",
                problem.facts().name
            )
        })?,
    };
    terminal::print(&test_set::of_shape(problem, shape, seed).input)?;
    Ok(Check::Passed)
}

//! `cargo xtask export`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Check, case_count};
use crate::problems::{self, Problem};
use crate::{files, terminal, test_set};

/// Write the test set as 1.in, 1.out, 2.in and so on, for another judge to load
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = problems::find)]
    problem: &'static dyn Problem,
    /// A new or empty directory
    dir: PathBuf,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many generated cases follow the stored ones
    #[arg(long, value_name = "N", default_value_t = test_set::USUAL_COUNT, value_parser = case_count())]
    cases: usize,
}

pub fn run(arguments: &Arguments) -> Result<Check> {
    let cases = test_set::all(arguments.problem, arguments.seed, arguments.cases)?;
    let pairs = (1..).zip(cases).flat_map(|(number, case)| {
        [("in", case.input), ("out", case.expected + "\n")]
            .map(|(extension, text)| (format!("{number}.{extension}").into(), text.into_bytes()))
    });
    let pairs: Vec<(PathBuf, Vec<u8>)> = pairs.collect();
    files::write_tree(&arguments.dir, &pairs)?;
    terminal::print(&format!(
        "Wrote {} cases to {}\n",
        pairs.len() / 2,
        terminal::quoted_path(&arguments.dir)
    ))?;
    Ok(Check::Passed)
}

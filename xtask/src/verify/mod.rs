//! `cargo xtask verify`: runs every fixture against every solver's binary.

mod examples;
mod fixtures;
mod report;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgMatches, value_parser};
use itertools::{Itertools, iproduct};

use self::fixtures::{COMMON, Fixtures};
use self::trial::{Failure, Programs, Trial};
use crate::arguments::{self, option};
use crate::solver::{self, Solver};
use crate::terminal;
use crate::workspace::{self, Profile};

pub fn command() -> clap::Command {
    let folder = |name, help| option(name, "DIR", help).value_parser(value_parser!(PathBuf));
    clap::Command::new("verify").about("Run every fixture directory against every binary").args([
        arguments::problem("Only these binaries").num_args(0..),
        folder("testdata", "The fixtures [default: the workspace's testdata]"),
        folder(
            "binaries",
            "Run the binaries that are there, such as another system's, in place of building them",
        ),
        arguments::time_limit("120", "For one run"),
    ])
}

/// Prints the report, and returns whether everything passed.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let testdata = matches.get_one("testdata").cloned().unwrap_or_else(workspace::testdata);
    ensure!(testdata.is_dir(), "{} is not a directory", testdata.display());
    let solvers = solver::find_all(&testdata)?;
    let chosen = arguments::chosen_among(&solvers, matches)?;
    let fixtures = fixtures::load(&testdata)?;

    let programs = match matches.get_one::<PathBuf>("binaries") {
        Some(folder) => chosen.iter().map(|solver| Programs::prebuilt(solver, folder)).collect(),
        None => build(&chosen)?,
    };
    let trials = iproduct!(&fixtures.cases, &programs)
        .flat_map(|(fixture, programs)| trial::plan(fixture, programs))
        .collect_vec();
    let failures = run_in_parallel(&trials, arguments::chosen_time_limit(matches)?)?;

    let faults = layout_faults(&fixtures, &solvers, &chosen, &testdata);
    let report = report::Report {
        fixtures: &fixtures,
        chosen: &chosen,
        runs: trials.len(),
        faults,
        failures,
    };
    terminal::print(&report.to_string())?;
    Ok(report.has_passed())
}

/// Builds the `solvers` and their examples.
fn build(solvers: &[Solver]) -> Result<Vec<Programs<'_>>> {
    workspace::build_together(Profile::Dev, solvers)?;

    let mut programs = Vec::new();
    for solver in solvers {
        let binary = workspace::program(Profile::Dev, &solver.binary);
        programs.push(Programs { solver, binary, examples: examples::build(solver)? });
    }
    Ok(programs)
}

/// Runs the `trials` on every core, and returns their failures in the same order.
fn run_in_parallel<'a>(trials: &'a [Trial<'a>], time_limit: Duration) -> Result<Vec<Failure<'a>>> {
    let mut outcomes = trials.iter().map(|_| Ok(None)).collect_vec();
    let waiting = Mutex::new(trials.iter().zip(&mut outcomes));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((trial, outcome)) = next() {
                    *outcome = trial.run(time_limit);
                }
            });
        }
    });
    outcomes.into_iter().filter_map(Result::transpose).collect()
}

/// Lists what is wrong with the files and folders of `testdata`, without running anything.
fn layout_faults(
    fixtures: &Fixtures,
    solvers: &[Solver],
    chosen: &[Solver],
    testdata: &Path,
) -> Vec<String> {
    let mut faults = fixtures.faults.clone();
    for owner in &fixtures.owners {
        if owner != COMMON && solvers.iter().all(|solver| solver.name != *owner) {
            let folder = testdata.join(owner);
            faults.push(format!(
                "{} belongs to no binary: no crate under `crates` has both that name and a binary",
                folder.display()
            ));
        }
    }
    for solver in chosen {
        if fixtures.cases.iter().all(|case| case.owner != solver.name) {
            faults.push(format!("{} has no fixtures", solver.name));
        }
    }
    if fixtures.cases.is_empty() {
        faults.push(format!("there are no cases in {}", testdata.display()));
    }
    faults
}

//! How many wrong programs the search catches, on a library's problems. It fetches nothing.
//!
//! `cargo bench -p grid-judge --bench mutants -- /path/to/library --problems 150 --sample 2`

mod mutations;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use clap::Parser;
use grid_judge::Result;
use grid_judge::judging::examiner::Verdict;
use grid_judge::language::Toolbox;
use grid_judge::problem::folder::Library;
use grid_judge::problem::{Origin, Random};
use grid_judge::process::Runner;
use grid_judge::support::cache::Cache;
use grid_judge::support::parallel::{cores, in_parallel};
use itertools::Itertools;
use trial::{Bench, Fate, Mutant, Trial};

#[derive(Parser)]
struct Arguments {
    /// A folder of problems
    library: PathBuf,
    /// How many problems to draw
    #[arg(long, default_value_t = 150)]
    problems: usize,
    /// The seed that draws the problems and the mutants
    #[arg(long, default_value_t = 1)]
    sample: u64,
    /// Only these problems, in place of a sample
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// The most mutants of one problem
    #[arg(long, default_value_t = 4)]
    mutants: usize,
    /// How many more searches, with other seeds, a mutant gets if it survives
    #[arg(long, default_value_t = 10)]
    longer: u64,
    /// `cargo bench` passes this flag, which is ignored
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let library = Library::open(&arguments.library)?;
    let mut ids = arguments.only.clone();
    if ids.is_empty() {
        ids = library.titles().iter().map(|problem| problem.id.clone()).collect();
        Random::new(arguments.sample).shuffle(&mut ids);
        ids.truncate(arguments.problems);
    }

    println!("problems: {}", ids.join(","));

    let runner = Runner::with_launcher(env!("CARGO_BIN_EXE_grid-judge").into())?;
    let cache = Cache::new(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutants")));
    let toolbox = &Arc::new(Toolbox::new(runner, cache));
    let bench = Bench {
        toolbox,
        mutants_per_problem: arguments.mutants,
        longer: arguments.longer,
        machine: RwLock::new(()),
    };

    let results = in_parallel(cores(), ids.len(), |index| {
        let id = &ids[index];
        let seed =
            id.bytes().fold(arguments.sample, |seed, byte| seed.rotate_left(8) ^ u64::from(byte));
        let result = bench.run(&library.find(id)?, Random::new(seed)).transpose()?;
        println!("{}", describe(id, &result));
        Some(result)
    });
    summarise(&results.into_iter().flatten().collect_vec());
    Ok(())
}

fn describe(id: &str, result: &Result<Trial>) -> String {
    let trial = match result {
        Ok(trial) => trial,
        Err(error) => {
            return format!("{id}: no verdict: {}", error.to_string().lines().take(3).join(" "));
        }
    };
    let sizes = if trial.reaches_bounds == Some(false) { ", sizes fall short" } else { "" };
    let constant =
        if trial.are_bare_acceptances.contains(&true) { ", ACCEPTS a constant" } else { "" };
    let mut lines = vec![format!("{id}: right solutions {:?}{sizes}{constant}", trial.right)];
    for Mutant { mutation, change, fate } in &trial.mutants {
        let fate = match fate {
            Fate::Caught { cases, origin, .. } => format!("caught by case {cases}, {origin:?}"),
            Fate::Missed(case) => format!("MISSED, and fails {case}"),
            Fate::NoVerdict => "no verdict".to_owned(),
            Fate::Unbroken => "unbroken".to_owned(),
        };
        lines.push(format!("{id}:   {mutation:?} {change}: {fate}"));
    }
    lines.join("\n")
}

fn summarise(results: &[Result<Trial>]) {
    let trials = results.iter().flatten().collect_vec();
    let is_accepted = |verdict: &Verdict| *verdict == Verdict::Accepted;
    let accepts_all =
        |trial: &&Trial| !trial.right.is_empty() && trial.right.iter().all(is_accepted);
    println!();
    share(
        "problems that run, and accept all their right solutions",
        trials.iter().copied().filter(accepts_all).count(),
        results.len(),
    );
    let right = trials.iter().flat_map(|trial| &trial.right).collect_vec();
    share(
        "right solutions rejected",
        right.iter().filter(|verdict| !is_accepted(verdict)).count(),
        right.len(),
    );
    let constants = trials.iter().flat_map(|trial| &trial.are_bare_acceptances).collect_vec();
    share(
        "constant programs accepted with no warning",
        constants.iter().filter(|is_bare| ***is_bare).count(),
        constants.len(),
    );
    let sizes = trials.iter().filter_map(|trial| trial.reaches_bounds).collect_vec();
    share(
        "problems whose sizes reach their bounds",
        sizes.iter().filter(|&&reaches| reaches).count(),
        sizes.len(),
    );

    let mutants = trials.iter().flat_map(|trial| &trial.mutants);
    let (unbroken, wrong): (Vec<&Mutant>, Vec<&Mutant>) =
        mutants.partition(|mutant| matches!(mutant.fate, Fate::Unbroken));
    let caught = |what: &str, is_wanted: &dyn Fn(&Mutant) -> bool| {
        let fates = wrong
            .iter()
            .filter(|mutant| is_wanted(mutant))
            .map(|mutant| &mutant.fate)
            .collect_vec();
        share(
            what,
            fates.iter().filter(|fate| matches!(fate, Fate::Caught { .. })).count(),
            fates.len(),
        );
    };
    caught("mutants caught", &|_| true);
    caught("  of those that pass the samples", &|mutant| {
        !matches!(mutant.fate, Fate::Caught { origin: Origin::Sample, .. })
    });
    for mutation in mutations::MUTATIONS {
        caught(&format!("  {mutation:?}"), &|mutant| mutant.mutation == mutation);
    }
    println!("not counted, since no input is known to break them: {}. Read those.", unbroken.len());

    let costs = wrong.iter().filter_map(|mutant| match mutant.fate {
        Fate::Caught { cases, time, .. } => Some((cases, time)),
        _ => None,
    });
    let (mut cases, mut times): (Vec<_>, Vec<_>) = costs.unzip();
    cases.sort();
    times.sort();
    for percentile in [50, 95].into_iter().filter(|_| !cases.is_empty()) {
        let index = cases.len() * percentile / 100;
        println!(
            "to the first failure, percentile {percentile}: {} cases, {:.2?}",
            cases[index], times[index]
        );
    }
}

fn share(what: &str, part: usize, whole: usize) {
    println!("{what}: {part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64);
}

//! `cargo xtask bench`, which times our binaries beside other programs on the same inputs.
//!
//! A *baseline* is the program that a row's target is measured against. A *rival* is a Rust program
//! built on another crate, which is timed only for comparison.

mod boards;
mod contender;
mod judging;
mod workloads;

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, value_parser};
use itertools::{Itertools, chain};

use self::boards::Random;
use self::contender::Contender;
use self::workloads::{Baseline, Workload};
use crate::arguments::{self, option};
use crate::process::{Run, Termination};
use crate::terminal;
use crate::workspace::{self, Profile};

/// Our binary and the baseline are timed at least this many times, and for at least `LEAST_TIME`.
const LEAST_ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_secs(1);
/// The time limit for our binary and the baseline. It is generous, since a row needs both to
/// finish.
const LONGEST_RUN: Duration = Duration::from_secs(300);
const TOO_COSTLY: Termination = Termination::Exit(3);

pub fn command() -> clap::Command {
    clap::Command::new("bench")
        .about("Time our binaries beside the baselines, whole process, and check that the answers agree")
        .args([
            arguments::problem("Only these problems").num_args(0..),
            option("only", "WORD", "Only the workloads whose name holds this"),
            option("seed", "N", "Only this seed for the workloads").value_parser(value_parser!(u64)),
            option("seeds", "N", "Report the worst of seeds 1 to N").default_value("10").conflicts_with("seed").value_parser(value_parser!(u64).range(1..)),
            arguments::time_limit("10", "When to stop a textbook method or another crate"),
        ])
}

struct Bench {
    /// The rivals, and the baselines that could be compiled.
    others: HashMap<&'static str, PathBuf>,
    time_limit: Duration,
}

/// Runs the rows that the command line chose, and tells whether all answers agree.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let solvers = arguments::chosen_solvers(matches)?;
    let only = matches.get_one::<String>("only").map_or("", String::as_str);
    let is_chosen = |name: &str, solver: &str| {
        name.contains(only) && solvers.iter().any(|chosen| chosen.name == solver)
    };
    let workloads =
        workloads::ALL.iter().filter(|row| is_chosen(row.name, row.solver)).collect_vec();
    let judgings = judging::ALL.iter().filter(|row| is_chosen(row.name, row.solver)).collect_vec();
    ensure!(workloads.len() + judgings.len() > 0, "no workload is named like `{only}`");

    let scratch = tempfile::tempdir_in(workspace::target_directory())?;
    let bench = Bench {
        others: build(&workloads, scratch.path())?,
        time_limit: arguments::chosen_time_limit(matches)?,
    };

    terminal::print(&line(["workload", "program", "time", "memory", "ours is", ""]))?;
    let seeds = match matches.get_one::<u64>("seed") {
        Some(&seed) => seed..=seed,
        None => 1..=arguments::value(matches, "seeds")?,
    };
    let mut all_agree = true;
    for workload in workloads {
        let input = scratch.path().join("input");
        let seed = bench.worst_seed(workload, seeds.clone(), &input)?;
        fs::write(&input, (workload.make)(&mut Random::new(seed)))?;
        all_agree &= report(workload, seed, &bench.measure(workload, &input)?)?;
    }
    for judging in judgings {
        all_agree &= judging.measure(scratch.path())?;
    }
    terminal::print(if all_agree {
        "All answers agree.\n"
    } else {
        "Some answers differ or are missing.\n"
    })?;
    Ok(all_agree)
}

/// Builds every program that the `workloads` run, and returns the paths of those that are not
/// solvers.
fn build(workloads: &[&Workload], folder: &Path) -> Result<HashMap<&'static str, PathBuf>> {
    if workloads.is_empty() {
        return Ok(HashMap::new());
    }
    workspace::build_solvers(Profile::Release)?;
    workspace::build(Profile::Release, &["--package", "xtask", "--examples"])?;

    let mut others = HashMap::new();
    for rival in workloads.iter().filter_map(|workload| workload.rival) {
        others.insert(rival, workspace::program(Profile::Release, &format!("examples/{rival}")));
    }
    for workload in workloads.iter().unique_by(|workload| workload.baseline.name()) {
        if let Baseline::Cpp(name) = workload.baseline {
            others.extend(compile(name, folder)?.map(|path| (name, path)));
        }
    }
    Ok(others)
}

/// Compiles a C++ baseline into `folder`. If g++ or GMP is missing, it says so and returns `None`.
fn compile(baseline: &str, folder: &Path) -> Result<Option<PathBuf>> {
    let source = workspace::root().join(format!("xtask/baselines/{baseline}.cpp"));
    let text =
        fs::read_to_string(&source).with_context(|| format!("cannot read {}", source.display()))?;
    let libraries: &[&str] = if text.contains("<gmpxx.h>") { &["-lgmpxx", "-lgmp"] } else { &[] };

    let program = folder.join(baseline);
    let mut compiler = Command::new("g++");
    compiler.arg(source).arg("-o").arg(&program).stderr(Stdio::null());
    compiler.args(["-O3", "-march=native", "-std=c++17"]).args(libraries);
    let is_built = compiler.status().is_ok_and(|status| status.success());
    if !is_built {
        let needs = if libraries.is_empty() { "g++" } else { "g++ and GMP (Debian: libgmp-dev)" };
        terminal::note(&format!("Skipping the baseline {baseline}: it needs {needs}."));
    }
    Ok(is_built.then_some(program))
}

impl Bench {
    /// Finds the seed with our least speed-up, or the first on which the answers differ. With no
    /// baseline, it finds the seed on which we take longest.
    fn worst_seed(
        &self,
        workload: &Workload,
        seeds: RangeInclusive<u64>,
        input: &Path,
    ) -> Result<u64> {
        let make = |seed: u64| (workload.make)(&mut Random::new(seed));
        let (mut worst, mut least_speed) = (*seeds.start(), f64::INFINITY);
        if seeds.start() == seeds.end() || make(*seeds.start()) == make(*seeds.end()) {
            return Ok(worst);
        }

        for seed in seeds {
            fs::write(input, make(seed))?;
            let (mut ours, mut baseline) = (ours(workload), self.baseline(workload));
            for _ in 0..LEAST_ROUNDS {
                ours.time(input, LONGEST_RUN)?;
            }
            baseline.iter_mut().try_for_each(|baseline| baseline.time(input, LONGEST_RUN))?;

            let ours = ours.best.context("nothing ran")?;
            let theirs = baseline.and_then(|baseline| baseline.best);
            if !ours.succeeded()
                || theirs
                    .as_ref()
                    .is_some_and(|theirs| answer(workload, theirs) != answer(workload, &ours))
            {
                return Ok(seed);
            }
            let speed =
                theirs.map_or(1.0, |theirs| theirs.wall.as_secs_f64()) / ours.wall.as_secs_f64();
            if speed < least_speed {
                (worst, least_speed) = (seed, speed);
            }
        }
        Ok(worst)
    }

    fn other(&self, workload: &Workload, name: &str) -> Option<Contender> {
        Some(Contender::new(name, self.others.get(name)?, workload.modulus))
    }

    fn baseline(&self, workload: &Workload) -> Option<Contender> {
        let name = workload.baseline.name();
        match workload.baseline {
            Baseline::Cpp(_) => self.other(workload, name),
            Baseline::PlainAnswer { .. } => Some(Contender::new(name, &binary(workload), [])),
        }
    }

    /// Times every command of a row, and returns them with ours first. Ours alternates with the
    /// baseline, so that other load on the machine affects both alike.
    fn measure(&self, workload: &Workload, input: &Path) -> Result<Vec<Contender>> {
        let mut contenders = chain!([ours(workload)], self.baseline(workload)).collect_vec();
        let (started, mut rounds) = (Instant::now(), 0);
        while rounds < LEAST_ROUNDS || started.elapsed() < LEAST_TIME {
            contenders.iter_mut().try_for_each(|contender| contender.time(input, LONGEST_RUN))?;
            rounds += 1;
        }

        for mut contender in self.for_comparison(workload)? {
            let started = Instant::now();
            while started.elapsed() < LEAST_TIME.min(self.time_limit) / 4
                || contender.best.is_none()
            {
                contender.time(input, self.time_limit)?;
            }
            contenders.push(contender);
        }

        contenders
            .iter_mut()
            .try_for_each(|contender| contender.measure_memory(input, LONGEST_RUN))?;
        Ok(contenders)
    }

    /// The programs that are timed only for comparison, with no target: the textbook methods and
    /// the rival. The list is empty for a row that passes extra flags to our binary.
    fn for_comparison(&self, workload: &Workload) -> Result<Vec<Contender>> {
        if !workload.flags.is_empty() {
            return Ok(Vec::new());
        }
        let methods = workspace::textbook_methods(&binary(workload))?;
        let textbook = methods.iter().map(|name| with_flags(workload, name, &["--method", name]));
        Ok(chain!(textbook, workload.rival.and_then(|name| self.other(workload, name))).collect())
    }
}

fn binary(workload: &Workload) -> PathBuf {
    workspace::program(Profile::Release, workload.solver)
}

/// Our binary, with the row's flags and modulus.
fn ours(workload: &Workload) -> Contender {
    let name = if workload.flags.is_empty() { "auto".into() } else { workload.flags.join(" ") };
    with_flags(workload, &name, workload.flags)
}

fn with_flags(workload: &Workload, name: &str, flags: &[&str]) -> Contender {
    let modulus = workload.modulus.into_iter().flat_map(|modulus| ["--mod", modulus]);
    Contender::new(name, &binary(workload), chain!(flags.iter().copied(), modulus))
}

/// The first line of a run's output. If the row has a modulus, an exact count is reduced by it.
fn answer(workload: &Workload, run: &Run) -> String {
    let line = run.stdout.lines().next().unwrap_or_default();
    let remainder = workload.modulus.filter(|_| !line.is_empty()).and_then(|modulus| {
        let modulus: u128 = modulus.parse().ok()?;
        let mut digits = line.chars().map(|character| character.to_digit(10));
        digits.try_fold(0, |rest, digit| Some((10 * rest + u128::from(digit?)) % modulus))
    });
    remainder.map_or_else(|| line.to_owned(), |remainder| remainder.to_string())
}

/// Prints a line for each contender, and tells whether all that finished agree with ours.
fn report(workload: &Workload, seed: u64, contenders: &[Contender]) -> Result<bool> {
    let ours = contenders[0].best.as_ref().context("nothing ran")?;
    let mut agree = ours.succeeded();
    for (index, Contender { name, best, megabytes, .. }) in contenders.iter().enumerate() {
        let Some(run) = best else { continue };
        let ratio = run.wall.as_secs_f64() / ours.wall.as_secs_f64();
        let is_alike = run.succeeded() && answer(workload, run) == answer(workload, ours);
        let remark = match run.termination {
            TOO_COSTLY => "refuses it as too costly".to_owned(),
            Termination::OutOfTime => "stopped".to_owned(),
            _ if is_alike && index == 0 => format!("seed {seed}"),
            _ if is_alike && name != workload.baseline.name() => String::new(),
            _ if is_alike => {
                let memory = against_memory_target(workload, contenders[0].megabytes, *megabytes);
                against_target(ratio, workload.target) + &memory.unwrap_or_default()
            }
            termination => {
                agree = false;
                if run.succeeded() {
                    "ANSWER DIFFERS".to_owned()
                } else {
                    format!("FAILED: {termination}")
                }
            }
        };

        let over = if run.succeeded() { "" } else { ">" };
        let mut cells = [
            format!("{over}{}", milliseconds(run.wall)),
            megabytes.map_or(String::new(), |megabytes| format!("{megabytes:.1} MB")),
            if index == 0 { String::new() } else { format!("{over}{ratio:.2}x") },
        ];
        if run.termination == TOO_COSTLY {
            cells.fill(String::new());
        }
        let title = if index == 0 { workload.name } else { "" };
        terminal::print(&line([title, name, &cells[0], &cells[1], &cells[2], &remark]))?;
    }
    Ok(agree)
}

fn against_target(ratio: f64, target: f64) -> String {
    let target_text = (target * 100.0).round() / 100.0;
    format!("target {target_text}x{}", missed_if(ratio < target))
}

/// A remark that compares our peak memory with the baseline's, and with the row's target. It is
/// `None` if the row has no target for memory, or memory was not measured.
fn against_memory_target(
    workload: &Workload,
    ours: Option<f64>,
    baseline: Option<f64>,
) -> Option<String> {
    let Baseline::PlainAnswer { memory_factor } = workload.baseline else { return None };
    let ratio = ours? / baseline?;
    let mark = missed_if(ratio > memory_factor);
    Some(format!("; {ratio:.1}x its memory, target {memory_factor}x{mark}"))
}

fn missed_if(is_missed: bool) -> &'static str {
    if is_missed { ": MISSED" } else { "" }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

fn line([workload, program, time, memory, ratio, remark]: [&str; 6]) -> String {
    format!("{workload:<21} {program:<19}{time:>12}{memory:>12}{ratio:>10}  {remark}")
        .trim_end()
        .to_owned()
        + "\n"
}

//! `cargo xtask bench`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use grid_judge::cli::{Status, positive};
use grid_judge::problems::{self, Problem, Random};
use grid_judge::run::{Job, Limits, MEGABYTE, Output, Runner, Termination};
use grid_judge::terminal;
use itertools::{Itertools, chain, iproduct};

use crate::workloads::{self, Workload};
use crate::workspace::{self, Programs};

const LEAST_ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Time our binaries beside the baselines, whole process, and check that the answers agree
#[derive(clap::Args)]
pub struct Arguments {
    /// Only these problems
    #[arg(value_name = "PROBLEM", value_parser = problems::find)]
    problems: Vec<&'static Problem>,
    /// Only the workloads whose name holds this
    #[arg(long, value_name = "WORD", default_value = "", hide_default_value = true)]
    only: String,
    /// For the workloads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// When to stop a textbook method or another crate
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, value_parser = positive)]
    time_limit: f64,
}

struct Contender {
    name: String,
    command: Vec<OsString>,
    /// The fastest run so far.
    best: Option<Output>,
}

impl Contender {
    fn new<'w>(name: &str, program: &Path, words: impl IntoIterator<Item = &'w str>) -> Self {
        let command = chain!([program.into()], words.into_iter().map(Into::into)).collect();
        Self { name: name.to_owned(), command, best: None }
    }

    fn race(&mut self, runner: &Runner, input: &Path, wall: Duration) -> Result<()> {
        let run = runner.run(&Job {
            input: Some(input),
            ..Job::new(self.command.clone(), Limits::generous(wall))
        })?;
        // A failure is never hidden behind a success.
        self.best =
            chain!(self.best.take(), [run]).min_by_key(|run| (run.succeeded(), run.usage.wall));
        Ok(())
    }
}

struct Bench {
    runner: Runner,
    /// Ours and the rivals, and the baselines that could be compiled.
    programs: Programs,
    time_limit: Duration,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solvers = workspace::solvers(&arguments.problems);
    let workloads: Vec<(&Problem, &Workload)> = iproduct!(solvers, workloads::ALL)
        .filter(|(solver, workload)| {
            workload.solver == solver.name && workload.name.contains(&arguments.only)
        })
        .collect();
    ensure!(!workloads.is_empty(), "no workload is named like `{}`", arguments.only);

    let mut programs = workspace::build_for_release()?;
    for rival in workloads.iter().filter_map(|(_, workload)| workload.rival).unique() {
        programs.extend(workspace::build("release", &["--package", "xtask", "--example", rival])?);
    }
    let runner = Runner::new()?;
    let folder = runner.folder()?;
    for baseline in workloads.iter().map(|(_, workload)| workload.baseline).unique() {
        programs.extend(
            compile(&runner, baseline, folder.path())?.map(|path| (baseline.to_owned(), path)),
        );
    }
    let bench =
        Bench { runner, programs, time_limit: Duration::from_secs_f64(arguments.time_limit) };

    terminal::print(&line(["workload", "program", "time", "memory", "ours is", ""]))?;
    let mut all_agree = true;
    for (solver, workload) in workloads {
        let input = folder.path().join("input");
        fs::write(&input, (workload.make)(&mut Random::new(arguments.seed)))?;
        all_agree &= report(workload, &bench.measure(solver, workload, &input)?)?;
    }
    terminal::print(if all_agree {
        "All answers agree.\n"
    } else {
        "Some answers differ or are missing.\n"
    })?;
    Ok(Status::passed_if(all_agree))
}

/// `None`, with a message, where g++ or GMP is missing.
fn compile(runner: &Runner, baseline: &str, folder: &Path) -> Result<Option<PathBuf>> {
    let source = workspace::root().join(format!("xtask/baselines/{baseline}.cpp"));
    let text =
        fs::read_to_string(&source).with_context(|| format!("cannot read {}", source.display()))?;
    let libraries: &[&str] = if text.contains("<gmpxx.h>") { &["-lgmpxx", "-lgmp"] } else { &[] };
    let program = folder.join(baseline);
    let flags = chain!(&["-O3", "-march=native", "-std=c++17"], libraries).map(Into::into);
    let command = chain!(["g++".into(), source.into(), "-o".into(), program.clone().into()], flags)
        .collect_vec();
    let run = runner.run(&Job::new(command, Limits::generous(Duration::from_secs(120))))?;
    if !run.succeeded() {
        let needs = if libraries.is_empty() { "g++" } else { "g++ and GMP (Debian: libgmp-dev)" };
        terminal::note(&format!("Skipping the baseline {baseline}: it needs {needs}."));
    }
    Ok(run.succeeded().then_some(program))
}

impl Bench {
    /// Ours first. It alternates with the baseline, so that both meet the same noise.
    fn measure(
        &self,
        solver: &Problem,
        workload: &Workload,
        input: &Path,
    ) -> Result<Vec<Contender>> {
        let binary = self.programs.get(solver.name).context("a solver's binary is missing")?;
        let by_method = |method: &str| {
            let modulus = workload.modulus.into_iter().flat_map(|modulus| ["--mod", modulus]);
            Contender::new(method, binary, chain!(["--method", method], modulus))
        };
        let other =
            |name: &str| Some(Contender::new(name, self.programs.get(name)?, workload.modulus));
        let mut pair: Vec<Contender> =
            chain!([by_method("auto")], other(workload.baseline)).collect();
        let (started, mut rounds) = (Instant::now(), 0);
        while rounds < LEAST_ROUNDS || started.elapsed() < LEAST_TIME {
            pair.iter_mut()
                .try_for_each(|it| it.race(&self.runner, input, Duration::from_secs(300)))?;
            rounds += 1;
        }
        let textbook = solver.textbook_methods.iter().map(|method| by_method(method));
        for mut contender in chain!(textbook, workload.rival.and_then(other)) {
            let started = Instant::now();
            while started.elapsed() < LEAST_TIME.min(self.time_limit) / 4
                || contender.best.is_none()
            {
                contender.race(&self.runner, input, self.time_limit)?;
            }
            pair.push(contender);
        }
        Ok(pair)
    }
}

/// Prints a line for each contender, and tells whether all that finished agree with ours.
fn report(workload: &Workload, contenders: &[Contender]) -> Result<bool> {
    let runs: Vec<(&str, &Output)> =
        contenders.iter().filter_map(|it| Some((it.name.as_str(), it.best.as_ref()?))).collect();
    let (ours, mut agree) = (runs[0].1, runs[0].1.succeeded());
    for (index, (name, run)) in runs.into_iter().enumerate() {
        let ratio = run.usage.wall.as_secs_f64() / ours.usage.wall.as_secs_f64();
        let remark = match run.termination {
            Termination::Exit(3) => "refuses it as too costly".to_owned(),
            Termination::OutOfWallTime | Termination::OutOfCpuTime | Termination::OutOfMemory => {
                "stopped".to_owned()
            }
            Termination::Exit(0) if run.stdout == ours.stdout && name != workload.baseline => {
                String::new()
            }
            Termination::Exit(0) if run.stdout == ours.stdout => {
                format!(
                    "target {}x{}",
                    workload.target,
                    if ratio < workload.target { ": MISSED" } else { "" }
                )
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
            format!("{over}{:.1} ms", run.usage.wall.as_secs_f64() * 1e3),
            format!("{over}{:.1} MB", run.usage.memory as f64 / MEGABYTE as f64),
            if index == 0 { String::new() } else { format!("{over}{ratio:.1}x") },
        ];
        if run.termination == Termination::Exit(3) {
            cells.fill(String::new());
        }
        let title = if index == 0 { workload.name } else { "" };
        terminal::print(&line([title, name, &cells[0], &cells[1], &cells[2], &remark]))?;
    }
    Ok(agree)
}

fn line([workload, program, time, memory, ratio, remark]: [&str; 6]) -> String {
    format!("{workload:<17} {program:<19}{time:>12}{memory:>12}{ratio:>10}  {remark}")
        .trim_end()
        .to_owned()
        + "\n"
}

//! The rows that time the judge as it accepts a right solution. Their baseline is the naive way to
//! judge: to start the solution once for each small case.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{LEAST_ROUNDS, LONGEST_RUN, against_target, line, milliseconds};
use crate::process::{self, Run};
use crate::terminal;
use crate::workspace::{self, Profile};

pub struct Judging {
    pub name: &'static str,
    pub solver: &'static str,
    problem: &'static str,
    /// The file name of a right solution in the judge's `tests/solutions`.
    solution: &'static str,
    /// Builds the solution at the first path in the folder at the second, and returns the command
    /// that starts it.
    prepare: fn(&Path, &Path) -> Result<Vec<OsString>>,
    target: f64,
}

pub const ALL: &[Judging] = &[
    Judging {
        name: "judge-java",
        solver: "pipe-move",
        problem: "17070",
        solution: "Pipe.java",
        prepare: java,
        target: 6.0,
    },
    Judging {
        name: "judge-python",
        solver: "road-count",
        problem: "1577",
        solution: "road.py",
        prepare: python,
        target: 4.0,
    },
];

/// The number of times that the baseline starts the solution. The judge runs at least this many
/// small cases, and may run more. So the speed-up that we report is never greater than the true
/// one.
const SMALL_CASES: usize = 200;

fn java(source: &Path, folder: &Path) -> Result<Vec<OsString>> {
    let main = folder.join("Main.java");
    std::fs::copy(source, &main)?;
    ensure!(Command::new("javac").arg(main).status()?.success(), "javac failed");
    Ok(vec!["java".into(), "-cp".into(), folder.into(), "Main".into()])
}

/// Finds the real interpreter. `python3` may be a version manager's slow script, and it would be
/// unfair to make the baseline start that for each case.
fn python(source: &Path, _: &Path) -> Result<Vec<OsString>> {
    let asked =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output()?;
    Ok(vec![String::from_utf8(asked.stdout)?.trim().into(), source.into()])
}

impl Judging {
    /// Prints the row, and tells whether the solution was accepted. If the solution cannot be built
    /// or run, for example because Java or Python is not installed, the row is skipped and the
    /// result is `true`.
    pub fn measure(&self, scratch: &Path) -> Result<bool> {
        let source =
            workspace::root().join("crates/grid-judge/tests/solutions").join(self.solution);
        let sample = workspace::testdata().join(self.solver).join("sample/1.in");
        let one_by_one = match self.one_by_one(&source, &sample, scratch) {
            Ok(time) => time,
            Err(cause) => {
                terminal::note(&format!("Skipping {}: {cause:#}", self.name));
                return Ok(true);
            }
        };

        workspace::build(Profile::Release, &["--package", "grid-judge"])?;
        let mut runs: Vec<Run> = Vec::new();
        for _ in 0..LEAST_ROUNDS {
            let mut judge = Command::new(workspace::program(Profile::Release, "grid-judge"));
            runs.push(process::run(judge.arg(self.problem).arg(&source), &sample, LONGEST_RUN)?);
        }
        let is_accepted = runs.iter().all(Run::succeeded);
        let ours = runs.iter().map(|run| run.wall).min().context("nothing ran")?;

        let ratio = one_by_one.as_secs_f64() / ours.as_secs_f64();
        let remark =
            if is_accepted { against_target(ratio, self.target) } else { "NOT ACCEPTED".into() };
        terminal::print(&line([self.name, "grid-judge", &milliseconds(ours), "", "", ""]))?;
        let (time, ratio) = (milliseconds(one_by_one), format!("{ratio:.1}x"));
        terminal::print(&line(["", "a start a case", &time, "", &ratio, &remark]))?;
        Ok(is_accepted)
    }

    /// Times the baseline, which starts the solution once for each small case. Every run gets the
    /// sample input. No case is quicker to solve than the sample, so this choice cannot make the
    /// baseline look slower than it is.
    fn one_by_one(&self, source: &Path, sample: &Path, scratch: &Path) -> Result<Duration> {
        let started = std::time::Instant::now();
        let words = (self.prepare)(source, scratch)?;
        for _ in 0..SMALL_CASES {
            let run = process::run(Command::new(&words[0]).args(&words[1..]), sample, LONGEST_RUN)?;
            ensure!(run.succeeded(), "{} failed: {}", self.solution, run.stderr);
        }
        Ok(started.elapsed())
    }
}

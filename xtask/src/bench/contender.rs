//! One of the commands that a row of the benchmark compares, and its best run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use itertools::chain;

use crate::process::{self, Run};
use crate::workspace::{self, Profile};

const MEGABYTE: f64 = 1024.0 * 1024.0;

pub struct Contender {
    pub name: String,
    program: PathBuf,
    arguments: Vec<String>,
    /// The fastest run so far.
    pub best: Option<Run>,
    /// The peak memory, once it has been measured.
    pub megabytes: Option<f64>,
}

impl Contender {
    pub fn new<'w>(name: &str, program: &Path, words: impl IntoIterator<Item = &'w str>) -> Self {
        Self {
            name: name.to_owned(),
            program: program.to_owned(),
            arguments: words.into_iter().map(str::to_owned).collect(),
            best: None,
            megabytes: None,
        }
    }

    /// Runs the command once more, and keeps the run if it is the best so far.
    pub fn time(&mut self, input: &Path, limit: Duration) -> Result<()> {
        let run = process::run(Command::new(&self.program).args(&self.arguments), input, limit)?;
        // A failed run sorts first, so that a later success cannot hide it.
        self.best = chain!(self.best.take(), [run]).min_by_key(|run| (run.succeeded(), run.wall));
        Ok(())
    }

    /// Measures the peak memory in a run of its own, if the command has been seen to finish.
    pub fn measure_memory(&mut self, input: &Path, limit: Duration) -> Result<()> {
        if self.best.as_ref().is_some_and(Run::succeeded) {
            let mut command =
                Command::new(workspace::program(Profile::Release, "examples/peak_memory"));
            let run = process::run(command.arg(&self.program).args(&self.arguments), input, limit)?;
            self.megabytes = run.stdout.trim().parse().ok().map(|bytes: f64| bytes / MEGABYTE);
        }
        Ok(())
    }
}

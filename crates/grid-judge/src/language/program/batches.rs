//! Batch runs: running a program on many small inputs with one start of its runtime. The program
//! that does this is the language's *batch runner*. Without a batch runner, each input gets its own
//! process, but one launcher starts all of those processes.
//!
//! Starting a runtime takes far longer than a small case does. A batch run only shows an output,
//! and gives no verdict: whatever does not look right is run again in a process of its own.

use std::time::Duration;

use itertools::Itertools;

use super::build::Program;
use super::running::{Call, Mode};
use crate::Result;
use crate::language::interface::JOBS_FILE;
use crate::language::run::{BatchOutput, Fill, Request, Run};
use crate::language::source::RELATIVE_STDIN;
use crate::language::tools::Launch;
use crate::process::{Limits, MOST_TIME_OUTS, Termination, Usage};
use crate::support::encoding::decode_output;

/// The time allowed for starting the runtime, on top of the time of each job.
const START_UP: Duration = Duration::from_secs(2);
/// The CPU time after which a batch is stopped. For a program that is this slow, starting the
/// runtime is a small part of the time, so a batch saves little.
const MOST_CPU: Duration = Duration::from_secs(3);
/// The most times that a batch runner is started for one batch. A job that hangs ends the runner,
/// which must then be started again for the remaining jobs.
const MOST_STARTS: usize = 4;
/// The fewest inputs for which `call_all` uses a batch runner. With fewer inputs, starting the
/// runner costs more time than it saves.
const SMALLEST_BATCH: usize = 8;
/// The longest line of a batch runner. A runner keeps up to 64 KB of a job's output, and prints
/// that in hexadecimal after the job's time.
const LONGEST_LINE: u64 = 1 << 18;

/// One job of a batch: one program on one input.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub launch: &'a Launch,
    pub input: &'a str,
}

impl Program {
    pub(super) fn outputs_on(
        &self,
        inputs: &[&str],
        limits: Limits,
    ) -> Result<Vec<Option<BatchOutput>>> {
        // A batch provides no input files. A program that reads one fails in the batch, and is then
        // run again in its own process, where the file is provided.
        let request = Request { gives_files: false, ..Request::new("", limits) };
        let launch = &self.recipe.launch;
        if let Some(runner) = self.batch_runner() {
            let jobs = inputs.iter().map(|input| Job { launch, input }).collect_vec();
            return self.run_jobs(runner, &jobs, &request, MOST_STARTS);
        }

        let calls = inputs.iter().map(|input| Call::on(input)).collect_vec();
        let if_sound = |run: Run| {
            let is_sound = run.termination == Termination::Exit(0)
                && run.written_file.is_none()
                && run.usage.memory <= request.limits.memory;
            is_sound.then_some(BatchOutput { stdout: run.stdout, time: run.usage.cpu })
        };
        let runs = self.start_all(launch, Mode::Plain, &request, &calls, MOST_CPU)?;
        Ok(runs.into_iter().map(if_sound).pad_using(calls.len(), |_| None).collect())
    }

    /// Runs the program on each of the `calls`, in the quickest way that is safe. The result is
    /// shorter than `calls` if several runs were out of time.
    pub fn call_all(
        &self,
        calls: &[Call<'_>],
        fill: Option<Fill>,
        limits: Limits,
    ) -> Result<Vec<Run>> {
        let launch = &self.recipe.launch;
        let request = Request::new("", limits);
        let mode = fill.map_or(Mode::Plain, Mode::Sanitized);
        let has_only_inputs = calls.iter().all(|call| call.arguments.is_empty());
        let reads_a_file = self.build.as_ref().is_some_and(|build| {
            has_only_inputs
                && (!build.input_files.is_empty() || build.source.text.contains(RELATIVE_STDIN))
        });
        // A batch provides no input files. Most programs that need one fail in the batch, and are
        // then run again alone. But a C program usually ignores a failed `freopen`, prints nonsense
        // and exits normally. So a native program that reads a file is never run in a batch.
        let needs_its_file = reads_a_file && matches!(launch, Launch::Words(_));
        let is_worth_a_batch = has_only_inputs && calls.len() >= SMALLEST_BATCH && !needs_its_file;
        let runner = is_worth_a_batch.then(|| self.batch_runner()).flatten();
        if runner.is_none() && !reads_a_file {
            return self.start_all(launch, mode, &request, calls, Duration::MAX);
        }

        let mut outputs = Vec::new();
        if let Some(runner) = runner {
            let jobs = calls.iter().map(|call| Job { launch, input: call.input }).collect_vec();
            outputs =
                self.run_jobs(runner, &jobs, &Request { gives_files: false, ..request }, 1)?;
        }
        let mut runs: Vec<Run> = Vec::new();
        for (call, output) in calls.iter().zip(outputs.into_iter().pad_using(calls.len(), |_| None))
        {
            runs.push(match output {
                Some(BatchOutput { stdout, time }) => {
                    Run { usage: Usage { cpu: time, ..Usage::default() }, ..Run::printing(stdout) }
                }
                None => self.start(launch, mode, &Request { input: call.input, ..request })?,
            });
            if runs.iter().filter(|run| run.termination.is_a_time_out()).count() >= MOST_TIME_OUTS {
                break;
            }
        }
        Ok(runs)
    }

    /// Whether one start of its runtime can run this program on many inputs.
    pub fn has_a_batch_runner(&self) -> bool {
        self.batch_runner().is_some()
    }

    fn batch_runner(&self) -> Option<&Launch> {
        let build = self.build.as_ref()?;
        let find = || build.toolchain.batch_runner(&self.recipe.launch, &build.source.text);
        build.batch_runner.get_or_init(find).as_ref()
    }

    /// What each job printed, if it ended well. The `request` has the limits of one job. A job that
    /// hangs ends the runtime, and the rest then go on in a new one, up to `most_starts` in all.
    pub(super) fn run_jobs(
        &self,
        runner: &Launch,
        jobs: &[Job<'_>],
        request: &Request<'_>,
        most_starts: usize,
    ) -> Result<Vec<Option<BatchOutput>>> {
        let mut outputs = Vec::new();
        for _ in 0..most_starts {
            let rest = &jobs[outputs.len()..];
            if rest.is_empty() || (request.is_cancelled)() {
                break;
            }
            let ended = self.start_runner(runner, rest, request)?;
            outputs.extend(if ended.is_empty() { vec![None] } else { ended });
            if outputs.iter().flatten().map(|output| output.time).sum::<Duration>() >= MOST_CPU {
                break;
            }
        }
        outputs.resize(jobs.len(), None);
        Ok(outputs)
    }

    fn start_runner(
        &self,
        runner: &Launch,
        jobs: &[Job<'_>],
        request: &Request<'_>,
    ) -> Result<Vec<Option<BatchOutput>>> {
        let mut list = jobs.iter().map(Job::line).join("\n");
        let milliseconds = request.limits.cpu.as_millis().max(1).to_string();
        let mut arguments = vec![milliseconds, JOBS_FILE.to_owned()];
        // For a native program, the batch runner is linked into the program's own executable, so
        // the user's code would see any arguments. The time limit is therefore passed in the first
        // line of the jobs file, and no arguments are given.
        if matches!(runner, Launch::Words(_)) {
            list = format!("{}\n{list}\n", arguments[0]);
            arguments.clear();
        }
        let call =
            Call { arguments, files: vec![(JOBS_FILE.to_owned(), &list)], ..Call::default() };
        let limits = Limits {
            cpu: START_UP + (request.limits.cpu * jobs.len() as u32).min(MOST_CPU),
            idle: START_UP + request.limits.idle,
            stdout: LONGEST_LINE * jobs.len() as u64,
            ..request.limits
        };
        let run = self.start_call(runner, Mode::Plain, &Request { limits, ..*request }, call)?;

        // All outputs of the batch are dropped if a job left a file, because that file could have
        // affected a later job. They are also dropped if a job bypassed the runner and wrote to the
        // real stdout, which shows as a malformed or extra line.
        let whole_lines = run.stdout.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let outputs: Option<Vec<_>> =
            whole_lines.map(|line| parse(line.trim_end_matches(['\r', '\n']))).collect();
        let is_sound = run.written_file.is_none() && run.usage.memory <= limits.memory;
        Ok(outputs
            .filter(|outputs| is_sound && outputs.len() <= jobs.len())
            .unwrap_or_else(|| vec![None; jobs.len()]))
    }
}

impl Job<'_> {
    fn line(&self) -> String {
        let program = match self.launch {
            Launch::Hosted { entry, .. } => entry,
            Launch::Script { text, .. } => text,
            Launch::Words(_) | Launch::Shell(_) => "",
        };
        format!("{} {}", hex::encode(program), hex::encode(self.input))
    }
}

/// Reads a batch runner's line about one job. The outer `None` means that the runner did not print
/// this line, and the inner one that the job did not end well.
fn parse(line: &str) -> Option<Option<BatchOutput>> {
    if line == "-" {
        return Some(None);
    }
    let (microseconds, output) = line.split_once(' ')?;
    Some(Some(BatchOutput {
        time: Duration::from_micros(microseconds.parse().ok()?),
        stdout: decode_output(&hex::decode(output).ok()?),
    }))
}

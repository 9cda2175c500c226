//! Many short runs at once: in one JVM, in forks of one Python or of the program itself, or else through one launcher.
//!
//! Starting the runtime takes far longer than a small case does. A run here only shows an output.
//! It is no verdict: whatever does not look right is run again in a process of its own.

use std::time::Duration;

use itertools::Itertools;

use super::Program;
use super::builder::Launch;
use super::running::{Call, RELATIVE_STDIN};
use crate::Result;
use crate::language::solution::{BatchOutput, Fill, Request, Run};
use crate::language::source::tokens::{Syntax, tokens};
use crate::process::{Limits, MOST_TIME_OUTS, Termination, Usage, system};
use crate::support::encoding::decode_output;

pub const JAVA_FILE: &str = "grid_judge/Batch.java";
pub const JAVA: &str = program_text!("supplied/Batch.java");
const PYTHON: &str = program_text!("supplied/batch.py");
const JOBS_FILE: &str = "batch.jobs";

/// With these a program can reach past the screen, or leave something behind for the next job.
const BEYOND_THE_JVM: &[&str] = &[
    "FileDescriptor",
    "FileOutputStream",
    "FileWriter",
    "Files",
    "RandomAccessFile",
    "Runtime",
    "ProcessBuilder",
    "setDaemon",
    "Executors",
    "ForkJoinPool",
    "CompletableFuture",
    "Timer",
    "forName",
    "setDefault",
    "Throwable",
    "Error",
    // From JDK 25. It keeps one reader of stdin for the whole JVM.
    "IO",
];
const BEYOND_THE_FORK: &[&str] =
    &["signal", "__file__", "fork", "multiprocessing", "daemon", "setDaemon", "_thread"];

/// For the runtime itself, on top of the time of each job.
const START_UP: Duration = Duration::from_secs(2);
/// A program that takes this long on one batch is too slow for screening to save much.
const MOST_CPU: Duration = Duration::from_secs(3);
/// Where more cases than this hang a screen, it saves no time.
const MOST_STARTS: usize = 4;
/// Fewer inputs do not pay for the start of a shared runtime.
const SMALLEST_BATCH: usize = 8;
/// Twice what the screens keep of an output, since it comes in hexadecimal, and a little more.
const LONGEST_LINE: u64 = 1 << 18;

/// One program on one input.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub launch: &'a Launch,
    pub input: &'a str,
}

impl Program {
    pub(super) fn run_screened(
        &self,
        inputs: &[&str],
        limits: Limits,
    ) -> Result<Vec<Option<BatchOutput>>> {
        // A program that needs its input file fails here, and then gets it in a run of its own.
        let request = Request { gives_files: false, ..Request::new("", limits) };
        let launch = &self.recipe.launch;
        if self.can_be_screened() || self.holds_a_screen() {
            let jobs = inputs.iter().map(|input| Job { launch, input }).collect_vec();
            return self.screen(&jobs, &request, MOST_STARTS);
        }

        let calls = inputs.iter().map(|input| Call::on(input)).collect_vec();
        let if_sound = |run: Run| {
            let is_sound = run.termination == Termination::Exit(0)
                && run.written_file.is_none()
                && run.usage.memory <= request.limits.memory;
            is_sound.then_some(BatchOutput { stdout: run.stdout, time: run.usage.cpu })
        };
        let runs = self.start_all(launch, &request, &calls, MOST_CPU)?;
        Ok(runs.into_iter().map(if_sound).pad_using(calls.len(), |_| None).collect())
    }

    /// Its runs on the `calls`, made in the quickest way. There are fewer if several were out of time.
    pub fn call_all(
        &self,
        calls: &[Call<'_>],
        fill: Option<Fill>,
        limits: Limits,
    ) -> Result<Vec<Run>> {
        let launch = &self.recipe.launch;
        let request = Request { fill, ..Request::new("", limits) };
        let has_only_inputs = calls.iter().all(|call| call.arguments.is_empty());
        let reads_a_file = self.build.as_ref().is_some_and(|build| {
            has_only_inputs
                && (!build.input_files.is_empty() || build.source.text.contains(RELATIVE_STDIN))
        });
        // Machine code goes on in silence when its input file is not there.
        let is_screened = has_only_inputs
            && calls.len() >= SMALLEST_BATCH
            && (self.can_be_screened() || fill.is_none() && !reads_a_file && self.holds_a_screen());
        if !is_screened && !reads_a_file {
            return self.start_all(launch, &request, calls, Duration::MAX);
        }

        let mut outputs = Vec::new();
        if is_screened {
            let jobs = calls.iter().map(|call| Job { launch, input: call.input }).collect_vec();
            outputs = self.screen(&jobs, &Request { gives_files: false, ..request }, 1)?;
        }
        let mut runs: Vec<Run> = Vec::new();
        for (call, output) in calls.iter().zip(outputs.into_iter().pad_using(calls.len(), |_| None))
        {
            runs.push(match output {
                Some(BatchOutput { stdout, time }) => {
                    Run { usage: Usage { cpu: time, ..Usage::default() }, ..Run::printing(stdout) }
                }
                None => self.start(launch, &Request { input: call.input, ..request })?,
            });
            if runs.iter().filter(|run| run.termination.is_a_time_out()).count() >= MOST_TIME_OUTS {
                break;
            }
        }
        Ok(runs)
    }

    /// Whether this program, and any small edit of it, behaves in a screen as it does alone.
    pub(super) fn can_be_screened(&self) -> bool {
        let (Some(source), Some(syntax)) = (self.source(), self.language.and_then(|it| it.syntax))
        else {
            return false;
        };
        let uses =
            |names: &[&str]| tokens(&source.text, syntax).iter().any(|it| names.contains(&it.text));
        match syntax {
            Syntax::Java => !uses(BEYOND_THE_JVM),
            Syntax::Python => system::CAN_FORK && !uses(BEYOND_THE_FORK),
            Syntax::C | Syntax::JavaScript => false,
        }
    }

    /// Whether `batch.c` was linked in, which a build may have had to do without.
    fn holds_a_screen(&self) -> bool {
        let Some(build) = self.build.as_ref().filter(|build| build.options.takes_shortcuts) else {
            return false;
        };
        let names_the_jobs =
            |bytes: Vec<u8>| bytes.windows(JOBS_FILE.len()).any(|it| it == JOBS_FILE.as_bytes());
        *build.holds_a_screen.get_or_init(|| {
            !build.source.text.contains(JOBS_FILE) && self.executable().is_some_and(names_the_jobs)
        })
    }

    /// What each job printed, if it ended well. The `request` has the limits of one job. A job that
    /// hangs ends the runtime, and the rest then go on in a new one, up to `most_starts` in all.
    pub(super) fn screen(
        &self,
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
            let ended = self.screen_once(rest, request)?;
            outputs.extend(if ended.is_empty() { vec![None] } else { ended });
            if outputs.iter().flatten().map(|output| output.time).sum::<Duration>() >= MOST_CPU {
                break;
            }
        }
        outputs.resize(jobs.len(), None);
        Ok(outputs)
    }

    fn screen_once(
        &self,
        jobs: &[Job<'_>],
        request: &Request<'_>,
    ) -> Result<Vec<Option<BatchOutput>>> {
        let screen = match jobs[0].launch {
            Launch::Jvm(jvm) => Launch::Jvm(jvm.with_main_class("grid_judge.Batch")),
            Launch::Script { interpreter, .. } => {
                Launch::Script { interpreter: interpreter.clone(), text: PYTHON.to_owned() }
            }
            Launch::Words(words) => Launch::Words(words.clone()),
            Launch::Shell(_) => return Ok(vec![None; jobs.len()]),
        };
        let mut list = jobs.iter().map(Job::line).join("\n");
        let milliseconds = request.limits.cpu.as_millis().max(1).to_string();
        let mut arguments = vec![milliseconds, JOBS_FILE.to_owned()];
        // The program itself would see arguments.
        if matches!(screen, Launch::Words(_)) {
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
        let runs =
            self.start_all(&screen, &Request { limits, ..*request }, &[call], Duration::MAX)?;
        let Some(run) = runs.first() else { return Ok(Vec::new()) };

        // A file could carry something from one job to the next, and a stray line is a job's own.
        let whole_lines = run.stdout.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let outputs: Option<Vec<_>> =
            whole_lines.map(|line| parse(line.trim_end_matches(['\r', '\n']))).collect();
        let is_sound = run.written_file.is_none() && run.usage.memory <= limits.memory;
        Ok(outputs
            .filter(|it| is_sound && it.len() <= jobs.len())
            .unwrap_or_else(|| vec![None; jobs.len()]))
    }
}

impl Job<'_> {
    fn line(&self) -> String {
        let program = match self.launch {
            Launch::Jvm(jvm) => &jvm.main_class,
            Launch::Script { text, .. } => text,
            Launch::Words(_) | Launch::Shell(_) => "",
        };
        format!("{} {}", hex::encode(program), hex::encode(self.input))
    }
}

/// `None` if it is no line of a screen's.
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

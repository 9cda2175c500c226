//! Compiling a program and running it under limits. Nothing here knows a problem.

mod java;
mod language;
pub mod launcher;
mod program;
mod source;
#[cfg_attr(not(unix), path = "portable.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod system;
mod toolchain;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fmt, thread};

use anyhow::{Context, Result, ensure};
pub use language::Language;
pub use program::{Built, Program};
use serde::{Deserialize, Serialize};
pub use system::MEASURES_RESOURCES;
use tempfile::TempDir;

pub const MEGABYTE: u64 = 1 << 20;
/// How much of each end of stderr is kept.
const STDERR_KEPT: usize = 16 << 10;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C into an error from whatever is running, so that everything is cleaned up.
pub fn watch_for_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

pub fn check_interrupt() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}

/// How many programs to run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Where a program is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Rounded up to whole seconds.
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
    /// `None` leaves the stack as it is.
    pub stack: Option<u64>,
}

impl Limits {
    /// For a program that is trusted but for its time, such as a compiler.
    pub fn generous(wall: Duration) -> Self {
        let cpu = wall * cores() as u32;
        Self { cpu, wall, memory: 4096 * MEGABYTE, output: 256 * MEGABYTE, stack: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    OutOfCpuTime,
    OutOfWallTime,
    OutOfMemory,
    TooMuchOutput,
    Cancelled,
    NotStarted(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(out, "exit status {code}"),
            Self::Signal(number) => out.write_str(&system::signal_name(*number)),
            Self::OutOfCpuTime | Self::OutOfWallTime => out.write_str("the time limit"),
            Self::OutOfMemory => out.write_str("the memory limit"),
            Self::TooMuchOutput => out.write_str("the output limit"),
            Self::Cancelled => out.write_str("a cancellation"),
            Self::NotStarted(cause) => write!(out, "no start ({cause})"),
        }
    }
}

/// What the launcher measured.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// The most resident bytes.
    pub memory: u64,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Its start and its end, if it was long.
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.usage.ending == Ending::Exit(0)
    }
}

pub struct Job<'a> {
    pub command: &'a [OsString],
    /// `None` stays in ours.
    pub directory: Option<&'a Path>,
    pub environment: &'a [(&'a str, &'a str)],
    /// `None` gives it an empty stdin.
    pub input: Option<&'a Path>,
    pub limits: Limits,
}

impl<'a> Job<'a> {
    pub fn new(command: &'a [OsString], limits: Limits) -> Self {
        Self { command, directory: None, environment: &[], input: None, limits }
    }
}

/// Runs jobs, each through a [`launcher`]. Its scratch folder goes when it does.
pub struct Runner {
    launcher: PathBuf,
    scratch: TempDir,
}

impl Runner {
    pub fn new() -> Result<Self> {
        Self::with_launcher(env::current_exe()?)
    }

    /// `launcher` is an xtask binary.
    pub fn with_launcher(launcher: PathBuf) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("xtask-").tempdir();
        Ok(Self { launcher, scratch: scratch.context("cannot make a temporary folder")? })
    }

    /// A fresh folder within the scratch folder.
    pub fn folder(&self) -> Result<TempDir> {
        Ok(tempfile::Builder::new().prefix("job").tempdir_in(&self.scratch)?)
    }

    pub fn run(&self, job: &Job<'_>) -> Result<Run> {
        self.run_until(job, &|| false)
    }

    /// Stops the job early, as [`Ending::Cancelled`], once `cancelled` says so.
    pub fn run_until(&self, job: &Job<'_>, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        check_interrupt()?;
        let output = tempfile::NamedTempFile::new_in(&self.scratch)?;
        let mut command = Command::new(&self.launcher);
        launcher::ask(&mut command, job, output.path())?;
        command.envs(job.environment.iter().copied()).env("TMPDIR", self.scratch.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = job.directory {
            command.current_dir(directory);
        }
        system::start_own_group(&mut command);
        let mut launcher = command.spawn().context("cannot start the launcher")?;
        let mut lifeline = launcher.stdin.take();
        let (report, stderr) = (collect(launcher.stdout.take()), collect(launcher.stderr.take()));
        let report = loop {
            match report.recv_timeout(Duration::from_millis(10)) {
                Err(RecvTimeoutError::Timeout) if check_interrupt().is_ok() && !cancelled() => {}
                Err(RecvTimeoutError::Timeout) => drop(lifeline.take()),
                report => break report.unwrap_or_default(),
            }
        };
        launcher.wait()?;
        check_interrupt()?;
        let stderr = stderr.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        let usage = serde_json::from_slice(&report).with_context(|| {
            format!("the launcher failed: {}", String::from_utf8_lossy(&stderr))
        })?;
        let mut stdout = Vec::new();
        File::open(&output)?.take(job.limits.output).read_to_end(&mut stdout)?;
        Ok(Run { usage, stdout, stderr })
    }
}

/// Reads a pipe to its end on another thread, and keeps its start and its end.
fn collect(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut kept) = (pipe?, Vec::new());
        while io::copy(&mut pipe.by_ref().take(STDERR_KEPT as u64), &mut kept)
            .is_ok_and(|got| got > 0)
        {
            if kept.len() > 2 * STDERR_KEPT {
                kept.drain(STDERR_KEPT..kept.len() - STDERR_KEPT);
            }
        }
        sender.send(kept).ok()
    });
    receiver
}

//! Running a program that was built in this workspace. It is trusted, so only its time is limited.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Exit(i32),
    Signal(ExitStatus),
    OutOfTime,
}

impl fmt::Display for Termination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(out, "exit status {code}"),
            Self::Signal(status) => status.fmt(out),
            Self::OutOfTime => out.write_str("the time limit"),
        }
    }
}

/// What one run of a program did.
pub struct Run {
    pub termination: Termination,
    /// The time from its start to its end.
    pub wall: Duration,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.termination == Termination::Exit(0)
    }
}

/// Runs `command` with the file `input` as its stdin, and kills it after `time_limit`.
pub fn run(command: &mut Command, input: &Path, time_limit: Duration) -> Result<Run> {
    let stdin = File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let started = Instant::now();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;

    // Nothing is ever sent on this channel. Each reading thread drops its sender at the end of its
    // pipe, so waiting for the channel to close is a wait for both pipes, with a time limit.
    let (open, closed) = mpsc::channel::<()>();
    let read_all = |mut pipe: Box<dyn Read + Send>| {
        let open = open.clone();
        thread::spawn(move || -> io::Result<String> {
            let mut bytes = Vec::new();
            pipe.read_to_end(&mut bytes)?;
            drop(open);
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        })
    };
    let stdout = read_all(Box::new(child.stdout.take().context("no pipe")?));
    let stderr = read_all(Box::new(child.stderr.take().context("no pipe")?));
    drop(open);

    let mut status = None;
    if closed.recv_timeout(time_limit) == Err(RecvTimeoutError::Disconnected) {
        // A program may close its pipes and go on running. Most exit at once, and a sleep here
        // would add to the time that `bench` reports.
        status = child.try_wait()?;
        while status.is_none() && started.elapsed() < time_limit {
            thread::yield_now();
            status = child.try_wait()?;
        }
    }
    let Some(status) = status else {
        child.kill()?;
        child.wait()?;
        let (stdout, stderr) = Default::default();
        return Ok(Run { termination: Termination::OutOfTime, wall: time_limit, stdout, stderr });
    };
    Ok(Run {
        termination: status.code().map_or(Termination::Signal(status), Termination::Exit),
        wall: started.elapsed(),
        stdout: stdout.join().ok().context("cannot read stdout")??,
        stderr: stderr.join().ok().context("cannot read stderr")??,
    })
}

/// Replaces this process with `program`, so that it gets the signals, such as Ctrl-C, directly.
#[cfg(unix)]
pub fn hand_over(mut program: Command) -> Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(program.exec()).with_context(|| format!("cannot start {}", program.get_program().display()))
}

/// Runs `program`, and exits with its status. Windows sends Ctrl-C to every process on the console,
/// so this one ignores it and waits while `program` cleans up.
#[cfg(windows)]
pub fn hand_over(mut program: Command) -> Result<ExitCode> {
    ctrlc::set_handler(|| {})?;
    let status = program.status();
    let status =
        status.with_context(|| format!("cannot start {}", program.get_program().display()))?;
    std::process::exit(status.code().unwrap_or(crate::COULD_NOT_RUN.into()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_closes_its_pipes_is_still_stopped_at_the_limit() {
        let mut command = Command::new("sh");
        command.args(["-c", "exec sleep 60 >&- 2>&-"]);
        let run = run(&mut command, Path::new("/dev/null"), Duration::from_millis(100)).unwrap();
        assert!(run.termination == Termination::OutOfTime);
    }
}

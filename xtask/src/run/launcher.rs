//! The small process that stands between xtask and a program: xtask itself, freshly executed.
//!
//! A child's peak memory starts from its parent's, so only a small parent measures it truly. The
//! launcher also outlives xtask: its stdin is a pipe from there, and when that closes, for whatever
//! reason, it stops the program and all that the program started.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, bail};

use super::{Ending, Job, Limits, Usage, system};

const FLAG: &str = "--launch";
const POLL: Duration = Duration::from_millis(5);

/// Gives `launcher` the arguments that [`serve_if_asked`] reads.
pub(super) fn ask(launcher: &mut Command, job: &Job<'_>, output: &Path) -> Result<()> {
    let input = job.input.map(std::path::absolute).transpose()?.unwrap_or_default();
    launcher
        .arg(FLAG)
        .arg(serde_json::to_string(&job.limits)?)
        .arg(input)
        .arg(output)
        .args(job.command);
    Ok(())
}

/// Does the launcher's work if this process was started for it.
pub fn serve_if_asked() -> Option<Result<()>> {
    let mut arguments = env::args_os().skip(1);
    (arguments.next()? == FLAG).then(|| serve(&arguments.collect::<Vec<OsString>>()))
}

fn serve(arguments: &[OsString]) -> Result<()> {
    let [limits, input, output, program, arguments @ ..] = arguments else {
        bail!("{FLAG} is for xtask's own use");
    };
    let limits: Limits = serde_json::from_slice(limits.as_encoded_bytes())?;
    let output = File::create(output)?;
    let stdin = if input.is_empty() { Stdio::null() } else { File::open(input)?.into() };
    let mut command = Command::new(program);
    command.args(arguments).stdin(stdin).stdout(output.try_clone()?);
    system::confine(&mut command, &limits)?;
    Ok(serde_json::to_writer(io::stdout(), &supervise(command, &output, &limits)?)?)
}

enum Event {
    Ended(io::Result<ExitStatus>, Instant),
    Abandoned,
}

fn supervise(mut command: Command, output: &File, limits: &Limits) -> Result<Usage> {
    let started = Instant::now();
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) => {
            let ending = Ending::NotStarted(error.to_string());
            return Ok(Usage { ending, cpu: Duration::ZERO, wall: Duration::ZERO, memory: 0 });
        }
    };
    let id = child.id();
    let (on_end, events) = mpsc::channel();
    let on_abandon = on_end.clone();
    thread::spawn(move || on_end.send(Event::Ended(child.wait(), Instant::now())));
    thread::spawn(move || {
        let _ = io::stdin().read(&mut [0]);
        on_abandon.send(Event::Abandoned)
    });
    let wrote_too_much = || output.metadata().is_ok_and(|file| file.len() > limits.output);
    let (mut stopped, mut polled_memory) = (None, 0);
    let (status, ended) = loop {
        let reason = match events.recv_timeout(POLL) {
            Ok(Event::Ended(status, ended)) => break (status?, ended),
            Ok(Event::Abandoned) => Ending::Cancelled,
            Err(_) if started.elapsed() > limits.wall => Ending::OutOfWallTime,
            Err(_) if wrote_too_much() => Ending::TooMuchOutput,
            Err(_) => {
                polled_memory = system::resident_bytes().max(polled_memory);
                if polled_memory <= limits.memory {
                    continue;
                }
                Ending::OutOfMemory
            }
        };
        stopped.get_or_insert(reason);
        system::kill_all(id);
    };
    system::clean_up(id);
    let wall = ended - started;
    let (cpu, peak_memory) = system::children_usage().unwrap_or((wall, 0));
    let ending = match stopped {
        Some(reason) => reason,
        None if wrote_too_much() => Ending::TooMuchOutput,
        None => system::ending(status),
    };
    Ok(Usage { ending, cpu, wall, memory: peak_memory.max(polled_memory) })
}

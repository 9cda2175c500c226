//! The launcher is a small process that the judge starts, and that in turn starts the program. It
//! is a new instance of the judge's own executable.
//!
//! The peak memory that is reported for a child process starts from its parent's memory use, so
//! only a small parent can measure it correctly. The launcher also cleans up if the judge dies. Its
//! stdin is a pipe from the judge. When that pipe closes, for whatever reason, the launcher stops
//! the program and every process that the program started.

use std::fs::File;
use std::io::{self, PipeWriter, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::watchdog::Watchdog;
use super::{Confinement, Invocation, Limits, MOST_TIME_OUTS, Output, Task, Termination, Usage};
use crate::process::system::{self, Confiner, Process};
use crate::support::encoding::decode_output;

/// The one argument of a launcher.
pub const FLAG: &str = "--launch";

/// The launcher's exit status when it could not get a process or a thread.
pub const OUT_OF_PROCESSES: u8 = 3;

/// How long the launcher waits, after a program closes a pipe, before it checks again whether the
/// program has ended. The wait is short because a program usually ends just after that.
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
/// How many times to try starting a program whose executable file is busy. If the judge starts a
/// child process while it is writing an executable, the child inherits the open file for a moment.
/// The system refuses to run the file until the child has closed it.
const TRIES_WHILE_BUSY: usize = 100;
/// How long to wait for the rest of the output after the program's processes have been killed. Only
/// a process that survived the kill can hold a pipe open for this long.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(10);

/// The part of a [`Job`](super::Job) that the launcher does not inherit. It comes as a line of JSON
/// on stdin, and the [`Output`]s go back as JSON on stdout.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub invocation: Invocation,
    /// The runs to make. Each gets a process of its own, one after the other.
    pub tasks: Vec<Task>,
    /// No task starts once the earlier ones have used this much CPU time.
    pub most_cpu: Duration,
    pub confinement: Option<Confinement>,
    pub limits: Limits,
}

/// Does the launcher's work if this process was started for it.
pub fn serve_if_asked() -> Option<ExitCode> {
    if env::args_os().nth(1)? != FLAG {
        return None;
    }
    let Err(cause) = serve() else { return Some(ExitCode::SUCCESS) };
    let _ = write!(io::stderr(), "{cause}");
    let is_out_of_processes = cause.kind() == io::ErrorKind::WouldBlock;
    Some(ExitCode::from(if is_out_of_processes { OUT_OF_PROCESSES } else { 2 }))
}

fn serve() -> io::Result<()> {
    let mut order = String::new();
    io::stdin().read_line(&mut order)?;
    let outputs = launch_all(&serde_json::from_str(&order)?)?;
    io::stdout().write_all(&serde_json::to_vec(&outputs)?)?;
    io::stdout().flush()
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Abandoned,
}

/// What the program has written. A stream is `None` until it is closed.
#[derive(Default)]
struct Streams {
    stdout: Option<Vec<u8>>,
    stderr: Option<Vec<u8>>,
    is_abandoned: bool,
}

impl Streams {
    fn are_closed(&self) -> bool {
        self.stdout.is_some() && self.stderr.is_some()
    }

    /// Tells whether anything happened within `timeout`.
    fn wait(&mut self, events: &Receiver<Event>, timeout: Duration) -> bool {
        match events.recv_timeout(timeout) {
            Ok(Event::Stdout(bytes)) => self.stdout = Some(bytes),
            Ok(Event::Stderr(bytes)) => self.stderr = Some(bytes),
            Ok(Event::Abandoned) => self.is_abandoned = true,
            Err(_) => return false,
        }
        true
    }

    fn stdout_is_over(&self, limit: u64) -> bool {
        self.stdout.as_ref().is_some_and(|bytes| bytes.len() as u64 > limit)
    }
}

/// What the runs of a batch share.
struct Launcher<'a> {
    order: &'a Order,
    confiner: Option<Confiner>,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

fn launch_all(order: &Order) -> io::Result<Vec<Output>> {
    let (sender, events) = mpsc::channel();
    listen(&sender, || {
        let _ = io::stdin().read(&mut [0]);
        Event::Abandoned
    })?;
    system::restrict(&order.limits, order.confinement.is_some())?;
    let confiner = order.confinement.as_ref().map(Confiner::new).transpose()?;
    let launcher = Launcher { order, confiner, sender, events };

    let mut outputs = Vec::new();
    let (mut cpu, mut time_outs) = (Duration::ZERO, 0);
    for task in &order.tasks {
        let mut streams = Streams::default();
        let output = launch(&launcher, task, &mut streams)?;
        cpu += output.usage.cpu;
        time_outs += usize::from(output.termination.is_a_time_out());
        outputs.push(output);

        // The batch ends if a stream is still open, because its later output would be taken for the
        // next run's.
        let must_end = streams.is_abandoned || !streams.are_closed();
        if must_end || cpu >= order.most_cpu || time_outs >= MOST_TIME_OUTS {
            break;
        }
    }
    Ok(outputs)
}

fn launch(launcher: &Launcher<'_>, task: &Task, streams: &mut Streams) -> io::Result<Output> {
    let Launcher { order, sender, events, .. } = launcher;
    let limits = order.limits;

    // Every thread starts before the program, so that a failure here leaves nothing running.
    let (stdout, stdout_end) = io::pipe()?;
    let (stderr, stderr_end) = io::pipe()?;
    listen(sender, move || Event::Stdout(read_up_to(stdout, limits.stdout + 1)))?;
    listen(sender, move || Event::Stderr(read_both_ends(stderr, limits.stderr)))?;

    let spawned = spawn(launcher, task, stdout_end, stderr_end);
    // The clock starts only after the spawn, since a virus scanner may hold a new program for
    // seconds.
    let started = Instant::now();
    match spawned? {
        Spawned::Running(process) => supervise(process, started, limits, streams, events),
        Spawned::Failed(cause) if is_the_machines_fault(&cause) => Err(cause),
        Spawned::Failed(cause) => Ok(Output {
            termination: Termination::NotStarted,
            usage: Usage::default(),
            stdout: String::new(),
            stderr: cause.to_string(),
        }),
    }
}

enum Spawned {
    Running(Process),
    /// The system could not start the program, as when there is no such file.
    Failed(io::Error),
}

/// Starts the program for one `task`. An error means that its streams could not be set up.
fn spawn(
    launcher: &Launcher<'_>,
    task: &Task,
    stdout: PipeWriter,
    stderr: PipeWriter,
) -> io::Result<Spawned> {
    let mut tries = 0;
    loop {
        let mut command = match &launcher.order.invocation {
            Invocation::Shell(line) => system::shell(line),
            Invocation::Words(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).args(&task.arguments);
                command
            }
        };
        let stdin = match &task.input {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        };
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(confiner) = &launcher.confiner {
            confiner.apply_to(&mut command)?;
        }

        tries += 1;
        match Process::spawn(command) {
            Err(cause)
                if cause.kind() == io::ErrorKind::ExecutableFileBusy
                    && tries < TRIES_WHILE_BUSY =>
            {
                thread::sleep(system::SAMPLE_INTERVAL);
            }
            spawned => return Ok(spawned.map_or_else(Spawned::Failed, Spawned::Running)),
        }
    }
}

fn is_the_machines_fault(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

fn supervise(
    mut process: Process,
    started: Instant,
    limits: Limits,
    streams: &mut Streams,
    events: &Receiver<Event>,
) -> io::Result<Output> {
    let mut watchdog = Watchdog::new(limits);
    let mut timeout = system::SAMPLE_INTERVAL;
    let mut termination = loop {
        let has_news = streams.wait(events, timeout);
        if let Some(termination) = process.try_wait()? {
            break termination;
        }
        if streams.is_abandoned {
            break Termination::Cancelled;
        }
        if streams.stdout_is_over(limits.stdout) {
            break Termination::TooMuchOutput;
        }
        if started.elapsed() >= watchdog.usage.wall + system::SAMPLE_INTERVAL
            && let Some(termination) = watchdog.observe(started.elapsed(), process.sample())
        {
            break termination;
        }
        timeout = if has_news { SHORTEST_WAIT } else { system::SAMPLE_INTERVAL.min(2 * timeout) };
    };
    let wall = started.elapsed();

    let totals = process.finish();
    while !streams.are_closed() && streams.wait(events, LAST_OUTPUT_WAIT) {}
    if streams.stdout_is_over(limits.stdout) {
        termination = Termination::TooMuchOutput;
    }

    let sampled = watchdog.usage;
    Ok(Output {
        termination,
        usage: Usage {
            cpu: totals.cpu.max(sampled.cpu),
            idle: sampled.idle,
            wall,
            memory: totals.memory.max(sampled.memory),
        },
        stdout: decode_output(streams.stdout.as_deref().unwrap_or_default()),
        stderr: decode_output(streams.stderr.as_deref().unwrap_or_default()),
    })
}

fn listen(sender: &Sender<Event>, wait: impl FnOnce() -> Event + Send + 'static) -> io::Result<()> {
    let sender = sender.clone();
    thread::Builder::new().spawn(move || sender.send(wait())).map(drop)
}

fn read_up_to(pipe: impl Read, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(most).read_to_end(&mut bytes);
    bytes
}

/// Reads a pipe to its end, and keeps about `most` bytes: its start and its end.
fn read_both_ends(mut pipe: impl Read, most: u64) -> Vec<u8> {
    let half = most as usize / 2;
    let mut kept = Vec::new();
    // The middle is cut out at ASCII bytes where possible. A cut inside a multi-byte character
    // would leave invalid UTF-8, and the text would then be decoded as another encoding.
    let at_ascii = |bytes: &[u8], from: usize| {
        from + bytes[from..].iter().take(half / 2).position(u8::is_ascii).unwrap_or(0)
    };
    while pipe.by_ref().take(most).read_to_end(&mut kept).is_ok_and(|got| got > 0) {
        if kept.len() > 3 * half {
            kept.drain(at_ascii(&kept, half)..at_ascii(&kept, kept.len() - half));
        }
    }
    kept
}

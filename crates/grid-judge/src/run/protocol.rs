//! What the runner and its launcher tell each other: a job as arguments, and its output as bytes.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::{Invocation, Job, Limits, Output, Termination, Usage};

/// The first argument of a launcher.
pub const FLAG: &str = "--launch";

/// The terminations that carry no code, by their place in this list.
const PLAIN: [Termination; 9] = [
    Termination::OutOfCpuTime,
    Termination::Idle,
    Termination::OutOfWallTime,
    Termination::OutOfMemory,
    Termination::TooMuchOutput,
    Termination::Starved,
    Termination::Killed,
    Termination::Cancelled,
    Termination::NotStarted,
];

/// The part of a [`Job`] that the launcher does not inherit.
pub struct Order {
    pub invocation: Invocation,
    pub input: Option<PathBuf>,
    pub confined_to: Option<PathBuf>,
    pub limits: Limits,
}

pub fn write_order(job: &Job<'_>) -> io::Result<Vec<OsString>> {
    let Limits { cpu, idle, wall, memory, stdout, stderr } = job.limits;
    let [cpu, idle, wall] = [cpu, idle, wall].map(|time| time.as_micros());
    let limits = format!("{cpu} {idle} {wall} {memory} {stdout} {stderr}");

    let mut arguments: Vec<OsString> = vec![FLAG.into(), limits.into()];
    for path in [job.input, job.confined_to] {
        arguments.push(path.map(path::absolute).transpose()?.unwrap_or_default().into());
    }
    match &job.invocation {
        Invocation::Shell(line) => arguments.extend(["shell".into(), line.clone()]),
        Invocation::Words(words) => {
            arguments.push("words".into());
            arguments.extend_from_slice(words);
        }
    }
    Ok(arguments)
}

/// `arguments` are those after the [`FLAG`].
pub fn read_order(arguments: &[OsString]) -> Option<Order> {
    let [limits, input, confined_to, kind, words @ ..] = arguments else { return None };
    let [cpu, idle, wall, memory, stdout, stderr] = numbers(limits.to_str()?)?;
    let [cpu, idle, wall] = [cpu, idle, wall].map(Duration::from_micros);

    let first = words.first()?;
    let invocation = if kind == "shell" {
        Invocation::Shell(first.clone())
    } else {
        Invocation::Words(words.to_vec())
    };
    let path = |word: &OsString| (!word.is_empty()).then(|| PathBuf::from(word));
    Some(Order {
        invocation,
        input: path(input),
        confined_to: path(confined_to),
        limits: Limits { cpu, idle, wall, memory, stdout, stderr },
    })
}

/// A line for the termination, a line of measurements, then stdout and stderr.
pub fn write_output(output: &Output, mut out: impl Write) -> io::Result<()> {
    match output.termination {
        Termination::Exit(code) => writeln!(out, "exit {code}")?,
        Termination::Crash(code) => writeln!(out, "crash {code}")?,
        plain => writeln!(out, "plain {}", PLAIN.iter().take_while(|it| **it != plain).count())?,
    }

    let Usage { cpu, idle, wall, memory } = output.usage;
    let [cpu, idle, wall] = [cpu, idle, wall].map(|time| time.as_micros());
    writeln!(out, "{cpu} {idle} {wall} {memory} {}", output.stdout.len())?;
    out.write_all(&output.stdout)?;
    out.write_all(&output.stderr)?;
    out.flush()
}

pub fn read_output(bytes: &[u8]) -> Option<Output> {
    let (ending, measured, streams) = bytes.splitn(3, |&byte| byte == b'\n').collect_tuple()?;
    let termination = match str::from_utf8(ending).ok()?.split_once(' ')? {
        ("exit", code) => Termination::Exit(code.parse().ok()?),
        ("crash", code) => Termination::Crash(code.parse().ok()?),
        (_, place) => *PLAIN.get(place.parse::<usize>().ok()?)?,
    };

    let [cpu, idle, wall, memory, stdout_length] = numbers(str::from_utf8(measured).ok()?)?;
    let [cpu, idle, wall] = [cpu, idle, wall].map(Duration::from_micros);
    let (stdout, stderr) = streams.split_at_checked(usize::try_from(stdout_length).ok()?)?;
    Some(Output {
        termination,
        usage: Usage { cpu, idle, wall, memory },
        stdout: stdout.to_vec(),
        stderr: stderr.to_vec(),
    })
}

fn numbers<const N: usize>(line: &str) -> Option<[u64; N]> {
    line.split(' ').flat_map(str::parse).collect_array()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_termination_survives_the_trip() {
        for termination in PLAIN.into_iter().chain([Termination::Exit(-3), Termination::Crash(11)])
        {
            let usage = Usage { cpu: Duration::from_millis(7), memory: 9, ..Usage::default() };
            let sent = Output { termination, usage, stdout: b"a\nb".into(), stderr: b"\nc".into() };
            let mut bytes = Vec::new();
            write_output(&sent, &mut bytes).unwrap();

            let got = read_output(&bytes).unwrap();
            assert_eq!((got.termination, got.usage), (termination, usage));
            assert_eq!((got.stdout, got.stderr), (sent.stdout, sent.stderr));
        }
    }
}

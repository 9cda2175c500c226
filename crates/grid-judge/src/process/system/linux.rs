//! Linux: watching a program through `/proc`.

use std::time::Duration;
use std::{fs, io};

use nix::sys::personality::{self, Persona};
use nix::sys::prctl;
use nix::unistd::Pid;

use super::Sample;
use crate::support::MEGABYTE;

pub const IS_LINUX: bool = true;
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
pub const UTF8_LOCALE: &str = "C.UTF-8";
/// `getrusage` counts memory in kilobytes.
pub const MAX_RSS_UNIT: u64 = 1024;

/// `/proc` counts CPU time in hundredths of a second, on every architecture that Rust supports.
const TICK: Duration = Duration::from_millis(10);
/// If all the processes except the largest use less memory than this in total, only the largest is
/// counted. This skips the slow count of shared pages when the only other process is a shell.
const NEGLIGIBLE_MEMORY: u64 = 4 * MEGABYTE;

pub fn restrict() -> io::Result<()> {
    // Orphaned processes become children of the launcher, even those that have left the process
    // group.
    prctl::set_child_subreaper(true)?;
    // Address randomisation is turned off. A program that reads invalid memory then fails in the
    // same way on every run, and older sanitizers can start on newer kernels. A container may
    // refuse this change. The error is ignored, because programs can run without the change.
    let _ = personality::get()
        .and_then(|persona| personality::set(persona | Persona::ADDR_NO_RANDOMIZE));
    Ok(())
}

/// All processes below this one, the launcher.
pub struct Family {
    last_cpu: Duration,
}

impl Family {
    pub fn new(_leader: Pid) -> Self {
        Self { last_cpu: Duration::ZERO }
    }

    pub fn members(&mut self) -> Vec<Pid> {
        let mut found = vec![Pid::this()];
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            for children in of_each_thread(parent, "children") {
                found.extend(children.split_whitespace().flat_map(str::parse).map(Pid::from_raw));
            }
            next += 1;
        }
        found.split_off(1)
    }

    pub fn sample(&mut self) -> Sample {
        let members = self.members();
        let cpu = members.iter().filter_map(|&member| cpu_time(member)).sum();
        // A program that has used two ticks of CPU time since the last sample is plainly running,
        // so its threads need not be looked at.
        let is_runnable =
            cpu > self.last_cpu + TICK || members.iter().any(|&member| is_runnable(member));
        self.last_cpu = cpu;
        Sample { cpu, memory: resident_bytes(&members), is_runnable }
    }

    /// The CPU time of the processes that sampling has started.
    pub fn own_cpu(&self) -> Duration {
        Duration::ZERO
    }
}

fn of_each_thread(process: Pid, file: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
}

/// The fields of a `stat` file from the state on. The name before them may hold spaces.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

/// The CPU time of a `process`, with that of the children that it has reaped.
fn cpu_time(process: Pid) -> Option<Duration> {
    const FIRST_TIME_FIELD: usize = 11;
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat_fields(&stat).skip(FIRST_TIME_FIELD).take(4);
    Some(TICK * times.flat_map(str::parse::<u32>).sum::<u32>())
}

/// Whether a thread of the `process` is running or ready to (state `R`), or waiting for the disk
/// (state `D`). In neither state has the program chosen to wait.
fn is_runnable(process: Pid) -> bool {
    of_each_thread(process, "stat").any(|stat| matches!(stat_fields(&stat).next(), Some("R" | "D")))
}

fn resident_bytes(members: &[Pid]) -> u64 {
    let each: Vec<u64> =
        members.iter().filter_map(|&member| bytes(member, "status", "VmRSS:")).collect();
    let largest = each.iter().copied().max().unwrap_or(0);
    if each.iter().sum::<u64>() - largest < NEGLIGIBLE_MEMORY {
        return largest;
    }

    // A forked child shares pages with its parent, so a sum of resident sizes would count those
    // pages twice. The proportional set size (`Pss`) divides each page among the processes that
    // share it. Children are read before their parents, so a fork that happens during the reading
    // can only make the sum too low, and never too high.
    let shares = members.iter().rev().filter_map(|&member| bytes(member, "smaps_rollup", "Pss:"));
    largest.max(shares.sum())
}

fn bytes(process: Pid, file: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    let kilobytes: u64 = text.split_once(label)?.1.split_whitespace().next()?.parse().ok()?;
    Some(1024 * kilobytes)
}

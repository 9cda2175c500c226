//! All that needs Unix: process groups, resource limits and what the kernel measured.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getgid};

use super::{Ending, Limits, MEGABYTE};

/// Whether CPU time and memory are measured.
pub const MEASURES_RESOURCES: bool = true;

/// Keeps the terminal's Ctrl-C from reaching it, and lets it be stopped with its children.
pub fn start_own_group(command: &mut Command) {
    command.process_group(0);
}

/// Sets the limits on this process, the launcher, for `command` to inherit.
pub fn confine(command: &mut Command, limits: &Limits) -> Result<()> {
    let set = |resource: Resource, soft: u64, hard: u64| {
        let (_, allowed) = getrlimit(resource)?;
        setrlimit(resource, soft.min(allowed), hard.min(allowed))
    };
    let seconds = limits.cpu.as_secs_f64().ceil() as u64;
    set(Resource::RLIMIT_CPU, seconds, seconds + 1)?;
    set(Resource::RLIMIT_CORE, 0, 0)?;
    // Polling stops a flood of output; this keeps the disk safe between polls.
    let most_in_a_file = limits.output + 256 * MEGABYTE;
    set(Resource::RLIMIT_FSIZE, most_in_a_file, most_in_a_file)?;
    if let Some(stack) = limits.stack {
        set(Resource::RLIMIT_STACK, stack, u64::MAX)?;
    }
    // Orphans come to us, even those that have left the group.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    start_own_group(command);
    // Setting the group id to what it is forces a real fork. A child that shares our memory until
    // it executes would be charged with all of it.
    command.gid(getgid().as_raw());
    Ok(())
}

/// All processes below this one. It is empty where there is no `/proc`.
fn descendants() -> Vec<Pid> {
    let (mut found, mut next) = (vec![Pid::this()], 0);
    while let Some(&parent) = found.get(next) {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(children.split_whitespace().flat_map(str::parse).map(Pid::from_raw));
        }
        next += 1;
    }
    found.split_off(1)
}

/// What all processes below this one hold now.
pub fn resident_bytes() -> u64 {
    let kilobytes = |process: Pid| -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
    };
    1024 * descendants().into_iter().filter_map(kilobytes).sum::<u64>()
}

/// Kills the group that `leader` leads, and whatever else is below this process.
pub fn kill_all(leader: u32) {
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
    for process in descendants() {
        let _ = kill(process, Signal::SIGKILL);
    }
}

/// After `leader` has ended: kills and reaps all that it left.
pub fn clean_up(leader: u32) {
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            kill_all(leader);
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The CPU time of all reaped children, and the peak memory of the largest.
pub fn children_usage() -> Option<(Duration, u64)> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some((Duration::from_micros(cpu as u64), usage.max_rss() as u64 * unit))
}

pub fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) if signal == Signal::SIGXCPU as i32 => Ending::OutOfCpuTime,
        Some(signal) => Ending::Signal(signal),
        None => Ending::Exit(status.code().unwrap_or(1)),
    }
}

/// Such as "SIGSEGV (a bad memory access)".
pub fn signal_name(number: i32) -> String {
    match Signal::try_from(number) {
        Ok(signal @ (Signal::SIGSEGV | Signal::SIGBUS)) => {
            format!("{signal} (a bad memory access, or the stack ran out)")
        }
        Ok(Signal::SIGFPE) => "SIGFPE (a division by zero)".to_owned(),
        Ok(Signal::SIGABRT) => "SIGABRT (it aborted)".to_owned(),
        Ok(signal) => signal.to_string(),
        Err(_) => format!("signal {number}"),
    }
}

//! macOS, and any other Unix without `/proc`: watching a program through `ps`.

use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use itertools::Itertools;
use nix::unistd::Pid;

use super::Sample;
use super::unix::children_totals;

pub const IS_LINUX: bool = false;
/// The time between samples. It is long because each sample starts a `ps` process. Most runs end
/// before the first sample is taken.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(100);
pub const UTF8_LOCALE: &str = "en_US.UTF-8";
/// `getrusage` counts memory in bytes on macOS, and in kilobytes on the BSDs.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub fn restrict() -> io::Result<()> {
    Ok(())
}

/// A line of `ps`.
#[derive(Debug, PartialEq)]
struct Entry {
    id: Pid,
    parent: Pid,
    group: Pid,
    memory: u64,
    cpu: Duration,
    is_runnable: bool,
}

/// A program's process group, and all that was seen to descend from it.
pub struct Family {
    leader: Pid,
    /// The members at the last sample. Remembering them keeps track of an orphan that has left the
    /// process group.
    known: Vec<Pid>,
    own_cpu: Duration,
}

impl Family {
    pub fn new(leader: Pid) -> Self {
        Self { leader, known: Vec::new(), own_cpu: Duration::ZERO }
    }

    /// The ids of the program's processes. If no sample has found any yet, the list is empty and
    /// `ps` is not run. The caller can then reach the processes only through their process group.
    pub fn members(&mut self) -> Vec<Pid> {
        if !self.known.is_empty() {
            self.look();
        }
        self.known.clone()
    }

    pub fn sample(&mut self) -> Sample {
        let members = self.look();
        Sample {
            cpu: members.iter().map(|member| member.cpu).sum(),
            // Only the largest process is counted. `ps` cannot tell which pages are shared, so a
            // sum could count them twice and wrongly put the program over its memory limit.
            memory: members.iter().map(|member| member.memory).max().unwrap_or(0),
            is_runnable: members.iter().any(|member| member.is_runnable),
        }
    }

    /// The CPU time of the processes that sampling has started.
    pub fn own_cpu(&self) -> Duration {
        self.own_cpu
    }

    fn look(&mut self) -> Vec<Entry> {
        let before = children_totals().cpu;
        let mut others = all_processes();
        self.own_cpu += children_totals().cpu.saturating_sub(before);

        let mut members: Vec<Entry> = Vec::new();
        while let Some(index) = others.iter().position(|entry| {
            entry.group == self.leader
                || self.known.contains(&entry.id)
                || members.iter().any(|member| member.id == entry.parent)
        }) {
            members.push(others.swap_remove(index));
        }
        self.known = members.iter().map(|member| member.id).collect();
        members
    }
}

fn all_processes() -> Vec<Entry> {
    let mut ps = Command::new("/bin/ps");
    ps.arg("-A").env("LC_ALL", "C").stdin(Stdio::null());
    for column in ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="] {
        ps.args(["-o", column]);
    }
    let listing = ps.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(parse_entry).collect()
}

fn parse_entry(line: &str) -> Option<Entry> {
    let [id, parent, group, kilobytes, time, state] = line.split_whitespace().collect_array()?;
    let process = |text: &str| text.parse().ok().map(Pid::from_raw);

    // macOS prints minutes:seconds.hundredths, and others hours:minutes:seconds.
    let mut seconds = 0.0;
    for part in time.split(':') {
        seconds = 60.0 * seconds + part.parse::<f64>().ok()?;
    }
    Some(Entry {
        id: process(id)?,
        parent: process(parent)?,
        group: process(group)?,
        memory: 1024 * kilobytes.parse::<u64>().ok()?,
        cpu: Duration::try_from_secs_f64(seconds).ok()?,
        // Running or ready to; or waiting for the disk, which is `U` on macOS and `D` elsewhere.
        is_runnable: state.starts_with(['R', 'U', 'D']),
    })
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::os::unix::process::CommandExt;

    use nix::sys::signal::{Signal, kill};

    use super::*;

    #[test]
    fn a_line_in_the_layout_of_macos_is_read() {
        let entry = parse_entry("  812   790   812  20480   1:02.50 R+  ").unwrap();
        assert_eq!((entry.id.as_raw(), entry.parent.as_raw()), (812, 790));
        assert_eq!((entry.memory, entry.cpu), (20 << 20, Duration::from_millis(62_500)));
        assert!(entry.is_runnable);
    }

    #[test]
    fn ps_finds_the_children_of_a_program_and_their_memory() {
        if !std::path::Path::new("/bin/ps").exists() {
            return;
        }
        // `dd` holds its 40 MB block for as long as nobody reads the rest of it.
        let mut shell = Command::new("/bin/sh")
            .args(["-c", "dd if=/dev/zero bs=41943040 count=1 & wait"])
            .process_group(0)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        shell.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();

        let mut family = Family::new(Pid::from_raw(shell.id().cast_signed()));
        let megabytes = family.sample().memory >> 20;
        let members = family.members();
        for &member in &members {
            let _ = kill(member, Signal::SIGKILL);
        }
        shell.wait().unwrap();
        assert_eq!(members.len(), 2);
        assert!((40..50).contains(&megabytes), "{megabytes}");
    }
}

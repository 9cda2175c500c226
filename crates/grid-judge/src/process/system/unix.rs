//! Unix: process groups, resource limits, signals and `/bin/sh`.

use std::ffi::{OsStr, OsString};
use std::fs::Permissions;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, io, ptr, thread};

use nix::libc;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, rlim_t, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getgid};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

#[cfg(target_os = "linux")]
use super::linux as kernel;
#[cfg(not(target_os = "linux"))]
use super::macos as kernel;
use super::{Crash, CrashKind, Sample, Totals};
use crate::process::{Limits, STACK, Termination};
use crate::support::MEGABYTE;
pub use kernel::{IS_LINUX, SAMPLE_INTERVAL};

pub const CAN_FORK: bool = true;

/// Whether `/dev/stdin` can be opened.
pub const HAS_DEV_STDIN: bool = true;

/// The kernel's limit on CPU time is set this many seconds above the run's limit. The launcher's
/// sampling normally stops the program first, and the kernel's limit is only a fallback.
const CPU_BACKSTOP_SECONDS: u64 = 2;
/// The largest file that a confined program may write, so that one file cannot fill the disk.
const LARGEST_FILE: u64 = 256 * MEGABYTE;

/// A running program, in a process group of its own. Dropping it ends all that it started.
pub struct Process {
    child: Child,
    family: kernel::Family,
    /// The CPU time that the launcher's earlier runs have used, which the kernel's total includes.
    cpu_before: Duration,
    is_ended: bool,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        start_own_group(&mut command);
        // Setting the group id to its current value changes no rights, but it makes `std` use a
        // real `fork`. Otherwise the child would share the launcher's memory until `exec`, and all
        // of that memory would count toward the child's peak.
        command.gid(getgid().as_raw());

        let cpu_before = children_totals().cpu;
        let child = command.spawn()?;
        let family = kernel::Family::new(Pid::from_raw(child.id().cast_signed()));
        Ok(Self { child, family, cpu_before, is_ended: false })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<Termination>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        Ok(Some(match status.signal() {
            Some(libc::SIGXCPU) => Termination::OutOfCpuTime,
            Some(libc::SIGXFSZ) => Termination::TooMuchOutput,
            Some(libc::SIGKILL) => Termination::Killed,
            Some(signal) => Termination::Crash(signal),
            None => Termination::Exit(status.code().unwrap_or(1)),
        }))
    }

    pub fn sample(&mut self) -> Sample {
        self.family.sample()
    }

    pub fn finish(mut self) -> Totals {
        self.end();
        let totals = children_totals();
        Totals { cpu: totals.cpu.saturating_sub(self.cpu_before + self.family.own_cpu()), ..totals }
    }

    fn end(&mut self) {
        let leader = Pid::from_raw(self.child.id().cast_signed());
        while !self.is_ended {
            // The members are listed before the process group is killed. A member that has left the
            // group is found through its parent, so the parent must still be alive.
            for member in self.family.members() {
                let _ = kill(member, Signal::SIGKILL);
            }
            let _ = killpg(leader, Signal::SIGKILL);
            let _ = self.child.kill();
            let _ = self.child.wait();

            match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::StillAlive) => thread::sleep(Duration::from_millis(1)),
                Ok(_) => {}
                Err(_) => self.is_ended = true,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// What the kernel measured of all the children that have been reaped.
pub(super) fn children_totals() -> Totals {
    let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Totals::default() };
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Totals {
        cpu: Duration::from_micros(microseconds.unsigned_abs()),
        memory: u64::try_from(usage.max_rss()).unwrap_or(0) * kernel::MAX_RSS_UNIT,
    }
}

/// Restricts this process, the launcher, for the program to inherit.
pub fn restrict(limits: &Limits, is_confined: bool) -> io::Result<()> {
    set_soft_limit(Resource::RLIMIT_CPU, limits.cpu.as_secs() + CPU_BACKSTOP_SECONDS)?;
    set_soft_limit(Resource::RLIMIT_CORE, 0)?;
    set_soft_limit(Resource::RLIMIT_STACK, STACK)?;
    if is_confined {
        set_soft_limit(Resource::RLIMIT_FSIZE, LARGEST_FILE)?;
    }
    kernel::restrict()
}

fn set_soft_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let (_, hard) = getrlimit(resource)?;
    let wanted = rlim_t::try_from(wanted).unwrap_or(rlim_t::MAX);
    Ok(setrlimit(resource, wanted.min(hard), hard)?)
}

/// The stack that an interpreter's main thread really gets, if we can set it.
pub fn interpreter_stack(_program: &Path) -> Option<u64> {
    let (_, hard) = getrlimit(Resource::RLIMIT_STACK).ok()?;
    u64::try_from(i128::from(hard).min(STACK.into())).ok()
}

/// The flag with which a C compiler links a program with the full [`STACK`]. Linux needs none, since
/// [`restrict`] raises its limit. macOS does not let that limit rise above 64 MB.
pub fn linker_stack_flag() -> Option<String> {
    cfg!(target_vendor = "apple").then(|| format!("-Wl,-stack_size,{STACK:#x}"))
}

/// Starts the `command` in a process group of its own. The terminal's Ctrl-C then does not reach
/// it, and it can be stopped with its children.
pub fn start_own_group(command: &mut Command) {
    command.process_group(0);
}

pub fn set_environment(command: &mut Command, temporary: &Path) {
    command.env("TMPDIR", temporary).env("LC_ALL", kernel::UTF8_LOCALE);
}

/// The folder for temporary files. A path with a colon is avoided, because a list of paths, such as
/// a class path, would be split there.
pub fn temporary_folder() -> io::Result<PathBuf> {
    let folder = path::absolute(env::temp_dir())?;
    Ok(if folder.to_string_lossy().contains(':') { "/tmp".into() } else { folder })
}

/// Restores the owner's permissions on `folder` and on all the folders under it, so that they can
/// be deleted. A program may have removed those permissions.
pub fn unlock(folder: &Path) {
    let _ = std::fs::set_permissions(folder, Permissions::from_mode(0o700));
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            unlock(&entry.path());
        }
    }
}

pub fn keep_private(folder: &mut tempfile::Builder<'_, '_>) {
    folder.permissions(Permissions::from_mode(0o700));
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::write(path, bytes)?;
    std::fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// The path that another program has printed as these `bytes`.
pub fn path_of_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// The programs that a `name` may mean. On Unix that is only the first one on the `PATH`.
pub fn programs_named(name: &OsStr) -> Vec<OsString> {
    vec![name.to_owned()]
}

pub fn shell(line: &OsStr) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

/// Whether the shell's exit status shows that it could not find or execute a command.
pub fn shell_could_not_start(_line: &str, exit_status: i32, _stderr: &str) -> bool {
    matches!(exit_status, 126 | 127)
}

/// A word as the shell must be given it.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:@+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    if word.contains('\n') {
        // With these quotes, a command in a report stays on one line.
        let escaped = word.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r"\n");
        return format!("$'{escaped}'");
    }
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}

pub fn describe_crash(signal: i32) -> Crash {
    let kind = match signal {
        libc::SIGSEGV | libc::SIGBUS => CrashKind::BadAccessOrStackOverflow,
        libc::SIGFPE => CrashKind::DivisionByZero,
        libc::SIGABRT => CrashKind::Abort,
        _ => CrashKind::Other,
    };
    let name = Signal::try_from(signal).map_or(format!("signal {signal}"), |it| it.to_string());
    Crash { name, kind }
}

/// On an interrupt, calls `clean_up` and then dies by that signal, so that a shell loop stops too.
pub fn on_interrupt(clean_up: fn()) -> io::Result<()> {
    let wanted = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    let mut signals = Signals::new(wanted.into_iter().filter(|&signal| !is_ignored(signal)))?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether whoever started us, such as `nohup`, chose to ignore `signal`. No crate asks this
/// without also setting a handler.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with a null new action the call changes nothing, and only writes the current action
    // to memory that we own. That memory is a valid `sigaction` even if it stays all zeros.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

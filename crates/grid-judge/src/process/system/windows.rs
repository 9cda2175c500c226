//! Windows: Job Objects, exception codes and `cmd.exe`.
//!
//! No crate both starts a process inside a job and gives the job's accounting, so this file calls
//! the system itself. Every handle is an [`OwnedHandle`] or a [`Child`], open while it is used.

#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{self, Child, Command};
use std::time::{Duration, Instant};
use std::{env, io, ptr, thread};

use object::ReadCache;
use object::pe::{ImageDosHeader, ImageNtHeaders64};
use object::read::pe::{ImageNtHeaders, ImageOptionalHeader};
use windows_sys::Win32::Foundation::{self as status, FILETIME, HANDLE};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetSystemTimes, OpenProcess,
    PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
};

use super::{Crash, CrashKind, Sample, Totals};
use crate::process::{Limits, STACK, Termination};

pub const IS_LINUX: bool = false;
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Whether `/dev/stdin` can be opened.
pub const HAS_DEV_STDIN: bool = false;
pub const CAN_FORK: bool = false;

/// The longest time that a runnable thread waits for a core. Windows does not report which threads
/// are waiting, but it lets each of them run at least this often.
const LONGEST_WAIT_FOR_A_CORE: Duration = Duration::from_secs(4);
/// A few ticks of the clock by which Windows counts CPU time.
const A_FEW_TICKS: Duration = Duration::from_millis(100);
/// How long a terminated job is given to let go of its files.
const LONGEST_EXIT: Duration = Duration::from_secs(2);
/// The most processes of one run whose memory is measured.
const MOST_MEMBERS: usize = 64;
/// The length of the longest path, in UTF-16 units and with the zero at its end.
const LONGEST_PATH: usize = 32_768;

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// `ResumeThread` would need the main thread's handle, which `std` does not give.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

/// A running program, in a job of its own. Dropping it ends all that it started.
pub struct Process {
    child: Child,
    job: OwnedHandle,
    cpu: Counter,
    idle_time_of_machine: Counter,
}

/// A time that only grows, and when it last did.
#[derive(Default)]
struct Counter {
    value: Duration,
    last_growth: Option<Instant>,
}

impl Counter {
    fn update(&mut self, value: Duration) {
        if value > self.value {
            *self = Self { value, last_growth: Some(Instant::now()) };
        }
    }

    fn grew_within(&self, time: Duration) -> bool {
        self.last_growth.is_some_and(|at| at.elapsed() < time)
    }
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let job = new_job()?;
        // The process starts suspended until it is in the job object, so that it cannot start a
        // child outside that.
        let child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let process =
            Self { child, job, cpu: Counter::default(), idle_time_of_machine: Counter::default() };

        let (job, child) = (process.job.as_raw_handle(), process.child.as_raw_handle());
        // SAFETY: both handles are open, and the calls take nothing else.
        let started =
            unsafe { AssignProcessToJobObject(job, child) != 0 && NtResumeProcess(child) >= 0 };
        if started { Ok(process) } else { Err(io::Error::last_os_error()) }
    }

    pub fn try_wait(&mut self) -> io::Result<Option<Termination>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        let code = status.code().unwrap_or(1);
        let is_exception = matches!(code.cast_unsigned() >> 24, 0x80 | 0xc0 | 0xe0);
        Ok(Some(if is_exception { Termination::Crash(code) } else { Termination::Exit(code) }))
    }

    pub fn sample(&mut self) -> Sample {
        let Totals { cpu, memory } = self.totals();
        self.cpu.update(cpu);
        self.idle_time_of_machine.update(idle_time_of_machine());

        // The program counts as runnable if its CPU time has grown recently. On a busy machine it
        // may be waiting for a core, so a long pause is allowed. If a core has been idle, the
        // program cannot have been waiting for one, so only a short pause is allowed.
        let is_busy = !self.idle_time_of_machine.grew_within(A_FEW_TICKS);
        let longest_pause = if is_busy { LONGEST_WAIT_FOR_A_CORE } else { A_FEW_TICKS };
        Sample { cpu, memory, is_runnable: self.cpu.grew_within(longest_pause) }
    }

    pub fn finish(self) -> Totals {
        self.totals()
    }

    fn totals(&self) -> Totals {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the structure of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) };
        let cpu = ticks((accounts.TotalUserTime + accounts.TotalKernelTime).unsigned_abs());

        let members = self.member_ids().into_iter().filter_map(open_process);
        let peaks = members.map(|member| peak_working_set(&member));
        Totals { cpu, memory: peaks.fold(peak_working_set(&self.child), u64::max) }
    }

    fn member_ids(&self) -> Vec<u32> {
        let mut list = ProcessIds { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        // SAFETY: `ProcessIds` has the layout of this class's structure, with a longer list.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Fills in `answer`, or leaves it as it is if the system has none.
    ///
    /// # Safety
    /// `T` must be the structure that belongs to `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the job is open, and at most `size` bytes are written to `answer`.
        unsafe {
            QueryInformationJobObject(
                job,
                class,
                ptr::from_mut(answer).cast(),
                size,
                ptr::null_mut(),
            )
        };
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
        let _ = self.child.wait();

        let asked = Instant::now();
        while !self.member_ids().is_empty() && asked.elapsed() < LONGEST_EXIT {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// A job that ends its processes when its last handle closes, even if we are killed.
fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null.
    let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nobody else has it.
    let job = unsafe { OwnedHandle::from_raw_handle(handle) };

    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the job is open, and `limits` is the structure of this class, `size` bytes long.
    let is_set =
        unsafe { SetInformationJobObject(handle, class, ptr::from_ref(&limits).cast(), size) };
    if is_set == 0 { Err(io::Error::last_os_error()) } else { Ok(job) }
}

fn open_process(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the call takes only numbers.
    let handle = unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id) };
    // SAFETY: a handle that is not null is open, and nobody else has it.
    (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn peak_working_set(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the process is open, and `counters` is `size` bytes long.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// The time that the machine has been idle, summed over all its cores.
fn idle_time_of_machine() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the first pointer is to a `FILETIME` of ours, and the others may be null.
    unsafe { GetSystemTimes(&raw mut idle, ptr::null_mut(), ptr::null_mut()) };
    ticks(u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime))
}

/// Windows counts time in units of 100 ns.
fn ticks(count: u64) -> Duration {
    Duration::from_micros(count / 10)
}

/// Keeps a crash from opening a dialogue that waits for a click. Children inherit that.
pub fn restrict(_limits: &Limits, _is_confined: bool) -> io::Result<()> {
    // SAFETY: the call takes only a number.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    Ok(())
}

/// The stack that an interpreter's main thread really gets. It was fixed when the program was linked.
pub fn interpreter_stack(program: &Path) -> Option<u64> {
    let file = ReadCache::new(File::open(program).ok()?);
    let mut offset = ImageDosHeader::parse(&file).ok()?.nt_headers_offset().into();
    let (headers, _) = ImageNtHeaders64::parse(&file, &mut offset).ok()?;
    Some(headers.optional_header().size_of_stack_reserve())
}

/// The flag with which MinGW links a program with the full [`STACK`].
pub fn linker_stack_flag() -> Option<String> {
    Some(format!("-Wl,--stack,{STACK}"))
}

/// The path that git has printed as these `bytes`.
pub fn path_of_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// Starts the `command` in a process group of its own, which the console's Ctrl-C does not reach.
pub fn start_own_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn set_environment(command: &mut Command, temporary: &Path) {
    command.env("TMP", temporary).env("TEMP", temporary);
}

/// The folder for temporary files. Its path holds the user's name, and some tools cannot open a
/// path that the code page cannot spell, such as a Hangul one on an English Windows. So they are
/// given its short form.
pub fn temporary_folder() -> io::Result<PathBuf> {
    let folder = path::absolute(env::temp_dir())?;
    if folder.as_os_str().is_ascii() {
        return Ok(folder);
    }
    Ok(short_form(&folder).unwrap_or(folder))
}

fn short_form(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = vec![0; LONGEST_PATH];
    // SAFETY: `long` ends with a zero, and `short` has room for as many units as the call is told.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), LONGEST_PATH as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty())?;
    Some(OsString::from_wide(short).into())
}

/// Does nothing, because Windows removes a folder whatever its read-only mark says.
pub fn unlock(_folder: &Path) {}

/// Does nothing, because the user's temporary folder is private already.
pub fn keep_private(_folder: &mut tempfile::Builder<'_, '_>) {}

pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::write(path, bytes)
}

/// All the programs that a `name` may mean, in the order of the `PATH`. The first may be a stub
/// from the Microsoft Store, which only fails. A version manager's `.bat` file counts too.
pub fn programs_named(name: &OsStr) -> Vec<OsString> {
    which::which_all_global(name).into_iter().flatten().map(OsString::from).collect()
}

pub fn shell(line: &OsStr) -> Command {
    let mut command = Command::new(env::var_os("ComSpec").unwrap_or_else(|| "cmd.exe".into()));
    // With /S, cmd takes off the outer quotes and leaves the line itself alone.
    let mut quoted = OsStr::new("/D /S /C \"").to_owned();
    quoted.extend([line, OsStr::new("\"")]);
    command.raw_arg(quoted);
    command
}

/// Whether the shell's exit status shows that it could not find or execute a command.
pub fn shell_could_not_start(line: &str, exit_status: i32, stderr: &str) -> bool {
    let quoted = stderr.strip_prefix('\'').and_then(|rest| rest.split_once('\''));
    let names_the_command = quoted.is_some_and(|(command, _)| line.contains(command));
    exit_status == 9009 || exit_status == 1 && names_the_command
}

/// A word as both cmd and PowerShell take it. Only PowerShell can quote `$` and a backtick.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./\\:+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(['$', '`']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        double_quoted(word)
    }
}

/// Puts the `word` in double quotes. Backslashes that come just before a quote, including the
/// closing quote, are doubled. Otherwise they would escape that quote.
fn double_quoted(word: &str) -> String {
    let with_doubled_end = |part: &str| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    };
    word.split('"').map(with_doubled_end).collect()
}

pub fn describe_crash(code: i32) -> Crash {
    let (name, kind) = match code {
        status::STATUS_ACCESS_VIOLATION => ("STATUS_ACCESS_VIOLATION", CrashKind::BadAccess),
        status::STATUS_HEAP_CORRUPTION => ("STATUS_HEAP_CORRUPTION", CrashKind::BadAccess),
        status::STATUS_STACK_OVERFLOW => ("STATUS_STACK_OVERFLOW", CrashKind::StackOverflow),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => {
            ("STATUS_INTEGER_DIVIDE_BY_ZERO", CrashKind::DivisionByZero)
        }
        // Despite its name, this is how `abort` ends a process.
        status::STATUS_STACK_BUFFER_OVERRUN => ("STATUS_STACK_BUFFER_OVERRUN", CrashKind::Abort),
        status::STATUS_ILLEGAL_INSTRUCTION => ("STATUS_ILLEGAL_INSTRUCTION", CrashKind::Other),
        _ => return Crash { name: format!("exception {code:#010X}"), kind: CrashKind::Other },
    };
    Crash { name: name.to_owned(), kind }
}

/// On Ctrl-C, calls `clean_up` and then ends as an interrupted program does.
pub fn on_interrupt(clean_up: fn()) -> io::Result<()> {
    let handler = move || {
        clean_up();
        process::exit(status::STATUS_CONTROL_C_EXIT);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

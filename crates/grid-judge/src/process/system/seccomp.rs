//! Linux: a seccomp filter, which denies a program the system calls that Landlock does not cover.
//!
//! A filter sees only the number of a system call and the numeric values of its arguments. It
//! cannot read a path. So a call that the filter denies is denied in the program's own folder too.

use std::collections::BTreeMap;
use std::{env, io, process, thread};

use nix::libc::{self, c_int, c_long};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

use super::Gaps;
use crate::process::Role;

/// The calls that open a socket, and those that reach what all of a user's programs share.
const ALWAYS_DENIED: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    // Operations that are submitted through an io_uring are not checked by seccomp filters.
    libc::SYS_io_uring_setup,
    // The kernel's key rings.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // Message queues, semaphores and shared memory, which go by a number or a name.
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgctl,
    libc::SYS_msgget,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_shmget,
];

/// The calls that change a file's mode, owner, times or extended attributes.
const CHANGING_METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
/// The older calls that change a file's metadata, which only x86 has.
const CHANGING_METADATA_ON_X86: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// What runtimes ask about their standard streams. Any other `ioctl` may set a file's flags.
const HARMLESS_IOCTLS: &[libc::Ioctl] = &[
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
];

/// The calls that schedule the process in their first argument, where 0 means the caller.
const SCHEDULING: &[c_long] = &[
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// The calls that signal the process in their first argument.
const SIGNALLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// The calls that open a path, each with the position of its flags.
const OPENING: &[(c_long, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
    (libc::SYS_openat, 2),
];

/// The lowest number of a system call that this filter does not know: `fchmodat2`, from Linux 6.6.
/// All calls from this number up are refused, because some of them can change a file's metadata.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// A placeholder in a filter for the program's process id, which is not known before the fork. No
/// process id, call or flag has this value.
const OWN_ID: c_int = 0x7654_3210;

// These are in the kernel's headers, and not in the `libc` crate.
const SOCK_TYPE_MASK: u64 = 0xf;
const PRIO_PROCESS: c_int = 0;
const IOPRIO_WHO_PROCESS: c_int = 1;
const F_SETOWN_EX: c_int = 15;

#[derive(Clone)]
pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(role: Role, gaps: Gaps) -> Result<Self, BackendError> {
        let processor = TargetArch::try_from(env::consts::ARCH)?;
        let mut denied = Denied::default();
        denied.always(ALWAYS_DENIED);
        denied.addressable_socket_pairs()?;
        denied.control_of_other_processes()?;
        if gaps.truncation {
            denied.truncation_by_path()?;
        }
        // These restrictions do not apply to a compiler. Its linker must set the mode of the file
        // that it writes, and a compiler sends signals to its own child processes.
        if role == Role::Program {
            denied.changes_of_metadata()?;
            if gaps.signals {
                denied.signals_to_other_processes()?;
            }
        }

        let denial = SeccompAction::Errno(libc::EACCES.cast_unsigned());
        let filter = SeccompFilter::new(denied.0, SeccompAction::Allow, denial, processor)?;
        Ok(Self([&hiding_unknown_calls(), &*BpfProgram::try_from(filter)?].concat()))
    }

    /// Filters the calling thread and all that it starts, and tells whether this kernel has
    /// filters. It allocates nothing, so it may run between `fork` and `exec`.
    pub fn apply(&mut self) -> io::Result<bool> {
        for instruction in &mut self.0 {
            if instruction.k == OWN_ID.cast_unsigned() {
                instruction.k = process::id();
            }
        }
        match seccompiler::apply_filter(&self.0) {
            Ok(()) => Ok(true),
            Err(seccompiler::Error::Prctl(cause) | seccompiler::Error::Seccomp(cause)) => {
                let is_unsupported =
                    matches!(cause.raw_os_error(), Some(libc::EINVAL | libc::ENOSYS));
                if is_unsupported { Ok(false) } else { Err(cause) }
            }
            Err(_) => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    /// Whether this machine enforces the filter. The trial is made in a thread of its own, since a
    /// filter cannot be removed.
    pub fn is_enforced(&self) -> bool {
        let mut filter = self.clone();
        let trial = thread::Builder::new().spawn(move || filter.apply());
        trial.is_ok_and(|trial| matches!(trial.join(), Ok(Ok(true))))
    }
}

/// The first instructions of a filter. They return `ENOSYS`, as an older kernel would, for each
/// call whose number is `FIRST_UNKNOWN_CALL` or higher. The C library then falls back on an older
/// call, which the lists in this file cover. This also refuses the calls of the x32 ABI, whose
/// numbers are high too. The instructions are written by hand because seccompiler has no rule for a
/// range of calls.
fn hiding_unknown_calls() -> [sock_filter; 3] {
    let instruction = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load_the_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0);
    let compare = instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_UNKNOWN_CALL);
    let skip_one_if_known = sock_filter { jf: 1, ..compare };
    let no_such_call = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let refuse = instruction(libc::BPF_RET | libc::BPF_K, no_such_call.into());
    [load_the_number, skip_one_if_known, refuse]
}

/// A call is denied if any of its rules matches, or if it is listed with none.
#[derive(Default)]
struct Denied(BTreeMap<i64, Vec<SeccompRule>>);

type Condition = Result<SeccompCondition, BackendError>;

/// A condition on the argument at this `position`, which is an `int`.
fn argument(position: u8, comparison: SeccompCmpOp, value: c_int) -> Condition {
    SeccompCondition::new(position, Dword, comparison, value.cast_unsigned().into())
}

impl Denied {
    fn rules_of(&mut self, call: impl Into<i64>) -> &mut Vec<SeccompRule> {
        self.0.entry(call.into()).or_default()
    }

    fn always(&mut self, calls: &[c_long]) {
        for &call in calls {
            self.rules_of(call).clear();
        }
    }

    /// Denies the `call` when all of the `conditions` hold.
    fn when(
        &mut self,
        call: c_long,
        conditions: impl IntoIterator<Item = Condition>,
    ) -> Result<(), BackendError> {
        let rule = SeccompRule::new(conditions.into_iter().collect::<Result<_, _>>()?)?;
        self.rules_of(call).push(rule);
        Ok(())
    }

    /// Denies the socket pairs that could reach other programs. A connected pair of Unix sockets is
    /// allowed, because runtimes use it as a pipe. A datagram pair is denied, because a datagram
    /// socket can send to any address.
    fn addressable_socket_pairs(&mut self) -> Result<(), BackendError> {
        self.when(libc::SYS_socketpair, [argument(0, Ne, libc::AF_UNIX)])?;
        for datagrams in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            self.when(libc::SYS_socketpair, [argument(1, MaskedEq(SOCK_TYPE_MASK), datagrams)])?;
        }
        Ok(())
    }

    /// A program may set its own priority and limits, and no other's.
    fn control_of_other_processes(&mut self) -> Result<(), BackendError> {
        for &call in SCHEDULING {
            self.when(call, [argument(0, Ne, 0)])?;
        }
        for (call, one_process) in
            [(libc::SYS_setpriority, PRIO_PROCESS), (libc::SYS_ioprio_set, IOPRIO_WHO_PROCESS)]
        {
            self.when(call, [argument(0, Ne, one_process)])?;
            self.when(call, [argument(1, Ne, 0), argument(1, Ne, OWN_ID)])?;
        }
        let has_a_new_limit = SeccompCondition::new(2, Qword, Ne, 0);
        self.when(
            libc::SYS_prlimit64,
            [argument(0, Ne, 0), argument(0, Ne, OWN_ID), has_a_new_limit],
        )
    }

    fn changes_of_metadata(&mut self) -> Result<(), BackendError> {
        self.always(CHANGING_METADATA);
        self.always(CHANGING_METADATA_ON_X86);
        let is_none_of_them =
            HARMLESS_IOCTLS.iter().map(|&request| argument(1, Ne, request as c_int));
        self.when(libc::SYS_ioctl, is_none_of_them)
    }

    /// Denies the ways to truncate a file without opening it for writing, which an old Landlock
    /// does not check. Truncating a file that is open for writing stays allowed, because Landlock
    /// checked the right to write when the file was opened.
    fn truncation_by_path(&mut self) -> Result<(), BackendError> {
        // The flags of `openat2` are behind a pointer, which a filter cannot follow.
        self.always(&[libc::SYS_truncate, libc::SYS_openat2]);
        let mask = u64::from((libc::O_ACCMODE | libc::O_TRUNC).cast_unsigned());
        for &(call, flags) in OPENING {
            // `O_ACCMODE` sets both bits of the access mode. Such a mode asks for neither reading
            // nor writing, so it is denied together with `O_TRUNC`, just as `O_RDONLY` is.
            for mode in [libc::O_RDONLY, libc::O_ACCMODE] {
                self.when(call, [argument(flags, MaskedEq(mask), mode | libc::O_TRUNC)])?;
            }
        }
        Ok(())
    }

    /// Denies signals to every process except the program itself. Even the program's children are
    /// included, because a filter cannot tell them from unrelated processes. The program may signal
    /// itself, because `abort` and Go's scheduler need that.
    fn signals_to_other_processes(&mut self) -> Result<(), BackendError> {
        self.always(&[libc::SYS_pidfd_send_signal]);
        for &call in SIGNALLING {
            self.when(call, [argument(0, Ne, OWN_ID)])?;
        }
        // Setting the owner of a file descriptor is denied too. The kernel signals the owner when
        // the descriptor is ready, so this would be another way to signal any process.
        for command in [libc::F_SETOWN, F_SETOWN_EX] {
            self.when(libc::SYS_fcntl, [argument(1, Eq, command)])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use rstest::rstest;

    use super::*;

    /// Whether the shell `script` succeeds under the filter alone, as on a kernel whose Landlock has
    /// every gap. `$0` is a file, and `$1` is another process.
    #[allow(unsafe_code)]
    fn works_on_an_old_kernel(script: &str) -> Option<bool> {
        let gaps = Gaps { truncation: true, signals: true };
        let mut filter = Filter::new(Role::Program, gaps).unwrap();
        filter.is_enforced().then_some(())?;
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();

        let mut shell = Command::new("sh");
        shell.args(["-c", script]).arg(file.path()).arg(other.id().to_string());
        // SAFETY: `apply` takes no lock and allocates nothing.
        unsafe { shell.pre_exec(move || filter.apply().map(drop)) };
        let status = shell.output().unwrap().status;
        other.wait().unwrap();
        Some(status.success())
    }

    #[rstest]
    #[case::signals_itself("kill -CONT $$", true)]
    #[case::signals_another("kill -CONT $1", false)]
    #[case::writes_anew(r#"echo text > "$0""#, true)]
    #[case::opens_to_read(r#"perl -MFcntl -e 'sysopen F, shift, O_RDONLY or die' "$0""#, true)]
    #[case::truncates_to_read(r#"perl -MFcntl -e 'sysopen F, shift, O_TRUNC or die' "$0""#, false)]
    #[case::truncates_a_path(r#"perl -e 'truncate shift, 0 or die' "$0""#, false)]
    fn the_filter_closes_the_gaps_of_an_old_landlock(#[case] script: &str, #[case] works: bool) {
        assert_ne!(works_on_an_old_kernel(script), Some(!works));
    }
}

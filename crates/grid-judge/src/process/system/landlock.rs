//! Linux: confining a program's files and signals with Landlock, and the rest with a [`Filter`].

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::seccomp::Filter;
use crate::process::{Confinement, Role};

/// The first version of Landlock that can restrict signals. An older kernel enforces only the
/// restrictions that it supports.
const LANDLOCK: ABI = ABI::V6;

/// The system's programs and libraries, and what runtimes ask about the machine. The rest of `/proc`
/// is left out, since it shows other programs' command lines.
const SYSTEM: &[&str] = &[
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/snap",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// The prefixes of the names in `/etc` that every program may read. The other files there are not
/// allowed by default, because they may hold keys and passwords.
const SETTINGS: &[&str] = &[
    "ld.so",
    "ld-musl",
    "localtime",
    "timezone",
    "locale",
    "os-release",
    "nsswitch.conf",
    "crypto-policies",
];
const MORE_SETTINGS: &[&str] =
    &["/etc/passwd", "/etc/group", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf"];

pub struct Confiner {
    ruleset: RulesetCreated,
    filter: Filter,
}

impl Confiner {
    pub fn new(confinement: &Confinement) -> io::Result<Self> {
        Ok(Self {
            ruleset: ruleset(confinement).map_err(io::Error::other)?,
            filter: Filter::new(confinement.role, gaps()).map_err(io::Error::other)?,
        })
    }

    /// Confines the program that `command` starts, and its children. The rule for `/proc/self`,
    /// which the sanitizers and the JVM read, is added after the fork, since only the child can
    /// name that folder.
    #[allow(unsafe_code)]
    pub fn apply_to(&self, command: &mut Command) -> io::Result<()> {
        let mut ruleset = Some(self.ruleset.try_clone()?);
        let mut filter = self.filter.clone();
        let confine = move || {
            let rules = path_beneath_rules(["/proc/self"], reading());
            let confined = ruleset.take().map(|ruleset| ruleset.add_rules(rules)?.restrict_self());
            confined.and_then(Result::ok).ok_or(io::ErrorKind::PermissionDenied)?;
            filter.apply().map(drop)
        };
        // SAFETY: the closure runs between `fork` and `exec`, where it must take no lock that another
        // thread may have held. It makes only system calls (`open`, `fstat`, `prctl`, Landlock's,
        // `close`, `getpid` and `seccomp`), on a short path that needs no allocation, and its error is
        // a plain kind or number.
        unsafe { command.pre_exec(confine) };
        Ok(())
    }
}

fn reading() -> BitFlags<AccessFs> {
    AccessFs::ReadFile | AccessFs::ReadDir
}

fn ruleset(confinement: &Confinement) -> Result<RulesetCreated, RulesetError> {
    let both = reading() | AccessFs::from_write(LANDLOCK);
    let own = [&confinement.folder, Path::new("/dev/null")];
    Ruleset::default()
        .handle_access(both)?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(own, both))?
        .add_rules(path_beneath_rules(&confinement.also_writable, both))?
        .add_rules(path_beneath_rules(&confinement.readable, reading()))?
        .add_rules(path_beneath_rules(system_paths(), reading()))
}

fn system_paths() -> Vec<PathBuf> {
    let within = |folder: &str, is_wanted: fn(&str) -> bool| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let wanted = entries.filter(move |entry| is_wanted(&entry.file_name().to_string_lossy()));
        wanted.map(|entry| entry.path())
    };

    let mut paths: Vec<PathBuf> = SYSTEM.iter().chain(MORE_SETTINGS).map(PathBuf::from).collect();
    // Some folders in `/usr` are left out because they may hold the user's files. A container often
    // keeps the user's project in `/usr/src` or `/usr/app`, and `/usr/tmp` links to `/var/tmp`.
    paths.extend(within("/usr", |name| !["src", "app", "tmp"].contains(&name)));
    paths.extend(within("/etc", |name| SETTINGS.iter().any(|start| name.starts_with(start))));
    paths
}

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// The operations that this kernel's Landlock is too old to restrict. The seccomp filter must
/// restrict them instead.
#[derive(Clone, Copy)]
pub struct Gaps {
    pub truncation: bool,
    pub signals: bool,
}

fn gaps() -> Gaps {
    Gaps {
        truncation: strict().handle_access(AccessFs::Truncate).is_err(),
        signals: strict().scope(Scope::Signal).is_err(),
    }
}

/// Whether this machine has both Landlock and seccomp, so that it enforces what a [`Confiner`] asks.
pub fn can_confine() -> bool {
    static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
        strict().handle_access(reading()).and_then(Ruleset::create).is_ok()
            && Filter::new(Role::Program, gaps()).is_ok_and(|filter| filter.is_enforced())
    });
    *CAN_CONFINE
}

/// Whether the `confinement` keeps a program from opening the absolute `path`.
pub fn hides(confinement: &Confinement, path: &Path) -> bool {
    // Paths in `/dev` and `/proc` never count as hidden, because some of them, such as
    // `/dev/stdin`, lead to the program's own streams.
    let devices = ["/dev", "/proc"].map(PathBuf::from);
    let open = [&devices, &*system_paths(), &confinement.readable].concat();
    can_confine() && !open.iter().any(|folder| path.starts_with(folder))
}

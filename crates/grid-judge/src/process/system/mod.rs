//! All that differs from one operating system to another, in one file for each.
//!
//! `unix.rs` and `windows.rs` offer the same items. What Linux and macOS do not share is in
//! `linux.rs` and `macos.rs`, which only `unix.rs` uses. `landlock.rs` and `unconfined.rs` offer the
//! same items too, and only `landlock.rs` uses `seccomp.rs` or its stand-in, `no_seccomp.rs`.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
// It needs nothing but `ps`, so it is tested on Linux too.
#[cfg(all(unix, any(test, not(target_os = "linux"))))]
#[cfg_attr(target_os = "linux", allow(dead_code))]
mod macos;
#[cfg(target_os = "linux")]
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")),
    path = "no_seccomp.rs"
)]
mod seccomp;
#[cfg(not(target_os = "linux"))]
mod unconfined;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(target_os = "linux")]
pub use self::landlock::*;
#[cfg(not(target_os = "linux"))]
pub use unconfined::*;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// A program and all that it has started, at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub cpu: Duration,
    /// Resident bytes. A page that processes share counts once.
    pub memory: u64,
    /// Whether any part of it is running, or only waiting for a core.
    pub is_runnable: bool,
}

/// What the system measured, once a program has ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub cpu: Duration,
    /// The peak resident memory of the program's largest process, in bytes.
    pub memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The system's name for the crash, such as `SIGSEGV`.
    pub name: String,
    pub kind: CrashKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    BadAccess,
    StackOverflow,
    /// Either a bad access to memory or a stack overflow, since Unix has one signal for both.
    BadAccessOrStackOverflow,
    DivisionByZero,
    Abort,
    Other,
}

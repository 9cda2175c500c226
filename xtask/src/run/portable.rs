//! What stands in for `unix.rs` elsewhere. Only the wall clock limits a program, which is enough
//! for `verify` and not for `judge`.

use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;

use super::{Ending, Limits};

/// Whether CPU time and memory are measured.
pub const MEASURES_RESOURCES: bool = false;

pub fn start_own_group(_: &mut Command) {}

pub fn confine(_: &mut Command, _: &Limits) -> Result<()> {
    Ok(())
}

pub fn resident_bytes() -> u64 {
    0
}

pub fn kill_all(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

pub fn clean_up(_: u32) {}

pub fn children_usage() -> Option<(Duration, u64)> {
    None
}

pub fn ending(status: ExitStatus) -> Ending {
    Ending::Exit(status.code().unwrap_or(1))
}

pub fn signal_name(number: i32) -> String {
    format!("signal {number}")
}

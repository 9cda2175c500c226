//! Runs the command in its arguments, and prints only its peak resident bytes.
//!
//! A child's peak starts from its parent's, so only a parent as small as this measures it truly.

#[cfg(unix)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use nix::sys::resource::{UsageWho, getrusage};

    const UNIT: i64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

    let mut words = std::env::args_os().skip(1);
    let mut command = Command::new(words.next().ok_or("name a command")?);
    // Setting the group id forces a real fork. A child that shared our memory would be charged for
    // it.
    command.args(words).stdout(Stdio::null()).gid(nix::unistd::getgid().as_raw()).status()?;
    println!("{}", i128::from(getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss()) * i128::from(UNIT));
    Ok(())
}

/// Without Unix this program prints nothing, and the benchmark leaves its column for memory empty.
#[cfg(not(unix))]
fn main() {}

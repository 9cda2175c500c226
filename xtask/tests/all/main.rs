//! Tests of the commands, as one program, so that xtask is linked once.

#[cfg(target_os = "linux")]
mod containment;
mod export_and_gen;
#[cfg(unix)]
mod judge;
#[cfg(target_os = "linux")]
mod solver_shell;
mod support;
mod test_set;
mod vendor;
mod verify;

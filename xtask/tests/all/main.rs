//! Tests of the commands, as one program, so that xtask is linked once.

mod forwarding;
mod new;
#[cfg(target_os = "linux")]
mod solver_shell;
mod support;
mod vendor;
mod verify;

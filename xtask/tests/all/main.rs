//! Tests of xtask's commands and of the solvers' binaries. They are one program, so that they are
//! linked only once.

mod forwarding;
mod new;
#[cfg(target_os = "linux")]
mod solver_cli;
mod support;
mod vendor;
mod verify;

//! Tests with real processes, as one program. Those that are marked slow run only with `--ignored`.

mod architecture;
mod causes;
#[cfg(target_os = "linux")]
mod containment;
mod export_and_gen;
#[cfg(unix)]
mod false_verdicts;
mod korean;
mod made_inputs;
mod manual;
mod many_files;
mod own_inputs;
mod packages;
#[cfg(unix)]
mod pull_requests;
mod reports;
mod screening;
mod slow;
mod support;
#[cfg(unix)]
mod toolchains;
#[cfg(windows)]
mod windows;

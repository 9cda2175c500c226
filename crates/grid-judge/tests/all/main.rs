//! The judge's tests, as one program. `closures` tests its logic, and the rest start real processes.
//! Those that are marked slow run only with `--ignored`, as `.ci/run` does.

mod architecture;
mod batches;
mod causes;
mod closures;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod containment;
mod export_and_gen;
#[cfg(unix)]
mod false_verdicts;
mod finding_the_library;
mod kattis;
mod korean;
mod made_inputs;
mod maker;
mod manual;
mod many_files;
mod output;
mod own_inputs;
mod packages;
#[cfg(unix)]
mod pull_requests;
mod reports;
mod slow;
mod support;
#[cfg(unix)]
mod toolchains;
mod tracing;
#[cfg(windows)]
mod windows;

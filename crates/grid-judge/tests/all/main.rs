//! Tests through the whole command, with real toolchains, as one program.

#[cfg(target_os = "linux")]
mod containment;
mod diagnosis;
mod export_and_gen;
#[cfg(unix)]
mod false_verdicts;
mod fixes;
mod korean;
mod many_files;
mod mutants;
mod own_inputs;
mod support;
#[cfg(unix)]
mod toolchains;
#[cfg(windows)]
mod windows;

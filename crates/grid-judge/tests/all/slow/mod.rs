//! The slower tier: `cargo test --workspace --test all -- --ignored slow::`

#[cfg(target_os = "linux")]
mod exhausted;
mod fixes;
mod mutants;
#[cfg(unix)]
mod whole_runs;

//! Most of the slower tier: `cargo test --workspace --test all -- --ignored --skip at_length`

#[cfg(target_os = "linux")]
mod exhausted;
mod fixes;
mod mutants;
#[cfg(unix)]
mod whole_runs;

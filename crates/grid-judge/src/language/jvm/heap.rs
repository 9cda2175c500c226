//! Timing a JVM fairly.
//!
//! A lean heap, one that is kept as small as possible, shows the memory that a program needs. But
//! collecting its garbage costs time that Baekjoon did not charge. So a run that is over its time
//! is made again with Baekjoon's roomy heap, which decides the time and nothing else.

use std::time::Duration;

use crate::Result;
use crate::language::interface::Start;
use crate::language::run::Run;
use crate::language::tools::{Launch, Words, words};
use crate::process::{Limits, Termination};
use crate::support::MEGABYTE;

/// A run with a roomy heap is not judged on memory. This only protects the machine.
const ROOMY_MEMORY: u64 = 2560 * MEGABYTE;
/// The factor by which the CPU limit is raised when a run with a lean heap is repeated to measure
/// memory. The first lean run was stopped at the CPU limit, so the second one needs more time.
const LEAN_HEAP_SLOWDOWN: u32 = 8;

/// The flags for a quick start. Short runs spend most of their time starting, which the optimising
/// compiler only slows.
pub const QUICK_START: &[&str] = &["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
const LEAST_HEAP_MEGABYTES: u64 = 8;

#[derive(Clone, Copy)]
enum Heap {
    Lean,
    Roomy,
}

/// The flags for a heap that holds little garbage, so that resident memory is what the program needs.
/// It grows up to the memory `limit`, whatever the size of the machine.
pub fn lean(limit: u64) -> Words {
    let most = format!("-Xmx{}m", (limit / MEGABYTE).max(LEAST_HEAP_MEGABYTES));
    words(&[QUICK_START, &["-Xms8m", "-Xmn2m", &most]].concat())
}

/// The flags for the heap that Baekjoon gave.
fn roomy(_limit: u64) -> Words {
    words(&["-XX:+UseSerialGC", "-Xms1024m", "-Xmx1920m"])
}

pub fn run_timed(
    launch: &Launch,
    allowed: Duration,
    limits: Limits,
    start: &Start<'_>,
) -> Result<Run> {
    run_fairly(allowed, limits, |size, limits| {
        let mut launch = launch.clone();
        if let (Heap::Roomy, Launch::Hosted { heap, .. }) = (size, &mut launch) {
            *heap = roomy;
        }
        start(&launch, limits)
    })
}

fn run_fairly(
    allowed: Duration,
    limits: Limits,
    start: impl Fn(Heap, Limits) -> Result<Run>,
) -> Result<Run> {
    let mut run = start(Heap::Lean, limits)?;
    let was_timed = run.finished() || run.termination == Termination::OutOfCpuTime;
    if run.usage.cpu <= allowed || !was_timed {
        return Ok(run);
    }

    let roomy = start(Heap::Roomy, Limits { memory: ROOMY_MEMORY, ..limits })?;
    if !roomy.finished() {
        return Ok(run);
    }
    let cpu = roomy.usage.cpu.min(run.usage.cpu);

    // If the lean run was stopped and the roomy run went over the memory limit, the memory that the
    // program needs is still unknown. So the lean run is repeated with more time. That is skipped
    // if the roomy run crashed, because the program then fails whatever its memory use is.
    let has_ended_well = roomy.termination == Termination::Exit(0);
    if !run.finished() && has_ended_well && roomy.usage.memory > limits.memory {
        run = start(Heap::Lean, Limits { cpu: LEAN_HEAP_SLOWDOWN * limits.cpu, ..limits })?;
    }
    if run.termination == Termination::OutOfCpuTime {
        run = Run { usage: run.usage, ..roomy };
    }
    run.usage.cpu = cpu;
    Ok(run)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::lean_heap_is_slow(9, 100)]
    #[case::roomy_heap_is_large(2, 100)]
    #[case::needs_the_memory(9, 600)]
    fn a_roomy_heap_decides_time_only(#[case] lean_seconds: u64, #[case] lean_megabytes: u64) {
        let roomy_time = Duration::from_millis(700);
        let start = |heap: Heap, limits: Limits| {
            let mut run = Run::printing("7");
            (run.usage.cpu, run.usage.memory) = match heap {
                Heap::Lean => (Duration::from_secs(lean_seconds), lean_megabytes * MEGABYTE),
                Heap::Roomy => (roomy_time, 900 * MEGABYTE),
            };
            if run.usage.cpu > limits.cpu {
                (run.termination, run.usage.memory) = (Termination::OutOfCpuTime, 0);
            }
            Ok(run)
        };

        let cpu = Duration::from_secs(3);
        let limits = Limits { cpu, memory: 512 * MEGABYTE, ..Limits::generous(cpu) };
        let run = run_fairly(Duration::from_secs(1), limits, start).unwrap();
        assert!(run.finished());
        assert_eq!((run.usage.cpu, run.usage.memory), (roomy_time, lean_megabytes * MEGABYTE));
    }

    #[test]
    fn a_crash_with_a_roomy_heap_is_not_waited_for_with_a_lean_one() {
        let starts = Cell::new(0);
        let start = |heap: Heap, limits: Limits| {
            starts.set(starts.get() + 1);
            let mut run = Run::printing("");
            (run.termination, run.usage.cpu, run.usage.memory) = match heap {
                Heap::Lean => (Termination::OutOfCpuTime, limits.cpu, MEGABYTE),
                Heap::Roomy => (Termination::Exit(1), limits.cpu / 4, 900 * MEGABYTE),
            };
            Ok(run)
        };

        let cpu = Duration::from_secs(3);
        let limits = Limits { cpu, memory: 512 * MEGABYTE, ..Limits::generous(cpu) };
        let run = run_fairly(Duration::from_secs(1), limits, start).unwrap();
        assert_eq!((run.termination, starts.get()), (Termination::Exit(1), 2));
    }
}

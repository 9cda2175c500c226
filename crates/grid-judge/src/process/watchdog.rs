//! Deciding, from samples of a running program, when to stop it.

use std::time::Duration;

use super::system::Sample;
use super::{Limits, Termination, Usage};

/// A run must get at least `1 / LEAST_SHARE` of the time of one core. If it gets less, the machine
/// is too busy to time the run, and the watchdog stops it.
const LEAST_SHARE: u32 = 20;
/// How long a run must last before its share of a core is judged. Over a shorter time, a small
/// share may be chance.
const SHARE_SHOWS_AFTER: Duration = Duration::from_secs(5);

pub struct Watchdog {
    limits: Limits,
    pub usage: Usage,
}

impl Watchdog {
    pub fn new(limits: Limits) -> Self {
        Self { limits, usage: Usage::default() }
    }

    /// Takes a sample made `wall` after the start, and tells whether it ends the run.
    pub fn observe(&mut self, wall: Duration, sample: Sample) -> Option<Termination> {
        let usage = &mut self.usage;
        if !sample.is_runnable {
            usage.idle += wall.saturating_sub(usage.wall);
        }
        usage.wall = wall;
        usage.cpu = usage.cpu.max(sample.cpu);
        usage.memory = usage.memory.max(sample.memory);

        let runnable = wall.saturating_sub(usage.idle);
        if usage.memory > self.limits.memory {
            Some(Termination::OutOfMemory)
        } else if usage.cpu > self.limits.cpu {
            Some(Termination::OutOfCpuTime)
        } else if usage.idle > self.limits.idle {
            Some(Termination::Idle)
        } else if wall > self.limits.wall {
            Some(Termination::OutOfWallTime)
        } else if runnable > SHARE_SHOWS_AFTER && usage.cpu < runnable / LEAST_SHARE {
            Some(Termination::Starved)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::busy(1.0, true, Termination::OutOfCpuTime, 3)]
    #[case::beside_five_busy_loops(1.0 / 6.0, true, Termination::OutOfCpuTime, 13)]
    #[case::starved(1.0 / 25.0, true, Termination::Starved, 6)]
    #[case::sleeping(0.0, false, Termination::Idle, 7)]
    fn waiting_for_a_core_is_not_sleeping(
        #[case] share: f64,
        #[case] is_runnable: bool,
        #[case] expected: Termination,
        #[case] after_seconds: u64,
    ) {
        let (cpu, idle) = (Duration::from_millis(2100), Duration::from_secs(6));
        let mut watchdog = Watchdog::new(Limits { cpu, idle, ..Limits::generous(100 * idle) });
        let stop = (1..100).find_map(|second| {
            let wall = Duration::from_secs(second);
            let sample = Sample { cpu: wall.mul_f64(share), memory: 0, is_runnable };
            watchdog.observe(wall, sample).map(|termination| (termination, second))
        });
        assert_eq!(stop, Some((expected, after_seconds)));
    }
}

//! How many runs an experiment gets.
//!
//! Each run counts for a nominal time, which follows from its input and not from the clock. The time
//! that runs really take is only a backstop, for a slow program or a slow machine.

use std::time::{Duration, Instant};

use super::{Attempt, Examiner};

/// The measured time may be this many times the nominal one.
const BACKSTOP: u32 = 3;
const SPARE_TIME: Duration = Duration::from_secs(1);
const COST_PER_BYTE: Duration = Duration::from_nanos(100);

#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    pub nominal: Duration,
    pub measured: Duration,
}

/// The limits of an experiment.
#[derive(Clone, Copy)]
pub struct Budget {
    /// No run starts once the examiner has spent this much in all.
    pub(super) until: Spent,
    /// The same backstop on the clock, since the problem's own programs may be slow too.
    deadline: Instant,
    /// A run that takes longer shows nothing.
    pub(super) per_run: Duration,
    /// The nominal time of making an input, whether or not it is run.
    pub per_try: Duration,
}

impl Examiner<'_> {
    /// A budget of a nominal `time` from now.
    pub fn budget(&self, time: Duration, per_run: Duration) -> Budget {
        let Spent { nominal, measured } = self.log().spent;
        Budget {
            until: Spent { nominal: nominal + time, measured: measured + BACKSTOP * time },
            deadline: Instant::now() + BACKSTOP * time + SPARE_TIME,
            per_run: per_run.min(self.allowance().most_time()),
            per_try: Duration::ZERO,
        }
    }

    pub fn is_spent(&self, budget: Budget) -> bool {
        let Spent { nominal, measured } = self.log().spent;
        nominal >= budget.until.nominal
            || measured >= budget.until.measured
            || self.problem.insight().is_none() && Instant::now() > budget.deadline
    }

    pub(super) fn nominal_cost(&self, attempt: &Attempt, budget: Budget) -> Duration {
        let if_stopped = if attempt.run.finished() { Duration::ZERO } else { budget.per_run / 2 };
        self.settings.effort.per_run + COST_PER_BYTE * attempt.case.input.len() as u32 + if_stopped
    }
}

//! Rationing time, for every search and experiment of the judge.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::support::parallel::locked;

/// An amount of time that several threads may spend. The code that holds it decides what counts,
/// such as CPU time or a planned cost.
pub struct Budget {
    left: Mutex<Duration>,
    deadline: Option<Instant>,
}

impl Budget {
    pub fn of(time: Duration) -> Self {
        Self { left: Mutex::new(time), deadline: None }
    }

    /// A budget that only the clock spends.
    pub fn on_the_clock(time: Duration) -> Self {
        Self::of(Duration::MAX).with_deadline(time)
    }

    /// The same budget, which is also spent once this `time` has passed on the clock.
    pub fn with_deadline(self, time: Duration) -> Self {
        Self { deadline: Some(Instant::now() + time), ..self }
    }

    /// A budget of what is left of this one, which is spent apart from it.
    pub fn copy(&self) -> Self {
        Self { left: Mutex::new(*locked(&self.left)), deadline: self.deadline }
    }

    pub fn spend(&self, time: Duration) {
        let mut left = locked(&self.left);
        *left = left.saturating_sub(time);
    }

    pub fn is_spent(&self) -> bool {
        locked(&self.left).is_zero()
            || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

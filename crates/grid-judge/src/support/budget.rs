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

    /// Makes a budget that runs out when this much wall-clock `time` has passed. Calls to `spend`
    /// do not use it up.
    pub fn on_the_clock(time: Duration) -> Self {
        Self::of(Duration::MAX).with_deadline(time)
    }

    /// Adds a deadline: the budget also counts as spent once this much wall-clock `time` has
    /// passed.
    pub fn with_deadline(self, time: Duration) -> Self {
        Self { deadline: Some(Instant::now() + time), ..self }
    }

    /// Makes an independent budget with the same remaining time and the same deadline. Spending
    /// from the copy does not reduce the original.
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

//! Sparing a slow solution the generated cases that are like those it has already passed.
//!
//! A generator often draws each size as readily as any other. A solution that needs a second at the
//! bounds would then take minutes, and show nothing new after the first few.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

use crate::examiner::Attempt;
use crate::parallel::locked;
use crate::problem::{Case, Origin};

/// No runtime takes this long only to start.
const SLOW_RUN: Duration = Duration::from_millis(250);

pub struct SlowCases {
    /// `None` if every case is to be run.
    budget: Option<Duration>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    time: Duration,
    sizes: Option<RangeInclusive<usize>>,
}

impl SlowCases {
    pub fn new(budget: Option<Duration>) -> Self {
        Self { budget, seen: Mutex::default() }
    }

    /// Tells whether more cases may now be left out than before.
    pub fn add(&self, attempt: &Attempt) -> bool {
        let Attempt { case, run, .. } = attempt;
        if !is_one_of_many(case) || !attempt.passed() || run.usage.cpu < SLOW_RUN {
            return false;
        }

        let (mut seen, size) = (locked(&self.seen), case.size());
        let sizes = seen.sizes.take().unwrap_or(size..=size);
        seen.sizes = Some(size.min(*sizes.start())..=size.max(*sizes.end()));
        seen.time += run.usage.cpu;
        self.is_spent(&seen)
    }

    /// A smaller case is likely to be quick, and a larger one may be the first to take too long.
    pub fn is_left_out(&self, case: &Case) -> bool {
        let seen = locked(&self.seen);
        let is_like_the_others = case.origin.is_derived()
            || seen.sizes.as_ref().is_some_and(|sizes| sizes.contains(&case.size()));
        is_one_of_many(case) && self.is_spent(&seen) && is_like_the_others
    }

    fn is_spent(&self, seen: &Seen) -> bool {
        self.budget.is_some_and(|budget| seen.time >= budget)
    }
}

/// A large input has a shape of its own, and may be the one that shows a fault.
fn is_one_of_many(case: &Case) -> bool {
    matches!(case.origin, Origin::Generated | Origin::Varied | Origin::Small)
}

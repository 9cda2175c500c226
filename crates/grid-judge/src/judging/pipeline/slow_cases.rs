//! Sparing a slow solution the generated cases that are like those it has already passed.
//!
//! A generator often draws each size as readily as any other. A solution that needs a second at the
//! bounds would then take minutes, and show nothing new after the first few.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

use crate::judging::examiner::Attempt;
use crate::problem::{Case, Origin};
use crate::support::budget::Budget;
use crate::support::parallel::locked;

/// A run that takes this long counts as slow. No runtime needs this long only to start.
const SLOW_RUN: Duration = Duration::from_millis(250);

pub struct SlowCases {
    /// The CPU time that the slow runs may take, before any case is left out.
    budget: Budget,
    /// The range of sizes of the cases that were slow.
    sizes: Mutex<Option<RangeInclusive<usize>>>,
}

impl SlowCases {
    /// With no `time`, every case is run.
    pub fn new(time: Option<Duration>) -> Self {
        Self { budget: Budget::of(time.unwrap_or(Duration::MAX)), sizes: Mutex::default() }
    }

    /// Notes an attempt, and tells whether more cases may now be left out than before.
    pub fn add(&self, attempt: &Attempt) -> bool {
        let Attempt { case, run, .. } = attempt;
        if !is_one_of_many(case) || !attempt.passed() || run.usage.cpu < SLOW_RUN {
            return false;
        }

        let (mut sizes, size) = (locked(&self.sizes), case.size());
        let before = sizes.take().unwrap_or(size..=size);
        *sizes = Some(size.min(*before.start())..=size.max(*before.end()));
        self.budget.spend(run.usage.cpu);
        self.budget.is_spent()
    }

    /// Whether a `case` is to be skipped. One outside the sizes that were slow still runs: a
    /// smaller one is likely to be quick, and a larger one may be the first to take too long.
    pub fn is_left_out(&self, case: &Case) -> bool {
        let is_like_the_others = case.origin.is_derived()
            || locked(&self.sizes).as_ref().is_some_and(|sizes| sizes.contains(&case.size()));
        is_one_of_many(case) && self.budget.is_spent() && is_like_the_others
    }
}

/// Whether a `case` is one of many that were drawn alike. A stored or a large input is not: it has
/// a shape of its own, and may be the only one that shows a fault.
fn is_one_of_many(case: &Case) -> bool {
    matches!(case.origin, Origin::Generated | Origin::Varied | Origin::Small)
}

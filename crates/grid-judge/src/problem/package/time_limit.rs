//! The time limit of a Kattis package that states none, from the times of its accepted submissions.
//! The cache keeps those times, so that later commands have the same limit.

use std::time::Duration;

use super::{Load, built_for};
use crate::Result;
use crate::language::{Call, Optimisation};
use crate::problem::folder::TimeRule;
use crate::problem::oracle::Terms;
use crate::problem::{Case, Resources};

/// An accepted submission that takes longer than this on one case counts as one that does not run.
const LONGEST_RUN: Duration = Duration::from_secs(30);

/// The `guessed` resources, with the time that the `rule` gives on these `cases`.
pub(super) fn derive(
    rule: &TimeRule,
    cases: &[Case],
    guessed: Resources,
    load: Load<'_>,
) -> Result<Resources> {
    let terms = Terms { time: LONGEST_RUN, ..Terms::for_reading(0) };

    let mut slowest = None;
    let mut have_all_run = rule.is_complete;
    for file in &rule.accepted {
        let program = load(file, built_for(Optimisation::ForSpeed));
        // Each case runs alone. In a batch they could share one start of the runtime, which a
        // solution has to pay for every time.
        for case in cases {
            let Some(Ok(printed)) = program.run_all(&[Call::on(&case.input)], terms)?.pop() else {
                have_all_run = false;
                break;
            };
            slowest = slowest.max(Some(printed.cpu));
        }
    }

    let Some(slowest) = slowest else {
        return Ok(Resources { is_time_a_guess: true, ..guessed });
    };
    Ok(Resources {
        time: rule.limit(slowest),
        // The submission that did not run may be the slowest.
        is_time_a_guess: !have_all_run,
        has_extra_time: false,
        has_extra_memory: false,
        ..guessed
    })
}

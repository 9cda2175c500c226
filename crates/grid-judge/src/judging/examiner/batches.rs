//! Passing many small cases without starting the solution for each.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Attempt, Examiner, Stage, Verdict};
use crate::Result;
use crate::language::solution::{BatchOutput, Run};
use crate::problem::{BATCHED_INPUT, Case, QUICK_INPUT};
use crate::support::parallel::in_parallel;

/// A case that takes longer than this in a batch gets a process of its own, where it can be timed.
const LONGEST_RUN: Duration = Duration::from_millis(300);

/// A batch of fewer cases than this does not repay the time that it takes to start.
const SMALLEST_BATCH: usize = 8;

impl Examiner<'_> {
    /// Runs the small `cases` in batches, many in one process, and remembers those that pass, so
    /// that they need no run of their own. A batch never fails a case: one that does not pass here
    /// is run alone later. Returns the time that the passes took.
    pub fn pass_in_batches(&self, cases: &[Case]) -> Result<Duration> {
        (self.settings.progress)(Stage::Judging, 0, cases.len());
        // Only a built-in problem has cheap inputs. Its size limit for a batch is lower, because a
        // solution's running time on such a problem grows far faster than the size of the input.
        let largest = if self.problem.inputs().are_cheap() { QUICK_INPUT } else { BATCHED_INPUT };
        let is_small =
            |case: &&Case| case.input.len() <= largest && self.log().known(case).is_none();
        // A batch run gives up after a few slow cases, so the likeliest to be slow come last.
        let small =
            cases.iter().filter(is_small).sorted_by_cached_key(|case| case.size()).collect_vec();
        let count = self.settings.batches.min(small.len() / SMALLEST_BATCH);

        let batches = in_parallel(count, count, |first| {
            self.passes_among(&small.iter().copied().skip(first).step_by(count).collect_vec())
        });
        let mut passes: Vec<(Duration, Attempt)> =
            batches.into_iter().flatten_ok().collect::<Result<_>>()?;

        // The slowest pass is dropped, so that its case runs again in a process of its own. The
        // report shows the worst time, so that case needs an exact measurement.
        passes.sort_by_cached_key(|(time, _)| *time);
        passes.pop();
        let time = passes.iter().map(|(time, _)| *time).sum();
        let by_input =
            passes.into_iter().map(|(_, attempt)| (attempt.case.input.clone(), Arc::new(attempt)));
        self.log().batch_passes.extend(by_input);
        Ok(time)
    }

    /// Whether `case` has already passed in a batch run.
    pub fn has_passed_in_a_batch(&self, case: &Case) -> bool {
        self.log().batch_passes.contains_key(&case.input)
    }

    /// The `cases` that pass in one batch, each with its time there.
    fn passes_among(&self, cases: &[&Case]) -> Result<Vec<(Duration, Attempt)>> {
        let batch = cases.iter().map(|case| &*case.input).collect_vec();
        let limits =
            self.limits_for(cases[cases.len() - 1], LONGEST_RUN.min(self.allowance().time / 2));
        let outputs = self.share(|solution| solution.run_in_a_batch(&batch, limits))?;

        let runs = cases.iter().copied().zip(&outputs);
        let ended = runs.filter_map(|(case, output)| Some((case, output.as_ref()?))).collect_vec();
        let printed = ended.iter().map(|(case, output)| (*case, &*output.stdout)).collect_vec();
        let verdicts = self.problem.accepts(&printed)?;

        let mut passes = Vec::new();
        for ((case, BatchOutput { stdout, time }), is_accepted) in ended.into_iter().zip(verdicts) {
            if is_accepted {
                let (case, run) = (case.clone(), Run::printing(stdout));
                passes.push((*time, Attempt { case, verdict: Verdict::Accepted, run }));
            }
        }
        Ok(passes)
    }
}

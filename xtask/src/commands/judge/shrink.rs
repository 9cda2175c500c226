//! Making a failing input as small as it will go.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::examiner::{Attempt, Examiner};
use crate::problems::Problem;
use crate::terminal;
use crate::test_set::Case;

/// Takes any reduction that still fails in the same way, until none does. It also tells whether it
/// got that far before the `deadline`.
pub fn shrink(
    examiner: &Examiner<'_>,
    problem: &dyn Problem,
    mut smallest: Attempt,
    deadline: Instant,
) -> Result<(Attempt, bool)> {
    let (hasher, mut harmless) = (RandomState::new(), HashSet::new());
    // Shrinking must not turn a plain input into a doubtful one.
    let may_be_doubtful = problem.doubt(&smallest.case.input).is_some();
    let bar = terminal::progress_bar("shrinking", 0);
    // After a success it goes on where it was: the reductions before that one have just failed.
    let mut resume_at = 0;
    loop {
        let reductions = problem.reductions(&smallest.case.input);
        let count = reductions.len();
        bar.set_length(count as u64);
        let position = |turn: usize| (resume_at + turn) % count;
        // Several reductions often give the same input.
        let started = Mutex::new(HashSet::new());
        let case = |turn: usize| {
            bar.set_position(turn as u64);
            let input = reductions[position(turn)]();
            let hash = hasher.hash_one(&input);
            let is_new = input != smallest.case.input
                && !harmless.contains(&hash)
                && started.lock().is_ok_and(|mut started| started.insert(hash));
            let case = is_new.then(|| Case::new(problem, smallest.case.name.clone(), input))??;
            (may_be_doubtful || problem.doubt(&case.input).is_none()).then_some(case)
        };
        let fails_alike = |attempt: &Attempt| attempt.verdict == smallest.verdict;
        let mut attempts = examiner.race(count, case, fails_alike, Some(deadline))?;
        let Some(smaller) = attempts.pop().flatten().filter(fails_alike) else {
            return Ok((smallest, Instant::now() <= deadline));
        };
        harmless
            .extend(attempts.iter().flatten().map(|attempt| hasher.hash_one(&attempt.case.input)));
        (smallest, resume_at) = (smaller, position(attempts.len()));
    }
}

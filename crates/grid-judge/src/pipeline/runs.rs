//! The runs that decide the verdict.

use std::sync::Arc;

use super::slow_cases::SlowCases;
use crate::Result;
use crate::examiner::{Attempt, Examiner, Scope, Stage, Verdict};
use crate::problem::{Case, Origin, TestSet};
use crate::solution::Mode;
use crate::words::Text;

#[derive(Default)]
pub struct Runs {
    pub attempts: Vec<Arc<Attempt>>,
    /// For each case that was failed and then dropped, why.
    pub doubts: Vec<Text>,
    /// A grown case on which only a faster runtime for the same code was in time.
    pub too_slow: Option<Arc<Attempt>>,
    /// How many generated cases were not run, since it is slow on others of their size.
    pub left_out: usize,
}

pub fn run(examiner: &Examiner<'_>, tests: &TestSet) -> Result<Runs> {
    let mut runs = Runs::default();
    // A solution that fails at once is spared the screening of all the rest.
    let samples = tests.cases.iter().take_while(|case| case.origin == Origin::Sample).count();
    let (first, rest) = tests.cases.split_at(samples.max(1));
    runs.extend(examiner, first)?;
    if examiner.settings.scope != Scope::EveryCase && first_failure(&runs.attempts).is_none() {
        examiner.screen(rest)?;
    }
    runs.extend(examiner, rest)?;

    if first_failure(&runs.attempts).is_none() {
        (examiner.settings.progress)(Stage::Growing, 0, 0);
        runs.extend(examiner, tests.grown()?)?;
    }
    Ok(runs)
}

impl Runs {
    /// Runs the `cases` up to the first failure that stands.
    fn extend(&mut self, examiner: &Examiner<'_>, cases: &[Case]) -> Result<()> {
        let stops_early = examiner.settings.scope != Scope::EveryCase;
        let slow_cases = SlowCases::new(examiner.settings.effort.slow_cases);
        let mut cases = cases.to_vec();
        while !cases.is_empty() {
            if stops_early && first_failure(&self.attempts).is_some() {
                break;
            }
            let attempts = examiner.judge_until(&cases, |attempt| {
                if stops_early && !attempt.passed() {
                    return true;
                }
                // A pause lets the cases that are to be left out be dropped below.
                slow_cases.add(attempt)
            })?;
            cases.drain(..attempts.len().max(1));

            let waiting = cases.len();
            cases.retain(|case| examiner.has_screened(case) || !slow_cases.is_left_out(case));
            self.left_out += waiting - cases.len();

            for attempt in attempts {
                let doubt =
                    if attempt.passed() { None } else { examiner.problem.doubt(&attempt.case)? };
                match doubt {
                    Some(doubt) => {
                        examiner.forget(&attempt);
                        self.doubts.push(doubt);
                    }
                    None if passes_on_a_faster_runtime(examiner, &attempt)? => {
                        // The others would take as long, and show as little.
                        self.too_slow = Some(attempt);
                        return Ok(());
                    }
                    None => self.attempts.push(attempt),
                }
            }
        }
        Ok(())
    }
}

fn passes_on_a_faster_runtime(examiner: &Examiner<'_>, attempt: &Attempt) -> Result<bool> {
    if attempt.verdict != Verdict::TimeLimit || attempt.case.origin != Origin::Grown {
        return Ok(false);
    }
    let limits = examiner.allowance().limits(&attempt.case);
    let Some(run) = examiner.rerun(&attempt.case, Mode::FasterRuntime, limits)? else {
        return Ok(false);
    };
    Ok(examiner.rate(attempt.case.clone(), run)?.passed())
}

pub fn first_failure(attempts: &[Arc<Attempt>]) -> Option<&Arc<Attempt>> {
    attempts.iter().find(|attempt| !attempt.passed())
}

//! The runs that decide the verdict, stage by stage.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::Evidence;
use super::slow_cases::SlowCases;
use crate::Result;
use crate::judging::examiner::{Attempt, Dispute, Examiner, Scope, Stage, Standing, Verdict};
use crate::problem::{Batch, Case, DropKind, Dropped, TestSet};
use crate::support::budget::Budget;

/// The search for small inputs ends once a solution has spent this long on them. Only a slow one does.
const MOST_SEARCH_TIME: Duration = Duration::from_secs(5);
/// The search gets `MOST_SEARCH_TIME` once for each this many inputs that it plans to draw.
const PLANS_PER_SEARCH_TIME: usize = 2048;
/// The search also ends once this many inputs have been dropped or disputed, since further inputs
/// would probably be dropped or disputed too.
const MOST_DOUBTS: usize = 32;

/// The attempts of one solution so far, sorted by what their review made of them.
pub struct Runs<'a> {
    examiner: &'a Examiner<'a>,
    pub attempts: Vec<Arc<Attempt>>,
    pub evidence: Evidence,
    pub disputes: Vec<Dispute>,
    /// An attempt on an input that the judge made, which timed out but passed on a faster runtime.
    pub too_slow: Option<Arc<Attempt>>,
    /// A failure on an edge case that the judge drew. It counts only if nothing else fails, since a
    /// failure on an ordinary input says more.
    edge_case_failure: Option<Arc<Attempt>>,
    slow_cases: SlowCases,
    inputs: HashSet<Arc<str>>,
}

/// The cases that run before the problem's own: the last failure, and those of `--add-cases`.
#[derive(Clone, Copy, Default)]
pub struct FirstCases<'a> {
    pub last_failure: Option<&'a Case>,
    pub added: &'a [Case],
}

pub fn run<'a>(
    examiner: &'a Examiner<'a>,
    tests: &TestSet,
    first_cases: FirstCases<'_>,
) -> Result<Runs<'a>> {
    let mut runs = Runs {
        examiner,
        attempts: Vec::new(),
        evidence: Evidence::default(),
        disputes: Vec::new(),
        too_slow: None,
        edge_case_failure: None,
        slow_cases: SlowCases::new(examiner.settings.effort.slow_cases),
        inputs: HashSet::new(),
    };
    runs.extend(first_cases.last_failure.cloned().as_slice())?;
    // If the last failure times out but passes on a faster runtime, that result is discarded, and
    // the input may run again in the stage that makes it. Leaving `too_slow` set here would make
    // the judge skip the search for small inputs and the grown cases.
    if let Some(slow) = runs.too_slow.take() {
        runs.inputs.remove(&slow.case.input);
    }
    runs.extend(first_cases.added)?;
    runs.extend(&tests.samples)?;

    if runs.goes_on() {
        examiner.announce(Stage::Preparing);
        // The first case runs alone, so that a solution that fails it is spared a batch run of the
        // rest.
        let authors = tests.authors()?;
        if examiner.settings.scope != Scope::EveryCase {
            runs.extend(&authors.cases[..authors.cases.len().min(1)])?;
        }
        runs.add(authors)?;
    }
    if runs.goes_on() && tests.grows {
        runs.search(tests)?;
    }
    if runs.goes_on() {
        examiner.announce(Stage::Growing);
        runs.add(tests.large()?)?;
    }
    if runs.goes_on() && runs.too_slow.is_none() {
        runs.add(tests.grown()?)?;
    }

    let edge_case_failure = runs.edge_case_failure.take().filter(|_| runs.goes_on());
    runs.attempts.extend(edge_case_failure);
    Ok(runs)
}

impl Runs<'_> {
    fn goes_on(&self) -> bool {
        self.examiner.settings.scope == Scope::EveryCase || first_failure(&self.attempts).is_none()
    }

    /// Runs rounds of small inputs that are drawn from the validator. How many depends on the
    /// language and on the number of cases.
    fn search(&mut self, tests: &TestSet) -> Result<()> {
        let plans = tests.count()? * self.examiner.settings.effort.plans_per_case;
        let budget =
            Budget::of(MOST_SEARCH_TIME * plans.div_ceil(PLANS_PER_SEARCH_TIME).max(1) as u32);
        for round in (0..).take_while(|&round| TestSet::plans_of(round).start < plans) {
            let dropped =
                self.evidence.dropped.iter().filter(|input| input.kind == DropKind::Doubted);
            let doubts = dropped.count() + self.disputes.len();
            if !self.goes_on() || self.too_slow.is_some() || doubts >= MOST_DOUBTS {
                break;
            }
            let plans_done = TestSet::plans_of(round).start;
            (self.examiner.settings.progress)(Stage::Searching, plans_done, plans);
            let Some(batch) = tests.small(round)? else { break };
            if budget.is_spent() {
                self.evidence.search_was_cut = true;
                break;
            }
            budget.spend(self.add(&batch)?);
        }
        Ok(())
    }

    /// Runs a `batch`, and tells how long the solution took on it.
    fn add(&mut self, batch: &Batch) -> Result<Duration> {
        self.evidence.add(batch);
        let mut time = Duration::ZERO;
        if self.goes_on() && self.examiner.settings.scope != Scope::EveryCase {
            time += self.examiner.pass_in_batches(&batch.cases)?;
        }

        let before = self.attempts.len();
        self.extend(&batch.cases)?;
        Ok(time + self.attempts[before..].iter().map(|attempt| attempt.run.usage.cpu).sum())
    }

    /// Runs the `cases` that are new, up to the first failure that stands.
    fn extend(&mut self, cases: &[Case]) -> Result<()> {
        let examiner = self.examiner;
        let stops_early = examiner.settings.scope != Scope::EveryCase;
        let mut cases = cases.to_vec();
        cases.retain(|case| !stops_early || self.inputs.insert(case.input.clone()));

        while self.goes_on() {
            let waiting = cases.len();
            cases.retain(|case| {
                examiner.has_passed_in_a_batch(case) || !self.slow_cases.is_left_out(case)
            });
            self.evidence.left_out += waiting - cases.len();
            cases.retain(|case| self.edge_case_failure.is_none() || !case.may_be_ruled_out());
            if cases.is_empty() {
                break;
            }

            // The runs also pause when slow cases have used up their time, so that the next turn of
            // the loop can leave more out.
            let attempts = examiner.judge_until(&cases, |attempt| {
                stops_early && !attempt.passed() || self.slow_cases.add(attempt)
            })?;
            cases.drain(..attempts.len().max(1));
            for attempt in attempts {
                if self.record(&attempt)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Reviews an attempt, and records it according to its standing. Returns `Break` if the rest of
    /// its batch is not worth running.
    fn record(&mut self, attempt: &Arc<Attempt>) -> Result<ControlFlow<()>> {
        let standing = self.examiner.review(attempt)?;
        if !matches!(&standing, Standing::Firm(firm) if firm.verdict == attempt.verdict) {
            self.examiner.forget(attempt);
        }

        match standing {
            Standing::Firm(firm) if passes_on_a_faster_runtime(self.examiner, &firm)? => {
                // The batch's other cases would time out too, and show nothing more.
                self.too_slow = Some(firm);
                return Ok(ControlFlow::Break(()));
            }
            Standing::Firm(firm) if !firm.passed() && firm.case.may_be_ruled_out() => {
                self.edge_case_failure = Some(firm);
            }
            Standing::Firm(firm) => self.attempts.push(firm),
            Standing::Unconfirmed => self.evidence.unconfirmed += 1,
            Standing::Void(reason) => {
                let dropped = Dropped::new(&attempt.case.name, DropKind::Doubted, reason);
                self.evidence.dropped.push(dropped);
            }
            Standing::Disputed(dispute) => self.disputes.push(dispute),
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn passes_on_a_faster_runtime(examiner: &Examiner<'_>, attempt: &Attempt) -> Result<bool> {
    let is_slow_on_ours =
        attempt.verdict == Verdict::TimeLimit && attempt.case.origin.is_from_the_validator();
    Ok(is_slow_on_ours && examiner.pass_on_a_faster_runtime(&attempt.case)?.is_some())
}

pub fn first_failure(attempts: &[Arc<Attempt>]) -> Option<&Arc<Attempt>> {
    attempts.iter().find(|attempt| !attempt.passed())
}

//! The few cases that weed out nearly all edits, at the least cost.

use std::time::Duration;

use itertools::Itertools;

use super::{Search, is_in_scope};
use crate::Result;
use crate::judging::examiner::{Allowance, Attempt};
use crate::language::solution::Request;
use crate::language::source::Source;
use crate::language::source::edits::Edit;
use crate::language::{Leniency, Program, Variants};
use crate::problem::{Case, Origin, Problem, QUICK_INPUT, SMALL_INPUT};
use crate::process::Limits;

/// How many small stored and generated cases an edit is screened on, after the counterexample.
const SMALL_CASES: usize = 16;
/// What a run may take on the first case, beyond starting. Many edits loop for ever, and each of
/// those costs this much.
const FIRST_TIMEOUT: Duration = Duration::from_millis(40);
const LATER_TIMEOUT: Duration = Duration::from_millis(500);
/// How many times the usual time a large case gets, since a batch of edited copies is built without
/// optimisation.
const SLOWER_IN_A_BATCH: u32 = 3;
/// How many times the original's shortest wait a copy may wait, since waits vary widely.
const WAITS_ALLOWED: u32 = 4;

pub struct Screening<'a> {
    problem: &'a dyn Problem,
    /// The quick cases, in the order in which they run.
    cases: Vec<Case>,
    /// Failures that are too slow to try on a whole batch.
    large_cases: Vec<Case>,
    allowance: Allowance,
    /// The least CPU time that a run of the original program took.
    start_up: Duration,
    /// The least time that a run of the original spent waiting, as for a virus scanner or a slow
    /// disk.
    start_up_wait: Duration,
}

impl<'a> Screening<'a> {
    pub fn new(Search { tests, settings, original, .. }: &Search<'a>) -> Result<Self> {
        let all = tests.cases()?;
        let is_small = |case: &&Case| case.is_small() && is_in_scope(case, original);
        let small = || all.iter().filter(is_small).filter(|case| !case.has_blank_answer());
        let stored = small().filter(|case| case.origin != Origin::Generated).take(SMALL_CASES / 4);
        let generated = small().filter(|case| case.origin == Origin::Generated);
        let cases = stored.chain(generated).take(SMALL_CASES).cloned().collect();

        let failure = original.failure;
        let runs = original.attempts.iter().chain(failure).map(|attempt| &attempt.run);
        let finished = runs.filter(|run| run.finished() && run.is_measured());
        let usages = finished.map(|run| run.usage).collect_vec();
        let start_up = usages.iter().map(|usage| usage.cpu).min().unwrap_or(LATER_TIMEOUT / 4);
        let start_up_wait = usages.iter().map(|usage| usage.idle).min().unwrap_or_default();

        let mut screening = Self {
            problem: &*tests.problem,
            cases,
            large_cases: Vec::new(),
            allowance: settings.allowance,
            start_up,
            start_up_wait,
        };
        failure.inspect(|attempt| screening.add(attempt));
        Ok(screening)
    }

    /// Adds the case of a `failure` at the front, since a case that has broken one copy is the
    /// likeliest to break the next. The first place has the shortest timeout, so only a small case
    /// gets it.
    pub fn add(&mut self, failure: &Attempt) {
        let case = failure.case.clone();
        match case.input.len() {
            0..=SMALL_INPUT => self.cases.insert(0, case),
            size if size <= QUICK_INPUT => self.cases.insert(self.cases.len().min(1), case),
            _ => self.large_cases.insert(0, case),
        }
        self.cases = self.cases.drain(..).unique_by(|case| case.input.clone()).collect();
    }

    /// Builds a copy of the `program` for each of the `edits`, and tells which pass every quick case.
    pub fn screen<'p>(
        &self,
        program: &'p Program,
        edits: &[Edit],
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<(Variants<'p>, Vec<usize>)> {
        let edited = |edit: &Edit| Some(as_built(program, program.source()?, edit));
        let texts = edits.iter().filter_map(edited).collect_vec();
        let variants = program.variants(&texts, is_late)?;
        let survivors = self.survivors(&variants, variants.built(), is_late)?;
        Ok((variants, survivors))
    }

    /// Which of the `members`, as indices into the `variants`, pass every quick case.
    pub fn survivors(
        &self,
        variants: &Variants<'_>,
        mut members: Vec<usize>,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<usize>> {
        for (index, case) in self.cases.iter().enumerate() {
            let timeout = if index == 0 { FIRST_TIMEOUT } else { LATER_TIMEOUT };
            members =
                self.passing(variants, &members, case, 2 * self.start_up + timeout, is_late)?;
        }
        Ok(members)
    }

    pub fn passes_large_cases(
        &self,
        variants: &Variants<'_>,
        member: usize,
        is_late: &dyn Fn() -> bool,
    ) -> Result<bool> {
        for case in &self.large_cases {
            let time = SLOWER_IN_A_BATCH * self.allowance.limits(case).cpu;
            if self.passing(variants, &[member], case, time, is_late)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passing(
        &self,
        variants: &Variants<'_>,
        members: &[usize],
        case: &Case,
        time: Duration,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<usize>> {
        let idle = time.max(LATER_TIMEOUT) + WAITS_ALLOWED * self.start_up_wait;
        let limits = Limits { cpu: time, idle, ..self.allowance.limits(case) };
        let request = Request { is_cancelled: is_late, ..Request::new(&case.input, limits) };

        let mut passing = Vec::new();
        for printed in variants.outputs(members, &request)? {
            // An edit may print such nonsense that the checker crashes, and that is no pass.
            if self.problem.accepts_one(case, &printed.stdout).unwrap_or(false) {
                passing.push(printed.member);
            }
        }
        Ok(passing)
    }
}

/// The edited source. If the original built only once its odd spaces, such as no-break ones, were
/// replaced, they are replaced here too.
fn as_built(program: &Program, source: &Source, edit: &Edit) -> String {
    let edited = Source { text: edit.apply(&source.text), ..source.clone() };
    let has_odd_spaces =
        program.leniencies().iter().any(|leniency| matches!(leniency, Leniency::OddSpace { .. }));
    edited.with_plain_spaces().filter(|_| has_odd_spaces).map_or(edited.text, |(_, plain)| plain)
}

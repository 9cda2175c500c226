//! `--find-fix`: the search for one small edit that makes a solution pass.
//!
//! Edits are built in batches and screened on a few cases. One that gets through is offered only
//! after the whole judge has accepted it, on fresh cases too.

mod clues;
mod ranking;
mod screening;
mod small_edit;

use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, chain};
use screening::Screening;
pub use small_edit::small_edit;

use crate::Result;
use crate::judging::examiner::{Attempt, Settings, Stage};
use crate::judging::explain::Finding;
use crate::language::Program;
use crate::language::solution::Solution;
use crate::language::source::edits::Edit;
use crate::language::source::tokens::tokens;
use crate::language::tracing::Trace;
use crate::problem::{Case, Caveat, TestSet, generate};
use crate::support::budget::Budget;
use crate::support::parallel::in_parallel;

/// A source with more tokens than this is not edited, since listing its edits would take much of
/// the time.
const MOST_TOKENS: usize = 5000;
/// So many edits are tried first, and `small-edit` tries no others.
const LIKELIEST_EDITS: usize = 120;

/// What judging a program has shown.
pub struct Judgement<'a> {
    pub attempts: &'a [Arc<Attempt>],
    pub failure: Option<&'a Arc<Attempt>>,
    pub findings: &'a [Finding],
    /// What each line did on the `failure`.
    pub trace: Option<&'a Trace>,
}

/// What the whole judge makes of an edited program.
pub enum Retrial {
    Accepted {
        cases: usize,
        findings: Vec<Finding>,
    },
    Failed(Arc<Attempt>),
    /// The edited program differs from other programs, and nothing shows which is right.
    NoVerdict,
}

/// What a search for an edit of one program is given.
pub struct Search<'a> {
    pub program: &'a Program,
    pub tests: &'a TestSet,
    pub settings: &'a Settings<'a>,
    pub original: Judgement<'a>,
    pub judge: &'a (dyn Fn(&TestSet, &dyn Solution) -> Result<Retrial> + Sync),
}

/// How a search came out.
pub enum FixSearch {
    /// The solution is a command, is too long, or is in a language that the judge cannot edit.
    NotPossible,
    NotFound {
        tried: usize,
        edits: usize,
    },
    Found {
        fix: Fix,
        tried: usize,
    },
}

pub struct Fix {
    pub lines: Vec<ChangedLine>,
    /// How many cases the edited program passed.
    pub cases: usize,
    /// The caveat of an input that the edited program still fails, if there is one.
    pub caveat: Option<&'static Caveat>,
}

pub struct ChangedLine {
    /// The line's number, counted from 1.
    pub number: usize,
    pub before: String,
    pub after: String,
}

/// Searches for a fix until `time` has passed. An edit that is being judged by then is judged to
/// the end.
pub fn search(search: &Search<'_>, time: Duration) -> Result<FixSearch> {
    let Some(edits) = likeliest_edits(search) else { return Ok(FixSearch::NotPossible) };
    let budget = Budget::on_the_clock(time);
    let verify = |edited: &str| {
        if budget.is_spent() { Ok(Verification::Failed(None)) } else { verify(search, edited) }
    };
    Ok(match try_edits(search, &edits, &budget, verify)? {
        Tried { passed: Some(fix), count } => FixSearch::Found { fix, tried: count },
        Tried { passed: None, count } => FixSearch::NotFound { tried: count, edits: edits.len() },
    })
}

struct Tried<T> {
    /// What the verification made of the first edit that passed it.
    passed: Option<T>,
    /// How many edits were screened.
    count: usize,
}

/// Screens the `edits` in rounds, and lets `verify` judge the text of each that gets through.
fn try_edits<T>(
    search: &Search<'_>,
    edits: &[Edit],
    budget: &Budget,
    mut verify: impl FnMut(&str) -> Result<Verification<T>>,
) -> Result<Tried<T>> {
    let Search { program, settings, .. } = *search;
    let text = program.source().map_or("", |source| &source.text);
    let is_late = || budget.is_spent();
    let mut screening = Screening::new(search)?;
    let mut count = 0;
    let mut rest = edits;
    while !rest.is_empty() && !is_late() {
        (settings.progress)(Stage::Fixing, count, edits.len());

        // The first round is a short one, since the likeliest edits are in it.
        let most = if count == 0 { LIKELIEST_EDITS } else { rest.len() };
        let round;
        (round, rest) =
            rest.split_at(rest.len().min(most).min(program.batch_size() * settings.workers));
        let batches = round.chunks(round.len().div_ceil(settings.workers)).collect_vec();
        let results = in_parallel(settings.workers, batches.len(), |index| -> Result<_> {
            let (variants, survivors) = screening.screen(program, batches[index], &is_late)?;
            Ok((variants, survivors, !is_late()))
        });

        for (batch, result) in batches.iter().zip(results) {
            let (variants, mut survivors, is_whole) = result?;
            count += if is_whole { batch.len() } else { 0 };
            while !survivors.is_empty() {
                let survivor = survivors.remove(0);
                if !screening.passes_large_cases(&variants, survivor, &is_late)? {
                    continue;
                }
                match verify(&batch[survivor].apply(text))? {
                    Verification::Passed(passed) => {
                        return Ok(Tried { passed: Some(passed), count });
                    }
                    Verification::Failed(Some(attempt)) => {
                        screening.add(&attempt);
                        survivors = screening.survivors(&variants, survivors, &is_late)?;
                    }
                    Verification::Failed(None) => {}
                }
            }
        }
    }
    Ok(Tried { passed: None, count })
}

/// All the edits of the program, in the order in which to try them. `None` for a command, a language
/// that we cannot edit, or a source that is too long.
fn likeliest_edits(Search { program, original, .. }: &Search<'_>) -> Option<Vec<Edit>> {
    let (text, syntax) = (&program.source()?.text, program.language?.syntax?);
    let leads = original.findings.iter().filter(|finding| !finding.is_warning());
    let suspect_lines = leads.filter_map(Finding::line).collect();
    (tokens(text, syntax).len() <= MOST_TOKENS)
        .then(|| ranking::likeliest_first(text, syntax, suspect_lines, original.trace))
}

enum Verification<T> {
    Passed(T),
    /// The edit does not pass. If a case showed that, later edits are screened on it too.
    Failed(Option<Arc<Attempt>>),
}

fn verify(search: &Search<'_>, edited: &str) -> Result<Verification<Fix>> {
    let Search { program, tests, settings, original, judge } = search;
    let lines = changed_lines(program, edited);
    let Some(edited) = program.rebuild(edited.to_owned())? else {
        return Ok(Verification::Failed(None));
    };

    // The search has seen the test set, so cases that it has not seen follow.
    let failed = original.failure.map(|failure| &failure.case);
    let seen = chain!(failed, tests.cases()?, &tests.large()?.cases);
    let mut cases = seen.unique_by(|case| &case.input).cloned().collect_vec();
    let affordable = tests.problem.inputs().affordable_cases()?;
    let wanted = settings.effort.generated_cases.min(affordable.unwrap_or(usize::MAX));
    let fresh = wanted.saturating_sub(cases.len()) + wanted / 2;
    cases.extend(generate(&*tests.problem, !tests.seed, fresh, &cases)?.cases);

    let (with_caveats, plain) = cases.into_iter().partition(|case| !is_in_scope(case, original));
    let mut retests = TestSet::of(tests.problem.clone(), tests.seed, plain);
    retests.grows = tests.grows;

    let keeps_layout = lines.iter().all(keeps_layout);
    let is_doubtful =
        |finding: &Finding| may_explain_the_change(finding, original.findings, keeps_layout);
    let mut fix = match judge(&retests, &*edited)? {
        Retrial::Failed(attempt) => return Ok(Verification::Failed(Some(attempt))),
        Retrial::NoVerdict => return Ok(Verification::Failed(None)),
        Retrial::Accepted { findings, .. } if findings.iter().any(is_doubtful) => {
            return Ok(Verification::Failed(None));
        }
        Retrial::Accepted { cases, .. } => Fix { lines, cases, caveat: None },
    };

    // A second fault that only such inputs show takes nothing from the repair of the first.
    let rest = TestSet::of(tests.problem.clone(), tests.seed, with_caveats);
    if !rest.cases()?.is_empty() {
        match judge(&rest, &*edited)? {
            Retrial::Accepted { cases, .. } => fix.cases += cases,
            Retrial::Failed(attempt) => fix.caveat = attempt.case.caveats.first().copied(),
            Retrial::NoVerdict => return Ok(Verification::Failed(None)),
        }
    }
    Ok(Verification::Passed(fix))
}

/// Whether a fix must pass this case: it has no caveat that the counterexample lacks.
fn is_in_scope(case: &Case, original: &Judgement<'_>) -> bool {
    original.failure.is_none_or(|failure| case.has_no_caveat_beyond(&failure.case))
}

/// Whether a `finding` on an edited program suggests that it passes only by luck. An edit can move
/// a stray access onto memory where it does no harm. So undefined behaviour is tolerated only if
/// the `original` has it on the same line, and the edit moved no variable.
fn may_explain_the_change(finding: &Finding, original: &[Finding], keeps_layout: bool) -> bool {
    match finding {
        Finding::Uninitialised { .. } => true,
        Finding::UndefinedBehaviour { .. } => {
            !keeps_layout || !original.iter().any(|old| old.is_like(finding))
        }
        _ => false,
    }
}

/// Whether a changed line surely declares nothing, so that every variable stays where it was.
fn keeps_layout(line: &ChangedLine) -> bool {
    let first = line.before.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    first.is_some_and(|word| {
        ["if", "else", "while", "for", "return", "printf", "cout"].contains(&word)
    })
}

fn changed_lines(program: &Program, after: &str) -> Vec<ChangedLine> {
    let before = program.source().map_or("", |source| &source.text);
    let mut changed = Vec::new();
    for (number, (before, after)) in (1..).zip(before.lines().zip(after.lines())) {
        if before != after {
            let after = if after.trim().is_empty() { "" } else { after };
            changed.push(ChangedLine { number, before: before.into(), after: after.into() });
        }
    }
    changed
}

//! `undefined-behaviour`: what the sanitizers find, and what uninitialised memory changes.
//!
//! A sanitized run has its own time and memory limits. Exceeding them does not affect the verdict,
//! and is not reported.

use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, chain};

use crate::Result;
use crate::judging::examiner::{Attempt, Examiner, Scope, Verdict};
use crate::judging::explain::Finding;
use crate::language::solution::{Fault, FaultKind, Fill, Run};
use crate::problem::Origin;
use crate::process::{Limits, Termination};
use crate::support::MEGABYTE;
use crate::support::parallel::in_parallel;

const TIME: Duration = Duration::from_secs(5);
/// The time for a case that has already timed out. The run will not finish, but may show a fault
/// before it is stopped.
const TIME_WHEN_TOO_SLOW: Duration = Duration::from_secs(1);
const MEMORY: u64 = 2048 * MEGABYTE;
/// How many small generated cases run under the sanitizers. Each takes about 15 ms.
const SMALL_CASES: usize = 30;
const MOST_FAULTS: usize = 3;
/// What new memory is filled with, in the runs that confirm that a result depends on uninitialised
/// memory. The order is irregular, since a result that follows the process id, or a count of runs,
/// may repeat with a period.
const CONFIRMING_FILLS: [Fill; 12] = {
    use Fill::{Pattern, Zero};
    [Zero, Zero, Pattern, Pattern, Pattern, Zero, Pattern, Zero, Zero, Zero, Zero, Pattern]
};
/// A number with this many digits in a sanitizer's message may be the pattern that the judge fills
/// new memory with.
const DIGITS_OF_FILLING: usize = 7;

pub struct Sanitized {
    pub findings: Vec<Finding>,
    /// What ended the sanitized run on the counterexample.
    pub fault: Option<Fault>,
    pub are_missing: bool,
}

impl Sanitized {
    const MISSING: Self = Self { findings: Vec::new(), fault: None, are_missing: true };
}

/// An attempt, and the same case under the sanitizers.
struct Pair<'a> {
    attempt: &'a Attempt,
    sanitized: Run,
}

pub fn on_failure(examiner: &Examiner<'_>, failure: &Arc<Attempt>) -> Result<Sanitized> {
    // Some other small cases are run too. On the counterexample alone, a read of uninitialised
    // memory could go unnoticed, because the sanitized run may happen to give the same wrong
    // answer.
    let evidence = examiner.evidence();
    let others = evidence.iter().filter(|it| it.case.is_small()).take(SMALL_CASES / 3);
    let attempts = chain([failure], others).unique_by(|it| &it.case.input).collect_vec();
    let Some(mut pairs) = run_all(examiner, &attempts)? else { return Ok(Sanitized::MISSING) };

    let mut findings = Vec::from_iter(uninitialised(examiner, &mut pairs)?);
    pairs.truncate(1);
    findings.extend(faults(&pairs));
    let last_fault = pairs.pop().filter(|pair| pair.sanitized.termination != Termination::Exit(0));
    let fault = last_fault.and_then(|mut pair| pair.sanitized.faults.pop());
    Ok(Sanitized { findings, fault, are_missing: false })
}

pub fn on_success(examiner: &Examiner<'_>, attempts: &[Arc<Attempt>]) -> Result<Sanitized> {
    let chosen = match examiner.settings.scope {
        Scope::EveryCase => attempts.iter().collect(),
        _ => worth_sanitizing(attempts),
    };
    let Some(mut pairs) = run_all(examiner, &chosen)? else { return Ok(Sanitized::MISSING) };

    let mut findings = Vec::from_iter(uninitialised(examiner, &mut pairs)?);
    findings.extend(faults(&pairs));
    Ok(Sanitized { findings, fault: None, are_missing: false })
}

/// The samples, some small cases, and cases at every limit, from small to large.
fn worth_sanitizing(attempts: &[Arc<Attempt>]) -> Vec<&Arc<Attempt>> {
    let by_size = attempts.iter().sorted_by_cached_key(|it| it.case.input.len()).collect_vec();
    let mut chosen =
        attempts.iter().filter(|attempt| attempt.case.origin == Origin::Sample).collect_vec();
    let stored = by_size.iter().filter(|attempt| attempt.case.origin == Origin::Fixed);
    chosen.extend(stored.filter(|it| it.case.is_quick()));
    let generated = attempts.iter().filter(|attempt| attempt.case.origin == Origin::Generated);
    chosen.extend(generated.filter(|it| it.case.is_small()).take(SMALL_CASES));

    chosen.extend(by_size.last());
    chosen.extend(attempts.iter().max_by_key(|it| it.run.usage.cpu));
    chosen.extend(
        attempts.iter().max_by_key(|attempt| (attempt.case.expected.len(), &attempt.case.expected)),
    );

    // The header is the numbers at the start of an input, such as its sizes. For the lowest and the
    // highest value of each number, two cases are chosen: the smallest and the slowest.
    let header = |attempt: &Attempt| {
        attempt.case.typed.as_ref().map_or(Vec::new(), |typed| typed.instance.header())
    };
    for index in 0..attempts.first().map_or(0, |first| header(first).len()) {
        let lowest = by_size.iter().min_set_by_key(|it| header(it)[index]);
        let highest = by_size.iter().max_set_by_key(|it| header(it)[index]);
        for at_limit in [lowest, highest] {
            chosen.extend(at_limit.first().copied());
            chosen.extend(at_limit.into_iter().max_by_key(|it| it.run.usage.cpu));
        }
    }
    chosen.extend(attempts.iter().max_by_key(|attempt| header(attempt).iter().product::<u64>()));

    chosen.sort_by_cached_key(|attempt| {
        (
            !attempt.case.caveats.is_empty(),
            attempt.case.origin != Origin::Sample,
            attempt.case.input.len(),
        )
    });
    chosen.into_iter().unique_by(|it| &it.case.input).collect()
}

fn limits(examiner: &Examiner<'_>, attempt: &Attempt) -> Limits {
    let time = if attempt.verdict == Verdict::TimeLimit { TIME_WHEN_TOO_SLOW } else { TIME };
    Limits { memory: MEMORY, ..examiner.limits_for(&attempt.case, time) }
}

/// Runs each attempt's case under the sanitizers. The result is `None` if they are missing on this
/// machine, and empty for a language that has none.
fn run_all<'a>(
    examiner: &Examiner<'_>,
    attempts: &[&'a Arc<Attempt>],
) -> Result<Option<Vec<Pair<'a>>>> {
    let count = if examiner.solution.can_be_sanitized() { attempts.len() } else { 0 };
    let runs = in_parallel(examiner.settings.workers, count, |index| {
        let attempt = attempts[index];
        examiner.run_sanitized(&attempt.case, limits(examiner, attempt), Fill::Pattern)
    });

    let mut pairs = Vec::new();
    for (attempt, run) in attempts.iter().zip(runs) {
        let Some(sanitized) = run? else { return Ok(None) };
        pairs.push(Pair { attempt, sanitized });
    }
    Ok(Some(pairs))
}

/// Checks whether the solution reads uninitialised memory. The sanitized runs filled new memory
/// with a pattern, so this runs a suspicious case again with zeros instead. If the result changes,
/// the pattern may have caused the faults in all the `pairs`. Those faults are then cleared, and
/// only the faults of the run with zeros are kept.
fn uninitialised(examiner: &Examiner<'_>, pairs: &mut [Pair<'_>]) -> Result<Option<Finding>> {
    let is_suspicious = |pair: &Pair<'_>| match &pair.sanitized.faults[..] {
        [] => {
            pair.sanitized.finished()
                && pair.attempt.run.finished()
                && !pair.sanitized.is_like(&pair.attempt.run)
        }
        faults => faults.iter().any(may_come_from_filling),
    };
    let suspects = pairs.iter().positions(is_suspicious).take(MOST_FAULTS).collect_vec();

    for index in suspects {
        let Pair { attempt, sanitized } = &pairs[index];
        let again = |fill| examiner.run_sanitized(&attempt.case, limits(examiner, attempt), fill);
        let Some(zeroed) = again(Fill::Zero)?.filter(Run::finished) else { continue };
        let is_new = |fault: &&Fault| zeroed.faults.iter().all(|other| other.line != fault.line);
        let new_fault = sanitized.faults.iter().find(is_new);
        let changes_answer = !zeroed.is_like(sanitized);
        if !changes_answer && new_fault.is_none() {
            continue;
        }

        // A program that reads the clock also differs from run to run. To rule that out, the case
        // is run several more times, and each run must match the earlier one that had the same
        // fill.
        let mut follows_the_filling = true;
        for fill in CONFIRMING_FILLS {
            let before = if fill == Fill::Zero { &zeroed } else { sanitized };
            if !again(fill)?.is_some_and(|it| it.is_like(before)) {
                follows_the_filling = false;
                break;
            }
        }
        if !follows_the_filling {
            continue;
        }

        let line = new_fault.and_then(|fault| fault.line.clone());
        let finding = Finding::Uninitialised { case: attempt.case.clone(), line, changes_answer };
        pairs.iter_mut().for_each(|pair| pair.sanitized.faults.clear());
        pairs[index].sanitized = zeroed;
        return Ok(Some(finding));
    }
    Ok(None)
}

fn may_come_from_filling(fault: &Fault) -> bool {
    let runs = || fault.cause.split(|c: char| !c.is_ascii_hexdigit());
    let has_long_number = runs().any(|run| run.len() >= DIGITS_OF_FILLING);
    let is_filling =
        ["fefefe", "bebebe", "aaaaaa", "-"].iter().any(|sign| fault.cause.contains(sign));
    has_long_number && is_filling || fault.cause.contains("load of value") || fault.cause == "SEGV"
}

/// Whether the fault `later` is only a consequence of `first`, an index out of bounds. That is
/// assumed if `later` is an index out of bounds for the same array type, or an invalid memory
/// access.
fn follows_from(later: &Fault, first: &Fault) -> bool {
    let array =
        |fault: &Fault| fault.cause.split_once("out of bounds for type").map(|it| it.1.to_owned());
    let is_an_access =
        ["insufficient space", "buffer-overflow", "SEGV"].iter().any(|it| later.cause.contains(it));
    array(first).is_some() && (is_an_access || array(later) == array(first))
}

/// The findings on the sanitized runs: the first fault on each line, and in each array.
fn faults(pairs: &[Pair<'_>]) -> Vec<Finding> {
    let all = pairs
        .iter()
        .flat_map(|pair| pair.sanitized.faults.iter().map(move |fault| (pair.attempt, fault)));
    let mut findings = Vec::new();
    for (attempt, fault) in all.unique_by(|(_, fault)| fault.line.as_ref().map(|line| line.number))
    {
        let excuse = attempt.case.caveats.iter().find_map(|caveat| (caveat.excuse)(&fault.cause));
        let is_cause = |finding: &Finding| matches!(finding, Finding::UndefinedBehaviour { fault: first, .. } if follows_from(fault, first));
        if findings.iter().any(is_cause) {
            continue;
        }
        let has_excused = findings.iter().any(|finding| matches!(finding, Finding::Excused { .. }));
        match (fault.kind, excuse) {
            (FaultKind::Exception, _) => {}
            // The sanitizers make stack frames larger, so they may be what overflowed the stack.
            (FaultKind::StackOverflow, _)
                if attempt.passed() || attempt.verdict == Verdict::WrongAnswer => {}
            (_, Some(_)) if has_excused => {}
            (_, Some(excuse)) => {
                findings.push(Finding::Excused { excuse, line: fault.line.clone() })
            }
            (_, None) => findings.push(Finding::UndefinedBehaviour {
                fault: fault.clone(),
                case: attempt.case.clone(),
            }),
        }
    }
    findings.truncate(MOST_FAULTS);
    findings
}

//! Where programs differ and nothing shows which is right, there is no verdict.

use std::sync::Arc;

use itertools::Itertools;

use crate::judging::examiner::{Attempt, Dispute, Effort, Examiner, Scope, Standing, Verdict};
use crate::judging::shrink::Shrinker;
use crate::problem::{Case, Comparison, Origin, Provenance, TestSet};
use crate::support::terminal::{around, excerpt};
use crate::support::words::{Counted, Disagreement, Text, evidence as words};
use crate::{Error, Result};

/// If at least this share of the solution's outputs contain the right answer, the other text in
/// them is taken to be debug output. A long output may contain a short answer by chance, but not
/// this often.
const LEAST_SHARE: f64 = 0.9;
const LINES_OF_THE_INPUT: usize = 20;

/// The dispute that prevents a verdict, if there is one. `failure` is the first failure that
/// survived its review, and `disputes` are those that the runs met before it.
pub fn find(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    failure: Option<&Arc<Attempt>>,
    disputes: Vec<Dispute>,
) -> Result<Option<Dispute>> {
    let Some(failure) = failure else { return Ok(smallest(examiner, disputes)) };
    if !failure.case.provenance.names().is_empty() {
        // Some faults of a reference solution, such as never printing anything, can be seen only in
        // all its answers together. So the authors' cases and their answers are made now, even if a
        // sample has already failed.
        tests.authors()?;
    }
    with_a_lone_reference(examiner, tests, failure)
}

/// The smallest input in dispute that can be found, starting from the `disputes` that the runs met.
fn smallest(examiner: &Examiner<'_>, disputes: Vec<Dispute>) -> Option<Dispute> {
    // A wrong answer is preferred to a crash, because it gives the user two outputs to compare.
    let order = |dispute: &Dispute| {
        let Attempt { case, verdict, .. } = &*dispute.attempt;
        (*verdict != Verdict::WrongAnswer, case.may_be_ruled_out(), case.size())
    };
    let first = disputes.into_iter().min_by_key(order)?;
    if examiner.settings.scope != Scope::Explain || first.attempt.verdict != Verdict::WrongAnswer {
        return Some(first);
    }
    // If shrinking fails for any reason, the original dispute is still valid, and is returned.
    Some(shrunk(examiner, &first).unwrap_or(first))
}

fn shrunk(examiner: &Examiner<'_>, first: &Dispute) -> Option<Dispute> {
    let dispute_of = |attempt: &Arc<Attempt>| match examiner.review(attempt) {
        Ok(Standing::Disputed(dispute)) if dispute.attempt.fails_like(&first.attempt) => {
            Some(dispute)
        }
        _ => None,
    };
    let is_disputed_alike = |attempt: &Arc<Attempt>| dispute_of(attempt).is_some();
    let shrinker = Shrinker::reducing(&is_disputed_alike);
    let budget = &mut examiner.budget(examiner.settings.effort.shrinking, &first.attempt);
    let reached = shrinker.follow(examiner, first.attempt.clone(), budget).ok()?;
    dispute_of(&reached.attempt)
}

/// Returns a dispute if the `failure` rests only on a library's single reference solution, which no
/// stored answer confirms. That reference may be for another problem. So a wrong answer becomes a
/// verdict only if the user's solution agrees with the reference on at least one input.
fn with_a_lone_reference(
    examiner: &Examiner<'_>,
    tests: &TestSet,
    failure: &Attempt,
) -> Result<Option<Dispute>> {
    let Provenance::Lone { name, is_confirmed: false } = &failure.case.provenance else {
        return Ok(None);
    };
    let is_in_doubt = failure.verdict == Verdict::WrongAnswer
        && tests.problem.info().is_from_a_library
        && failure.case.origin != Origin::User;
    if !is_in_doubt || agrees_somewhere(examiner, tests, failure)? {
        return Ok(None);
    }

    let tried = examiner.evidence();
    // A program that never prints anything solves no problem, whichever one the reference solves.
    if tried.iter().all(|attempt| attempt.printed_nothing()) {
        return Ok(None);
    }
    let wrong = tried.iter().filter(|attempt| attempt.verdict == Verdict::WrongAnswer);
    Ok(wrong.min_by_key(|attempt| attempt.case.size()).map(|attempt| Dispute {
        reason: words::never_agree(name, Counted(tried.len(), "input")),
        attempt: attempt.clone(),
    }))
}

fn agrees_somewhere(examiner: &Examiner<'_>, tests: &TestSet, failure: &Attempt) -> Result<bool> {
    let agrees = |attempt: &Arc<Attempt>| attempt.passed() || examiner.near_miss(attempt).is_some();
    let agrees_on_one_of = |cases: Vec<&Case>| -> Result<bool> {
        let budget = examiner.budget(Effort::HOSTED.survey, failure);
        Ok(examiner.probe_for(&cases, agrees, &budget)?.is_some())
    };
    if examiner.evidence().iter().any(agrees) || agrees_on_one_of(tests.cases()?.iter().collect())?
    {
        return Ok(true);
    }
    if agrees_but_for_extra_output(&examiner.evidence()) {
        return Ok(true);
    }

    // The smallest inputs are tried last. They are too simple to trigger most mistakes, so even a
    // faulty solution to the same problem is likely to agree with the reference on one of them.
    let Some(small) = tests.small(0)? else { return Ok(false) };
    let ordinary = small.cases.iter().filter(|case| !case.expected.is_empty());
    let agrees_on_a_small_one =
        agrees_on_one_of(ordinary.sorted_by_cached_key(|case| case.size()).collect())?;
    // Extra output is looked for again, since the authors' inputs may all have had one answer.
    Ok(agrees_on_a_small_one || agrees_but_for_extra_output(&examiner.evidence()))
}

/// Whether nearly every output holds the reference's, with debug output before it or between its lines.
fn agrees_but_for_extra_output(attempts: &[Arc<Attempt>]) -> bool {
    let holds_the_answer = |attempt: &&Arc<Attempt>| {
        let Attempt { case, run, .. } = &***attempt;
        let mut printed = run.stdout.lines().map(str::trim);
        let has_each_line = case.expected.lines().all(|line| printed.contains(&line.trim()));
        has_each_line || attempt.ends_with_the_answer()
    };
    let holding = attempts.iter().filter(holds_the_answer).collect_vec();
    let has_several_answers = !holding.iter().map(|attempt| &attempt.case.expected).all_equal();
    has_several_answers && holding.len() as f64 >= LEAST_SHARE * attempts.len() as f64
}

/// The error that shows the input of a `dispute`, and both outputs.
pub fn no_verdict(dispute: &Dispute) -> Error {
    let Attempt { case, verdict, run } = &*dispute.attempt;
    let difference =
        Comparison::WORDS.first_difference(&case.expected, &run.stdout).unwrap_or_default();
    let input = excerpt(&case.input, LINES_OF_THE_INPUT, 0);
    let expected = around(&case.expected, difference.in_expected);

    let mut paragraphs = vec![words::no_verdict(&dispute.reason, &input)];
    let vote = case.provenance.vote();
    let has_another_output =
        vote.is_none_or(|vote| vote.files.len() > usize::from(dispute.attempt.passed()));
    if has_another_output {
        let others_print =
            if vote.is_some() { words::others_print } else { words::reference_prints };
        paragraphs.push(others_print(expected));
    }
    paragraphs.push(words::yours_prints(around(&run.stdout, difference.in_output)));
    if !matches!(verdict, Verdict::Accepted | Verdict::WrongAnswer) {
        paragraphs.push(words::DID_NOT_END_WELL);
    }

    Error::from(Text::joined(&paragraphs, "\n")).showing(Disagreement {
        input: case.input.to_string(),
        expected: has_another_output.then(|| case.expected.to_string()),
        actual: run.stdout.trim_ascii_end().to_owned(),
    })
}

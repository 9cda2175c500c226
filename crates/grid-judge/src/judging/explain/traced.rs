//! What a trace adds to `crash` and `extra-output`.

use itertools::Itertools;

use super::{Experiment, ExtraText};
use crate::Result;
use crate::judging::examiner::{Attempt, Verdict};
use crate::language::solution::words;
use crate::language::tracing::Trace;

/// So many sets of printing lines are left out in turn. With a checker, each costs a run.
const MOST_SETS: usize = 64;

/// Whether the output of a wrong answer may be the right one with something more.
pub fn may_have_extra_text(failure: &Attempt) -> bool {
    let is_longer = failure.run.stdout.trim().len() > failure.case.expected.trim().len();
    let mut rest = failure.run.stdout.as_str();
    let follows = |word| rest.split_once(word).map(|(_, after)| rest = after).is_some();
    failure.verdict == Verdict::WrongAnswer
        && is_longer
        && words(&failure.case.expected).all(follows)
}

/// The text without which the output is right, and the lines that printed it.
pub fn extra_text(experiment: &Experiment<'_>, trace: &Trace) -> Result<Option<ExtraText>> {
    let Attempt { case, verdict, run } = &**experiment.failure;
    if *verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let found = |lines: &[usize], text: &str| {
        let (&first, others) = lines.split_first()?;
        let (line, text) = (experiment.line(first), text.trim().to_owned());
        (!text.is_empty()).then(|| ExtraText {
            line,
            other_lines: others.iter().copied().sorted().collect(),
            text,
        })
    };

    if trace.accounts_for(&run.stdout) {
        let lines = trace.printing_lines();
        let all_but_one = lines.iter().copied().combinations(lines.len().saturating_sub(1));
        let sets = lines.iter().copied().powerset().skip(1).take(MOST_SETS).chain(all_but_one);
        for left_out in sets.filter(|set| (1..lines.len()).contains(&set.len())).unique() {
            let rest = trace.printed_by(|line| !left_out.contains(&line));
            // A checker may crash on what is left, and that is no acceptance.
            if experiment.examiner.problem.accepts_one(case, &rest).unwrap_or(false) {
                return Ok(found(&left_out, &trace.printed_by(|line| left_out.contains(&line))));
            }
        }
    }

    // One line may print both the extra text and the answer, as a `print` within a loop does.
    let extra_words = run.words().count().saturating_sub(words(&case.expected).count());
    let Some(first_of_answer) = run.words().nth(extra_words).filter(|_| extra_words > 0) else {
        return Ok(None);
    };
    let start = first_of_answer.as_ptr().addr() - run.stdout.as_ptr().addr();
    let (extra, answer) = run.stdout.split_at(start);
    let first_line = trace.line_that_printed(extra.len() - extra.trim_start().len());
    let is_right = experiment.examiner.problem.accepts_one(case, answer).unwrap_or(false);
    Ok(found(first_line.filter(|_| is_right).as_slice(), extra))
}

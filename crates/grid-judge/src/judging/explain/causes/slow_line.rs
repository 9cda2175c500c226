//! `slow-line`: where a trace finds a program that was stopped at a limit. That is the loop that does
//! not end, or the lines that take the time.

use std::iter::repeat_n;
use std::ops::RangeInclusive;
use std::time::Duration;

use itertools::Itertools;

use super::Experiment;
use crate::Result;
use crate::judging::examiner::Verdict;
use crate::judging::explain::{Finding, Tally, UnendedLoop};
use crate::language::tracing::{Detail, Probing, Tracing};
use crate::problem::SMALL_INPUT;

const SHORTEST_RUN: Duration = Duration::from_secs(1);
const LONGEST_RUN: Duration = Duration::from_secs(3);
const LEAST_SAMPLES: usize = 15;
/// A range of lines is named as the slow loop if it holds this share of the samples, and has at
/// most `LONGEST_LOOP` lines.
const SHARE_OF_A_LOOP: f64 = 0.75;
const LONGEST_LOOP: usize = 30;
/// A loop with fewer rounds is only slow, as one that starts a long search in each round is.
const LEAST_ROUNDS: u64 = 1000;
/// With so many rounds, no line of a loop is slow by itself.
const QUICK_ROUNDS: u64 = 100_000;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let Experiment { examiner, failure, .. } = *experiment;
    let is_small = failure.case.input.len() <= SMALL_INPUT;
    let is_out_of_time = failure.verdict == Verdict::TimeLimit;
    if !is_small && !is_out_of_time {
        return Ok(None);
    }
    let time = examiner.allowance().time.clamp(SHORTEST_RUN, LONGEST_RUN);
    let probing = Probing { detail: Detail::Counts, crash_line: None };
    let Tracing::Done(trace) = examiner.trace(failure, probing, time)? else { return Ok(None) };

    if let Some(number) = trace.stuck_line {
        return Ok(Some(Finding::StuckLine { line: experiment.line(number) }));
    }

    let loops =
        trace.lines.iter().filter_map(|(&number, line)| Some((line.unended_rounds?, number)));
    let unended = loops
        .max()
        .filter(|&(rounds, _)| is_small && !trace.is_whole && rounds >= LEAST_ROUNDS)
        .map(|(rounds, number)| UnendedLoop { line: experiment.line(number), rounds });

    // The first half of the run may all go to reading a large input, so only later samples count.
    let samples =
        trace.lines.iter().flat_map(|(&number, line)| repeat_n(number, line.late_samples));
    let samples = samples.collect_vec();
    let may_be_slow = is_out_of_time && unended.as_ref().is_none_or(|it| it.rounds < QUICK_ROUNDS);
    let Some(span) = busiest_span(&samples).filter(|_| may_be_slow) else {
        return Ok(unended.map(Finding::UnendedLoop));
    };
    let inside = || trace.lines.range(span.clone());
    let busiest =
        inside().max_by_key(|(_, line)| line.late_samples).map_or(*span.start(), |it| *it.0);
    let count = inside().map(|(_, line)| line.late_samples).sum();
    let samples = Tally { count, of: samples.len() };
    Ok(Some(Finding::SlowLine { line: experiment.line(busiest), span, samples, within: unended }))
}

/// The one line that holds most of the `samples`, or else the shortest range of lines that holds
/// nearly all of them.
fn busiest_span(samples: &[usize]) -> Option<RangeInclusive<usize>> {
    if samples.len() < LEAST_SAMPLES {
        return None;
    }
    let lines = samples.iter().copied().sorted().collect_vec();
    let shortest_with = |count: usize| {
        let spans = lines.windows(count).map(|window| window[0]..=window[count - 1]);
        spans.min_by_key(|span| span.end() - span.start())
    };

    let single = shortest_with(samples.len() / 2 + 1).filter(|span| span.start() == span.end());
    let nearly_all = (SHARE_OF_A_LOOP * samples.len() as f64).ceil() as usize;
    single.or_else(|| {
        shortest_with(nearly_all).filter(|span| span.end() - span.start() < LONGEST_LOOP)
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::one_line(&[7, 7, 7, 2, 30], Some(7..=7))]
    #[case::a_loop(&[7, 8, 9, 9, 90], Some(7..=9))]
    #[case::everywhere(&[1, 40, 80, 120, 160], None)]
    fn a_place_is_named_only_if_it_holds_most_samples(
        #[case] samples: &[usize],
        #[case] span: Option<RangeInclusive<usize>>,
    ) {
        assert_eq!(busiest_span(&samples.repeat(4)), span);
        assert_eq!(busiest_span(samples), None);
    }
}

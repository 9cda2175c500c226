//! `slow-line`: where a program that timed out was, in most samples of its stack.

use std::ops::RangeInclusive;
use std::time::Duration;

use itertools::Itertools;

use super::Experiment;
use crate::Result;
use crate::judging::explain::{Finding, Tally};
use crate::language::solution::Request;

const SHORTEST_RUN: Duration = Duration::from_secs(1);
const LONGEST_RUN: Duration = Duration::from_secs(3);
const LEAST_SAMPLES: usize = 15;
/// A range of lines is named as the slow loop if it holds this share of the samples, and has at
/// most `LONGEST_LOOP` lines.
const SHARE_OF_A_LOOP: f64 = 0.75;
const LONGEST_LOOP: usize = 30;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    let (examiner, case) = (experiment.examiner, &experiment.failure.case);
    let limits =
        examiner.limits_for(case, examiner.allowance().time.clamp(SHORTEST_RUN, LONGEST_RUN));
    let lines =
        examiner.share(|solution| solution.sample_stack(&Request::new(&case.input, limits)))?;

    // The first samples may all be of reading a large input.
    let later = &lines[lines.len() / 2..];
    let Some(span) = busiest_span(later) else { return Ok(None) };
    let inside = later.iter().flatten().filter(|line| span.contains(line)).counts();
    let Some((&&busiest, _)) = inside.iter().max_by_key(|&(line, count)| (count, line)) else {
        return Ok(None);
    };

    let samples = Tally { count: inside.values().sum(), of: later.len() };
    Ok(Some(Finding::SlowLine { line: experiment.line(busiest), span, samples }))
}

/// The one line that holds most of the `samples`, or else the shortest range of lines that holds
/// nearly all of them.
fn busiest_span(samples: &[Option<usize>]) -> Option<RangeInclusive<usize>> {
    if samples.len() < LEAST_SAMPLES {
        return None;
    }
    let lines = samples.iter().flatten().copied().sorted().collect_vec();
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
    #[case::one_line(&[Some(7), Some(7), Some(7), Some(2), None], Some(7..=7))]
    #[case::a_loop(&[Some(7), Some(8), Some(9), Some(9), Some(90)], Some(7..=9))]
    #[case::everywhere(&[Some(1), Some(40), Some(80), Some(120), Some(160)], None)]
    #[case::outside_the_users_code(&[Some(7), Some(7), None, None, None], None)]
    fn a_place_is_named_only_if_it_holds_most_samples(
        #[case] samples: &[Option<usize>],
        #[case] span: Option<RangeInclusive<usize>>,
    ) {
        assert_eq!(busiest_span(&samples.repeat(4)), span);
        assert_eq!(busiest_span(samples), None);
    }
}

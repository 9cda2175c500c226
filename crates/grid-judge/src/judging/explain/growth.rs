//! `pattern`, for a time-out: how the solution's time grows over a series of ever larger inputs.

use std::time::Duration;

use super::Experiment;
use crate::Result;
use crate::judging::explain::{Finding, Pattern, Timing};
use crate::problem::{Origin, Step};
use crate::process::Termination;

/// A series ends with the first step that takes this long.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// A step whose time exceeds the start-up time by less than this may be only noise.
const LEAST_MEASURABLE: Duration = Duration::from_millis(15);
/// The last step must take this long, or the series says nothing about a time-out.
const LEAST_TELLING: Duration = Duration::from_millis(300);
const LEAST_GROWTH: f64 = 1.4;
/// How many of the last steps the report shows.
const STEPS_SHOWN: usize = 3;

pub fn find(experiment: &Experiment<'_>) -> Result<Option<Finding>> {
    for series in experiment.examiner.problem.inputs().series(&experiment.failure.case)? {
        let mut timings = time_each_step(experiment, series.steps)?;
        if grows(&timings) || series.is_like_the_case && !timings.is_empty() {
            let factors = factors(&timings);
            timings.drain(..timings.len().saturating_sub(STEPS_SHOWN));
            let growth = Pattern::Growth { conclusion: series.conclusion, timings, factors };
            return Ok(Some(Finding::Pattern(growth)));
        }
    }
    Ok(None)
}

fn time_each_step(experiment: &Experiment<'_>, steps: Vec<Step>) -> Result<Vec<Timing>> {
    let examiner = experiment.examiner;
    let mut timings = Vec::new();
    for step in steps {
        let Ok(case) = examiner.problem.validate_one("", Origin::Derived, step.input.as_bytes())?
        else {
            continue;
        };
        let run = examiner.rerun(&case, examiner.limits_for(&case, LONGEST_STEP))?;

        let was_stopped =
            matches!(run.termination, Termination::OutOfCpuTime | Termination::OutOfMemory);
        if run.termination != Termination::Exit(0) && !was_stopped {
            break;
        }
        let cpu = run.usage.cpu;
        timings.push(Timing { label: step.label, size: step.size, cpu, was_stopped });
        if was_stopped || cpu > LONGEST_STEP / 2 {
            break;
        }
    }
    Ok(timings)
}

/// Whether the time rises gradually over the last three steps. This rules out an endless loop, with
/// which the time jumps from almost zero to the limit in one step.
fn grows(timings: &[Timing]) -> bool {
    let [.., earlier, before, last] = timings else { return false };
    let start_up = timings.iter().map(|timing| timing.cpu).min().unwrap_or_default();
    let [earlier_work, work_before, last_work] =
        [earlier, before, last].map(|it| it.cpu - start_up);

    let has_grown = |from: Duration, to: Duration| to >= from.mul_f64(LEAST_GROWTH);
    work_before >= LEAST_MEASURABLE.max(start_up / 2)
        && has_grown(earlier_work, work_before)
        && (last.was_stopped || last_work >= LEAST_TELLING && has_grown(work_before, last_work))
}

/// The factors by which the size and the time grew between the last two steps that ended, if both
/// took long enough to measure.
fn factors(timings: &[Timing]) -> Option<[f64; 2]> {
    let ended = &timings[..timings.iter().take_while(|timing| !timing.was_stopped).count()];
    let [first, .., before, last] = ended else { return None };
    let [work_before, last_work] =
        [before, last].map(|timing| timing.cpu.saturating_sub(first.cpu));

    let size = last.size? as f64 / before.size? as f64;
    let is_telling = work_before >= LEAST_MEASURABLE.max(first.cpu / 2) && size >= LEAST_GROWTH;
    is_telling.then(|| [size, last_work.div_duration_f64(work_before)])
}

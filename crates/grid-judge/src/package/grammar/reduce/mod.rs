//! Smaller inputs: fewer items with their counts kept in step, then lower values and shorter texts.

mod corners;
mod removals;
mod values;

use std::ops::Range;
use std::sync::Arc;

use self::corners::Corners;
use self::removals::removals;
use self::values::simplifications;
use super::structure::Structure;
use super::{Driver, Habits, Trace};
use crate::problem::Change;

/// A list is cut into no more runs than this, and no more numbers than this are lowered singly.
/// Later rounds, on a smaller input, go finer.
const MOST_RUNS: usize = 32;

type Edit = Box<dyn Fn(&mut Trace) + Send + Sync>;

/// The boldest first. With no `driver`, the edits must keep the input in step by themselves.
pub fn reductions<'a>(
    trace: Trace,
    driver: Option<&'a Driver>,
    habits: &Habits,
) -> Vec<Change<'a>> {
    let structure = Structure::of(&trace);
    let corners = Arc::new(Corners::of(&trace, &structure, habits));
    let mut edits = removals(&trace, &structure, habits);
    edits.extend(simplifications(&trace, habits));

    let length = trace.text().len();
    let trace = Arc::new(trace);
    let change = |edit: Edit| -> Change<'a> {
        let (trace, corners) = (trace.clone(), corners.clone());
        Box::new(move || {
            let mut edited = Trace::clone(&trace);
            edit(&mut edited);
            if corners.holds(&edited) {
                return Ok(None);
            }
            let replayed = match driver {
                Some(driver) => driver.replay(&edited, None)?,
                None => Some(edited),
            };
            let is_fit = |it: &Trace| {
                !it.is_cut && !it.tokens().any(|token| token.has_failed) && !corners.holds(it)
            };
            Ok(replayed.filter(is_fit).map(|it| it.text()).filter(|text| text.len() <= length))
        })
    };
    edits.into_iter().map(change).collect()
}

/// Runs of `0..count`: all but one end, halves, quarters, and so on. Of each length the last comes first.
fn runs(count: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut length = count;
    while length > 1 && count / length <= MOST_RUNS / 2 {
        length = length.div_ceil(2);
        runs.extend((0..count).step_by(length).rev().map(|start| start..count.min(start + length)));
    }
    if count > 2 {
        runs.splice(0..0, [1..count, 0..count - 1]);
    }
    runs
}

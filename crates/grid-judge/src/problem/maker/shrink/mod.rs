//! Smaller inputs: fewer items with their counts kept in step, then lower values and shorter texts.

mod corners;
mod removals;
mod values;

use std::ops::Range;

use self::corners::Corners;
use self::removals::removals;
use self::values::simplifications;
use super::structure::Structure;
use super::{Distribution, Trace};

/// A list is cut into no more runs than this, and no more numbers than this are lowered singly.
/// Later rounds, on a smaller input, go finer.
const MOST_RUNS: usize = 32;
/// Each item of a list of up to this length is also removed alone.
const MOST_SINGLE_REMOVALS: usize = 1000;

type Edit = Box<dyn Fn(&mut Trace) + Send + Sync>;

/// The ways to make one trace smaller, the boldest first.
pub struct Smaller {
    trace: Trace,
    corners: Corners,
    edits: Vec<Edit>,
    /// Whether they remove each item of each list in turn.
    pub is_exhaustive: bool,
}

pub fn smaller_traces(trace: Trace, distribution: &Distribution) -> Smaller {
    let structure = Structure::of(&trace);
    let corners = Corners::of(&trace, &structure, distribution);
    let (bold, single) = removals(&trace, &structure, distribution);
    let edits =
        bold.into_iter().chain(simplifications(&trace, distribution)).chain(single).collect();

    let mut lists = structure
        .dimensions
        .iter()
        .flat_map(|dimension| &dimension.lists)
        .chain(&structure.free_lists);
    let is_exhaustive = lists.all(|list| list.len() <= MOST_SINGLE_REMOVALS)
        && structure.dimensions.len().max(structure.free_lists.len()) <= removals::MOST_DIMENSIONS;
    Smaller { trace, corners, edits, is_exhaustive }
}

impl Smaller {
    pub fn count(&self) -> usize {
        self.edits.len()
    }

    /// The trace after one edit, whose counts and lists may be out of step. `None` if it is in a corner.
    pub fn edited(&self, index: usize) -> Option<Trace> {
        let mut edited = self.trace.clone();
        self.edits[index](&mut edited);
        Some(edited).filter(|edited| self.is_ordinary(edited))
    }

    pub fn is_ordinary(&self, trace: &Trace) -> bool {
        !self.corners.holds(trace)
    }
}

/// Runs of `0..count`: all but one end, halves, quarters, and so on. Of each length the last comes first.
/// Of the shortest runs of a long list there is only the last.
pub(super) fn runs(count: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut length = count;
    while length > 1 {
        let is_fine = count / length > MOST_RUNS / 2;
        length = length.div_ceil(2);
        if is_fine {
            runs.push(count - length..count);
        } else {
            runs.extend(
                (0..count).step_by(length).rev().map(|start| start..count.min(start + length)),
            );
        }
    }
    if count > 2 {
        runs.splice(0..0, [1..count, 0..count - 1]);
    }
    runs
}

/// The single items that [`runs`] leaves out.
fn single_items(count: usize) -> impl Iterator<Item = Range<usize>> {
    let is_wanted = (MOST_RUNS + 1..=MOST_SINGLE_REMOVALS).contains(&count);
    (0..count).take_while(move |_| is_wanted).map(|index| index..index + 1)
}

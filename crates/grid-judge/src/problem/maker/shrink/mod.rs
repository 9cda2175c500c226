//! Smaller inputs: fewer items with their counts kept in step, then lower values and shorter texts.

mod edge_cases;
mod removals;
mod values;

use std::ops::Range;

use itertools::Itertools;

use self::edge_cases::EdgeCases;
use self::removals::removals;
use self::values::simplifications;
use super::structure::Structure;
use super::trace::Place;
use super::{Distribution, Trace};

/// The most runs (ranges of neighbouring items) that a list is split into for removal. It is also
/// the most numbers of one read call that are lowered one at a time. As the input shrinks, each run
/// gets shorter, so the changes get finer.
const MOST_RUNS: usize = 32;
/// Each item of a list of up to this length is also removed alone.
const MOST_SINGLE_REMOVALS: usize = 1000;

type Edit = Box<dyn Fn(&mut Trace) + Send + Sync>;

/// The edits that make one trace smaller, the largest changes first.
pub struct Smaller {
    trace: Trace,
    edge_cases: EdgeCases,
    edits: Vec<Edit>,
    /// Whether the edits include the removal of each single item of each list.
    pub is_exhaustive: bool,
}

pub fn smaller_traces(trace: Trace, distribution: &Distribution) -> Smaller {
    let structure = Structure::of(&trace);
    let edge_cases = EdgeCases::of(&trace, &structure, distribution);
    let (mut edits, single) = removals(&trace, &structure, distribution);
    edits.extend(simplifications(&trace, distribution));
    edits.extend(single);

    let Structure { dimensions, free_lists } = &structure;
    let mut lists = dimensions.iter().flat_map(|dimension| &dimension.lists).chain(free_lists);
    let is_exhaustive = lists.all(|list| list.len() <= MOST_SINGLE_REMOVALS)
        && dimensions.len().max(free_lists.len()) <= removals::MOST_DIMENSIONS;
    Smaller { trace, edge_cases, edits, is_exhaustive }
}

impl Smaller {
    pub fn count(&self) -> usize {
        self.edits.len()
    }

    /// The trace after one edit, whose counts may no longer match its lists. `None` if it has
    /// become an edge case.
    pub fn edited(&self, index: usize) -> Option<Trace> {
        let mut edited = self.trace.clone();
        self.edits[index](&mut edited);
        Some(edited).filter(|edited| self.is_ordinary(edited))
    }

    pub fn is_ordinary(&self, trace: &Trace) -> bool {
        !self.edge_cases.contains(trace)
    }
}

/// The runs (ranges of neighbouring items) of `0..count` to try removing. The first two remove
/// everything except the first item, and everything except the last. Then come the halves, the
/// quarters, and so on. Among runs of one length, the run at the end of the list comes first. If a
/// length would give more than [`MOST_RUNS`] runs, only the run at the end is tried.
pub(super) fn runs(count: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut length = count;
    while length > 1 {
        let is_fine = count / length > MOST_RUNS / 2;
        length = length.div_ceil(2);
        if is_fine {
            runs.push(count - length..count);
        } else {
            let starts = (0..count).step_by(length).rev();
            runs.extend(starts.map(|start| start..count.min(start + length)));
        }
    }
    if count > 2 {
        runs.splice(0..0, [1..count, 0..count - 1]);
    }
    runs
}

/// The numbers at these `places`, sorted and each once.
fn distinct_numbers(trace: &Trace, places: &[Place]) -> Vec<i64> {
    places.iter().map(|&place| trace[place].size()).sorted().dedup().collect()
}

/// The single items that [`runs`] leaves out.
fn single_items(count: usize) -> impl Iterator<Item = Range<usize>> {
    let is_wanted = (MOST_RUNS + 1..=MOST_SINGLE_REMOVALS).contains(&count);
    (0..count).take_while(move |_| is_wanted).map(|index| index..index + 1)
}

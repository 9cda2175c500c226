//! Edits that remove rows, columns, vertices, edges, queries and test cases.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Edit, MOST_RUNS, distinct_numbers, runs, single_items};
use crate::problem::maker::Distribution;
use crate::problem::maker::structure::{Dimension, List, Structure};
use crate::problem::maker::trace::{Place, Trace, Value};

/// One step of shrinking tries removals for at most this many counts, and for at most this many
/// lists that have no count.
pub const MOST_DIMENSIONS: usize = 24;

/// Returns two groups of edits. The edits in the first group remove runs of items, and those that
/// remove the largest share of a list come first. Each edit in the second group removes a single
/// item from a long list.
pub fn removals(
    trace: &Trace,
    structure: &Structure,
    distribution: &Distribution,
) -> (Vec<Edit>, Vec<Edit>) {
    let mut edits: Vec<(usize, Edit)> = Vec::new();
    let mut single: Vec<Edit> = Vec::new();
    let is_known = |dimension: &&Dimension| {
        let call = trace[dimension.count].call;
        distribution.may_count(call) || distribution.bounds.contains(&call)
    };
    let dimensions =
        structure.dimensions.iter().filter(is_known).take(MOST_DIMENSIONS).collect_vec();

    for dimension in &dimensions {
        let Ok(size @ 1..) = usize::try_from(trace[dimension.count].size()) else { continue };
        let call = trace[dimension.count].call;
        let indices =
            if distribution.bounds.contains(&call) { &dimension.indices[..] } else { &[] };
        let has_lists = distribution.may_count(call);
        let removal = |lists: Vec<List>| {
            Arc::new(Removal { count: Some(dimension.count), lists, indices: indices.to_vec() })
        };

        if !indices.is_empty() {
            let compaction = removal(Vec::new());
            edits.push((0, Box::new(move |trace| compaction.compact(trace))));
        }
        for lists in if has_lists { choices(&dimension.lists, size) } else { vec![Vec::new()] } {
            let removal = removal(lists);
            single.extend(single_items(size).map(|item| removal.of(item)));
            for run in runs(size).into_iter().chain((size == 1).then_some(0..1)) {
                edits.push((size / run.len(), removal.of(run)));
            }
        }
        for edge in edges(trace, indices).into_iter().take(MOST_RUNS) {
            let mut others = dimensions.iter().filter(|other| other.count != dimension.count);
            let edge_count = others.find(|other| counts_line(trace, other, edge[0].line));
            let (removal, edge_count) = (removal(Vec::new()), edge_count.map(|other| other.count));
            edits.push((size, Box::new(move |trace| removal.contract(trace, edge, edge_count))));
        }
    }

    for list in structure.free_lists.iter().take(MOST_DIMENSIONS) {
        let removal =
            Arc::new(Removal { count: None, lists: vec![list.clone()], indices: Vec::new() });
        if !is_keyword(trace, list, distribution) {
            let with_share = |run: Range<usize>| (list.len() / run.len(), removal.of(run));
            edits.extend(runs(list.len()).into_iter().map(with_share));
            single.extend(single_items(list.len()).map(|item| removal.of(item)));
        }
    }
    edits.sort_by_key(|(share, _)| *share);
    (edits.into_iter().map(|(_, edit)| edit).collect(), single)
}

/// Whether the `dimension` is exactly the length of a list with an item that starts at this `line`.
fn counts_line(trace: &Trace, dimension: &Dimension, line: usize) -> bool {
    dimension.lists.iter().any(|list| {
        let List::Lines(items) = list else { return false };
        let is_exact = items.len() as i64 == trace[dimension.count].size();
        is_exact && items.iter().any(|item| item.start == line)
    })
}

/// Whether the `list` is the letters of a command, which would be invalid if it were cut.
fn is_keyword(trace: &Trace, list: &List, distribution: &Distribution) -> bool {
    matches!(list, List::Characters { place, .. } if distribution.has_keywords(trace[*place].call))
}

/// The sets of lists to try shortening when a count whose value is `size` is lowered. The first set
/// has all the `lists` whose length is `size`, or all the `lists` if none has that length. The
/// other sets hold either only rows or only columns. They are needed because a board may be square
/// by chance, and then the count applies to only one of the two directions.
fn choices(lists: &[List], size: usize) -> Vec<Vec<List>> {
    let mut likely = lists.to_vec();
    if lists.iter().any(|list| list.len() == size) {
        likely.retain(|list| list.len() == size);
    }
    let (down, across): (Vec<List>, Vec<List>) =
        likely.iter().cloned().partition(|list| matches!(list, List::Lines(_)));

    let mut choices = vec![likely];
    if down.len() + usize::from(!across.is_empty()) > 1 {
        choices.extend(down.into_iter().take(3).map(|list| vec![list]));
        choices.extend((!across.is_empty()).then_some(across));
    }
    choices
}

/// The edges of a graph: each line after the first that holds exactly two of the `indices`, with
/// different values.
fn edges(trace: &Trace, indices: &[Place]) -> Vec<[Place; 2]> {
    let lines = indices.chunk_by(|a, b| a.line == b.line).flat_map(<[Place; 2]>::try_from);
    lines.filter(|&[from, to]| from.line > 0 && trace[from].value != trace[to].value).collect()
}

/// What must change together when items are removed: their count, their lists, and the indices that
/// refer to them.
struct Removal {
    count: Option<Place>,
    lists: Vec<List>,
    indices: Vec<Place>,
}

impl Removal {
    fn of(self: &Arc<Self>, run: Range<usize>) -> Edit {
        let removal = self.clone();
        Box::new(move |trace| removal.apply(trace, run.clone()))
    }

    /// Takes the items in `run` out of each list, lowers their count, and renumbers the indices.
    fn apply(&self, trace: &mut Trace, run: Range<usize>) {
        let (start, length) = (run.start as i64, run.len() as i64);
        let removed = self.removed_indices(trace, &run);
        let first = self.first_index(trace);
        self.renumber(trace, |index| match &removed {
            Some(removed) => index - removed.range(..index).count() as i64,
            None => index - (index - first - start).clamp(0, length),
        });
        self.count.into_iter().for_each(|count| lower(trace, count, length));

        // Later lists are cut first, so that the places of earlier ones stay right. Whole lines are
        // removed last for the same reason.
        let order = |list: &&List| (!matches!(list, List::Lines(_)), list.start());
        for list in self.lists.iter().sorted_by_cached_key(order).rev() {
            let end = run.end.min(list.len());
            let Some(start) = end.checked_sub(run.len()) else { continue };
            match list {
                List::Lines(items) => remove_items(&mut trace.lines, &items[start..end]),
                List::Tokens { line, items } => {
                    remove_items(&mut trace.lines[*line], &items[start..end])
                }
                List::Characters { place, .. } => {
                    if let Some(token) = trace.lines[place.line].get_mut(place.index) {
                        let letters = token.text().unwrap_or_default().chars();
                        let kept = letters.clone().take(start).chain(letters.skip(end));
                        token.value = Value::Text(kept.collect());
                    }
                }
            }
        }
    }

    /// If the indices are a permutation, returns the values of the items in `run`. The caller
    /// closes the gaps that those values leave, so that the remaining indices are still a
    /// permutation.
    fn removed_indices(&self, trace: &Trace, run: &Range<usize>) -> Option<BTreeSet<i64>> {
        let numbers: Vec<i64> =
            self.indices.iter().filter_map(|&place| trace[place].number()).collect();
        let is_permutation =
            numbers.len() as i64 == trace[self.count?].size() && numbers.iter().all_unique();
        (is_permutation && !self.lists.is_empty() && run.len() <= MOST_RUNS)
            .then(|| numbers[run.clone()].iter().copied().collect())
    }

    /// Renumbers the indices so that none is skipped, and lowers the count to how many are in use.
    fn compact(&self, trace: &mut Trace) {
        let used = distinct_numbers(trace, &self.indices);
        let first = self.first_index(trace);
        self.renumber(trace, |index| first + used.partition_point(|&lower| lower < index) as i64);
        if let Some(count) = self.count {
            trace[count].value = Value::Number(used.len() as i64);
        }
    }

    /// Merges the ends of an edge, which keeps a tree a tree, and a graph connected.
    fn contract(&self, trace: &mut Trace, edge: [Place; 2], edge_count: Option<Place>) {
        let [from, to] = edge.map(|place| trace[place].size());
        let (kept, gone) = (from.min(to), from.max(to));
        let merged = |index| if index == gone { kept } else { index - i64::from(index > gone) };
        self.renumber(trace, merged);
        self.count.into_iter().chain(edge_count).for_each(|count| lower(trace, count, 1));
        trace.lines.remove(edge[0].line);
    }

    /// The number that the indices start from, which is 0 or 1.
    fn first_index(&self, trace: &Trace) -> i64 {
        self.indices.iter().map(|&place| trace[place].low).min().unwrap_or(1).clamp(0, 1)
    }

    fn renumber(&self, trace: &mut Trace, new: impl Fn(i64) -> i64) {
        for &place in &self.indices {
            trace[place].value = Value::Number(new(trace[place].size()));
        }
    }
}

/// Removes a run of neighbouring `items` from `all`. An earlier removal may have shortened `all`,
/// so any part of the run that lies past its end is ignored.
fn remove_items<T>(all: &mut Vec<T>, items: &[Range<usize>]) {
    let (start, end) = (items[0].start, items[items.len() - 1].end);
    all.drain(start.min(all.len())..end.min(all.len()));
}

fn lower(trace: &mut Trace, place: Place, by: i64) {
    trace[place].value = Value::Number(trace[place].size() - by);
}

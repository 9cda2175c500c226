//! Fewer rows, columns, vertices, edges, queries and test cases.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Edit, MOST_RUNS, runs, single_items};
use crate::problem::maker::Distribution;
use crate::problem::maker::structure::{Dimension, List, Structure};
use crate::problem::maker::trace::{Place, Trace, Value};

pub const MOST_DIMENSIONS: usize = 24;

/// Those that take the largest share of their list come first. The single items of long lists come apart.
pub fn removals(
    trace: &Trace,
    structure: &Structure,
    distribution: &Distribution,
) -> (Vec<Edit>, Vec<Edit>) {
    let mut edits: Vec<(usize, Edit)> = Vec::new();
    let mut single: Vec<Edit> = Vec::new();
    let is_known = |it: &&Dimension| {
        let site = trace[it.count].site;
        distribution.may_count(site) || distribution.bounds.contains(&site)
    };
    let dimensions =
        structure.dimensions.iter().filter(is_known).take(MOST_DIMENSIONS).collect_vec();

    for dimension in &dimensions {
        let Ok(size @ 1..) = usize::try_from(trace[dimension.count].size()) else { continue };
        let indices = if distribution.bounds.contains(&trace[dimension.count].site) {
            dimension.indices.clone()
        } else {
            Vec::new()
        };
        let has_lists = distribution.may_count(trace[dimension.count].site);
        let removal = |lists: Vec<List>| {
            Arc::new(Removal { count: Some(dimension.count), lists, indices: indices.clone() })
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
        for edge in edges(trace, &indices).into_iter().take(MOST_RUNS) {
            let counts_it = |it: &&&Dimension| {
                it.count != dimension.count
                    && it
                        .lists
                        .iter()
                        .any(|list| list_has_line(list, edge[0].line, trace[it.count].size()))
            };
            let (removal, edge_count) =
                (removal(Vec::new()), dimensions.iter().find(counts_it).map(|it| it.count));
            edits.push((size, Box::new(move |trace| removal.contract(trace, edge, edge_count))));
        }
    }

    for list in structure.free_lists.iter().take(MOST_DIMENSIONS) {
        let removal =
            Arc::new(Removal { count: None, lists: vec![list.clone()], indices: Vec::new() });
        if !is_keyword(trace, list, distribution) {
            edits.extend(
                runs(list.len()).into_iter().map(|run| (list.len() / run.len(), removal.of(run))),
            );
            single.extend(single_items(list.len()).map(|item| removal.of(item)));
        }
    }
    (
        edits.into_iter().sorted_by_cached_key(|(share, _)| *share).map(|(_, edit)| edit).collect(),
        single,
    )
}

fn list_has_line(list: &List, line: usize, count: i64) -> bool {
    matches!(list, List::Lines(items) if items.len() as i64 == count && items.iter().any(|item| item.start == line))
}

/// A text that the authors use again and again is a command, which cannot be cut.
fn is_keyword(trace: &Trace, list: &List, distribution: &Distribution) -> bool {
    matches!(list, List::Characters { place, .. } if distribution.has_keywords(trace[*place].site))
}

/// The sets of lists that a number may count: all, or one kind, since a square may be chance.
fn choices(lists: &[List], size: usize) -> Vec<Vec<List>> {
    let is_exact = |list: &&List| list.len() == size;
    let likely = if lists.iter().any(|it| is_exact(&it)) {
        lists.iter().filter(is_exact).collect_vec()
    } else {
        lists.iter().collect()
    };
    let (down, across): (Vec<List>, Vec<List>) =
        likely.iter().copied().cloned().partition(|it| matches!(it, List::Lines(_)));

    let mut choices = vec![likely.into_iter().cloned().collect_vec()];
    if down.len() + usize::from(!across.is_empty()) > 1 {
        choices.extend(down.into_iter().take(3).map(|list| vec![list]));
        choices.extend((!across.is_empty()).then_some(across));
    }
    choices
}

/// The lines with just two of the `indices`, each from a site of its own.
fn edges(trace: &Trace, indices: &[Place]) -> Vec<[Place; 2]> {
    let lines = indices
        .chunk_by(|a, b| a.line == b.line)
        .filter_map(|places| <[Place; 2]>::try_from(places).ok());
    lines.filter(|&[from, to]| from.line > 0 && trace[from].value != trace[to].value).collect()
}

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

    /// Takes the items in `run` out of each list, and out of the numbering.
    fn apply(&self, trace: &mut Trace, run: Range<usize>) {
        let (start, length) = (run.start as i64, run.len() as i64);
        let removed = self.removed_indices(trace, &run);
        let first = self.first_index(trace);
        self.renumber(trace, |index| match &removed {
            Some(removed) => index - removed.range(..index).count() as i64,
            None => index - (index - first - start).clamp(0, length),
        });
        self.count.into_iter().for_each(|count| lower(trace, count, length));

        // From the end, so that earlier places stay where they are. Lines go last for the same reason.
        let lists = self
            .lists
            .iter()
            .sorted_by_cached_key(|list| (!matches!(list, List::Lines(_)), list.start()));
        for list in lists.rev() {
            let end = run.end.min(list.len());
            let Some(start) = end.checked_sub(run.len()) else { continue };
            match list {
                List::Lines(items) => {
                    let last = trace.lines.len();
                    trace.lines.drain(items[start].start.min(last)..items[end - 1].end.min(last));
                }
                List::Tokens { line, items } => {
                    let tokens = &mut trace.lines[*line];
                    tokens.drain(
                        items[start].start.min(tokens.len())..items[end - 1].end.min(tokens.len()),
                    );
                }
                List::Characters { place, .. } => {
                    if let Some(token) = trace.lines[place.line].get_mut(place.index) {
                        let kept = token
                            .text()
                            .unwrap_or_default()
                            .chars()
                            .enumerate()
                            .filter(|(at, _)| !(start..end).contains(at));
                        token.value = Value::Text(kept.map(|(_, it)| it).collect());
                    }
                }
            }
        }
    }

    /// In a short permutation, it is the values of the removed items that leave the numbering.
    fn removed_indices(&self, trace: &Trace, run: &Range<usize>) -> Option<BTreeSet<i64>> {
        let numbers: Vec<i64> =
            self.indices.iter().filter_map(|&place| trace[place].number()).collect();
        let is_permutation =
            numbers.len() as i64 == trace[self.count?].size() && numbers.iter().all_unique();
        (is_permutation && !self.lists.is_empty() && run.len() <= MOST_RUNS)
            .then(|| numbers[run.clone()].iter().copied().collect())
    }

    /// Numbers the indices that are in use from the first on, and drops the others.
    fn compact(&self, trace: &mut Trace) {
        let used: Vec<i64> =
            self.indices.iter().filter_map(|&it| trace[it].number()).sorted().dedup().collect();
        let first = self.first_index(trace);
        self.renumber(trace, |index| first + used.partition_point(|&it| it < index) as i64);
        self.count
            .into_iter()
            .for_each(|count| trace[count].value = Value::Number(used.len() as i64));
    }

    /// Merges the ends of an edge, which keeps a tree a tree, and a graph connected.
    fn contract(&self, trace: &mut Trace, edge: [Place; 2], edge_count: Option<Place>) {
        let [from, to] = edge.map(|place| trace[place].size());
        let (kept, gone) = (from.min(to), from.max(to));
        self.renumber(
            trace,
            |index| if index == gone { kept } else { index - i64::from(index > gone) },
        );
        self.count.into_iter().chain(edge_count).for_each(|count| lower(trace, count, 1));
        trace.lines.remove(edge[0].line);
    }

    /// 0 or 1.
    fn first_index(&self, trace: &Trace) -> i64 {
        self.indices.iter().map(|&place| trace[place].low).min().unwrap_or(1).clamp(0, 1)
    }

    fn renumber(&self, trace: &mut Trace, new: impl Fn(i64) -> i64) {
        for &place in &self.indices {
            trace[place].value = Value::Number(new(trace[place].size()));
        }
    }
}

fn lower(trace: &mut Trace, place: Place, by: i64) {
    trace[place].value = Value::Number(trace[place].size() - by);
}

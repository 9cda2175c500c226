//! The lists in a trace, and the numbers that count them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;

use super::trace::{Place, ReadCall, Trace};

/// A run of items in a trace that were read by the same loop.
#[derive(Clone, Debug)]
pub enum List {
    /// Each item is some lines, such as an edge or a whole test case.
    Lines(Vec<Range<usize>>),
    /// Each item is some tokens of one line.
    Tokens { line: usize, items: Vec<Range<usize>> },
    /// The characters of a text.
    Characters { place: Place, length: usize },
}

impl List {
    pub fn len(&self) -> usize {
        match self {
            Self::Lines(items) | Self::Tokens { items, .. } => items.len(),
            Self::Characters { length, .. } => *length,
        }
    }

    pub fn start(&self) -> Place {
        match self {
            Self::Lines(items) => Place { line: items[0].start, index: 0 },
            Self::Tokens { line, items } => Place { line: *line, index: items[0].start },
            Self::Characters { place, .. } => *place,
        }
    }

    /// Whether `count` may be the number that gives this list's length. The two may differ by one,
    /// since a tree of N vertices has N − 1 edges, but not if the list is the characters of a text.
    /// The length may also be twice the `count`, since N pairs are 2N numbers.
    fn may_be_counted_by(&self, count: i64) -> bool {
        let slack = if matches!(self, Self::Characters { .. }) { 0 } else { 1 };
        let length = self.len() as i64;
        count.abs_diff(length) <= slack || count.checked_mul(2) == Some(length)
    }
}

/// A number, with the lists that it may count and the numbers that it may bound. Some matches may
/// be chance.
pub struct Dimension {
    pub count: Place,
    pub lists: Vec<List>,
    /// The numbers whose upper bound it is, such as vertices.
    pub indices: Vec<Place>,
}

/// The lists of one trace, grouped by the numbers that may count them.
pub struct Structure {
    pub dimensions: Vec<Dimension>,
    /// Lists that no number counts.
    pub free_lists: Vec<List>,
}

impl Structure {
    pub fn of(trace: &Trace) -> Self {
        let mut lists = lists(trace);
        lists.sort_by_cached_key(List::start);
        let mut lists = lists.into_iter().peekable();

        // A number that is itself an item of a list on one line is not taken for a count.
        let repeating = calls_that_repeat_in_a_line(trace);
        let mut dimensions: BTreeMap<Place, Dimension> = BTreeMap::new();
        let mut free_lists = Vec::new();
        // The place of the last number that each read call has read.
        let mut latest: BTreeMap<ReadCall, Place> = BTreeMap::new();
        for place in trace.places() {
            let token = &trace[place];
            let counts = latest.values().copied().filter(|&count| trace[count].call != token.call);
            while let Some(list) = lists.next_if(|list| list.start() == place) {
                let mut is_counted = false;
                for count in
                    counts.clone().filter(|&count| list.may_be_counted_by(trace[count].size()))
                {
                    Dimension::at(count, &mut dimensions).lists.push(list.clone());
                    is_counted |= list.len() as i64 == trace[count].size();
                }
                free_lists.extend((!is_counted && list.len() > 1).then_some(list));
            }

            if token.number().is_some() {
                for count in counts {
                    let (size, high) = (trace[count].size(), trace[count].high);
                    let is_outer =
                        count.line < place.line && high != token.high || size == token.high;
                    // Indices go up to the size if they start from 1, and to one less if from 0.
                    let is_its_bound = matches!(size.checked_sub(token.high), Some(0 | 1));
                    if is_outer && is_its_bound && token.low >= -1 {
                        Dimension::at(count, &mut dimensions).indices.push(place);
                    }
                }
                if !repeating.contains(&token.call) {
                    latest.insert(token.call, place);
                }
            }
        }
        Self { dimensions: dimensions.into_values().collect(), free_lists }
    }
}

impl Dimension {
    fn at(count: Place, all: &mut BTreeMap<Place, Self>) -> &mut Self {
        all.entry(count).or_insert_with(|| Self { count, lists: Vec::new(), indices: Vec::new() })
    }
}

fn calls_that_repeat_in_a_line(trace: &Trace) -> BTreeSet<ReadCall> {
    trace.lines.iter().flat_map(|line| line.iter().map(|token| token.call).duplicates()).collect()
}

fn lists(trace: &Trace) -> Vec<List> {
    // An empty line has no read call, so it counts as a part of the item around it.
    let first_calls = trace.first_calls().collect_vec();
    let mut lists: Vec<List> = repetitions(&first_calls).into_iter().map(List::Lines).collect();

    for (line, tokens) in trace.lines.iter().enumerate() {
        let calls: Vec<Option<ReadCall>> = tokens.iter().map(|token| Some(token.call)).collect();
        let runs = repetitions(&calls).into_iter().filter(|items| items.len() > 1);
        lists.extend(runs.map(|items| List::Tokens { line, items }));

        for index in tokens.iter().positions(|token| token.text().is_some()) {
            let length = tokens[index].size() as usize;
            lists.push(List::Characters { place: Place { line, index }, length });
        }
    }
    lists
}

/// Finds the lists in a sequence of read calls. Each list is a run of items that all start with the
/// same call, say A. Any other call B is judged by where it first appears in the sequence. If B
/// first appears after A does, B is part of an item. If B first appears before A does, B belongs to
/// an outer loop, so it ends the list.
fn repetitions(calls: &[Option<ReadCall>]) -> Vec<Vec<Range<usize>>> {
    let order = calls.iter().flatten().copied().unique().collect_vec();

    let mut runs = Vec::new();
    for (rank, &call) in order.iter().enumerate() {
        let mut starts: Vec<Vec<usize>> = vec![Vec::new()];
        for (index, other) in calls.iter().enumerate() {
            match other {
                Some(other) if *other == call => {
                    starts.last_mut().into_iter().for_each(|run| run.push(index))
                }
                Some(other) if order[..rank].contains(other) => starts.push(Vec::new()),
                _ => {}
            }
        }

        // An item ends where the next one starts, but the last item of a run has no next one. So
        // the last item extends over the following calls for as long as each of them also appears
        // inside one of the other items.
        let pairs = starts.iter().flat_map(|run| run.windows(2));
        let inner: BTreeSet<_> = pairs.flat_map(|pair| &calls[pair[0] + 1..pair[1]]).collect();
        for run in &starts {
            let Some(&last) = run.last() else { continue };
            let rest = calls[last + 1..].iter().take_while(|call| inner.contains(call));
            let borders = run.iter().copied().chain([last + 1 + rest.count()]);
            runs.push(borders.tuple_windows().map(|(start, end)| start..end).collect());
        }
    }
    runs
}

//! The lists in a trace, and the numbers that count them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::trace::{Place, Site, Trace};

/// Something that repeats.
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

    /// A tree of N vertices has N − 1 edges, and a fence of N spans has N + 1 posts.
    fn may_be_counted_by(&self, count: i64) -> bool {
        let slack = if matches!(self, Self::Characters { .. }) { 0 } else { 1 };
        let length = self.len() as i64;
        count.abs_diff(length) <= slack || count.checked_mul(2) == Some(length)
    }
}

/// A number, and all that it may be the size of. Some of that may be chance.
pub struct Dimension {
    pub count: Place,
    pub lists: Vec<List>,
    /// Numbers that it bounds, such as vertices.
    pub indices: Vec<Place>,
}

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

        // An element of a list counts something only if the site has no other use.
        let repeating = sites_that_repeat_in_a_line(trace);
        let mut dimensions: BTreeMap<Place, Dimension> = BTreeMap::new();
        let mut free_lists = Vec::new();
        let mut latest: BTreeMap<Site, Place> = BTreeMap::new();
        for place in trace.places() {
            let token = &trace[place];
            while let Some(list) = lists.next_if(|list| list.start() == place) {
                let mut is_counted = false;
                for &count in latest.values().filter(|&&it| trace[it].site != token.site) {
                    if list.may_be_counted_by(trace[count].size()) {
                        Dimension::at(count, &mut dimensions).lists.push(list.clone());
                        is_counted |= list.len() as i64 == trace[count].size();
                    }
                }
                free_lists.extend((!is_counted && list.len() > 1).then_some(list));
            }

            if token.number().is_some() {
                for &count in latest.values().filter(|&&it| trace[it].site != token.site) {
                    let is_outer = count.line < place.line && trace[count].high != token.high
                        || trace[count].size() == token.high;
                    if is_outer
                        && trace[count]
                            .size()
                            .checked_sub(token.high)
                            .is_some_and(|it| (0..=1).contains(&it))
                        && token.low >= -1
                    {
                        Dimension::at(count, &mut dimensions).indices.push(place);
                    }
                }
                if !repeating.contains(&token.site) {
                    latest.insert(token.site, place);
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

pub fn sites_that_repeat_in_a_line(trace: &Trace) -> BTreeSet<Site> {
    let mut repeating = BTreeSet::new();
    for line in &trace.lines {
        let mut seen = BTreeSet::new();
        repeating.extend(line.iter().map(|token| token.site).filter(|&site| !seen.insert(site)));
    }
    repeating
}

fn lists(trace: &Trace) -> Vec<List> {
    // An empty line belongs to the item that it is in.
    let first_sites: Vec<Option<Site>> =
        trace.lines.iter().map(|line| Some(line.first()?.site)).collect();
    let mut lists: Vec<List> = repetitions(&first_sites).into_iter().map(List::Lines).collect();

    for (line, tokens) in trace.lines.iter().enumerate() {
        let sites: Vec<Option<Site>> = tokens.iter().map(|token| Some(token.site)).collect();
        let runs = repetitions(&sites).into_iter().filter(|items| items.len() > 1);
        lists.extend(runs.map(|items| List::Tokens { line, items }));

        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text().is_some())
        {
            lists.push(List::Characters {
                place: Place { line, index },
                length: token.size() as usize,
            });
        }
    }
    lists
}

/// The runs of items that start with the same site. A site that first came later is inside an item,
/// and one that first came earlier ends the run.
fn repetitions(sites: &[Option<Site>]) -> Vec<Vec<Range<usize>>> {
    let mut order: Vec<Site> = Vec::new();
    for &site in sites.iter().flatten() {
        if !order.contains(&site) {
            order.push(site);
        }
    }

    let mut runs = Vec::new();
    for (rank, &site) in order.iter().enumerate() {
        let mut starts: Vec<Vec<usize>> = vec![Vec::new()];
        for (index, other) in sites.iter().enumerate() {
            match other {
                Some(other) if *other == site => {
                    starts.last_mut().into_iter().for_each(|run| run.push(index))
                }
                Some(other) if order[..rank].contains(other) => starts.push(Vec::new()),
                _ => {}
            }
        }

        // The last item of a run goes on for as long as its sites are those of the other items.
        let gaps = starts
            .iter()
            .flat_map(|run| run.windows(2))
            .flat_map(|pair| &sites[pair[0] + 1..pair[1]]);
        let inner: BTreeSet<&Option<Site>> = gaps.collect();
        for run in starts.iter().filter(|run| !run.is_empty()) {
            let last = run[run.len() - 1];
            let end =
                last + 1 + sites[last + 1..].iter().take_while(|it| inner.contains(it)).count();
            runs.push(
                run.windows(2)
                    .map(|pair| pair[0]..pair[1])
                    .chain(std::iter::once(last..end))
                    .collect(),
            );
        }
    }
    runs
}

//! Two numbers of one line: the ends of an edge or of a range, or a point.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use itertools::{Itertools, iproduct};

use super::Habits;
use super::fill::{Values, is_an_index};
use super::trace::{Place, Site, Trace, Value};
use crate::problem::Random;

/// Fewer of the authors' pairs show no habit.
const LEAST_PAIRS: usize = 12;
/// In `x1 y1 x2 y2`, the numbers that belong together are this far apart.
const FURTHEST: usize = 2;

/// The lowest and the highest.
type Bounds = (i64, i64);

/// Makes the `sites` that share a line keep to each other as they do in the authors' inputs.
pub fn relate(
    trace: &mut Trace,
    sites: &[Site],
    habits: &Habits,
    values: Values,
    random: &mut Random,
) {
    let kinds_of_line = trace
        .lines
        .iter()
        .filter(|line| line.len() <= 2 * sites.len() + 2)
        .map(|line| line.iter().map(|it| it.site).collect_vec());
    let mut related = BTreeSet::new();
    for line in kinds_of_line.unique().collect_vec() {
        for (distance, index) in iproduct!(1..=FURTHEST, 0..line.len()) {
            let Some(&second) = line.get(index + distance) else { continue };
            let pair = [line[index], second];
            let is_free = pair[0] != pair[1]
                && pair.iter().all(|it| sites.contains(it) && !related.contains(it));
            let wants_order = distance == 1 && is_a_box(habits, &line, sites);
            if is_free && relate_pair(trace, pair, wants_order, habits, values, random) {
                related.extend(pair);
            }
        }
    }
}

/// `x1 y1 x2 y2` are two ranges, and not two edges. In an edge with two weights the bounds differ.
fn is_a_box(habits: &Habits, line: &[Site], sites: &[Site]) -> bool {
    let high = |site: &Site| habits.tokens_at(*site).next().map_or(0, |token| token.high);
    let highs = line.iter().filter(|it| sites.contains(it)).map(high).collect_vec();
    matches!(highs[..], [x1, y1, x2, y2] if x1.abs_diff(x2) <= 1 && y1.abs_diff(y2) <= 1)
}

fn places(trace: &Trace, sites: [Site; 2]) -> Vec<[Place; 2]> {
    let of_line = |line: usize| {
        let [first, second] =
            sites.map(|site| trace.lines[line].iter().position(|it| it.site == site));
        Some([Place { line, index: first? }, Place { line, index: second? }])
    };
    (0..trace.lines.len()).filter_map(of_line).collect()
}

/// Tells whether the two have a habit.
fn relate_pair(
    trace: &mut Trace,
    sites: [Site; 2],
    wants_order: bool,
    habits: &Habits,
    values: Values,
    random: &mut Random,
) -> bool {
    let numbers = |example: &Trace| {
        places(example, sites).iter().map(|it| it.map(|place| example[place].size())).collect_vec()
    };
    let examples = habits.examples.iter().map(numbers).collect_vec();
    let orders: BTreeSet<Ordering> = examples.iter().flatten().map(|[a, b]| a.cmp(b)).collect();
    let places = places(trace, sites);
    if examples.iter().map(Vec::len).sum::<usize>() < LEAST_PAIRS || places.is_empty() {
        return false;
    }

    let bounds = |end: usize| -> Bounds {
        let tokens = || places.iter().map(|it| &trace[it[end]]);
        (
            tokens().map(|it| it.low).min().unwrap_or(0),
            tokens().map(|it| it.high).max().unwrap_or(0),
        )
    };
    let (first, second) = (bounds(0), bounds(1));
    let both = (first.0.min(second.0), first.1.max(second.1));
    let are_alike = first.1.abs_diff(second.1) <= 1 && both.0 > i32::MIN.into();
    let is_ordered =
        are_alike && !(orders.contains(&Ordering::Less) && orders.contains(&Ordering::Greater));
    let may_be_equal = orders.contains(&Ordering::Equal);
    let are_indices = places[0].iter().all(|&place| is_an_index(&trace[place], habits));
    let never_repeat =
        examples.iter().all(|pairs| pairs.iter().all_unique()) || habits.test_count.is_some();

    let mut pairs = if wants_order && !is_ordered {
        return false;
    } else if are_alike && are_indices && !(is_ordered && may_be_equal) {
        edges(places.len(), both, values, random)
    } else if is_ordered {
        let drawn = places.iter().map(|it| it.map(|place| trace[place].size()));
        drawn.map(|pair| range(pair, both, may_be_equal, values, random)).collect()
    } else if never_repeat
        && !places.iter().map(|it| it.map(|place| trace[place].size())).all_unique()
        && !values.is_extreme()
    {
        distinct_pairs(places.len(), first, second, Vec::new(), |_| true, random)
    } else {
        return false;
    };

    if is_ordered && orders.contains(&Ordering::Greater) {
        pairs.iter_mut().for_each(|pair| pair.reverse());
    }
    for (place, number) in places.iter().flatten().zip(pairs.iter().flatten()) {
        trace[*place].value = Value::Number(*number);
    }
    true
}

fn range(
    [a, b]: [i64; 2],
    (low, high): Bounds,
    may_be_empty: bool,
    values: Values,
    random: &mut Random,
) -> [i64; 2] {
    match values {
        Values::Highest | Values::Lowest => [low, high],
        _ if a == b && !may_be_empty => [random.within(low, high - 1), high],
        _ => [a.min(b), a.max(b)],
    }
}

/// A spanning tree, and then other edges. With each from a lower vertex to a higher one, that is a
/// simple graph, connected if it can be, and with no directed cycle.
fn edges(count: usize, (low, high): Bounds, values: Values, random: &mut Random) -> Vec<[i64; 2]> {
    let mut parent =
        |child: i64| if values.is_extreme() { child - 1 } else { random.within(low, child - 1) };
    let tree =
        (low.saturating_add(1)..=high).take(count).map(|child| [parent(child), child]).collect();
    distinct_pairs(count, (low, high), (low, high), tree, |[from, to]| from < to, random)
}

/// The `pairs`, and more up to `count`. They repeat only when there are no others.
fn distinct_pairs(
    count: usize,
    first: Bounds,
    second: Bounds,
    mut pairs: Vec<[i64; 2]>,
    is_fit: fn([i64; 2]) -> bool,
    random: &mut Random,
) -> Vec<[i64; 2]> {
    const DENSE: u128 = 8;
    let mut seen: HashSet<[i64; 2]> = pairs.iter().copied().collect();
    let width = |(low, high): Bounds| u128::from(high.abs_diff(low)) + 1;

    if width(first).saturating_mul(width(second)) <= DENSE * count as u128 {
        let all = iproduct!(first.0..=first.1, second.0..=second.1).map(<[i64; 2]>::from);
        let mut others = all.filter(|&pair| is_fit(pair) && !seen.contains(&pair)).collect_vec();
        random.shuffle(&mut others);
        pairs.extend(others);
        return pairs.into_iter().cycle().take(count).collect();
    }
    while pairs.len() < count {
        let pair = [random.within(first.0, first.1), random.within(second.0, second.1)];
        if is_fit(pair) && seen.insert(pair) {
            pairs.push(pair);
        }
    }
    pairs
}

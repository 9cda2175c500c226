//! New values for a grown input, which keep to the authors' habits.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::trace::{Place, Site, Token, Trace, Value};
use super::{Habits, pairs, tables};
use crate::problem::Random;

/// Numbers with no more values than this are symbols, such as the cells of a board.
const MOST_SYMBOLS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Drawn from those that the authors drew.
    Authors,
    /// Drawn evenly within the bounds.
    Uniform,
    /// The highest numbers, the widest ranges, the deepest tree and the emptiest board.
    Highest,
    /// The same with the lowest numbers, where those are negative.
    Lowest,
    /// The authors' own pieces, as they are.
    Repeated,
}

impl Values {
    pub fn is_extreme(self) -> bool {
        matches!(self, Self::Highest | Self::Lowest)
    }
}

/// `fixed` sites keep their values, and of the texts only those at `texts` change.
pub fn fill(
    trace: &mut Trace,
    habits: &Habits,
    fixed: &BTreeSet<Site>,
    texts: &BTreeSet<Site>,
    values: Values,
    random: &mut Random,
) {
    if values == Values::Repeated {
        return;
    }
    let mut numbers = Vec::new();
    let places_by_site = trace.places_by_site();
    for (&site, places) in &places_by_site {
        let token = &trace[places[0]];
        let is_kept = fixed.contains(&site)
            || habits.counts.contains(&site)
            || Some(site) == habits.test_count;
        if is_kept || decides_what_follows(habits, site) {
            continue;
        }
        if is_a_serial_number(habits, site) {
            for (&place, serial) in places.iter().zip(1..) {
                trace[place].value = Value::Number(serial);
            }
        } else if texts.contains(&site)
            || is_a_symbol(token, habits) && !is_always_distinct(habits, site)
        {
            tables::fill_symbols(trace, places, habits, values, random);
        } else if token.number().is_some() {
            fill_numbers(trace, places, habits, values, random);
            numbers.push(site);
        }
    }

    pairs::relate(trace, &numbers, habits, values, random);
    for site in numbers {
        tables::keep_shape(trace, &places_by_site[&site], habits);
    }
}

/// Such as the kind of a query. The rest of its line was read for the value that it has.
fn decides_what_follows(habits: &Habits, site: Site) -> bool {
    let mut followers = BTreeSet::new();
    for line in habits.examples.iter().flat_map(|example| &example.lines) {
        if let Ok(index) = line.iter().positions(|token| token.site == site).exactly_one() {
            followers.insert(line.get(index + 1).map(|token| token.site));
        }
    }
    followers.len() > 1
}

fn is_a_symbol(token: &Token, habits: &Habits) -> bool {
    token.number().is_some()
        && token.high.abs_diff(token.low) < MOST_SYMBOLS
        && !is_an_index(token, habits)
}

/// Whether its bounds follow the rest of the input, as a vertex's do.
pub fn is_an_index(token: &Token, habits: &Habits) -> bool {
    habits.tokens_at(token.site).any(|other| other.high != token.high)
}

/// A site's numbers in an input: a list for each line if it has several on one, and else one list.
fn lists(trace: &Trace, site: Site) -> Vec<Vec<i64>> {
    let of_line =
        |line: &Vec<Token>| line.iter().filter(|it| it.site == site).map(Token::size).collect_vec();
    let rows = trace.lines.iter().map(of_line).filter(|row| !row.is_empty()).collect_vec();
    if rows.iter().all(|row| row.len() == 1) { vec![rows.concat()] } else { rows }
}

/// Whether `holds` of all of the authors' lists at `site`, and some are long enough to show it.
fn always(habits: &Habits, site: Site, holds: impl Fn(&[i64]) -> bool) -> bool {
    // With several test cases in an input, one list would run on through them all.
    let is_single = |it: &&Trace| {
        habits.test_count.and_then(|site| it.first_at(site)).is_none_or(|it| it.size() == 1)
    };
    let mut all = Vec::new();
    for example in &habits.examples {
        let lists = lists(example, site);
        all.extend(if lists.len() > 1 || is_single(&example) { lists } else { Vec::new() });
    }
    all.iter().all(|list| holds(list)) && all.iter().any(|list| list.len() > 2)
}

fn is_a_serial_number(habits: &Habits, site: Site) -> bool {
    let is_a_number = habits.tokens_at(site).all(|token| token.number().is_some());
    is_a_number && always(habits, site, |list| list.iter().copied().eq(1..=list.len() as i64))
}

fn is_always_distinct(habits: &Habits, site: Site) -> bool {
    always(habits, site, |list| list.iter().all_unique())
}

/// As where each of K kinds must occur.
fn always_uses_every_value(habits: &Habits, site: Site) -> bool {
    habits.always(site, |example| {
        let tokens = || example.tokens().filter(|token| token.site == site);
        let widest = tokens().map(|token| token.high.abs_diff(token.low)).max().unwrap_or(0);
        tokens().map(Token::size).unique().count() as u64 > widest
    })
}

fn fill_numbers(
    trace: &mut Trace,
    places: &[Place],
    habits: &Habits,
    values: Values,
    random: &mut Random,
) {
    let first = trace[places[0]].clone();
    let authors: Vec<i64> = habits.tokens_at(first.site).map(Token::size).collect();
    // With no bounds given, the checks that follow hold them.
    let is_unbounded = [i64::MIN, i32::MIN.into()].contains(&first.low)
        && [i64::MAX, i32::MAX.into()].contains(&first.high);
    let is_drawn_again = !authors.is_empty()
        && (is_unbounded || values == Values::Authors && !is_an_index(&first, habits));

    for &place in places {
        let Token { low, high, .. } = trace[place];
        trace[place].value = Value::Number(match values {
            _ if is_drawn_again => random.pick(&authors).max(low).min(high),
            Values::Lowest if low < 0 => low,
            Values::Highest | Values::Lowest => high,
            _ => random.within(low, high),
        });
    }

    // Bounds that change along a list, as a parent's do, have made it valid already.
    if places.iter().any(|&place| trace[place].high != first.high) {
        return;
    }
    let low = places.iter().map(|&place| trace[place].low).min().unwrap_or(first.low);
    let is_distinct = is_always_distinct(habits, first.site);
    let uses_every_value =
        !is_distinct && is_an_index(&first, habits) && always_uses_every_value(habits, first.site);
    let rises = always(habits, first.site, |list| list.is_sorted());
    let falls = always(habits, first.site, |list| list.iter().rev().is_sorted());

    // A whole table may be distinct, so that is tried before each row alone.
    let rows = places.chunk_by(|a, b| a.line == b.line).collect_vec();
    let fits_at_once = first.high.abs_diff(low) >= places.len() as u64 - 1;
    let is_one_list = rows.iter().all(|row| row.len() == 1) || fits_at_once && !rises && !falls;
    for list in if is_one_list { vec![places] } else { rows } {
        let mut numbers = list.iter().map(|&place| trace[place].size()).collect_vec();
        if is_distinct {
            make_distinct(&mut numbers, low, first.high, values, random);
        }
        if uses_every_value {
            numbers.iter_mut().zip(low..=first.high).for_each(|(number, value)| *number = value);
            random.shuffle(&mut numbers);
        }
        if rises || falls {
            numbers.sort_unstable();
        }
        if falls {
            numbers.reverse();
        }
        list.iter()
            .zip(numbers)
            .for_each(|(&place, number)| trace[place].value = Value::Number(number));
    }
}

/// It leaves the `numbers` alone if the range is too narrow.
fn make_distinct(numbers: &mut [i64], low: i64, high: i64, values: Values, random: &mut Random) {
    let count = numbers.len() as i64;
    let Some(spare) = high.abs_diff(low).checked_sub(count as u64 - 1) else { return };

    if values.is_extreme() {
        let start = if values == Values::Lowest && low < 0 { low } else { high - (count - 1) };
        numbers.iter_mut().zip(0..).for_each(|(number, step)| *number = start + step);
    } else if spare <= count as u64 {
        let mut all = (low..=high).collect_vec();
        random.shuffle(&mut all);
        numbers.copy_from_slice(&all[..numbers.len()]);
    } else {
        let mut seen = HashSet::new();
        for number in numbers {
            while !seen.insert(*number) {
                *number = random.within(low, high);
            }
        }
    }
}

//! Lower numbers, and plainer texts.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Edit, MOST_RUNS, runs};
use crate::problem::maker::Distribution;
use crate::problem::maker::trace::{Place, Token, Trace, Value};

/// Up to here, a number is also lowered by one.
const SMALL_NUMBER: u64 = 12;

/// Whole sites first, and then single tokens.
pub fn simplifications(trace: &Trace, distribution: &Distribution) -> Vec<Edit> {
    let (mut bold, mut fine): (Vec<Edit>, Vec<Edit>) = (Vec::new(), Vec::new());
    for (site, places) in trace.places_by_site() {
        let places = Arc::new(places);
        if trace[places[0]].text().is_some() {
            bold.extend(
                (!distribution.has_keywords(site))
                    .then(|| plainer_texts(trace, &places))
                    .into_iter()
                    .flatten(),
            );
            fine.extend(marks_moved_left(trace, &places));
            continue;
        }

        // Zero is a case of its own, unless the authors use it.
        let has_zero = distribution
            .tokens_at(site)
            .chain(places.iter().map(|&it| &trace[it]))
            .any(|it| it.size() <= 0);
        let plainest = move |token: &Token| i64::from(!has_zero).max(token.low).min(token.high);
        let is_plain = |place: &Place| {
            trace[*place].size().unsigned_abs() <= plainest(&trace[*place]).unsigned_abs()
        };
        let others = Arc::new(places.iter().copied().filter(|it| !is_plain(it)).collect_vec());
        if others.is_empty()
            || distribution.counts.contains(&site) && !distribution.is_guessed && places.len() == 1
        {
            continue;
        }

        if others.len() > 1 {
            let all = places.clone();
            bold.push(Box::new(move |trace| to_ranks(trace, &all, plainest)));
        }
        for run in std::iter::once(0..others.len()).chain(runs(others.len())) {
            let others = others.clone();
            bold.push(Box::new(move |trace| {
                others[run.clone()]
                    .iter()
                    .for_each(|&it| trace[it].value = Value::Number(plainest(&trace[it])));
            }));
        }
        for &place in others.iter().take(MOST_RUNS) {
            let number = trace[place].size();
            for lower in lower_numbers(number, plainest(&trace[place])) {
                fine.push(Box::new(move |trace| trace[place].value = Value::Number(lower)));
            }
        }
    }
    bold.into_iter().chain(fine).collect()
}

/// Numbers between the `plainest` and this one.
fn lower_numbers(number: i64, plainest: i64) -> Vec<i64> {
    let sign = number.signum();
    let step =
        if number.unsigned_abs() <= SMALL_NUMBER { number - sign } else { number - number / 8 };
    let lower =
        [plainest.saturating_add(sign), number / 100, number / 10, number / 2, step].into_iter();
    lower
        .filter(|it| {
            (plainest.unsigned_abs() + 1..number.unsigned_abs()).contains(&it.unsigned_abs())
        })
        .unique()
        .collect()
}

/// The least numbers that keep the order and the signs.
fn to_ranks(trace: &mut Trace, places: &[Place], plainest: impl Fn(&Token) -> i64) {
    let sorted: Vec<i64> =
        places.iter().map(|&place| trace[place].size()).sorted().dedup().collect();
    let negatives = sorted.partition_point(|&it| it < 0) as i64;
    for &place in places {
        let number = trace[place].size();
        let rank = sorted.partition_point(|&it| it < number) as i64 - negatives;
        let ranked = if number < 0 {
            rank
        } else {
            rank.saturating_add(plainest(&trace[place]).max(i64::from(!sorted.contains(&0))))
        };
        trace[place].value = Value::Number(if number < 0 { ranked } else { ranked.min(number) });
    }
}

/// Runs of a site's characters become its commonest one.
fn plainer_texts(trace: &Trace, places: &Arc<Vec<Place>>) -> Vec<Edit> {
    let characters =
        || places.iter().flat_map(|&place| trace[place].text().unwrap_or_default().chars());
    let Some((commonest, _)) =
        characters().counts().into_iter().max_by_key(|&(it, count)| (count, std::cmp::Reverse(it)))
    else {
        return Vec::new();
    };
    let others = characters().filter(|&it| it != commonest).count();

    let edit = |run: Range<usize>| -> Edit {
        let places = places.clone();
        Box::new(move |trace| {
            let mut seen = 0;
            for &place in places.iter() {
                let plainer = trace[place].text().unwrap_or_default().chars().map(|character| {
                    seen += usize::from(character != commonest);
                    if character != commonest && run.contains(&(seen - 1)) {
                        commonest
                    } else {
                        character
                    }
                });
                trace[place].value = Value::Text(plainer.collect());
            }
        })
    };
    (others > 0).then_some(0..others).into_iter().chain(runs(others)).map(edit).collect()
}

/// A character that stands only once on a board, such as its start, keeps its column from going.
/// So it changes places with a plain cell of a column further left.
fn marks_moved_left(trace: &Trace, places: &Arc<Vec<Place>>) -> Vec<Edit> {
    let row = |place: &Place| trace[*place].text().unwrap_or_default().chars().collect_vec();
    let rows = places.iter().map(row).collect_vec();
    let counts = rows.iter().flatten().copied().counts();
    let Some((&plain, _)) = counts.iter().max_by_key(|&(&cell, &count)| (count, cell)) else {
        return Vec::new();
    };
    let leftmost = |wanted: char| {
        let found = |(row, cells): (usize, &Vec<char>)| {
            Some((cells.iter().position(|&it| it == wanted)?, row))
        };
        rows.iter().enumerate().filter_map(found).min()
    };

    let mut edits: Vec<Edit> = Vec::new();
    for mark in counts.keys().copied().filter(|cell| counts[cell] == 1).sorted() {
        let (Some((col, row)), Some((new_col, new_row))) = (leftmost(mark), leftmost(plain)) else {
            continue;
        };
        if new_col < col && rows.len() > 1 {
            let (mut rows, places) = (rows.clone(), places.clone());
            (rows[row][col], rows[new_row][new_col]) = (plain, mark);
            edits.push(Box::new(move |trace| {
                for (&place, cells) in places.iter().zip(&rows) {
                    trace[place].value = Value::Text(cells.iter().collect());
                }
            }));
        }
    }
    edits
}

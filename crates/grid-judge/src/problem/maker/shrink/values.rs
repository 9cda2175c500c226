//! Edits that lower numbers and make texts plainer.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Edit, MOST_RUNS, distinct_numbers, runs};
use crate::problem::maker::Distribution;
use crate::problem::maker::trace::{Place, Token, Trace, Value};

/// A number up to this size is also lowered by just one.
const SMALL_NUMBER: u64 = 12;

/// The edits that change all the tokens of a read call, and then those that change single tokens.
pub fn simplifications(trace: &Trace, distribution: &Distribution) -> Vec<Edit> {
    let (mut bold, mut fine): (Vec<Edit>, Vec<Edit>) = (Vec::new(), Vec::new());
    for (call, places) in trace.places_by_call() {
        let places = Arc::new(places);
        if trace[places[0]].text().is_some() {
            if !distribution.has_keywords(call) {
                bold.extend(plainer_texts(trace, &places));
            }
            fine.extend(marks_moved_left(trace, &places));
            continue;
        }

        // Zero is an edge case, so numbers stop at 1 unless an example or this input goes lower.
        let mut seen = distribution.tokens_at(call).chain(trace.tokens_at(call));
        let has_zero = seen.any(|token| token.size() <= 0);
        let plainest = move |token: &Token| i64::from(!has_zero).max(token.low).min(token.high);
        let is_plain = |place: &Place| {
            trace[*place].size().unsigned_abs() <= plainest(&trace[*place]).unsigned_abs()
        };
        let others =
            Arc::new(places.iter().copied().filter(|place| !is_plain(place)).collect_vec());
        let is_a_count = distribution.counts.contains(&call) && !distribution.is_guessed;
        if others.is_empty() || is_a_count && places.len() == 1 {
            continue;
        }

        if others.len() > 1 {
            let all = places.clone();
            bold.push(Box::new(move |trace| to_ranks(trace, &all, plainest)));
        }
        for run in std::iter::once(0..others.len()).chain(runs(others.len())) {
            let others = others.clone();
            bold.push(Box::new(move |trace| {
                for &place in &others[run.clone()] {
                    trace[place].value = Value::Number(plainest(&trace[place]));
                }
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

/// A few numbers whose magnitudes lie between those of `plainest` and `number`.
fn lower_numbers(number: i64, plainest: i64) -> Vec<i64> {
    let sign = number.signum();
    let step =
        if number.unsigned_abs() <= SMALL_NUMBER { number - sign } else { number - number / 8 };
    let lower = [plainest.saturating_add(sign), number / 100, number / 10, number / 2, step];
    let between = plainest.unsigned_abs() + 1..number.unsigned_abs();
    lower.into_iter().filter(|value| between.contains(&value.unsigned_abs())).unique().collect()
}

/// Replaces the numbers at `places` with the smallest ones that have the same order and signs.
fn to_ranks(trace: &mut Trace, places: &[Place], plainest: impl Fn(&Token) -> i64) {
    let sorted = distinct_numbers(trace, places);
    let negatives = sorted.partition_point(|&number| number < 0) as i64;
    for &place in places {
        let number = trace[place].size();
        let rank = sorted.partition_point(|&lower| lower < number) as i64 - negatives;
        let lowest = plainest(&trace[place]).max(i64::from(!sorted.contains(&0)));
        let ranked = if number < 0 { rank } else { rank.saturating_add(lowest).min(number) };
        trace[place].value = Value::Number(ranked);
    }
}

/// Edits that replace runs of the characters at `places` with the commonest one.
fn plainer_texts(trace: &Trace, places: &Arc<Vec<Place>>) -> Vec<Edit> {
    let characters =
        || places.iter().flat_map(|&place| trace[place].text().unwrap_or_default().chars());
    let counts = characters().counts();
    let commonest = counts.iter().max_by_key(|&(&letter, &count)| (count, Reverse(letter)));
    let Some((&commonest, _)) = commonest else { return Vec::new() };
    let others = characters().filter(|&letter| letter != commonest).count();

    let edit = |run: Range<usize>| -> Edit {
        let places = places.clone();
        Box::new(move |trace| {
            let mut seen = 0;
            for &place in places.iter() {
                let plainer = trace[place].text().unwrap_or_default().chars().map(|character| {
                    seen += usize::from(character != commonest);
                    let is_replaced = character != commonest && run.contains(&(seen - 1));
                    if is_replaced { commonest } else { character }
                });
                trace[place].value = Value::Text(plainer.collect());
            }
        })
    };
    (others > 0).then_some(0..others).into_iter().chain(runs(others)).map(edit).collect()
}

/// Edits that move a mark to the left. A mark is a character that appears only once on a board,
/// such as the start. It is swapped with the leftmost cell that holds the commonest character. This
/// helps because a column cannot be removed while it holds a mark that the input needs.
fn marks_moved_left(trace: &Trace, places: &Arc<Vec<Place>>) -> Vec<Edit> {
    let row = |place: &Place| trace[*place].text().unwrap_or_default().chars().collect_vec();
    let rows = places.iter().map(row).collect_vec();
    let counts = rows.iter().flatten().copied().counts();
    let Some((&plain, _)) = counts.iter().max_by_key(|&(&cell, &count)| (count, cell)) else {
        return Vec::new();
    };
    let leftmost = |wanted: char| {
        let found = |(row, cells): (usize, &Vec<char>)| {
            Some((cells.iter().position(|&cell| cell == wanted)?, row))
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

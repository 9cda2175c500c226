//! Shrinking and varying the values that a Python generator takes from `random`. Any such change
//! gives an input that the generator could have printed, so it needs no validator.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::shrink::runs;
use crate::problem::Random;

/// No more draws than this are lowered one at a time.
const MOST_SINGLE_DRAWS: usize = 48;
/// A place is a point in the generator's source that draws random values. Only this many of the
/// first places are tried as the one that draws the length of a list.
const MOST_COUNTS: usize = 3;
/// The judge chooses at most this many values for one place in the generator's source, and later
/// values come from `random`. Without this limit, a loop that draws until two values differ could
/// get the same value for a very long time.
const VARIED_DRAWS: usize = 300;
/// Stands for the highest possible value of any draw. `draws.py` lowers it to the top of the range
/// that the generator asks for.
const HIGHEST: u64 = u64::MAX;

/// For each place in the generator's source that draws, in the order of their first draws: the
/// place's id, and the values that it drew, each as an offset from the lowest possible value.
pub type Draws = Vec<(u64, Vec<u64>)>;

/// Simpler versions of the `draws`, with the largest changes first.
pub fn smaller(draws: &Draws) -> Vec<Draws> {
    let mut all = Vec::new();
    let with = |place: usize, values: Vec<u64>| {
        let mut changed = draws.clone();
        changed[place].1 = values;
        changed
    };

    // Remove some consecutive items of a list. An earlier draw may be the list's length, so lower
    // that draw by the number of removed items.
    let lengths = draws.iter().map(|(_, values)| values.len());
    for length in lengths.filter(|&length| length > 1).unique() {
        for (run, count) in iproduct!(runs(length), 0..draws.len().min(MOST_COUNTS)) {
            let mut changed = draws.clone();
            let Some(lower) = draws[count].1[0].checked_sub(run.len() as u64) else { continue };
            for (_, values) in changed.iter_mut().filter(|(_, values)| values.len() == length) {
                values.drain(run.clone());
            }
            changed[count].1.first_mut().into_iter().for_each(|first| *first = lower);
            all.push(changed);
        }
    }

    // Set a run of one place's values to zero.
    for (place, (_, values)) in draws.iter().enumerate() {
        for run in std::iter::once(0..values.len()).chain(runs(values.len())) {
            let mut zeroed = values.clone();
            zeroed[run].fill(0);
            all.push(with(place, zeroed));
        }
    }

    // Lower a single value.
    let positives = draws.iter().enumerate().flat_map(|(place, (_, values))| {
        values.iter().positions(|&value| value > 0).map(move |index| (place, index))
    });
    for (place, index) in positives.take(MOST_SINGLE_DRAWS) {
        let value = draws[place].1[index];
        for lower in [value / 10, value / 2, value - value / 8 - 1, value - 1] {
            let mut values = draws[place].1.clone();
            values[index] = lower;
            all.push(with(place, values));
        }
    }
    all.into_iter().filter(|changed| changed != draws).unique().collect()
}

/// A measure that falls as the draws get fewer or lower, so that shrinking ends.
pub fn weight(draws: &Draws) -> u128 {
    draws.iter().flat_map(|(_, values)| values).map(|&value| 1 + u128::from(value)).sum()
}

/// New draws for the places of the `examples`. Each place gets only low values, only the highest, a
/// mix of both, or is left to `random`.
pub fn varied(examples: &[&Draws], random: &mut Random) -> Draws {
    let mut lengths: BTreeMap<u64, usize> = BTreeMap::new();
    for (place, values) in examples.iter().copied().flatten() {
        let length = lengths.entry(*place).or_default();
        *length = values.len().max(*length);
    }

    let mut draws = Draws::new();
    for (place, length) in lengths {
        let choices: &[u64] =
            random.pick(&[&[][..], &[], &[0], &[0, 1], &[0, 1, 2, 3], &[HIGHEST], &[0, HIGHEST]]);
        let count = if choices.is_empty() { 0 } else { (2 * length).min(VARIED_DRAWS) };
        draws.push((place, (0..count).map(|_| random.pick(choices)).collect()));
    }
    draws
}

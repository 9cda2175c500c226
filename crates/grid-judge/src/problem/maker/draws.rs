//! Shrinking and varying what a Python generator takes from `random`. Whatever comes of that is an
//! input that the generator could have printed.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shrink::runs;
use crate::problem::Random;

/// No more draws than this are lowered singly, and no more sites are tried as the count of a list.
const MOST_SINGLE_DRAWS: usize = 48;
const MOST_COUNTS: usize = 3;
/// A loop that draws until two values differ ends once a varied tape has run out.
const VARIED_DRAWS: usize = 300;
/// As a draw, it is the highest that is asked for.
const HIGHEST: u64 = u64::MAX;

/// For each place in the generator that draws, in the order of their first draws: the place, and what
/// it drew, each counted from 0.
pub type Draws = Vec<(u64, Vec<u64>)>;

/// The boldest first.
pub fn smaller(draws: &Draws) -> Vec<Draws> {
    let mut all = Vec::new();
    let with = |site: usize, values: Vec<u64>| {
        let mut changed = draws.clone();
        changed[site].1 = values;
        changed
    };

    // A run of a list goes, and an earlier draw that may be its length goes down as far.
    for length in draws.iter().map(|(_, values)| values.len()).filter(|&length| length > 1).unique()
    {
        for (run, count) in
            runs(length).into_iter().cartesian_product(0..draws.len().min(MOST_COUNTS))
        {
            let mut changed = draws.clone();
            let Some(lower) = draws[count].1[0].checked_sub(run.len() as u64) else { continue };
            for (_, values) in changed.iter_mut().filter(|(_, values)| values.len() == length) {
                values.drain(run.clone());
            }
            changed[count].1.first_mut().into_iter().for_each(|first| *first = lower);
            all.push(changed);
        }
    }

    for (site, (_, values)) in draws.iter().enumerate() {
        for run in std::iter::once(0..values.len()).chain(runs(values.len())) {
            let zeroed = values
                .iter()
                .enumerate()
                .map(|(index, &value)| if run.contains(&index) { 0 } else { value });
            all.push(with(site, zeroed.collect()));
        }
    }

    let places = draws
        .iter()
        .enumerate()
        .flat_map(|(site, (_, values))| (0..values.len()).map(move |index| (site, index)));
    for (site, index) in
        places.filter(|&(site, index)| draws[site].1[index] > 0).take(MOST_SINGLE_DRAWS)
    {
        let value = draws[site].1[index];
        for lower in [value / 10, value / 2, value - value / 8 - 1, value - 1].into_iter().unique()
        {
            let mut values = draws[site].1.clone();
            values[index] = lower;
            all.push(with(site, values));
        }
    }
    all.into_iter().filter(|changed| changed != draws).unique().collect()
}

/// The less, the simpler.
pub fn weight(draws: &Draws) -> u128 {
    draws.iter().flat_map(|(_, values)| values).map(|&value| 1 + u128::from(value)).sum()
}

/// Each place of the `examples` draws only low values, only the highest, both, or as it will.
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

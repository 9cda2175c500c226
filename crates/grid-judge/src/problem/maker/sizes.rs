//! Which numbers are sizes. That is found by experiment: one is raised, and the driver tells what grew.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::plan::{Drawn, Ending, Mode, Plan};
use super::{Grammar, Site};

/// Each number is tried at this many values.
const STEPS: usize = 3;
const MOST_PROBED_BYTES: usize = 300_000;
/// A letter takes this share of the time and the bytes that a number does.
const COST_OF_A_LETTER: f64 = 0.3;

/// A value for each size.
pub type Values = BTreeMap<Site, i64>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Size {
    /// The sites that read more as it grows, each with the power of it that they follow.
    pub counts: BTreeMap<Site, i32>,
    /// The sites whose upper bounds grow with it.
    pub bounds: BTreeSet<Site>,
}

impl Grammar {
    fn candidates(&self) -> Vec<Site> {
        let is_free = |site: Site| {
            let field = &self.fields[&site];
            field.text.is_none() && !(field.is_a_length && self.fields[&(site - 1)].is_of_words())
        };
        self.fields.keys().copied().filter(|&site| is_free(site)).collect()
    }

    /// The plans whose replies [`Self::with_sizes`] needs.
    pub fn probes(&self) -> Vec<Plan> {
        let mut plans = Vec::new();
        for site in self.candidates() {
            let field = &self.fields[&site];
            let example = self.example_with(site);
            let high = example.first_at(site).map_or(field.high, |token| token.high);
            let lowest = field.least.max(1).min(high.saturating_sub(2).max(field.low));
            let highest = lowest.saturating_mul(4).saturating_add(12).min(high);

            for value in [lowest, lowest.midpoint(highest), highest] {
                let mut plan = Plan {
                    mode: Mode::Probe,
                    most_bytes: MOST_PROBED_BYTES,
                    ..self.copy_of(example)
                };
                self.fix(&mut plan, site, value);
                plans.push(plan);
            }
        }
        plans
    }

    pub(super) fn learn_sizes(&mut self, replies: &[Drawn]) {
        for (site, steps) in self.candidates().into_iter().zip(replies.chunks(STEPS)) {
            let steps = steps
                .iter()
                .dedup_by(|a, b| a.summary.at(site).most == b.summary.at(site).most)
                .collect_vec();
            let mut size = Size::default();
            for &other in self.fields.keys().filter(|&&other| other != site) {
                size.counts.extend(power(&steps, site, other).map(|power| (other, power)));
                let highs = steps
                    .iter()
                    .map(|step| step.summary.at(other))
                    .filter(|reads| reads.count > 0)
                    .map(|reads| reads.high);
                let highs = highs.collect_vec();
                size.bounds
                    .extend((highs.len() > 1 && highs.is_sorted_by(|a, b| a < b)).then_some(other));
            }
            if !size.counts.is_empty() || !size.bounds.is_empty() {
                self.sizes.insert(site, size);
            }
        }
    }

    /// About how many tokens an input with these `values` has, and the size that adds most to that.
    fn estimate(&self, values: &Values) -> (f64, Option<Site>) {
        let mut total = 0.0;
        let mut longest = (0.0, None);
        for (site, field) in self.fields.iter().filter(|(_, field)| !field.is_a_length) {
            let factor = |(size, &value): (&Site, &i64)| {
                Some((*size, value, *self.sizes.get(size)?.counts.get(site)?))
            };
            let factors = values.iter().filter_map(factor).collect_vec();
            let reads: f64 = factors
                .iter()
                .map(|&(_, value, power)| (value.max(1) as f64).powi(power))
                .product();

            let cost = reads * if field.text.is_some() { COST_OF_A_LETTER } else { 1.0 };
            total += cost;
            if cost > longest.0 {
                longest = (
                    cost,
                    factors.iter().max_by_key(|(_, value, _)| *value).map(|(size, ..)| *size),
                );
            }
        }
        (total, longest.1)
    }

    /// The `values`, lowered until the input has about so many `tokens` at most.
    pub(super) fn fitted(&self, mut values: Values, tokens: f64) -> Values {
        while let (total, Some(size)) = self.estimate(&values)
            && total > tokens
            && values[&size] > 1
        {
            values.entry(size).and_modify(|value| *value -= (*value / 12).max(1));
        }
        values
    }
}

/// The power of `size` that the reads at `other` follow, if they grow at each of the `steps`.
fn power(steps: &[&Drawn], size: Site, other: Site) -> Option<i32> {
    let points = steps
        .iter()
        .map(|step| (step.summary.at(size).most, step.summary.at(other).count))
        .collect_vec();
    let [.., (value_before, reads_before), (value, reads)] = points[..] else { return None };
    let has_burst =
        steps[0].ending != Ending::TooLarge && steps[steps.len() - 1].ending == Ending::TooLarge;
    // The kind of a query makes a site read for one of its values only.
    let grows = points.is_sorted_by(|a, b| a.1 < b.1) && reads_before > 0;
    let grew_before_the_burst = has_burst && reads > 2 * points[0].1;
    if !grows && !grew_before_the_burst {
        return None;
    }
    let power =
        (reads as f64 / reads_before as f64).ln() / (value as f64 / value_before as f64).ln();
    Some((power.round() as i32).clamp(1, 3))
}

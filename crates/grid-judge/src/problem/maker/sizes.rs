//! Finding which numbers are sizes, by experiment: one number is raised, and the driver tells what
//! grew.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::plan::{Drawn, Ending, Mode, Plan};
use super::{Grammar, ReadCall};

/// Each number that may be a size is probed at this many values.
const STEPS: usize = 3;
const MOST_PROBED_BYTES: usize = 300_000;
/// A letter takes this share of the time and the bytes that a number does.
const COST_OF_A_LETTER: f64 = 0.3;

/// A value for each size.
pub type Values = BTreeMap<ReadCall, i64>;

/// What grows when a size is raised.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Size {
    /// The read calls that read more tokens, each with the exponent of that growth: 2 for the cells
    /// of a square.
    pub counts: BTreeMap<ReadCall, i32>,
    /// The read calls whose upper bounds rise.
    pub bounds: BTreeSet<ReadCall>,
}

impl Grammar {
    /// The read calls that may be sizes: all numbers, and the lengths of texts that are drawn
    /// letter by letter.
    fn candidates(&self) -> Vec<ReadCall> {
        let is_free = |call: ReadCall| {
            let field = &self.fields[&call];
            field.text.is_none() && !(field.is_a_length && self.fields[&(call - 1)].is_of_words())
        };
        self.fields.keys().copied().filter(|&call| is_free(call)).collect()
    }

    /// The plans whose replies [`Self::with_sizes`] needs.
    pub fn probes(&self) -> Vec<Plan> {
        let mut plans = Vec::new();
        for call in self.candidates() {
            let field = &self.fields[&call];
            let example = self.example_with(call);
            let high = example.first_at(call).map_or(field.high, |token| token.high);
            let lowest = field.least.max(1).min(high.saturating_sub(2).max(field.low));
            let highest = lowest.saturating_mul(4).saturating_add(12).min(high);

            for value in [lowest, lowest.midpoint(highest), highest] {
                let copy = self.copy_of(example);
                let mut plan = Plan { mode: Mode::Probe, most_bytes: MOST_PROBED_BYTES, ..copy };
                plan.fix(call, value);
                plans.push(plan);
            }
        }
        plans
    }

    pub(super) fn learn_sizes(&mut self, replies: &[Drawn]) {
        for (call, steps) in self.candidates().into_iter().zip(replies.chunks(STEPS)) {
            let value = |step: &Drawn| step.summary.at(call).most;
            let steps = steps.iter().dedup_by(|a, b| value(a) == value(b)).collect_vec();
            let mut size = Size::default();
            for &other in self.fields.keys().filter(|&&other| other != call) {
                size.counts.extend(power(&steps, call, other).map(|power| (other, power)));
                let reads = steps.iter().filter_map(|step| step.summary.0.get(&other));
                let highs = reads.map(|reads| reads.high).collect_vec();
                if highs.len() > 1 && highs.is_sorted_by(|a, b| a < b) {
                    size.bounds.insert(other);
                }
            }
            if !size.counts.is_empty() || !size.bounds.is_empty() {
                self.sizes.insert(call, size);
            }
        }
    }

    /// About how many tokens an input with these `values` has, and the size that adds most to that.
    fn estimate(&self, values: &Values) -> (f64, Option<ReadCall>) {
        let mut total = 0.0;
        let mut longest = (0.0, None);
        for (call, field) in self.fields.iter().filter(|(_, field)| !field.is_a_length) {
            let mut cost = 1.0;
            let mut factors = Vec::new();
            for (&size, &value) in values {
                if let Some(&power) = self.sizes.get(&size).and_then(|size| size.counts.get(call)) {
                    cost *= (value.max(1) as f64).powi(power);
                    factors.push(size);
                }
            }
            cost *= if field.text.is_some() { COST_OF_A_LETTER } else { 1.0 };
            total += cost;
            if cost > longest.0 {
                longest = (cost, factors.into_iter().max_by_key(|size| values[size]));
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

/// The exponent with which the number of tokens that `other` reads grows with `size`. `None` unless
/// it grows at each of the `steps`.
fn power(steps: &[&Drawn], size: ReadCall, other: ReadCall) -> Option<i32> {
    let point = |step: &&Drawn| (step.summary.at(size).most, step.summary.at(other).count);
    let points = steps.iter().map(point).collect_vec();
    let [.., (value_before, reads_before), (value, reads)] = points[..] else { return None };
    let has_burst =
        steps[0].ending != Ending::TooLarge && steps[steps.len() - 1].ending == Ending::TooLarge;
    // The number of tokens must grow at every step. Growth at only one step can come from a number
    // that is not a size. For example, a number that chooses the kind of a query decides whether
    // other read calls run at all.
    let grows = points.is_sorted_by(|a, b| a.1 < b.1) && reads_before > 0;
    let grew_before_the_burst = has_burst && reads > 2 * points[0].1;
    if !grows && !grew_before_the_burst {
        return None;
    }
    let power =
        (reads as f64 / reads_before as f64).ln() / (value as f64 / value_before as f64).ln();
    Some((power.round() as i32).clamp(1, 3))
}

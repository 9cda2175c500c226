//! How large each size may be, as far as the validator's bounds and checks tell.

use super::plan::{Drawn, Ending, Mode, Plan, Setting};
use super::sizes::Values;
use super::trace::reading_call;
use super::{Grammar, MOST_BYTES, ReadCall, Summary, Trace};
use crate::Result;

/// No list or text is tried longer than this.
const LONGEST_LIST: i64 = 2_000_000;
/// The length that a list gets if the validator does not bound it. It does not count as a stated
/// bound.
const UNBOUNDED_LENGTH: i64 = 1000;
/// The validators of the open collection of problems (testcase-ac) allow this many test cases when
/// the statement sets no limit. So this value does not count as a stated bound.
const INVENTED_TEST_COUNT: i64 = 100_000;

/// Runs the driver on one plan.
pub type Probe<'a> = &'a dyn Fn(&Plan) -> Result<Drawn>;

/// The greatest value of each size, found by probing.
#[derive(Default)]
pub struct Bounds {
    /// The greatest values that are allowed all at once, with one test case.
    pub(super) together: Values,
    /// The greatest value of each size while the others stay as they are in an example.
    pub(super) alone: Values,
    /// The bounds that the problem states, which may be more than fits in [`MOST_BYTES`].
    pub stated: Values,
}

impl Bounds {
    /// The greatest value that any size has in the input with this `summary`.
    pub fn greatest_size(&self, summary: &Summary) -> Option<i64> {
        self.together.keys().map(|&call| summary.at(call).most).max()
    }

    /// Raises each size by binary search for as long as the validator allows, first alone and then
    /// with the others.
    pub fn find(grammar: &Grammar, probe: Probe<'_>) -> Result<Self> {
        let search = Search { grammar, probe };
        let mut bounds = Self::default();
        let mut ceilings = Values::new();
        for call in grammar.growing_calls() {
            let is_a_count = grammar.sizes.get(&call).is_some_and(|size| !size.counts.is_empty());
            let ceiling = if is_a_count { LONGEST_LIST } else { i64::MAX };
            let (field, usual) = (&grammar.fields[&call], grammar.usual_size(call));
            let alone = |value: i64| Values::from([(call, value)]);
            let most = greatest(usual, ceiling, |value| search.allows(&alone(value)))?;
            let reached = search.allowed(&alone(most))?.map_or(most, |values| values[&call]);

            let high = probe(&search.plan(&alone(usual)))?.summary.at(call).high;
            let is_unbounded = is_a_count && reached == LONGEST_LIST && high >= i32::MAX.into()
                || field.is_unbounded && reached >= i32::MAX.into();
            if is_unbounded || Some(call) == grammar.test_count && reached == INVENTED_TEST_COUNT {
                let modest = UNBOUNDED_LENGTH.max(field.most);
                bounds.alone.insert(call, modest);
                ceilings.insert(call, modest);
            } else {
                let stated = if reached == LONGEST_LIST { high.max(reached) } else { reached };
                bounds.alone.insert(call, reached);
                bounds.stated.insert(call, stated);
                ceilings.insert(call, ceiling);
            }
        }

        ceilings.retain(|call, _| Some(*call) != grammar.test_count);
        bounds.together = search.together(&ceilings)?;
        for (call, &value) in &bounds.together {
            bounds.alone.entry(*call).and_modify(|alone| *alone = value.max(*alone));
            bounds.stated.entry(*call).and_modify(|stated| *stated = value.max(*stated));
        }
        Ok(bounds)
    }
}

impl Grammar {
    /// The read calls whose values are raised to make a large input. These are the sizes. If the
    /// problem has no size other than its number of test cases, they also include every number that
    /// is not part of a list.
    pub(super) fn growing_calls(&self) -> Vec<ReadCall> {
        let has_sizes = self.sizes.keys().any(|&call| Some(call) != self.test_count);
        let grows = |call: &ReadCall| {
            let field = &self.fields[call];
            self.sizes.contains_key(call)
                || !has_sizes && field.text.is_none() && !field.is_a_length && !field.is_listed()
        };
        self.fields.keys().copied().filter(grows).collect()
    }

    /// The first value that the `call` reads in the [base example](Self::base).
    pub(super) fn usual_size(&self, call: ReadCall) -> i64 {
        let first = self.base().first_at(reading_call(call));
        first.map_or(self.fields[&call].most, |token| token.size())
    }

    /// The validator's name for a size. `None` if the size is the length of a text.
    pub fn name_of(&self, call: ReadCall) -> Option<&str> {
        self.fields.get(&call).filter(|field| !field.is_a_length).map(|field| field.name.as_str())
    }

    /// The example that large inputs are grown from.
    pub(super) fn base(&self) -> &Trace {
        self.example_with(0)
    }
}

struct Search<'a> {
    grammar: &'a Grammar,
    probe: Probe<'a>,
}

impl Search<'_> {
    /// A probe that copies the base example with these `values`, and stops after the line that
    /// reads the last of them.
    fn plan(&self, values: &Values) -> Plan {
        let grammar = self.grammar;
        let last_call = values.keys().last().copied();
        let copy = grammar.copy_of(grammar.base());
        let mut plan = Plan { mode: Mode::Probe, most_bytes: MOST_BYTES, last_call, ..copy };
        for (&call, &value) in values {
            plan.fix(call, value);
            plan.set(call, Setting::Size);
        }
        plan
    }

    fn allows(&self, values: &Values) -> Result<bool> {
        Ok(self.allowed(values)?.is_some())
    }

    /// The `values` after the driver has clamped each to its bounds. `None` if they fail a check.
    fn allowed(&self, values: &Values) -> Result<Option<Values>> {
        let Drawn { summary, ending } = (self.probe)(&self.plan(values))?;
        // A size that the probe stopped before reading has the bound that the examples show.
        let reached = |(&call, &value): (&ReadCall, &i64)| match summary.0.get(&call) {
            Some(reads) => (call, reads.most),
            None => (call, value.min(self.grammar.fields[&call].high)),
        };
        Ok((ending != Ending::Refused).then(|| values.iter().map(reached).collect()))
    }

    /// The greatest values that the validator allows all at once. It may bound the product of the
    /// sizes, so raising one size first could leave no room for the others. Therefore all sizes are
    /// first raised together up to a common cap, and then each is raised further in turn.
    fn together(&self, ceilings: &Values) -> Result<Values> {
        if let Some(values) = self.allowed(ceilings)? {
            return Ok(values);
        }
        let capped = |cap: i64| -> Values {
            let lowered = |(&call, &most): (&ReadCall, &i64)| {
                (call, most.min(cap).max(self.grammar.usual_size(call)))
            };
            ceilings.iter().map(lowered).collect()
        };
        let mut values = capped(greatest(0, i64::MAX, |cap| self.allows(&capped(cap)))?);
        for (&call, &ceiling) in ceilings {
            let with = |value: i64| values.clone().into_iter().chain([(call, value)]).collect();
            let most = greatest(values[&call], ceiling, |value| self.allows(&with(value)))?;
            values.insert(call, most);
        }
        Ok(self.allowed(&values)?.unwrap_or(values))
    }
}

/// Finds the greatest number from `low` to `high` that `is_allowed`, by binary search. `low` is
/// assumed to be allowed. A wide range is split at its geometric mean, since most bounds are small.
fn greatest(mut low: i64, mut high: i64, is_allowed: impl Fn(i64) -> Result<bool>) -> Result<i64> {
    if low >= high || is_allowed(high)? {
        return Ok(high.max(low));
    }
    while high.abs_diff(low) > 1 {
        let is_wide = high / 4 > low.max(1);
        let middle = if is_wide {
            (low.max(1).isqrt() * high.isqrt()).max(low + 1)
        } else {
            low.midpoint(high)
        };
        if is_allowed(middle)? { low = middle } else { high = middle }
    }
    Ok(low)
}

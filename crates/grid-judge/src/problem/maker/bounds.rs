//! How large each size may be, as far as the validator's bounds and checks tell.

use super::plan::{Drawn, Ending, Mode, Plan};
use super::sizes::Values;
use super::{Grammar, MOST_BYTES, Site};
use crate::Result;

/// No list or text is tried longer than this.
const LONGEST_LIST: i64 = 2_000_000;
/// Where nothing bounds a list, it gets this long. Nor is there any bound to fall short of.
const UNBOUNDED_LENGTH: i64 = 1000;
/// The collection's validators give this bound on test cases where the statement has none.
const INVENTED_TEST_COUNT: i64 = 100_000;

pub type Probe<'a> = &'a dyn Fn(&Plan) -> Result<Drawn>;

#[derive(Default)]
pub struct Bounds {
    /// The greatest values that are allowed all at once, with one test case.
    pub(super) together: Values,
    /// The greatest that each may be.
    pub(super) alone: Values,
    /// The bounds that the problem states, which may be past what an input of ours holds.
    pub stated: Values,
}

impl Bounds {
    pub fn greatest_size(&self, summary: &super::Summary) -> Option<i64> {
        self.together.keys().map(|&site| summary.at(site).most).max()
    }

    pub fn find(grammar: &Grammar, probe: Probe<'_>) -> Result<Self> {
        let search = Search { grammar, probe };
        let mut bounds = Self::default();
        let mut ceilings = Values::new();
        for site in grammar.growing_sites() {
            let is_a_count = grammar.sizes.get(&site).is_some_and(|size| !size.counts.is_empty());
            let ceiling = if is_a_count { LONGEST_LIST } else { i64::MAX };
            let alone = |value: i64| Values::from([(site, value)]);
            let most = greatest(grammar.usual_size(site), ceiling, |value| {
                Ok(search.allowed(&alone(value))?.is_some())
            })?;
            let reached = search.allowed(&alone(most))?.map_or(most, |values| values[&site]);

            let high =
                (probe)(&search.plan(&alone(grammar.usual_size(site))))?.summary.at(site).high;
            let is_unbounded = is_a_count && reached == LONGEST_LIST && high >= i32::MAX.into()
                || grammar.fields[&site].is_unbounded && reached >= i32::MAX.into();
            if is_unbounded || Some(site) == grammar.test_count && reached == INVENTED_TEST_COUNT {
                let modest = UNBOUNDED_LENGTH.max(grammar.fields[&site].most);
                bounds.alone.insert(site, modest);
                ceilings.insert(site, modest);
            } else {
                bounds.alone.insert(site, reached);
                bounds.stated.insert(
                    site,
                    if reached == LONGEST_LIST { high.max(reached) } else { reached },
                );
                ceilings.insert(site, ceiling);
            }
        }

        ceilings.retain(|site, _| Some(*site) != grammar.test_count);
        bounds.together = search.together(&ceilings)?;
        for (site, &value) in &bounds.together {
            bounds.alone.entry(*site).and_modify(|alone| *alone = value.max(*alone));
            bounds.stated.entry(*site).and_modify(|stated| *stated = value.max(*stated));
        }
        Ok(bounds)
    }
}

impl Grammar {
    /// The sizes. Where nothing makes a test case longer, its single numbers say how large it is.
    pub(super) fn growing_sites(&self) -> Vec<Site> {
        let has_sizes = self.sizes.keys().any(|&site| Some(site) != self.test_count);
        let grows = |site: &Site| {
            let field = &self.fields[site];
            self.sizes.contains_key(site)
                || !has_sizes && field.text.is_none() && !field.is_a_length && !field.is_listed()
        };
        self.fields.keys().copied().filter(grows).collect()
    }

    /// Its first value in the example that is grown.
    pub(super) fn usual_size(&self, site: Site) -> i64 {
        self.base().first_at(site - site % 2).map_or(self.fields[&site].most, |token| token.size())
    }

    /// What to call a size. It is empty for the length of a text.
    pub fn name_of(&self, site: Site) -> Option<&str> {
        self.fields.get(&site).filter(|field| !field.is_a_length).map(|field| field.name.as_str())
    }

    pub(super) fn base(&self) -> &super::Trace {
        self.example_with(0)
    }
}

struct Search<'a> {
    grammar: &'a Grammar,
    probe: Probe<'a>,
}

impl Search<'_> {
    /// One test case of an example, with these `values`, as far as the last of them.
    fn plan(&self, values: &Values) -> Plan {
        let grammar = self.grammar;
        let last_site = values.keys().last().copied();
        let mut plan = Plan {
            mode: Mode::Probe,
            most_bytes: MOST_BYTES,
            last_site,
            ..grammar.copy_of(grammar.base())
        };
        for (&site, &value) in values {
            grammar.fix(&mut plan, site, value);
            plan.set(site, super::plan::Setting::Size);
        }
        plan
    }

    /// What the `values` become within their bounds, if no check on them fails.
    fn allowed(&self, values: &Values) -> Result<Option<Values>> {
        let Drawn { summary, ending } = (self.probe)(&self.plan(values))?;
        // A size that the probe did not come to has the bound that the examples show.
        let reached = |(&site, &value): (&Site, &i64)| match summary.0.get(&site) {
            Some(reads) => (site, reads.most),
            None => (site, value.min(self.grammar.fields[&site].high)),
        };
        Ok((ending != Ending::Refused).then(|| values.iter().map(reached).collect()))
    }

    /// All are raised together first, since their product may be bounded, and then each in turn.
    fn together(&self, ceilings: &Values) -> Result<Values> {
        if let Some(values) = self.allowed(ceilings)? {
            return Ok(values);
        }
        let capped = |cap: i64| -> Values {
            ceilings
                .iter()
                .map(|(&site, &most)| (site, most.min(cap).max(self.grammar.usual_size(site))))
                .collect()
        };
        let mut values =
            capped(greatest(0, i64::MAX, |cap| Ok(self.allowed(&capped(cap))?.is_some()))?);
        for (&site, &ceiling) in ceilings {
            let with = |value: i64| values.clone().into_iter().chain([(site, value)]).collect();
            let most = greatest(values[&site], ceiling, |value| {
                Ok(self.allowed(&with(value))?.is_some())
            })?;
            values.insert(site, most);
        }
        Ok(self.allowed(&values)?.unwrap_or(values))
    }
}

/// The greatest number up to `high` that `is_allowed`, given that `low` is. Wide ranges are halved
/// by their digits, since most bounds are small.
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

//! Inputs at the validator's bounds.
//!
//! One of the authors' inputs gets the greatest header that the validator's checks allow. The driver
//! then repeats its pieces until every list is as long as the header says, and new values are
//! [filled](super::fill) in.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::driver::MOST_BYTES;
use super::fill::{Values, fill};
use super::shift::{Shift, shifted};
use super::structure::Structure;
use super::trace::{Site, Token, Trace, Value};
use super::{Driver, Habits, repair};
use crate::Result;
use crate::problem::Random;

/// A bound above this on a list or a text is the validator's own invention.
const LONGEST_LIST: i64 = 2_000_000;
/// An input that passes the limit on size has its longest list cut to these percentages, in turn.
const CUTS_TO_FIT: [i64; 3] = [60, 40, 25];
const NEARLY_ALL: f64 = 0.8;

/// A pattern of single classes and then one that repeats, as in `[1-9][0-9]{0,99}`.
static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((?:\[[^\]]*\])*)\[(?:[^\]\\]|\\.)*\]\{\d+, ?(\d+)\}$")
        .expect("the pattern is valid")
});

/// A number of the header, or the length of a text.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Parameter {
    pub site: Site,
    /// Empty for the length of a text.
    pub name: String,
    pub is_length: bool,
    /// Whether the input grows with it.
    pub is_size: bool,
    /// The greatest that the validator's checks allow, beside the other parameters' bounds.
    pub bound: i64,
}

pub struct Grower<'a> {
    driver: &'a Driver,
    habits: &'a Habits,
    /// One of the authors' inputs, with one test case.
    base: Trace,
    pub parameters: Vec<Parameter>,
    /// Texts whose length is a parameter's value, with that parameter's site.
    rows: Vec<(Site, Site)>,
}

impl<'a> Grower<'a> {
    pub fn new(driver: &'a Driver, habits: &'a Habits) -> Result<Option<Self>> {
        let richness = |it: &&Trace| {
            (it.tokens().map(|token| token.site).unique().count(), it.tokens().count())
        };
        let Some(mut base) = habits.examples.iter().max_by_key(richness).cloned() else {
            return Ok(None);
        };
        // A bound on the number of test cases is too often invented, so it is never tried.
        if habits.test_count.is_some() {
            base.lines[0][0].value = Value::Number(1);
            let Some(one_test) = driver.replay(&base, None)? else { return Ok(None) };
            base = one_test;
        }

        let mut grower = Self { driver, habits, base, parameters: Vec::new(), rows: Vec::new() };
        grower.find_parameters();
        grower.find_bounds()?;
        Ok(Some(grower))
    }

    fn find_parameters(&mut self) {
        let habits = self.habits;
        let firsts = self.base.tokens().unique_by(|token| token.site).cloned().collect_vec();
        // Test cases that end with a line of zeros have no count, but each starts with its header.
        let has_test_cases = Structure::of(&self.base)
            .free_lists
            .iter()
            .any(|it| it.start().line == 0 && it.has_long_items());
        let starts_a_test =
            |site: Site| has_test_cases && self.base.lines[0].iter().any(|it| it.site == site);

        let mut parameters = Vec::new();
        for token @ &Token { site, .. } in
            firsts.iter().filter(|it| it.number().is_some() && Some(it.site) != habits.test_count)
        {
            let is_size = habits.counts.contains(&site) || habits.bounds.contains(&site);
            let is_an_element = self.base.tokens().filter(|it| it.site == site).count() > 1;
            if habits.is_read_once(site) && !is_an_element || starts_a_test(site) {
                let name = self.base.labels.get(&site).cloned().unwrap_or_default();
                parameters.push(Parameter {
                    site,
                    name,
                    is_length: false,
                    is_size,
                    bound: token.size(),
                });
            }
        }

        for token @ &Token { site, .. } in
            firsts.iter().filter(|it| it.text().is_some() && !habits.has_keywords(it.site))
        {
            let gives_length = |parameter: &&Parameter| {
                habits.always(site, |example| is_as_long_as(example, site, parameter.site))
            };
            if let Some(parameter) = parameters.iter().find(gives_length) {
                self.rows.push((site, parameter.site));
            } else if !habits.tokens_at(site).map(Token::size).all_equal()
                && !habits.has_fractions(site)
            {
                parameters.push(Parameter {
                    site,
                    name: String::new(),
                    is_length: true,
                    is_size: true,
                    bound: token.size(),
                });
            }
        }
        parameters.sort_by_key(|it| firsts.iter().position(|token| token.site == it.site));
        self.parameters = parameters;
    }

    /// Raises the parameters as far as the validator lets them go: all together first, since their
    /// product may be bounded, and then each alone.
    fn find_bounds(&mut self) -> Result<()> {
        let mut ceilings = self.parameters.iter().map(|it| self.ceiling(it)).collect_vec();
        // A text that no check bounds has no bound to go to.
        for (index, parameter) in self.parameters.iter().enumerate() {
            let mut alone = self.parameters.iter().map(|it| it.bound).collect_vec();
            alone[index] = LONGEST_LIST;
            if parameter.is_length
                && ceilings[index] == LONGEST_LIST
                && self.allowed(&alone)?.is_some()
            {
                ceilings[index] = parameter.bound;
            }
        }

        let least = self.parameters.iter().map(|it| it.bound).collect_vec();
        let capped = |cap: i64| {
            ceilings
                .iter()
                .zip(&least)
                .map(|(&most, &least)| most.min(cap).max(least))
                .collect_vec()
        };
        let values = match self.allowed(&ceilings)? {
            Some(values) => values,
            None if self.allowed(&least)?.is_none() => least.clone(),
            None => {
                let mut values =
                    capped(greatest(0, i64::MAX, |cap| Ok(self.allowed(&capped(cap))?.is_some()))?);
                for index in 0..values.len() {
                    let with =
                        |value: i64| [&values[..index], &[value], &values[index + 1..]].concat();
                    values[index] = greatest(values[index], ceilings[index], |it| {
                        Ok(self.allowed(&with(it))?.is_some())
                    })?;
                }
                self.allowed(&values)?.unwrap_or(values)
            }
        };
        self.parameters
            .iter_mut()
            .zip(values)
            .for_each(|(parameter, value)| parameter.bound = value);
        Ok(())
    }

    fn ceiling(&self, parameter: &Parameter) -> i64 {
        let by_pattern = || {
            let found = LENGTH.captures(self.base.labels.get(&parameter.site)?)?;
            Some(found[2].parse::<i64>().ok()? + found[1].matches('[').count() as i64)
        };
        if parameter.is_length {
            by_pattern().unwrap_or(LONGEST_LIST).min(LONGEST_LIST)
        } else if self.habits.counts.contains(&parameter.site) {
            LONGEST_LIST
        } else {
            i64::MAX
        }
    }

    /// What the `values` become within their bounds, if no check on them fails.
    fn allowed(&self, values: &[i64]) -> Result<Option<Vec<i64>>> {
        let Some(last) = self.parameters.last() else { return Ok(Some(Vec::new())) };
        let Some(header) = self.driver.replay(&self.with(values), Some(last.site))? else {
            return Ok(None);
        };
        let tokens = self
            .parameters
            .iter()
            .map(|it| header.first_at(it.site).filter(|token| !token.has_failed));
        Ok(tokens.map(|token| token.map(Token::size)).collect())
    }

    /// The base, with these values for the parameters.
    fn with(&self, values: &[i64]) -> Trace {
        let mut trace = self.base.clone();
        let mut done = BTreeSet::new();
        for token in trace.lines.iter_mut().flatten() {
            let row = self.rows.iter().find(|(site, _)| *site == token.site);
            let site = row.map_or(token.site, |&(_, parameter)| parameter);
            let Some(index) = self.parameters.iter().position(|it| it.site == site) else {
                continue;
            };
            let value = values[index];

            token.value = match &token.value {
                Value::Number(_) if done.insert(token.site) => Value::Number(value),
                Value::Text(text) if !text.is_empty() => {
                    let most = self
                        .base
                        .first_at(site)
                        .filter(|_| row.is_some())
                        .map_or(LONGEST_LIST, |it| it.high);
                    Value::Text(
                        text.chars()
                            .cycle()
                            .take(value.min(most).clamp(0, LONGEST_LIST) as usize)
                            .collect(),
                    )
                }
                _ => continue,
            };
        }
        trace
    }

    /// The authors' pieces repeated, with each size at this `share` of its bound.
    pub fn skeleton(&self, share: f64) -> Result<Option<Trace>> {
        self.skeleton_with(self.scaled(share))
    }

    fn scaled(&self, share: f64) -> Vec<i64> {
        let has_sizes = self.parameters.iter().any(|it| it.is_size);
        let scaled = |it: &Parameter| {
            if it.is_size || !has_sizes {
                ((it.bound as f64 * share) as i64).clamp(it.bound.min(2), it.bound)
            } else {
                it.bound
            }
        };
        self.parameters.iter().map(scaled).collect()
    }

    fn skeleton_with(&self, mut values: Vec<i64>) -> Result<Option<Trace>> {
        let mut cuts = CUTS_TO_FIT.into_iter();
        loop {
            let tape = self.with(&values);
            let bytes: i64 = tape.tokens().filter(|it| it.text().is_some()).map(Token::size).sum();
            if bytes <= MOST_BYTES as i64 {
                match self.driver.replay(&tape, None)? {
                    Some(Trace { is_cut: true, .. }) => {}
                    skeleton => return Ok(skeleton),
                }
            }
            let is_a_list = |&index: &usize| {
                self.parameters[index].is_length
                    || self.habits.counts.contains(&self.parameters[index].site)
            };
            let longest = (0..values.len()).filter(is_a_list).max_by_key(|&index| values[index]);
            let (Some(longest), Some(percent)) = (longest, cuts.next()) else { return Ok(None) };
            values[longest] = values[longest] * percent / 100;
        }
    }

    /// The `skeleton` with new values. It may not be valid.
    pub fn filled(&self, skeleton: &Trace, values: Values, seed: u64) -> String {
        self.drawn(skeleton, values, seed).text()
    }

    /// The `skeleton` with new values that no check refuses, or else one whose last list is a little
    /// shorter: distinct values may have no room at their bound.
    pub fn repaired(&self, skeleton: &Trace, share: f64, seed: u64) -> Result<Option<String>> {
        if !repair::is_affordable(skeleton) {
            return Ok(None);
        }
        let attempt = |skeleton: &Trace| {
            repair::repaired(self.driver, |round| {
                let values = if round % 2 == 0 { Values::Uniform } else { Values::Authors };
                self.drawn(skeleton, values, seed.wrapping_add(round))
            })
        };
        if let Some(input) = attempt(skeleton)? {
            return Ok(Some(input));
        }

        let Some(last) = self.parameters.iter().rposition(|it| it.is_size) else { return Ok(None) };
        let mut values = self.scaled(share);
        values[last] = self.scaled(share * NEARLY_ALL)[last];
        self.skeleton_with(values)?.map_or(Ok(None), |shorter| attempt(&shorter))
    }

    /// The `skeleton` with its copies moved apart. It may not be valid.
    pub fn shifted(&self, skeleton: &Trace, shift: Shift) -> String {
        let parameters = self.parameters.iter().map(|it| it.site);
        let fixed = parameters.chain(self.habits.counts.iter().copied()).collect_vec();
        shifted(skeleton, &self.base, &fixed, shift).text()
    }

    fn drawn(&self, skeleton: &Trace, values: Values, seed: u64) -> Trace {
        let fixed: BTreeSet<Site> =
            self.parameters.iter().filter(|it| !it.is_length).map(|it| it.site).collect();
        let resized = self.parameters.iter().filter(|it| it.is_length).map(|it| it.site);
        let texts: BTreeSet<Site> =
            resized.chain(self.rows.iter().map(|(site, _)| *site)).collect();

        let (mut trace, mut random) = (skeleton.clone(), Random::new(seed));
        fill(&mut trace, self.habits, &fixed, &texts, values, &mut random);
        if values == Values::Uniform {
            self.draw_other_parameters(&mut trace, &mut random);
        }
        trace
    }

    /// Such as a start or a target, which need not be at its bound to matter.
    fn draw_other_parameters(&self, trace: &mut Trace, random: &mut Random) {
        for parameter in self.parameters.iter().filter(|it| !it.is_size) {
            let place = trace.places().find(|&place| trace[place].site == parameter.site);
            let Some(token) = place.map(|place| &mut trace[place]) else { continue };
            let least =
                self.habits.tokens_at(parameter.site).map(Token::size).min().unwrap_or(token.low);
            token.value =
                Value::Number(random.within(least.max(token.low).min(token.size()), token.size()));
        }
    }

    /// Such as `N = 1000, M = 50`.
    pub fn describe(&self, skeleton: &Trace) -> String {
        let sizes = self
            .sizes()
            .into_iter()
            .filter_map(|it| Some((it, skeleton.first_at(it.site)?.size())));
        sizes
            .map(|(it, value)| {
                if it.name.is_empty() {
                    value.to_string()
                } else {
                    format!("{} = {value}", it.name)
                }
            })
            .join(", ")
    }

    /// The parameters that say how large an input is. Where none makes it longer, all do.
    pub fn sizes(&self) -> Vec<&Parameter> {
        let has_sizes = self.parameters.iter().any(|it| it.is_size);
        self.parameters.iter().filter(|it| it.is_size || !has_sizes).collect()
    }
}

/// Whether each text at `site` is as long as the number before it at `length` says.
fn is_as_long_as(trace: &Trace, site: Site, length: Site) -> bool {
    let mut latest = None;
    trace.tokens().all(|token| {
        latest = if token.site == length { token.number() } else { latest };
        token.site != site || latest == Some(token.size())
    })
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

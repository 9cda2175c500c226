//! Large inputs, each with a shape that some method is slow or wrong on.

use itertools::Itertools;

use super::field::{Field, by_frequency};
use super::plan::{Graph, Mode, Plan, Rule, Setting};
use super::sizes::Values;
use super::words;
use super::{Bounds, Grammar, Site};
use crate::support::words::Text;

/// The most that an input of ours holds. The manual states both.
pub const MOST_BYTES: usize = 16 << 20;
const MOST_TOKENS: f64 = 2_100_000.0;
/// Most shapes show what they can at this size, and cost a slow language far less there.
const FEWER_TOKENS: f64 = 310_000.0;
const FEW_TOKENS: f64 = 60_000.0;
/// On a uniform board of symbols, this many in a hundred are not the commonest, so that routes go far.
const CLOSED_PERCENT: i64 = 25;
/// Each size is raised alone, for up to this many sizes.
const MOST_SIZES_ALONE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Its case's.
    pub name: &'static str,
    pub about: &'static Text,
    style: Style,
    graph: Graph,
    tokens: f64,
}

/// A plan, with its case's name and what that means.
pub struct Proposal {
    pub name: String,
    pub about: Text,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// Drawn from those that the authors drew.
    Authors,
    Uniform,
    /// The highest numbers, the widest ranges, and a board of the commonest symbol.
    Highest,
    /// All the same too, and a board of the next symbol.
    Lowest,
    /// And a board with one winding corridor.
    Rising,
    Falling,
    /// The same, with a goal next to its start.
    NearGoal,
    Alternating,
    /// The authors' own pieces, as they are.
    Repeated,
}

pub const AUTHORS: Shape = Shape {
    name: "grown/authors-values",
    about: &words::AUTHORS,
    style: Style::Authors,
    graph: Graph::Random,
    tokens: MOST_TOKENS,
};
pub const SHAPES: [Shape; 7] = [
    Shape {
        name: "grown/uniform-values",
        about: &words::UNIFORM,
        style: Style::Uniform,
        graph: Graph::Deep,
        tokens: FEWER_TOKENS,
    },
    Shape {
        name: "grown/rising-values",
        about: &words::RISING,
        style: Style::Rising,
        graph: Graph::Path,
        tokens: FEWER_TOKENS,
    },
    Shape {
        name: "grown/lowest-values",
        about: &words::LOWEST,
        style: Style::Lowest,
        graph: Graph::Star,
        tokens: FEWER_TOKENS,
    },
    Shape {
        name: "grown/falling-values",
        about: &words::FALLING,
        style: Style::Falling,
        graph: Graph::Parallel,
        tokens: FEWER_TOKENS,
    },
    Shape {
        name: "grown/alternating-values",
        about: &words::ALTERNATING,
        style: Style::Alternating,
        graph: Graph::Dense,
        tokens: FEWER_TOKENS,
    },
    AUTHORS,
    Shape {
        name: "grown/highest-values",
        about: &words::HIGHEST,
        style: Style::Highest,
        graph: Graph::Path,
        tokens: MOST_TOKENS,
    },
];
/// For a reference that is too slow on parallel edges, unless it can stop at its goal.
pub const NEAR_GOAL: Shape = Shape {
    name: "grown/near-goal",
    about: &words::NEAR_GOAL,
    style: Style::NearGoal,
    graph: Graph::Parallel,
    tokens: FEWER_TOKENS,
};
/// For a validator whose checks refuse the others.
pub const REPEATED: Shape = Shape {
    name: "grown/repeated-pieces",
    about: &words::REPEATED,
    style: Style::Repeated,
    ..AUTHORS
};

impl Grammar {
    /// The `shape`, with each size at this `share` of its bound.
    pub fn shaped_plan(&self, shape: Shape, bounds: &Bounds, share: f64, seed: u64) -> Plan {
        let mut values = self.fitted(bounds.together.clone(), shape.tokens);
        // The lesser shapes are one of two test cases, and leave room for the other in a sum of sizes.
        let has_two_tests =
            shape.tokens < MOST_TOKENS && (self.test_count.is_some() || self.round_site.is_some());
        for value in values.values_mut().filter(|value| **value > 2) {
            let room = if has_two_tests && *value > 1000 { *value / 20 } else { 0 };
            *value =
                if share < 1.0 { ((*value as f64 * share) as i64).max(2) } else { *value - room };
        }
        self.suit_the_graph(shape, &mut values);
        self.plan_with(shape, &values, 1 + i64::from(has_two_tests), seed)
    }

    /// Each size at its bound with the others small, and the most test cases.
    pub fn lopsided_plans(&self, bounds: &Bounds, seed: u64) -> Vec<Proposal> {
        let small: Values =
            bounds.together.keys().map(|&site| (site, self.usual_size(site))).collect();
        let together = self.fitted(bounds.together.clone(), MOST_TOKENS);
        let mut plans = Vec::new();
        for (&site, &most) in bounds
            .alone
            .iter()
            .filter(|(site, _)| small.len() > 1 && small.contains_key(site))
            .take(MOST_SIZES_ALONE)
        {
            let alone: Values = small.clone().into_iter().chain([(site, most)]).collect();
            let tokens = if together[&site] < most { MOST_TOKENS } else { FEW_TOKENS };
            let mut values = self.fitted(alone.clone(), tokens);
            // It is the others that give way.
            if values[&site] < most && tokens == MOST_TOKENS {
                values = self.fitted(
                    small
                        .keys()
                        .map(|&other| (other, if other == site { most } else { 1 }))
                        .collect(),
                    tokens,
                );
            }
            let name = self.name_of(site).filter(|name| !name.is_empty()).unwrap_or("length");
            let shape = Shape { style: Style::Uniform, ..AUTHORS };
            let plan = self.plan_with(shape, &values, 1, seed);
            plans.push(Proposal {
                name: format!("grown/largest-{name}-alone"),
                about: words::largest_alone(name),
                plan,
            });
        }

        let most_tests = self.test_count.and_then(|site| bounds.alone.get(&site)).copied();
        if let Some(tests) = most_tests.or(self.round_site.map(|_| 100)) {
            let mut plan = self.plan_with(
                Shape { style: Style::Repeated, ..AUTHORS },
                &Values::new(),
                tests,
                seed,
            );
            for (&site, field) in self
                .fields
                .iter()
                .filter(|(site, field)| !self.sizes.contains_key(site) && !field.is_listed())
            {
                plan.set(
                    site,
                    Setting::Other { percent: 50, rule: Rule::Pick(field.usual.clone()) },
                );
            }
            plans.push(Proposal {
                name: "grown/most-test-cases".to_owned(),
                about: words::MOST_TEST_CASES,
                plan,
            });
        }
        plans
    }

    /// Such as `N = 1000, M = 50`.
    pub fn describe(&self, bounds: &Bounds, summary: &super::Summary) -> String {
        let size = |&site: &Site| match self.name_of(site).filter(|name| !name.is_empty()) {
            Some(name) => format!("{name} = {}", summary.at(site).most),
            None => summary.at(site).most.to_string(),
        };
        bounds.together.keys().map(size).join(", ")
    }

    /// A path has no other edges, and a dense graph no more vertices than it needs.
    fn suit_the_graph(&self, shape: Shape, values: &mut Values) {
        for [from, _] in self.edges() {
            let size_that = |holds: &dyn Fn(&super::sizes::Size) -> bool| {
                self.sizes
                    .iter()
                    .rev()
                    .find(|(site, size)| values.contains_key(site) && holds(size))
                    .map(|(&site, _)| site)
            };
            let vertices = size_that(&|size| size.bounds.contains(&from));
            let edges = size_that(&|size| size.counts.contains_key(&from));
            let Some((vertices, edges)) =
                vertices.zip(edges).filter(|(vertices, edges)| vertices != edges)
            else {
                continue;
            };

            let (site, most) = match shape.style {
                Style::Rising | Style::Lowest => (edges, values[&vertices] - 1),
                Style::Alternating => {
                    (vertices, values[&edges].saturating_mul(2).max(0).isqrt() + 2)
                }
                _ => continue,
            };
            values.entry(site).and_modify(|value| *value = most.min(*value));
        }
    }

    /// The first test case has these `values`, and any other is small.
    fn plan_with(&self, shape: Shape, values: &Values, tests: i64, seed: u64) -> Plan {
        let mut plan = self.copy_of(self.base());
        if shape.style != Style::Repeated {
            // The authors' values may be distinct only by chance, which the validator tells.
            let keeps = |rule: &Setting| shape.style != Style::Lowest || *rule != Setting::Distinct;
            plan = self.plan_with_rules(keeps);
            self.draw_values(&mut plan, shape);
        }

        for (&site, &value) in values {
            // Only a size that is no list's length is also a value.
            let is_a_value = !self.sizes.contains_key(&site)
                && matches!(shape.style, Style::Uniform | Style::Rising | Style::Falling);
            self.fix(&mut plan, site, value);
            if is_a_value {
                plan.draw(site, Rule::Between(value / 2, value));
            }
            if self.test_count.is_some() || self.round_site.is_some() {
                plan.set(site, Setting::Later(Rule::fixed(self.usual_size(site))));
            }
        }
        self.test_count.into_iter().for_each(|site| self.fix(&mut plan, site, tests));
        let rounds = self.round_site.map(|site| (site, tests));
        Plan { seed, mode: Mode::Large, most_bytes: MOST_BYTES, rounds, ..plan }
    }

    fn draw_values(&self, plan: &mut Plan, shape: Shape) {
        let is_ordered_after = |site: Site| {
            let mut rules = self.fields.values().flat_map(|field| &field.rules);
            rules
                .any(|rule| matches!(rule, Setting::Order { other, sign: 1, .. } if *other == site))
        };
        let mut single_indices = 0;

        for (&site, field) in &self.fields {
            let rule = match (field.forced_rule(i64::MAX), shape.style) {
                (Some(rule), _) => rule,
                _ if field.is_of_words() => Rule::UNIFORM,
                _ if field.is_a_length || self.sizes.contains_key(&site) => {
                    Rule::Pick(field.usual.clone())
                }
                _ if field.is_a_board() => board(plan, site, field, shape.style),
                (_, Style::Authors) if !field.is_an_index => Rule::Pick(field.usual.clone()),
                (_, Style::Authors | Style::Uniform) if !self.may_be_parents(site) => Rule::UNIFORM,
                (_, Style::NearGoal) if field.is_an_index && !field.is_listed() => {
                    single_indices += 1;
                    Rule::Low(single_indices - 1, single_indices - 1)
                }
                // A start and a goal are far apart.
                _ if field.is_an_index && !field.is_listed() => {
                    single_indices += 1;
                    let is_low = (single_indices % 2 == 1) != (shape.style == Style::Alternating);
                    if is_low { Rule::Low(0, 0) } else { Rule::High(0, 0) }
                }
                (_, Style::Authors) => Rule::UNIFORM,
                (_, Style::Uniform | Style::Rising | Style::Lowest | Style::Alternating)
                    if self.may_be_parents(site) =>
                {
                    Rule::Parent(if shape.graph == Graph::Dense {
                        Graph::Binary
                    } else {
                        shape.graph
                    })
                }
                // One kind of query again and again may ask for no output at all.
                _ if field.has_few_values()
                    && field.tables.iter().any(|table| table.len() > 1)
                    && shape.style != Style::Highest =>
                {
                    Rule::Pick(field.usual.clone())
                }
                (_, Style::Highest) if is_ordered_after(site) => Rule::Low(0, 0),
                (_, Style::Highest) => Rule::High(0, 0),
                (_, Style::Lowest) if !field.is_listed() => Rule::High(0, 0),
                _ if !field.is_listed() => Rule::Scaled,
                (_, Style::Lowest) => Rule::Low(0, 0),
                (_, Style::Rising) => Rule::Rising(i64::MAX),
                // Pairs that both fall would both rise once they are sorted.
                (_, Style::Falling) if self.starts_a_pair(site) => Rule::Rising(i64::MAX),
                (_, Style::Falling) if field.text.is_some() => Rule::Listed(vec![0, 0, 1]),
                (_, Style::Falling | Style::NearGoal) => Rule::Falling(i64::MAX),
                _ => Rule::Alternating,
            };
            plan.draw(site, rule);
        }

        for edge in self.edges() {
            self.draw_edges(
                plan,
                edge,
                shape.graph,
                if shape.style == Style::Uniform { 50 } else { 0 },
            );
        }
    }
}

fn board(plan: &mut Plan, site: Site, field: &Field, style: Style) -> Rule {
    let symbols = by_frequency(field.usual.iter().copied());
    let (first, second) = (symbols[0], *symbols.get(1).unwrap_or(&symbols[0]));

    // Even the emptiest board has one of each symbol that all the authors' boards have.
    if !matches!(style, Style::Authors | Style::Uniform) {
        let marks = field.rules.iter().filter_map(|rule| match rule {
            Setting::Marks(marks) => Some(marks.clone()),
            _ => None,
        });
        let is_in_most = |symbol: &i64| {
            10 * field.tables.iter().filter(|table| table.iter().flatten().contains(symbol)).count()
                >= 7 * field.tables.len()
        };
        let is_a_corridor = matches!(style, Style::Rising | Style::Falling);
        let filling = if style == Style::Lowest { second } else { first };
        let others = symbols
            .iter()
            .copied()
            .filter(is_in_most)
            .filter(|&symbol| symbol != filling && !(is_a_corridor && symbol == second));
        plan.set(site, Setting::Marks(marks.flatten().chain(others).collect()));
    }

    match style {
        Style::Authors | Style::Repeated | Style::NearGoal => Rule::Pick(field.usual.clone()),
        Style::Uniform => {
            plan.set(site, Setting::Other { percent: CLOSED_PERCENT, rule: Rule::UNIFORM });
            Rule::fixed(first)
        }
        Style::Highest => Rule::fixed(first),
        Style::Lowest => Rule::fixed(second),
        Style::Rising => Rule::Winding { open: first, wall: second },
        Style::Falling => Rule::Winding { open: second, wall: first },
        Style::Alternating => Rule::Alternating,
    }
}

//! Large inputs. Each has a shape, such as rising values or a star graph, on which some common
//! algorithm is slow or wrong.

use itertools::Itertools;

use super::field::{Field, by_frequency};
use super::plan::{Graph, Mode, Plan, Rule, Setting};
use super::sizes::{Size, Values};
use super::{Bounds, Grammar, ReadCall, Summary, words};
use crate::support::words::Text;

/// The most bytes and tokens that a made input holds. The manual states both limits.
pub const MOST_BYTES: usize = 16 << 20;
const MOST_TOKENS: f64 = 2_100_000.0;
/// The token limit for most shapes. It is enough to show that an algorithm is too slow, and a
/// solution in a slow language needs far less time for it than for `MOST_TOKENS`.
const FEWER_TOKENS: f64 = 310_000.0;
/// The token limit for an input in which only one size is large, when another input already has
/// that size at its bound.
const FEW_TOKENS: f64 = 60_000.0;
/// On a board of the uniform style, this percentage of the cells is random, and the rest hold the
/// commonest symbol. That symbol is usually the free cell, so long routes remain possible.
const CLOSED_PERCENT: i64 = 25;
/// At most this many sizes get an input in which they alone are large.
const MOST_SIZES_ALONE: usize = 4;
/// The number of test cases in the input `grown/most-test-cases`, if the input format does not
/// start with a count of test cases and so states no bound for it.
const MOST_ROUNDS: i64 = 100;

/// A kind of large input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The name of the case that is drawn in this shape.
    pub name: &'static str,
    pub about: &'static Text,
    style: Style,
    graph: Graph,
    /// About how many tokens the input has at most.
    tokens: f64,
}

/// A plan, with the name of its case and a description for the report.
pub struct Proposal {
    pub name: String,
    pub about: Text,
    pub plan: Plan,
}

/// How the values of a large input are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// Values that are picked from the examples.
    Authors,
    Uniform,
    /// The highest numbers, the widest ranges, and a board of the commonest symbol.
    Highest,
    /// The lowest numbers, and a board of the second commonest symbol.
    Lowest,
    /// Rising lists, and a board with one winding corridor.
    Rising,
    Falling,
    /// Falling lists, with a goal next to the start.
    NearGoal,
    Alternating,
    /// An example's values, repeated in their order.
    Repeated,
}

pub const AUTHORS: Shape = Shape::of(Style::Authors);
/// The shapes that every problem gets.
pub const SHAPES: [Shape; 7] = [
    Shape::of(Style::Uniform),
    Shape::of(Style::Rising),
    Shape::of(Style::Lowest),
    Shape::of(Style::Falling),
    Shape::of(Style::Alternating),
    AUTHORS,
    Shape::of(Style::Highest),
];
/// A graph with many parallel edges, whose goal is next to its start. It is tried when the
/// reference solution could not answer another large input. A search that stops at the goal can
/// finish quickly on this shape.
pub const NEAR_GOAL: Shape = Shape::of(Style::NearGoal);
/// A shape that repeats the values of an example. It is tried when too few of the other shapes give
/// a case, as when the validator's checks refuse them.
pub const REPEATED: Shape = Shape::of(Style::Repeated);

impl Shape {
    const fn of(style: Style) -> Self {
        let (name, about, graph) = match style {
            Style::Authors => ("grown/authors-values", &words::AUTHORS, Graph::Random),
            Style::Uniform => ("grown/uniform-values", &words::UNIFORM, Graph::Deep),
            Style::Highest => ("grown/highest-values", &words::HIGHEST, Graph::Path),
            Style::Lowest => ("grown/lowest-values", &words::LOWEST, Graph::Star),
            Style::Rising => ("grown/rising-values", &words::RISING, Graph::Path),
            Style::Falling => ("grown/falling-values", &words::FALLING, Graph::Parallel),
            Style::NearGoal => ("grown/near-goal", &words::NEAR_GOAL, Graph::Parallel),
            Style::Alternating => ("grown/alternating-values", &words::ALTERNATING, Graph::Dense),
            Style::Repeated => ("grown/repeated-pieces", &words::REPEATED, Graph::Random),
        };
        let is_largest = matches!(style, Style::Authors | Style::Highest | Style::Repeated);
        let tokens = if is_largest { MOST_TOKENS } else { FEWER_TOKENS };
        Self { name, about, style, graph, tokens }
    }
}

impl Grammar {
    /// The plan for the `shape`, with each size at this `share` of its bound.
    pub fn shaped_plan(&self, shape: Shape, bounds: &Bounds, share: f64, seed: u64) -> Plan {
        let mut values = self.fitted(bounds.together.clone(), shape.tokens);
        // If the input can hold several test cases, a shape below the highest token limit gets a
        // second, small test case. The validator may bound the sum of the sizes over all test
        // cases, so large sizes are lowered by 5% to leave room for the second one.
        let has_two_tests = shape.tokens < MOST_TOKENS && self.has_test_cases();
        for value in values.values_mut().filter(|value| **value > 2) {
            let room = if has_two_tests && *value > 1000 { *value / 20 } else { 0 };
            *value =
                if share < 1.0 { ((*value as f64 * share) as i64).max(2) } else { *value - room };
        }
        self.suit_the_graph(shape, &mut values);
        self.plan_with(shape, &values, 1 + i64::from(has_two_tests), seed)
    }

    /// A plan for each size at its bound while the others are small, and one with the most test
    /// cases.
    pub fn lopsided_plans(&self, bounds: &Bounds, seed: u64) -> Vec<Proposal> {
        let small: Values =
            bounds.together.keys().map(|&call| (call, self.usual_size(call))).collect();
        let together = self.fitted(bounds.together.clone(), MOST_TOKENS);
        let mut plans = Vec::new();
        let sizes =
            bounds.alone.iter().filter(|(call, _)| small.len() > 1 && small.contains_key(call));
        for (&call, &most) in sizes.take(MOST_SIZES_ALONE) {
            let mut alone = small.clone();
            alone.insert(call, most);
            let tokens = if together[&call] < most { MOST_TOKENS } else { FEW_TOKENS };
            let mut values = self.fitted(alone, tokens);
            // If `fitted` had to lower this size to meet the token limit, try again with all the
            // other sizes at 1, which leaves more tokens for this one.
            if values[&call] < most && tokens == MOST_TOKENS {
                let ones = small.keys().map(|&other| (other, if other == call { most } else { 1 }));
                values = self.fitted(ones.collect(), tokens);
            }
            let size = self.name_of(call).filter(|name| !name.is_empty()).unwrap_or("length");
            let plan = self.plan_with(Shape { style: Style::Uniform, ..AUTHORS }, &values, 1, seed);
            let name = format!("grown/largest-{size}-alone");
            plans.push(Proposal { name, about: words::largest_alone(size), plan });
        }

        let most_tests = self.test_count.and_then(|call| bounds.alone.get(&call)).copied();
        if let Some(tests) = most_tests.or(self.round_call.map(|_| MOST_ROUNDS)) {
            let mut plan = self.plan_with(REPEATED, &Values::new(), tests, seed);
            for (&call, field) in &self.fields {
                if !self.sizes.contains_key(&call) && !field.is_listed() {
                    plan.set(call, Setting::Other { percent: 50, rule: field.like_the_examples() });
                }
            }
            let name = "grown/most-test-cases".to_owned();
            plans.push(Proposal { name, about: words::MOST_TEST_CASES, plan });
        }
        plans
    }

    /// The sizes of the input with this `summary`, such as `N = 1000, M = 50`.
    pub fn describe(&self, bounds: &Bounds, summary: &Summary) -> String {
        let size = |&call: &ReadCall| match self.name_of(call).filter(|name| !name.is_empty()) {
            Some(name) => format!("{name} = {}", summary.at(call).most),
            None => summary.at(call).most.to_string(),
        };
        bounds.together.keys().map(size).join(", ")
    }

    /// Lowers a graph's sizes to suit the `shape`: a path or a star has only a tree's edges, and a
    /// dense graph only the vertices that its edges need.
    fn suit_the_graph(&self, shape: Shape, values: &mut Values) {
        for [from, _] in self.edges() {
            let last_size = |holds: &dyn Fn(&Size) -> bool| {
                values.keys().copied().rfind(|call| self.sizes.get(call).is_some_and(holds))
            };
            let Some(vertices) = last_size(&|size| size.bounds.contains(&from)) else { continue };
            let Some(edges) = last_size(&|size| size.counts.contains_key(&from)) else { continue };

            let (call, most) = match shape.style {
                _ if vertices == edges => continue,
                Style::Rising | Style::Lowest => (edges, values[&vertices] - 1),
                Style::Alternating => {
                    (vertices, values[&edges].saturating_mul(2).max(0).isqrt() + 2)
                }
                _ => continue,
            };
            values.entry(call).and_modify(|value| *value = most.min(*value));
        }
    }

    /// A plan for so many `tests`. The first test case has these `values`, and the others are
    /// small.
    fn plan_with(&self, shape: Shape, values: &Values, tests: i64, seed: u64) -> Plan {
        let mut plan = self.copy_of(self.base());
        if shape.style != Style::Repeated {
            // The examples' values may be distinct only by chance, so the lowest style tries equal
            // ones.
            let keeps = |rule: &Setting| shape.style != Style::Lowest || *rule != Setting::Distinct;
            plan = self.plan_with_rules(keeps);
            self.draw_values(&mut plan, shape);
        }

        for (&call, &value) in values {
            // A number that is not a size is itself the problem's data, so some styles vary it.
            let is_a_value = !self.sizes.contains_key(&call)
                && matches!(shape.style, Style::Uniform | Style::Rising | Style::Falling);
            plan.fix(call, value);
            if is_a_value {
                plan.draw(call, Rule::Between(value / 2, value));
            }
            if self.has_test_cases() {
                plan.set(call, Setting::Later(Rule::fixed(self.usual_size(call))));
            }
        }
        self.test_count.into_iter().for_each(|call| plan.fix(call, tests));
        let rounds = self.round_call.map(|call| (call, tests));
        Plan { seed, mode: Mode::Large, most_bytes: MOST_BYTES, rounds, ..plan }
    }

    /// Gives each read call the rule that the `shape` asks for.
    fn draw_values(&self, plan: &mut Plan, shape: Shape) {
        let starts_a_range = |call: ReadCall| {
            let mut rules = self.fields.values().flat_map(|field| &field.rules);
            rules.any(|rule| matches!(rule, Setting::Order(order) if order.other == call && order.sign > 0))
        };
        let tree = if shape.graph == Graph::Dense { Graph::Binary } else { shape.graph };
        let mut single_indices = 0;

        for (&call, field) in &self.fields {
            let rule = match (field.forced_rule(i64::MAX), shape.style) {
                (Some(rule), _) => rule,
                _ if field.is_of_words() => Rule::UNIFORM,
                _ if field.is_a_length || self.sizes.contains_key(&call) => {
                    field.like_the_examples()
                }
                _ if field.is_a_board() => board(plan, call, field, shape.style),
                (_, Style::Authors) if !field.is_an_index => field.like_the_examples(),
                (_, Style::Authors | Style::Uniform) if !self.may_be_parents(call) => Rule::UNIFORM,
                (_, Style::NearGoal) if field.is_an_index && !field.is_listed() => {
                    single_indices += 1;
                    Rule::Low(single_indices - 1, single_indices - 1)
                }
                // Single indices are likely to be a start and a goal, so they go to opposite ends.
                _ if field.is_an_index && !field.is_listed() => {
                    single_indices += 1;
                    let is_low = (single_indices % 2 == 1) != (shape.style == Style::Alternating);
                    if is_low { Rule::Low(0, 0) } else { Rule::High(0, 0) }
                }
                (_, Style::Authors) => Rule::UNIFORM,
                (_, Style::Uniform | Style::Rising | Style::Lowest | Style::Alternating)
                    if self.may_be_parents(call) =>
                {
                    Rule::Parent(tree)
                }
                // A field with few values may be the type of a query. If all the queries had the
                // same type, there might be no output at all, so the types are drawn as in the
                // examples.
                _ if field.has_few_values()
                    && field.tables.iter().any(|table| table.len() > 1)
                    && shape.style != Style::Highest =>
                {
                    field.like_the_examples()
                }
                (_, Style::Highest) if starts_a_range(call) => Rule::Low(0, 0),
                (_, Style::Highest) => Rule::High(0, 0),
                (_, Style::Lowest) if !field.is_listed() => Rule::High(0, 0),
                _ if !field.is_listed() => Rule::Scaled,
                (_, Style::Lowest) => Rule::Low(0, 0),
                (_, Style::Rising) => Rule::Rising(i64::MAX),
                // The first number of each pair rises while the second falls. If both fell, a
                // solution that sorts the pairs would turn them into two rising lists, which
                // `Style::Rising` already tests.
                (_, Style::Falling) if self.starts_a_pair(call) => Rule::Rising(i64::MAX),
                (_, Style::Falling) if field.text.is_some() => Rule::Listed(vec![0, 0, 1]),
                (_, Style::Falling | Style::NearGoal) => Rule::Falling(i64::MAX),
                _ => Rule::Alternating,
            };
            plan.draw(call, rule);
        }

        let flipped = if shape.style == Style::Uniform { 50 } else { 0 };
        for edge in self.edges() {
            self.draw_edges(plan, edge, shape.graph, flipped);
        }
    }
}

/// The rule for the cells of a board in this `style`. It adds the settings that the rule needs to
/// the `plan`.
fn board(plan: &mut Plan, call: ReadCall, field: &Field, style: Style) -> Rule {
    let symbols = by_frequency(field.usual.iter().copied());
    let (first, second) = (symbols[0], *symbols.get(1).unwrap_or(&symbols[0]));

    // A symbol that most of the examples' boards have, such as a start or an exit, is probably
    // required. So it is put on one cell, even if this style would not draw it.
    if !matches!(style, Style::Authors | Style::Uniform) {
        let is_a_corridor = matches!(style, Style::Rising | Style::Falling);
        let filling = if style == Style::Lowest { second } else { first };
        let mut marks = Vec::new();
        for rule in &field.rules {
            if let Setting::Marks(symbols) = rule {
                marks.extend(symbols);
            }
        }
        for &symbol in &symbols {
            let boards =
                field.tables.iter().filter(|table| table.iter().flatten().contains(&symbol));
            let is_in_most = 10 * boards.count() >= 7 * field.tables.len();
            let is_drawn = symbol == filling || is_a_corridor && symbol == second;
            marks.extend((is_in_most && !is_drawn).then_some(symbol));
        }
        plan.set(call, Setting::Marks(marks));
    }

    match style {
        Style::Authors | Style::Repeated | Style::NearGoal => field.like_the_examples(),
        Style::Uniform => {
            plan.set(call, Setting::Other { percent: CLOSED_PERCENT, rule: Rule::UNIFORM });
            Rule::fixed(first)
        }
        Style::Highest => Rule::fixed(first),
        Style::Lowest => Rule::fixed(second),
        Style::Rising => Rule::Winding { open: first, wall: second },
        Style::Falling => Rule::Winding { open: second, wall: first },
        Style::Alternating => Rule::Alternating,
    }
}

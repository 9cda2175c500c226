//! Small inputs. Most wrong answers show on a tiny one.
//!
//! Three kinds of plan take turns: the smallest sizes and values in order; one of the authors'
//! inputs with a few values changed; and rules that are drawn anew for each input, so that some
//! input is all ties, another all extremes, and so on (swarm testing).

use itertools::Itertools;

use super::field::Field;
use super::plan::{Graph, Plan, Rule, Setting};
use super::sizes::{Size, Values};
use super::{Grammar, ReadCall, Trace};
use crate::problem::{BATCHED_INPUT, Random};

/// For an input with no lists, the plans enumerate the combinations of its numbers, with each
/// number as one digit of a counter. This many plans use a small radix, so they try only the lowest
/// values. Later plans use a larger radix.
const FIRST_ORDINALS: usize = 256;
/// How far above its lower bound a size of a tiny input may be. Each plan picks one entry.
const SIZE_STEPS: [i64; 10] = [1, 2, 2, 3, 4, 4, 6, 8, 12, 20];
/// A plan picks a random index into `SIZE_STEPS`, from a range that has this many extra indices
/// past the end. If it picks an extra index, the plan makes a medium input instead of a tiny one.
const MEDIUM_PICKS: usize = 2;
const TOKENS_OF_A_MEDIUM_INPUT: [f64; 4] = [60.0, 150.0, 400.0, 1500.0];
/// An example with more tokens than this is copied only if there is no shorter one.
const MOST_COPIED_TOKENS: usize = 250;
const GRAPHS: [Graph; 7] = [
    Graph::Random,
    Graph::Path,
    Graph::Star,
    Graph::Deep,
    Graph::Binary,
    Graph::Dense,
    Graph::Parallel,
];

/// One way to draw values. Several fields of an input often share one, so that they get equal or
/// close values.
#[derive(Clone, Copy)]
enum Style {
    Lowest(i64),
    Highest(i64),
    Usual,
    Uniform,
    Ends,
    Scaled,
    Echo,
    Equal,
    Sorted,
    Constants,
}

/// The styles to pick from. One that is listed more often is picked more often.
const STYLES: &[Style] = &[
    Style::Lowest(1),
    Style::Lowest(2),
    Style::Lowest(3),
    Style::Lowest(4),
    Style::Lowest(9),
    Style::Lowest(9),
    Style::Lowest(30),
    Style::Lowest(120),
    Style::Highest(0),
    Style::Highest(3),
    Style::Usual,
    Style::Usual,
    Style::Usual,
    Style::Uniform,
    Style::Uniform,
    Style::Uniform,
    Style::Ends,
    Style::Scaled,
    Style::Scaled,
    Style::Echo,
    Style::Echo,
    Style::Equal,
    Style::Sorted,
    Style::Constants,
];

impl Grammar {
    /// The plan with this `index`. `constants` are numbers that matter to the problem, such as a
    /// modulus.
    pub fn small_plan(&self, seed: u64, index: usize, constants: &[i64]) -> Plan {
        let mut random = Random::new(seed.rotate_left(32) ^ index as u64);
        let has_lists = self.fields.values().any(Field::is_listed);
        let mut planner = Planner { grammar: self, constants, random: &mut random };
        let plan = match index % 4 {
            0 if has_lists => planner.in_order(index / 4),
            0 | 2 if !has_lists => planner.in_order(index / 2),
            1 => planner.changed_example(),
            _ => planner.swarm(),
        };
        Plan { seed: random.within(0, i64::MAX) as u64, most_bytes: BATCHED_INPUT, ..plan }
    }

    /// A plan with no main rules yet. It has those of the examples' rules that `keeps` accepts, and
    /// always those that give a text its length.
    pub(super) fn plan_with_rules(&self, keeps: impl Fn(&Setting) -> bool) -> Plan {
        let mut plan = Plan::default();
        for (&call, field) in &self.fields {
            let is_kept = |rule: &&Setting| matches!(rule, Setting::LengthOf(_)) || keeps(rule);
            plan.settings
                .extend(field.rules.iter().filter(is_kept).map(|rule| (call, rule.clone())));
            plan.settings.extend(field.is_of_words().then_some((call, Setting::AsWords)));
        }
        plan
    }

    /// Draws the two ends of an `edge` as this `graph`. If the examples' edges all go one way, that
    /// overrides `flipped`.
    pub(super) fn draw_edges(
        &self,
        plan: &mut Plan,
        edge: [ReadCall; 2],
        graph: Graph,
        flipped: i64,
    ) {
        let [from, to] = edge;
        let direction = self.fields[&to].order().map(|order| if order.sign > 0 { 0 } else { 100 });
        plan.settings.retain(|(call, _)| !edge.contains(call));
        plan.draw(from, Rule::Edge { graph, other: to, flipped: direction.unwrap_or(flipped) });
        plan.draw(to, Rule::OtherEnd);
    }

    /// Whether the `call` may read the parent of each vertex in a tree. That is possible if one
    /// size is both the upper bound of the call's values and the count of those values, and if the
    /// values may repeat.
    pub(super) fn may_be_parents(&self, call: ReadCall) -> bool {
        let has_one_for_each =
            |size: &Size| size.bounds.contains(&call) && size.counts.get(&call) == Some(&1);
        !self.fields[&call].rules.contains(&Setting::Distinct)
            && self.sizes.values().any(has_one_for_each)
    }
}

impl Field {
    /// The rule that picks from the examples' values.
    pub(super) fn like_the_examples(&self) -> Rule {
        Rule::Pick(self.usual.clone())
    }

    /// The only rule that fits, if the examples' lists are always sorted. Its values are at most
    /// `width` above the lower bound.
    pub(super) fn forced_rule(&self, width: i64) -> Option<Rule> {
        match self.slope {
            _ if self.is_serial => Some(Rule::fixed(1)),
            0 => None,
            1 => Some(Rule::Rising(width)),
            _ => Some(Rule::Falling(width)),
        }
    }
}

struct Planner<'a> {
    grammar: &'a Grammar,
    constants: &'a [i64],
    random: &'a mut Random,
}

impl Planner<'_> {
    /// The plan for this `turn` of an enumeration, whose values are the digits of a number that
    /// counts up.
    fn in_order(&mut self, turn: usize) -> Plan {
        let grammar = self.grammar;
        let mut plan = grammar.plan_with_rules(|_| true);
        let has_lists = grammar.fields.values().any(Field::is_listed);
        let numbers = grammar.fields.len() - usize::from(grammar.test_count.is_some());

        let first_radix = ((FIRST_ORDINALS as f64).powf(1.0 / numbers as f64) + 0.5) as i64;
        let (size_step, radix);
        (size_step, radix, plan.ordinal) = match turn {
            _ if has_lists => ((turn % 4) as i64, 2 + (turn / 4 % 2) as i64, turn / 8),
            _ if numbers == 1 => (0, i64::MAX, turn),
            _ if turn < FIRST_ORDINALS => (0, first_radix.max(2), turn),
            _ => (0, 2 * first_radix, turn - FIRST_ORDINALS),
        };

        plan.rounds = grammar.round_call.map(|call| (call, 1));
        for (&call, field) in &grammar.fields {
            let rule = match field.forced_rule(size_step + radix) {
                _ if Some(call) == grammar.test_count => Rule::Low(0, 0),
                _ if grammar.sizes.contains_key(&call) && has_lists => {
                    Rule::Low(size_step, size_step)
                }
                _ if field.is_a_length => field.like_the_examples(),
                Some(rule) => rule,
                None if field.is_an_index && field.is_listed() => Rule::Digit(size_step + 2),
                None => Rule::Digit(radix),
            };
            plan.draw(call, rule);
            self.keep_off_the_terminator(&mut plan, call);
        }
        plan
    }

    /// A copy of an example with a few values changed. What stays unchanged still meets the
    /// validator's checks, however complex they are.
    fn changed_example(&mut self) -> Plan {
        let grammar = self.grammar;
        let is_short = |example: &Trace| example.token_count() <= MOST_COPIED_TOKENS;
        let short = grammar.examples.partition_point(is_short);
        let example = &grammar.examples[self.random.between(0..=short.max(1) - 1)];
        let mut plan = grammar.copy_of(example);

        let percent = self.random.pick(&[5, 15, 40]).max(150 / example.token_count().max(1) as i64);
        for (&call, field) in &grammar.fields {
            if grammar.sizes.contains_key(&call) {
                if self.random.chance(25) {
                    let most = field.most.min(field.least.saturating_add(12));
                    plan.draw(call, Rule::Between(field.least.saturating_sub(2), most));
                }
            } else if !field.is_a_length {
                let style = self.random.pick(STYLES);
                let rule = self.rule(field, style);
                plan.set(call, Setting::Other { percent, rule });
            }
        }
        plan
    }

    /// A plan in which each read call gets a random style.
    fn swarm(&mut self) -> Plan {
        let grammar = self.grammar;
        // The examples may keep rules that the statement does not ask for, so some plans drop them.
        let keeps_rules = self.random.chance(75);
        let mut plan = grammar.plan_with_rules(|_| keeps_rules);
        let shared_style = self.random.pick(STYLES);
        let shared_percent = self.random.pick(&[0, 60, 100]);

        for (&call, field) in &grammar.fields {
            let is_shared = self.random.chance(shared_percent);
            let style = if is_shared { shared_style } else { self.random.pick(STYLES) };
            let width = self.random.pick(&[4, 12, 40, i64::MAX]);
            let rule = match field.forced_rule(width).filter(|_| keeps_rules) {
                Some(rule) => rule,
                None if field.is_a_length => field.like_the_examples(),
                None if grammar.may_be_parents(call) && self.random.chance(30) => {
                    Rule::Parent(self.random.pick(&GRAPHS))
                }
                None => {
                    if self.random.chance(30) {
                        let (percent, style) =
                            (self.random.pick(&[10, 40]), self.random.pick(STYLES));
                        plan.set(call, Setting::Other { percent, rule: self.rule(field, style) });
                    }
                    self.rule(field, style)
                }
            };
            plan.draw(call, rule);
            let is_counted = grammar.sizes.values().any(|size| size.counts.contains_key(&call));
            let is_a_row = is_counted && field.is_a_board();
            if field.text.is_some() && !is_a_row && self.random.chance(15) {
                plan.set(call, Setting::AsWords);
                plan.draw(call, Rule::UNIFORM);
            }
            self.keep_off_the_terminator(&mut plan, call);
        }

        for edge in grammar.edges() {
            if self.random.chance(50) {
                let graph = self.random.pick(&GRAPHS);
                grammar.draw_edges(&mut plan, edge, graph, self.random.pick(&[0, 50, 50, 100]));
            }
        }
        self.draw_sizes(&mut plan);
        plan
    }

    /// Gives the sizes their rules, so that the input is tiny or of medium size.
    fn draw_sizes(&mut self, plan: &mut Plan) {
        let grammar = self.grammar;
        let pick = self.random.between(0..=SIZE_STEPS.len() + MEDIUM_PICKS - 1);
        let step = SIZE_STEPS.get(pick).copied();
        let more_tests = self.random.pick(if step.is_some() { &[0, 1, 2, 5] } else { &[0, 1] });
        plan.rounds = grammar.round_call.map(|call| (call, 1 + more_tests));

        let mut wanted = Values::new();
        let is_at_the_bounds = self.random.chance(40);
        for (&call, size) in &grammar.sizes {
            let field = &grammar.fields[&call];
            // A size that counts no list cannot make the input long, so it sometimes keeps its
            // random style.
            if size.counts.is_empty() && self.random.chance(25) {
                continue;
            }
            plan.settings.retain(|(place, setting)| {
                *place != call || !matches!(setting, Setting::Other { .. })
            });
            match step {
                _ if Some(call) == grammar.test_count => {
                    plan.draw(call, Rule::Low(more_tests, more_tests))
                }
                Some(step) => {
                    let involves_a_bound = field.is_an_index || !size.bounds.is_empty();
                    let is_doubled = !involves_a_bound && !self.random.chance(70);
                    let step = if is_doubled { 2 * step } else { step };
                    plan.draw(call, Rule::Low(self.random.pick(&[0, step / 2]), step));
                }
                None => {
                    let high =
                        if field.is_an_index { field.high.saturating_mul(50) } else { field.high };
                    let most = if is_at_the_bounds {
                        high
                    } else {
                        self.random.within(field.low, high.min(field.low.saturating_add(200)))
                    };
                    wanted.insert(call, most);
                }
            }
        }

        for (call, value) in grammar.fitted(wanted, self.random.pick(&TOKENS_OF_A_MEDIUM_INPUT)) {
            let is_one_of_many = grammar.fields[&call].is_listed() && self.random.chance(60);
            plan.draw(call, Rule::Between(if is_one_of_many { 0 } else { value }, value));
        }
    }

    /// Keeps the `call` from drawing a zero that no example has, since the validator could take it
    /// for the terminator.
    fn keep_off_the_terminator(&self, plan: &mut Plan, call: ReadCall) {
        let field = &self.grammar.fields[&call];
        let is_a_bounded_number = field.text.is_none() && !field.is_unbounded;
        let zero_is_unseen = field.low <= 0 && field.least > 0;
        if self.grammar.round_call.is_some() && is_a_bounded_number && zero_is_unseen {
            plan.set(call, Setting::Window(1, i64::MAX));
        }
    }

    /// The rule that draws the `field` in this `style`.
    fn rule(&mut self, field: &Field, style: Style) -> Rule {
        let some_usual = |random: &mut Random, count: usize| {
            (0..count).map(|_| random.pick(&field.usual)).collect_vec()
        };
        if field.is_of_words() || field.usual.is_empty() {
            return if matches!(style, Style::Lowest(1..=4)) {
                Rule::Pick(vec![0, self.random.within(0, 9), self.random.within(0, 99)])
            } else {
                Rule::UNIFORM
            };
        }
        match style {
            // A board with mostly one symbol has long routes, or large connected regions.
            Style::Scaled | Style::Echo | Style::Constants if field.is_a_board() => {
                let mostly = vec![self.random.pick(&field.usual); self.random.between(4..=20)];
                Rule::Pick([mostly, some_usual(self.random, 4)].concat())
            }
            Style::Lowest(width) if field.low < -1 && self.random.chance(75) => {
                Rule::Between(-width, width)
            }
            Style::Lowest(width) => Rule::Low(0, width),
            Style::Highest(width) => Rule::High(0, width),
            Style::Usual => {
                let count = self.random.pick(&[3, 24, 24]);
                Rule::Pick(some_usual(self.random, count))
            }
            Style::Uniform => Rule::UNIFORM,
            Style::Ends if field.is_an_index => Rule::Pick(vec![i64::MIN + 1, i64::MAX]),
            Style::Ends => {
                let Field { low, high, .. } = *field;
                Rule::Pick(vec![low, low.saturating_add(1), high.saturating_sub(1), high])
            }
            Style::Scaled | Style::Echo | Style::Constants if field.text.is_some() => {
                let period = self.random.between(2..=4);
                Rule::Listed(some_usual(self.random, period))
            }
            Style::Scaled => Rule::Scaled,
            Style::Echo => Rule::Echo,
            Style::Equal => Rule::Pick(some_usual(self.random, 1)),
            Style::Sorted if !field.is_listed() => Rule::UNIFORM,
            Style::Sorted => {
                let width = self.random.pick(&[5, 30, i64::MAX]);
                let rules = [Rule::Rising(width), Rule::Falling(width), Rule::Alternating];
                rules[self.random.between(0..=2)].clone()
            }
            Style::Constants => {
                let near = self.constants.iter().flat_map(|&constant| constant - 1..=constant + 1);
                let within =
                    near.filter(|value| (field.low..=field.high).contains(value)).collect_vec();
                if within.is_empty() {
                    Rule::UNIFORM
                } else {
                    Rule::Pick((0..6).map(|_| self.random.pick(&within)).collect())
                }
            }
        }
    }
}

//! Small inputs. Most wrong answers show on a tiny one.
//!
//! Three kinds of plan take turns: the smallest sizes and values in order; one of the authors' inputs
//! with a few values changed; and rules that are drawn anew for each input, so that some input is all
//! ties, another all extremes, and so on (swarm testing).

use itertools::Itertools;

use super::field::Field;
use super::plan::{Graph, Plan, Rule, Setting};
use super::sizes::Values;
use super::{Grammar, Site};
use crate::problem::{BATCHED_INPUT, Random};

/// Plans that go through single numbers count this far in one radix, and then go on in a greater.
const FIRST_ORDINALS: usize = 256;
/// How far above its lower bound a size may be. `None` is any size that fits.
const SIZE_STEPS: [Option<i64>; 12] = [
    Some(1),
    Some(2),
    Some(2),
    Some(3),
    Some(4),
    Some(4),
    Some(6),
    Some(8),
    Some(12),
    Some(20),
    None,
    None,
];
const TOKENS_OF_A_MEDIUM_INPUT: [f64; 4] = [60.0, 150.0, 400.0, 1500.0];
/// An example with more tokens is changed only if there is no other.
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

/// One way to draw values. Several fields of an input often share it, so that their values meet.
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
    /// The plan with this `index`. `constants` are numbers that matter to the problem, such as a modulus.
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

    /// A plan that keeps to the authors' rules, with the main rules still to be set.
    pub(super) fn plan_with_rules(&self, keeps: impl Fn(&Setting) -> bool) -> Plan {
        let mut plan = Plan::default();
        for (&site, field) in &self.fields {
            let rules = field
                .rules
                .iter()
                .filter(|rule| matches!(rule, Setting::LengthOf(_)) || keeps(rule));
            plan.settings.extend(rules.map(|rule| (site, rule.clone())));
            plan.settings.extend(field.is_of_words().then_some((site, Setting::AsWords)));
        }
        plan
    }

    /// Draws the edge's ends as this `graph`, in the direction that the authors' edges have.
    pub(super) fn draw_edges(
        &self,
        plan: &mut Plan,
        [from, to]: [Site; 2],
        graph: Graph,
        flipped: i64,
    ) {
        let direction = self.fields[&to].rules.iter().find_map(|rule| match rule {
            Setting::Order { sign, .. } => Some(if *sign > 0 { 0 } else { 100 }),
            _ => None,
        });
        plan.settings.retain(|(site, _)| ![from, to].contains(site));
        plan.draw(from, Rule::Edge { graph, other: to, flipped: direction.unwrap_or(flipped) });
        plan.draw(to, Rule::OtherEnd);
    }

    /// Whether a site may hold each vertex's parent: the size that bounds it also counts it.
    pub(super) fn may_be_parents(&self, site: Site) -> bool {
        let is_distinct = self.fields[&site].rules.contains(&Setting::Distinct);
        !is_distinct
            && self
                .sizes
                .values()
                .any(|size| size.bounds.contains(&site) && size.counts.get(&site) == Some(&1))
    }
}

impl Field {
    /// The one kind of rule that its lists allow, over the lowest values of this `width`.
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
    /// The values are the digits of a number that counts up.
    fn in_order(&mut self, turn: usize) -> Plan {
        let grammar = self.grammar;
        let mut plan = grammar.plan_with_rules(|_| true);
        let has_lists = grammar.fields.values().any(Field::is_listed);
        let numbers = grammar.fields.len() - usize::from(grammar.test_count.is_some());

        let first_radix = ((FIRST_ORDINALS as f64).powf(1.0 / numbers as f64) + 0.5) as i64;
        let (size_step, radix);
        (size_step, radix, plan.ordinal) = match turn {
            _ if has_lists => ((turn % 4) as i64, 2 + (turn / 4 % 2) as i64, turn / 8),
            _ if turn < FIRST_ORDINALS || numbers == 1 => {
                (0, first_radix.max(2).max(if numbers == 1 { i64::MAX } else { 0 }), turn)
            }
            _ => (0, 2 * first_radix, turn - FIRST_ORDINALS),
        };

        plan.rounds = grammar.round_site.map(|site| (site, 1));
        for (&site, field) in &grammar.fields {
            let rule = match field.forced_rule(size_step + radix) {
                _ if Some(site) == grammar.test_count => Rule::Low(0, 0),
                _ if grammar.sizes.contains_key(&site) && has_lists => {
                    Rule::Low(size_step, size_step)
                }
                _ if field.is_a_length => Rule::Pick(field.usual.clone()),
                Some(rule) => rule,
                None if field.is_an_index && field.is_listed() => Rule::Digit(size_step + 2),
                None => Rule::Digit(radix),
            };
            plan.draw(site, rule);
            self.keep_off_the_terminator(&mut plan, site);
        }
        plan
    }

    /// It keeps whatever rules the validator has, however deep, where no value changes.
    fn changed_example(&mut self) -> Plan {
        let grammar = self.grammar;
        let short = grammar
            .examples
            .iter()
            .take_while(|example| example.tokens().count() <= MOST_COPIED_TOKENS)
            .count();
        let example = &grammar.examples[self.random.between(0..=short.max(1) - 1)];
        let mut plan = grammar.copy_of(example);

        let percent =
            self.random.pick(&[5, 15, 40]).max(150 / example.tokens().count().max(1) as i64);
        for (&site, field) in &grammar.fields {
            if grammar.sizes.contains_key(&site) {
                if self.random.chance(25) {
                    plan.draw(
                        site,
                        Rule::Between(
                            field.least.saturating_sub(2),
                            field.most.min(field.least.saturating_add(12)),
                        ),
                    );
                }
            } else if !field.is_a_length {
                let style = self.random.pick(STYLES);
                let rule = self.rule(field, style);
                plan.set(site, Setting::Other { percent, rule });
            }
        }
        plan
    }

    fn swarm(&mut self) -> Plan {
        let grammar = self.grammar;
        // The generator may keep to more than the statement asks. The validator tells.
        let keeps_rules = self.random.chance(75);
        let mut plan = grammar.plan_with_rules(|_| keeps_rules);
        let shared_style = self.random.pick(STYLES);
        let shared_percent = self.random.pick(&[0, 60, 100]);

        for (&site, field) in &grammar.fields {
            let style = if self.random.chance(shared_percent) {
                shared_style
            } else {
                self.random.pick(STYLES)
            };
            let width = self.random.pick(&[4, 12, 40, i64::MAX]);
            let rule = match field.forced_rule(width).filter(|_| keeps_rules) {
                Some(rule) => rule,
                None if field.is_a_length => Rule::Pick(field.usual.clone()),
                None if grammar.may_be_parents(site) && self.random.chance(30) => {
                    Rule::Parent(self.random.pick(&GRAPHS))
                }
                None => {
                    if self.random.chance(30) {
                        let (percent, style) =
                            (self.random.pick(&[10, 40]), self.random.pick(STYLES));
                        plan.set(site, Setting::Other { percent, rule: self.rule(field, style) });
                    }
                    self.rule(field, style)
                }
            };
            plan.draw(site, rule);
            if field.text.is_some()
                && !grammar
                    .sizes
                    .values()
                    .any(|size| size.counts.contains_key(&site) && field.is_a_board())
                && self.random.chance(15)
            {
                plan.settings
                    .extend([(site, Setting::AsWords), (site, Setting::Main(Rule::UNIFORM))]);
            }
            self.keep_off_the_terminator(&mut plan, site);
        }

        for edge in grammar.edges() {
            if self.random.chance(50) {
                grammar.draw_edges(
                    &mut plan,
                    edge,
                    self.random.pick(&GRAPHS),
                    self.random.pick(&[0, 50, 50, 100]),
                );
            }
        }
        self.draw_sizes(&mut plan);
        plan
    }

    fn draw_sizes(&mut self, plan: &mut Plan) {
        let grammar = self.grammar;
        let step = self.random.pick(&SIZE_STEPS);
        let more_tests = if step.is_some() {
            self.random.pick(&[0, 1, 2, 5])
        } else {
            self.random.pick(&[0, 1])
        };
        plan.rounds = grammar.round_site.map(|site| (site, 1 + more_tests));

        let mut wanted = Values::new();
        let is_at_the_bounds = self.random.chance(40);
        for (&site, size) in &grammar.sizes {
            let field = &grammar.fields[&site];
            // A size that only bounds others is also a value like any other.
            if size.counts.is_empty() && self.random.chance(25) {
                continue;
            }
            plan.settings.retain(|(place, setting)| {
                *place != site || !matches!(setting, Setting::Other { .. })
            });
            match step {
                _ if Some(site) == grammar.test_count => {
                    plan.draw(site, Rule::Low(more_tests, more_tests))
                }
                Some(step) => {
                    let step =
                        if field.is_an_index || !size.bounds.is_empty() || self.random.chance(70) {
                            step
                        } else {
                            2 * step
                        };
                    plan.draw(site, Rule::Low(self.random.pick(&[0, step / 2]), step));
                }
                None => {
                    let high =
                        if field.is_an_index { field.high.saturating_mul(50) } else { field.high };
                    let most = if is_at_the_bounds {
                        high
                    } else {
                        self.random.within(field.low, high.min(field.low.saturating_add(200)))
                    };
                    wanted.insert(site, most);
                }
            }
        }

        for (site, value) in grammar.fitted(wanted, self.random.pick(&TOKENS_OF_A_MEDIUM_INPUT)) {
            let is_one_of_many = grammar.fields[&site].is_listed() && self.random.chance(60);
            plan.draw(site, Rule::Between(if is_one_of_many { 0 } else { value }, value));
        }
    }

    /// A zero where the authors have none would end an input whose rounds end with zeros.
    fn keep_off_the_terminator(&self, plan: &mut Plan, site: Site) {
        let field = &self.grammar.fields[&site];
        if self.grammar.round_site.is_some()
            && field.text.is_none()
            && !field.is_unbounded
            && field.low <= 0
            && field.least > 0
        {
            plan.set(site, Setting::Window(1, i64::MAX));
        }
    }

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
            // A board that is mostly open has the long routes, and one that is mostly full the large parts.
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
            Style::Ends => Rule::Pick(vec![
                field.low,
                field.low.saturating_add(1),
                field.high.saturating_sub(1),
                field.high,
            ]),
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
                [Rule::Rising(width), Rule::Falling(width), Rule::Alternating]
                    [self.random.between(0..=2)]
                .clone()
            }
            Style::Constants => {
                let near = self
                    .constants
                    .iter()
                    .flat_map(|&constant| [constant - 1, constant, constant + 1]);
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

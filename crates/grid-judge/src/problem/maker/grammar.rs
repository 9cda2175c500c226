//! What the authors' inputs and a few probes tell of a problem's input.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::field::{Field, Table};
use super::plan::{Drawn, Order, Plan, Rule, Setting, Summary};
use super::sizes::Size;
use super::trace::{ReadCall, Token, Trace, first_call, reading_call};
use super::{Distribution, rules};

const NAMES_OF_A_TEST_COUNT: &[&str] =
    &["t", "tc", "z", "test", "tests", "testcases", "cases", "test_count", "num_tests"];
/// A last line such as `0` may end a list of values, and not a series of test cases. Such a line
/// counts as a terminator only if there are at least this many examples, all ending with it. Fewer
/// examples could end with the same line by chance.
const LEAST_FOR_ANY_TERMINATOR: usize = 6;
/// A probe is a changed copy of one example. An example with at most this many tokens is preferred
/// for that, if there is one.
const MOST_PROBED_TOKENS: usize = 300;

/// The structure of a problem's input. It is learned in two steps: [`Self::of`] reads the examples,
/// and [`Self::with_sizes`] reads the replies to [`Self::probes`].
pub struct Grammar {
    /// The examples without their terminator, the shortest first.
    pub(super) examples: Vec<Trace>,
    pub(super) fields: BTreeMap<ReadCall, Field>,
    pub(super) sizes: BTreeMap<ReadCall, Size>,
    /// The read call of the number of test cases, if the input starts with one.
    pub(super) test_count: Option<ReadCall>,
    /// The read call that starts each round, if the input has rounds.
    pub(super) round_call: Option<ReadCall>,
    /// The tokens that follow the last round. There are none if the end of the file ends the
    /// rounds.
    terminator: Vec<String>,
    /// The read call that starts each scope. A scope is a test case, or another repeated block of
    /// the input that has lists of its own.
    pub(super) scope_call: Option<ReadCall>,
}

impl Grammar {
    /// Learns all that the `examples` tell without a probe. There must be at least one.
    pub fn of(examples: &[Trace]) -> Self {
        let mut examples = examples.to_vec();
        examples.sort_by_cached_key(Trace::token_count);
        let terminator = take_terminator(&mut examples);
        let after_eof = examples.iter().find_map(|example| example.call_after_eof);
        let round_call = first_call(&terminator).or(after_eof);

        let distribution = Distribution::of_examples(examples);
        let calls =
            distribution.examples.iter().flat_map(Trace::tokens).map(|token| token.call).unique();
        let mut grammar = Self {
            fields: calls.flat_map(|call| Field::of(call, &distribution)).collect(),
            sizes: BTreeMap::new(),
            test_count: None,
            round_call,
            terminator: terminator.iter().map(|token| token.value.to_string()).collect(),
            scope_call: first_block(&distribution.examples),
            examples: distribution.examples,
        };
        grammar.learn_rules();
        grammar
    }

    /// Learns the sizes from the `replies` to the [probes](Self::probes). `has_test_cases` says
    /// that the validator calls testlib's `setTestCase`.
    pub fn with_sizes(mut self, replies: &[Drawn], has_test_cases: bool) -> Self {
        self.learn_sizes(replies);
        self.test_count = self.find_test_count(has_test_cases);
        let second_token = self.examples.iter().find_map(|example| example.tokens().nth(1));
        let second_call = second_token.map(|token| token.call);
        if self.test_count.is_some() && second_call.is_some() && second_call != self.scope_call {
            self.scope_call = second_call;
            self.learn_rules();
        }

        // In a rising list, each item is a bound for the next item, so the items look like sizes. A
        // number in a list is therefore kept as a size only if it counts something.
        self.sizes.retain(|call, size| !size.counts.is_empty() || !self.fields[call].is_listed());
        for call in self.sizes.values().flat_map(|size| &size.bounds) {
            self.fields.entry(*call).and_modify(|field| field.is_an_index = true);
        }
        self
    }

    /// The first number is the count of test cases if it stands alone on its line, bounds nothing,
    /// and either is named so or counts blocks that have lists of their own.
    fn find_test_count(&self, has_test_cases: bool) -> Option<ReadCall> {
        let call = self.examples[0].lines.first()?.iter().exactly_one().ok()?.call;
        let size = self.sizes.get(&call)?;
        if size.counts.is_empty() || !size.bounds.is_empty() || self.round_call.is_some() {
            return None;
        }

        let name = self.fields[&call].name.to_lowercase();
        let is_named_so = NAMES_OF_A_TEST_COUNT.contains(&name.as_str());
        let starts_a_line = |item: &ReadCall| {
            self.examples.iter().flat_map(Trace::first_calls).contains(&Some(*item))
        };
        let inner_numbers = size.counts.keys().filter(|inner| !self.fields[inner].is_a_length);
        let mut inner_sizes = inner_numbers.filter_map(|inner| self.sizes.get(inner));
        let has_blocks = inner_sizes.any(|inner| inner.counts.keys().any(starts_a_line));
        (is_named_so || has_test_cases || has_blocks).then_some(call)
    }

    /// Splits each field's values into one table for each scope, and finds the rules that they
    /// keep.
    fn learn_rules(&mut self) {
        let is_same_scope = |_: &Vec<Token>, line: &Vec<Token>| {
            first_call(line).is_none_or(|call| Some(call) != self.scope_call)
        };
        let scopes = self.examples.iter().flat_map(|example| example.lines.chunk_by(is_same_scope));
        for (&call, field) in &mut self.fields {
            let row = |line: &Vec<Token>| {
                let tokens = line.iter().filter(|token| token.call == reading_call(call));
                tokens.flat_map(|token| field.cells(token)).collect_vec()
            };
            let table = |lines: &[Vec<Token>]| -> Table {
                lines.iter().map(row).filter(|row| !row.is_empty()).collect()
            };
            field.tables = scopes.clone().map(table).filter(|table| !table.is_empty()).collect();
            rules::learn_own(field);
        }
        rules::learn_relations(&mut self.fields, &self.examples);
    }

    /// The start of a request to the driver: the settings that hold for every plan in it.
    pub fn preamble(&self) -> String {
        let mut lines = String::new();
        lines.extend(self.scope_call.map(|call| format!("scope {call}\n")));
        for token in &self.terminator {
            lines += &format!("terminator {}\n", token.bytes().join(" "));
        }
        for (&call, field) in &self.fields {
            let mut settings = field.common_settings();
            settings.extend(self.sizes.contains_key(&call).then_some(Setting::Size));
            lines.extend(settings.iter().map(|setting| setting.line(call)));
        }
        lines
    }

    pub(super) fn has_test_cases(&self) -> bool {
        self.test_count.is_some() || self.round_call.is_some()
    }

    pub fn has_a_graph(&self) -> bool {
        !self.edges().is_empty()
    }

    /// Each test case of an input as an input of its own, if the problem has test cases.
    pub fn test_cases(&self, trace: &Trace) -> Vec<String> {
        let text_of =
            |lines: &[Vec<Token>]| Trace { lines: lines.to_vec(), ..Trace::default() }.text();
        let (before, lines) = match (self.test_count, self.round_call) {
            (Some(_), _) if !trace.lines.is_empty() => ("1\n", &trace.lines[1..]),
            (None, Some(_)) => ("", &trace.lines[..]),
            _ => return Vec::new(),
        };

        let start = lines.iter().find_map(|line| first_call(line));
        let blocks = lines.chunk_by(|_, line| first_call(line) != start);
        let mut blocks = blocks.map(text_of).collect_vec();
        let after =
            if self.terminator.is_empty() { None } else { blocks.pop() }.unwrap_or_default();
        blocks.iter().map(|block| format!("{before}{block}{after}")).collect()
    }

    /// The best example for probing the `call`: one in which it reads, that is short, and that uses
    /// the most read calls.
    pub(super) fn example_with(&self, call: ReadCall) -> &Trace {
        let richness = |example: &&Trace| {
            let has_the_call = example.first_at(reading_call(call)).is_some();
            let tokens = example.token_count();
            let is_short = tokens <= MOST_PROBED_TOKENS;
            let calls = example.tokens().map(|token| token.call).unique().count();
            (has_the_call, is_short, calls, if is_short { tokens } else { usize::MAX - tokens })
        };
        self.examples.iter().max_by_key(richness).unwrap_or(&self.examples[0])
    }

    /// The plan that draws this `example` again. If a size in the plan is raised afterwards, the
    /// longer lists are filled by repeating the example's values.
    pub(super) fn copy_of(&self, example: &Trace) -> Plan {
        let mut plan = self.plan_with_rules(|_| false);
        let rounds = example.first_calls().filter(|&first| first == self.round_call).count();
        plan.rounds = self.round_call.map(|call| (call, rounds as i64));
        for (&call, field) in &self.fields {
            let tokens = example.tokens_at(reading_call(call));
            let values = match &field.text {
                Some(text) if text.is_of_words => text.words_in(example, call),
                _ => tokens.flat_map(|token| field.cells(token)).collect(),
            };
            let has_none = values.is_empty() && !field.is_of_words();
            let rule = if has_none { field.like_the_examples() } else { Rule::Listed(values) };
            plan.draw(call, rule);
        }
        plan
    }

    /// Whether the `call` reads the first of two numbers on a line, and the two are in no fixed
    /// order.
    pub(super) fn starts_a_pair(&self, call: ReadCall) -> bool {
        let is_free = |field: &Field| field.text.is_none() && field.order().is_none();
        self.lines().any(|line| match &line[..] {
            [first, second] if first.call == call && second.call != call => {
                is_free(&self.fields[&second.call])
            }
            _ => false,
        })
    }

    /// The lines of all the examples.
    fn lines(&self) -> impl Iterator<Item = &Vec<Token>> {
        self.examples.iter().flat_map(|example| &example.lines)
    }

    /// The pairs of read calls that may be the two ends of an edge.
    pub(super) fn edges(&self) -> Vec<[ReadCall; 2]> {
        let is_a_vertex =
            |call: ReadCall| self.fields[&call].is_an_index && self.fields[&call].is_listed();
        let mut edges: Vec<[ReadCall; 2]> = Vec::new();
        let are_ends =
            |&[from, to]: &[ReadCall; 2]| from != to && is_a_vertex(from) && is_a_vertex(to);
        for line in self.lines() {
            let mut neighbours = line.windows(2).map(|pair| [pair[0].call, pair[1].call]);
            let Some(edge) = neighbours.find(are_ends) else { continue };
            let [from, to] = edge.map(|call| &self.fields[&call]);

            // Two ordered numbers that may be equal are the ends of a range, not of an edge.
            let is_a_range =
                to.rules.iter().any(|rule| matches!(rule, Setting::Order(Order { gap: 0, .. })));
            let is_new = !edges.iter().flatten().any(|call| edge.contains(call));
            let are_permutations =
                [from, to].iter().all(|end| end.rules.contains(&Setting::Distinct));
            if is_new && !is_a_range && !are_permutations && from.high.abs_diff(to.high) <= 1 {
                edges.push(edge);
            }
        }
        edges
    }

    /// Whether the input with this `summary` is an edge case that no example shows: a size of 0 or
    /// 1, a zero where the examples have none, or a board of one symbol. A validator may allow such
    /// an input though the statement does not.
    pub fn is_an_edge_case(&self, summary: &Summary) -> bool {
        let has_no_round = self.round_call.is_some_and(|call| {
            !summary.0.contains_key(&call) && !summary.0.contains_key(&(call + 1))
        });
        has_no_round
            || summary.0.iter().any(|(call, reads)| {
                let Some(field) = self.fields.get(call) else { return false };
                let is_always_mixed =
                    field.tables.iter().all(|table| !table.iter().flatten().all_equal());
                if field.is_a_board() {
                    return reads.least == reads.most && is_always_mixed;
                }
                let lowest_ordinary =
                    if field.is_listed() && !self.sizes.contains_key(call) { 1 } else { 2 };
                field.text.is_none() && (0..field.least.min(lowest_ordinary)).contains(&reads.least)
            })
    }

    /// What shrinking needs to know of these `examples`.
    pub fn distribution(&self, examples: Vec<Trace>) -> Distribution {
        let calls_where = |holds: fn(&Size) -> bool| {
            self.sizes.iter().filter(|(_, size)| holds(size)).map(|(&call, _)| call).collect()
        };
        Distribution {
            counts: calls_where(|size| !size.counts.is_empty()),
            bounds: calls_where(|size| !size.bounds.is_empty()),
            test_count: self.test_count,
            ..Distribution::of_examples(examples)
        }
    }
}

/// Removes the terminator from each of the `examples`, and returns its tokens. It is the last one
/// or two lines, if all examples share them and they start with the read call that starts a round.
fn take_terminator(examples: &mut [Trace]) -> Vec<Token> {
    let tail = |example: &Trace, lines: usize| {
        Some(example.lines[example.lines.len().checked_sub(lines)?..].concat())
    };
    let reading = |token: &Token| (token.call, token.value.clone());
    for lines in 1..=2 {
        let Some(tokens) = tail(&examples[0], lines).filter(|tokens| !tokens.is_empty()) else {
            break;
        };
        let is_its_call = |token: &Token| token.call == tokens[0].call;
        let ends_so = |example: &Trace| {
            let is_the_same =
                |own: Vec<Token>| own.iter().map(reading).eq(tokens.iter().map(reading));
            example.call_after_eof.is_none() && tail(example, lines).is_some_and(is_the_same)
        };
        // If the read call of the possible terminator also reads the first token of the input, then
        // the input starts with a round, and not with a count of test cases.
        let starts_a_round = |example: &Trace| {
            example.lines.len() > lines && example.tokens().next().is_some_and(is_its_call)
        };
        let ends_a_list = |example: &Trace| {
            example.tokens_at(tokens[0].call).count() > 1 && tokens[0].size() <= 0
        };

        let is_sure = examples.iter().any(starts_a_round)
            || examples.len() >= LEAST_FOR_ANY_TERMINATOR && examples.iter().any(ends_a_list);
        if is_sure && examples.iter().all(ends_so) {
            for example in examples {
                example.lines.truncate(example.lines.len() - lines);
            }
            return tokens;
        }
    }
    Vec::new()
}

/// The first read call that seems to start a repeated block. Such a call reads the first token of a
/// line, and between two of its reads some other read call reads more than once, as for a list.
fn first_block(examples: &[Trace]) -> Option<ReadCall> {
    let first_calls = examples.iter().flat_map(Trace::first_calls).flatten();
    first_calls.unique().sorted().find(|&call| {
        examples.iter().any(|example| {
            let calls = example.tokens().map(|token| token.call).collect_vec();
            let mut blocks = calls.split(|&other| other == call).skip(1).collect_vec();
            blocks.pop();
            blocks.iter().any(|block| !block.iter().all_unique())
        })
    })
}

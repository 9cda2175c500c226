//! What the authors' inputs and a few probes tell of a problem's input.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::field::{Field, Table};
use super::plan::{Drawn, Plan, Rule, Setting, Summary};
use super::sizes::Size;
use super::trace::{Site, Token, Trace};
use super::{Distribution, rules};

const NAMES_OF_A_TEST_COUNT: &[&str] =
    &["t", "tc", "z", "test", "tests", "testcases", "cases", "test_count", "num_tests"];
/// With fewer examples, the same last line may be chance.
const LEAST_FOR_ANY_TERMINATOR: usize = 6;
/// A probe repeats an example of up to this many tokens, if there is one.
const MOST_PROBED_TOKENS: usize = 300;

pub struct Grammar {
    /// Without their terminator, the shortest first.
    pub(super) examples: Vec<Trace>,
    pub(super) fields: BTreeMap<Site, Field>,
    pub(super) sizes: BTreeMap<Site, Size>,
    pub(super) test_count: Option<Site>,
    /// Where no number counts the test cases: the site that starts each.
    pub(super) round_site: Option<Site>,
    /// The tokens that end such an input, unless the end of the file does.
    terminator: Vec<String>,
    /// A read at this site starts a test case, or another block with lists of its own.
    pub(super) scope_site: Option<Site>,
}

impl Grammar {
    /// All but the sizes. There must be an example.
    pub fn of(examples: &[Trace]) -> Self {
        let mut examples = examples
            .iter()
            .cloned()
            .sorted_by_cached_key(|example| example.tokens().count())
            .collect_vec();
        let terminator = take_terminator(&mut examples);
        let round_site = terminator
            .first()
            .map(|token| token.site)
            .or(examples.iter().find_map(|it| it.site_after_eof));

        let distribution = Distribution::of_examples(examples);
        let sites =
            distribution.examples.iter().flat_map(Trace::tokens).map(|token| token.site).unique();
        let mut grammar = Self {
            fields: sites.flat_map(|site| Field::of(site, &distribution)).collect(),
            sizes: BTreeMap::new(),
            test_count: None,
            round_site,
            terminator: terminator.iter().map(|token| token.value.to_string()).collect(),
            scope_site: first_block(&distribution.examples),
            examples: distribution.examples,
        };
        grammar.learn_rules();
        grammar
    }

    /// Adds what the `replies` to its [probes](Self::probes) tell. `has_test_cases` says that the
    /// validator numbers test cases.
    pub fn with_sizes(mut self, replies: &[Drawn], has_test_cases: bool) -> Self {
        self.learn_sizes(replies);
        self.test_count = self.find_test_count(has_test_cases);
        let after_the_count =
            self.test_count.and_then(|_| self.examples.iter().find_map(|it| it.tokens().nth(1)));
        if let Some(site) =
            after_the_count.map(|token| token.site).filter(|&site| Some(site) != self.scope_site)
        {
            self.scope_site = Some(site);
            self.learn_rules();
        }

        // One of a list may bound the next, and is no size for that.
        self.sizes.retain(|site, size| !size.counts.is_empty() || !self.fields[site].is_listed());
        for site in self.sizes.values().flat_map(|size| &size.bounds) {
            self.fields.entry(*site).and_modify(|field| field.is_an_index = true);
        }
        self
    }

    fn find_test_count(&self, has_test_cases: bool) -> Option<Site> {
        let site = self.examples[0].lines.first()?.iter().exactly_one().ok()?.site;
        let size = self
            .sizes
            .get(&site)
            .filter(|size| !size.counts.is_empty() && self.round_site.is_none())?;

        let is_named_so =
            NAMES_OF_A_TEST_COUNT.contains(&self.fields[&site].name.to_lowercase().as_str());
        let is_a_number =
            |other: &&Site| self.sizes.contains_key(other) && !self.fields[other].is_a_length;
        let has_blocks = size.counts.keys().filter(is_a_number).any(|inner| {
            self.sizes[inner]
                .counts
                .keys()
                .any(|item| self.examples.iter().any(|it| starts_a_line(it, *item)))
        });
        (size.bounds.is_empty() && (is_named_so || has_test_cases || has_blocks)).then_some(site)
    }

    fn learn_rules(&mut self) {
        for (&site, field) in &mut self.fields {
            let own_site = site - Site::from(field.is_a_length);
            let mut tables = Vec::new();
            for example in &self.examples {
                let cells = |line: &Vec<Token>| {
                    line.iter()
                        .filter(|it| it.site == own_site)
                        .flat_map(|it| field.cells(it))
                        .collect_vec()
                };
                let scopes = example.lines.chunk_by(|_, line| {
                    line.first().is_none_or(|it| Some(it.site) != self.scope_site)
                });
                let of_scopes = scopes.map(|lines| {
                    lines.iter().map(cells).filter(|row| !row.is_empty()).collect::<Table>()
                });
                tables.extend(of_scopes.filter(|table| !table.is_empty()));
            }
            (field.tables, field.rules, field.slope, field.is_serial) =
                (tables, Vec::new(), 0, false);
            rules::learn_own(field);
        }
        rules::learn_relations(&mut self.fields, &self.examples);
    }

    /// The start of a request to the driver, which holds for all its plans.
    pub fn preamble(&self) -> String {
        let mut lines = String::new();
        lines.extend(self.scope_site.map(|site| format!("scope {site}\n")));
        lines.extend(
            self.terminator.iter().map(|token| format!("terminator {}\n", token.bytes().join(" "))),
        );
        for (&site, field) in &self.fields {
            let size = self.sizes.contains_key(&site).then_some(Setting::Size);
            lines.extend(
                field.common_settings().into_iter().chain(size).map(|setting| setting.line(site)),
            );
        }
        lines
    }

    pub fn has_a_graph(&self) -> bool {
        !self.edges().is_empty()
    }

    /// Each test case of an input as an input of its own, if the problem has test cases.
    pub fn test_cases(&self, trace: &Trace) -> Vec<String> {
        let text_of =
            |lines: &[Vec<Token>]| Trace { lines: lines.to_vec(), ..Trace::default() }.text();
        let (before, lines) = match (self.test_count, self.round_site) {
            (Some(_), _) if !trace.lines.is_empty() => ("1\n", &trace.lines[1..]),
            (None, Some(_)) => ("", &trace.lines[..]),
            _ => return Vec::new(),
        };

        let site_of = |line: &Vec<Token>| line.first().map(|token| token.site);
        let start = lines.iter().find_map(site_of);
        let mut blocks =
            lines.chunk_by(|_, line| site_of(line) != start).map(text_of).collect_vec();
        let after =
            if self.terminator.is_empty() { None } else { blocks.pop() }.unwrap_or_default();
        blocks.iter().map(|block| format!("{before}{block}{after}")).collect()
    }

    /// The richest example that is not too long, of those in which the `site` reads.
    pub(super) fn example_with(&self, site: Site) -> &Trace {
        let own_site = site - site % 2;
        let richness = |example: &&Trace| {
            let tokens = example.tokens().count();
            let sites = example.tokens().map(|token| token.site).unique().count();
            let is_short = tokens <= MOST_PROBED_TOKENS;
            (
                example.first_at(own_site).is_some(),
                is_short,
                sites,
                if is_short { tokens } else { usize::MAX - tokens },
            )
        };
        self.examples.iter().max_by_key(richness).unwrap_or(&self.examples[0])
    }

    /// The plan that draws this `example` again, and repeats its pieces if a size is then raised.
    pub(super) fn copy_of(&self, example: &Trace) -> Plan {
        let rounds = |site: Site| {
            example
                .lines
                .iter()
                .filter(|line| line.first().is_some_and(|it| it.site == site))
                .count()
        };
        let mut plan = Plan {
            rounds: self.round_site.map(|site| (site, rounds(site) as i64)),
            ..Plan::default()
        };
        for (&site, field) in &self.fields {
            let own_site = site - Site::from(field.is_a_length);
            let values = match &field.text {
                Some(text) if text.is_of_words => text.words_in(example, site),
                _ => example
                    .tokens()
                    .filter(|token| token.site == own_site)
                    .flat_map(|token| field.cells(token))
                    .collect(),
            };
            let has_none = values.is_empty() && !field.is_of_words();
            plan.draw(
                site,
                if has_none { Rule::Pick(field.usual.clone()) } else { Rule::Listed(values) },
            );
            plan.settings.extend(field.is_of_words().then_some((site, Setting::AsWords)));
            let lengths = field.rules.iter().filter(|rule| matches!(rule, Setting::LengthOf(_)));
            plan.settings.extend(lengths.map(|rule| (site, rule.clone())));
        }
        plan
    }

    /// Gives a site this `value`, even past those that the authors used where there is no bound.
    pub(super) fn fix(&self, plan: &mut Plan, site: Site, value: i64) {
        plan.draw(site, Rule::fixed(value));
        plan.set(site, Setting::Window(i64::MIN, i64::MAX));
    }

    /// Whether its lines hold one more number, which is in no fixed order with it.
    pub(super) fn starts_a_pair(&self, site: Site) -> bool {
        let is_free = |other: Site| {
            let Field { text, rules, .. } = &self.fields[&other];
            text.is_none() && !rules.iter().any(|rule| matches!(rule, Setting::Order { .. }))
        };
        for line in self.examples.iter().flat_map(|example| &example.lines) {
            let [first, second] = &line[..] else { continue };
            if first.site == site && second.site != site && is_free(second.site) {
                return true;
            }
        }
        false
    }

    /// The pairs of sites that may be the two ends of an edge.
    pub(super) fn edges(&self) -> Vec<[Site; 2]> {
        let is_a_vertex =
            |site: Site| self.fields[&site].is_an_index && self.fields[&site].is_listed();
        let mut edges: Vec<[Site; 2]> = Vec::new();
        for line in self.examples.iter().flat_map(|example| &example.lines) {
            let mut neighbours = line.iter().map(|token| token.site).tuple_windows::<(_, _)>();
            let Some((from, to)) =
                neighbours.find(|&(from, to)| from != to && is_a_vertex(from) && is_a_vertex(to))
            else {
                continue;
            };
            // A range may be one element long.
            let is_a_range = self.fields[&to]
                .rules
                .iter()
                .any(|rule| matches!(rule, Setting::Order { gap: 0, .. }));
            let is_new = !edges.iter().flatten().any(|site| [from, to].contains(site));
            let are_permutations =
                [from, to].iter().all(|site| self.fields[site].rules.contains(&Setting::Distinct));
            if is_new
                && !is_a_range
                && !are_permutations
                && self.fields[&from].high.abs_diff(self.fields[&to].high) <= 1
            {
                edges.push([from, to]);
            }
        }
        edges
    }

    /// Whether an input lies in an empty corner that none of the authors' does: a size of 0 or 1, a
    /// zero where they have none, or a board of one symbol. A validator may allow too much there.
    pub fn is_an_edge_case(&self, summary: &Summary) -> bool {
        let has_no_round = self.round_site.is_some_and(|site| {
            !summary.0.contains_key(&site) && !summary.0.contains_key(&(site + 1))
        });
        has_no_round
            || summary.0.iter().any(|(site, reads)| {
                let Some(field) = self.fields.get(site) else { return false };
                let is_always_mixed =
                    field.tables.iter().all(|table| !table.iter().flatten().all_equal());
                if field.is_a_board() {
                    return reads.least == reads.most && is_always_mixed;
                }
                let lowest_ordinary =
                    if field.is_listed() && !self.sizes.contains_key(site) { 1 } else { 2 };
                field.text.is_none() && (0..field.least.min(lowest_ordinary)).contains(&reads.least)
            })
    }

    /// What shrinking needs to know of these `examples`.
    pub fn distribution(&self, examples: Vec<Trace>) -> Distribution {
        let sites_where = |holds: fn(&Size) -> bool| {
            self.sizes.iter().filter(|(_, size)| holds(size)).map(|(&site, _)| site).collect()
        };
        Distribution {
            counts: sites_where(|size| !size.counts.is_empty()),
            bounds: sites_where(|size| !size.bounds.is_empty()),
            test_count: self.test_count,
            ..Distribution::of_examples(examples)
        }
    }
}

fn starts_a_line(example: &Trace, site: Site) -> bool {
    example.lines.iter().any(|line| line.first().is_some_and(|token| token.site == site))
}

/// Removes the last lines that all `examples` share, if they start where a round does, and gives them.
fn take_terminator(examples: &mut [Trace]) -> Vec<Token> {
    let tail = |example: &Trace, lines: usize| {
        Some(example.lines[example.lines.len().checked_sub(lines)?..].concat())
    };
    for lines in 1..=2 {
        let Some(tokens) = tail(&examples[0], lines).filter(|tokens| !tokens.is_empty()) else {
            break;
        };
        let is_the_same = |example: &Trace| {
            tail(example, lines).is_some_and(|own| {
                own.iter()
                    .map(|it| (it.site, &it.value))
                    .eq(tokens.iter().map(|it| (it.site, &it.value)))
            })
        };
        // Its first site also starts the input, which no count stands before.
        let starts_a_round = |example: &Trace| {
            example.lines.len() > lines
                && example.tokens().next().is_some_and(|it| it.site == tokens[0].site)
        };
        let ends_a_list = |example: &Trace| {
            example.tokens().filter(|it| it.site == tokens[0].site).count() > 1
                && tokens[0].size() <= 0
        };

        let is_sure = examples.iter().any(starts_a_round)
            || examples.len() >= LEAST_FOR_ANY_TERMINATOR && examples.iter().any(ends_a_list);
        if is_sure
            && examples
                .iter()
                .all(|example| is_the_same(example) && example.site_after_eof.is_none())
        {
            examples
                .iter_mut()
                .for_each(|example| example.lines.truncate(example.lines.len() - lines));
            return tokens;
        }
    }
    Vec::new()
}

/// The first site that starts a line again and again, with a list of another site in between.
fn first_block(examples: &[Trace]) -> Option<Site> {
    let first_sites = examples
        .iter()
        .flat_map(|example| &example.lines)
        .filter_map(|line| line.first())
        .map(|token| token.site);
    first_sites.unique().sorted().find(|&site| {
        examples.iter().any(|example| {
            let sites = example.tokens().map(|token| token.site).collect_vec();
            let mut blocks = sites.split(|&other| other == site).skip(1).collect_vec();
            blocks.pop();
            blocks.iter().any(|block| !block.iter().all_unique())
        })
    })
}

//! What all of the authors' inputs have in common. Keeping to it makes a new input likely to be
//! valid, and keeps it out of corners that only the validator allows.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::structure::Structure;
use super::trace::{Site, Token, Trace};

/// A number that counts a list in this share of the inputs does so on purpose.
const LEAST_SHARE: f64 = 0.6;
const MOST_KEYWORDS: usize = 12;
const NAMES_OF_A_TEST_COUNT: &[&str] =
    &["t", "tc", "z", "test", "tests", "testcases", "cases", "test_count", "num_tests"];

pub struct Habits {
    pub examples: Vec<Trace>,
    /// The sites whose numbers are the lengths of lists.
    pub counts: BTreeSet<Site>,
    /// The sites whose numbers bound others.
    pub bounds: BTreeSet<Site>,
    /// The number of test cases, if an input has several.
    pub test_count: Option<Site>,
    pub is_guessed: bool,
}

impl Habits {
    /// `has_test_cases` says that the validator numbers test cases.
    pub fn of(examples: Vec<Trace>, has_test_cases: bool) -> Self {
        let mut reads: BTreeMap<Site, usize> = BTreeMap::new();
        let (mut counts, mut bounds) = (reads.clone(), reads.clone());
        let mut has_long_items = false;
        for example in &examples {
            for token in example.tokens().filter(|token| token.size() > 1) {
                *reads.entry(token.site).or_default() += 1;
            }
            for dimension in
                Structure::of(example).dimensions.iter().filter(|it| example[it.count].size() > 1)
            {
                let (site, size) = (example[dimension.count].site, example[dimension.count].size());
                let is_long = |length: usize| length > 1 || size == 2 && length == 1;
                *counts.entry(site).or_default() +=
                    usize::from(dimension.lists.iter().any(|it| is_long(it.len())));
                *bounds.entry(site).or_default() += usize::from(!dimension.indices.is_empty());

                let is_first = dimension.count.line == 0 && example.lines[0].len() == 1;
                has_long_items |= is_first
                    && dimension.lists.iter().any(|it| {
                        it.has_long_items() && it.start().line <= 2 && it.len() as i64 == size
                    });
            }
        }
        let usual = |times: BTreeMap<Site, usize>| -> BTreeSet<Site> {
            times
                .into_iter()
                .filter(|(site, times)| *times as f64 >= LEAST_SHARE * reads[site] as f64)
                .map(|it| it.0)
                .collect()
        };
        let (counts, bounds) = (usual(counts), usual(bounds));

        let first = examples
            .first()
            .and_then(|it| Some((it, it.lines.first()?.iter().exactly_one().ok()?)));
        let test_count = first.and_then(|(example, &Token { site, .. })| {
            let name = example.labels.get(&site).map_or(String::new(), |name| name.to_lowercase());
            let is_named_so =
                NAMES_OF_A_TEST_COUNT.contains(&name.as_str()) && example.lines.len() > 1;
            let is_one = is_named_so
                || counts.contains(&site)
                    && !bounds.contains(&site)
                    && (has_test_cases || has_long_items);
            is_one.then_some(site)
        });
        Self { examples, counts, bounds, test_count, is_guessed: false }
    }

    /// For a validator that cannot be driven, from the authors' first lines.
    pub fn of_guesses(first_lines: Vec<Trace>) -> Self {
        let counts = first_lines.iter().flat_map(Trace::tokens).map(|token| token.site).collect();
        Self {
            examples: first_lines,
            counts,
            bounds: BTreeSet::new(),
            test_count: None,
            is_guessed: true,
        }
    }

    /// Whether the site's numbers may be the lengths of lists.
    pub fn may_count(&self, site: Site) -> bool {
        self.is_guessed || self.examples.is_empty() || self.counts.contains(&site)
    }

    pub fn tokens_at(&self, site: Site) -> impl Iterator<Item = &Token> {
        self.examples.iter().flat_map(Trace::tokens).filter(move |token| token.site == site)
    }

    /// Whether `holds` of every example in which the site reads.
    pub fn always(&self, site: Site, holds: impl Fn(&Trace) -> bool) -> bool {
        self.examples.iter().filter(|example| example.first_at(site).is_some()).all(holds)
    }

    /// Whether its texts are a few words that come again and again, such as commands.
    pub fn has_keywords(&self, site: Site) -> bool {
        let words = self.tokens_at(site).filter_map(Token::text).counts();
        let are_words =
            words.keys().all(|word| word.chars().all(|it| it.is_alphabetic() || it == '_'));
        are_words && words.len() <= MOST_KEYWORDS && words.values().sum::<usize>() > 3 * words.len()
    }

    /// Whether its texts are numbers such as `3.25`, which are no longer in a larger input.
    pub fn has_fractions(&self, site: Site) -> bool {
        let texts = || self.tokens_at(site).filter_map(Token::text);
        texts().all(|text| text.parse::<f64>().is_ok()) && texts().any(|text| text.contains('.'))
    }

    /// Whether it is read once in an input, or once in each of its test cases.
    pub fn is_read_once(&self, site: Site) -> bool {
        self.always(site, |example| {
            let tests = self.test_count.and_then(|it| example.first_at(it)).map_or(1, Token::size);
            let reads = example.tokens().filter(|token| token.site == site).count() as i64;
            reads == 1 || reads == tests
        })
    }
}

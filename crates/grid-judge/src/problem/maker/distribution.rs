//! The authors' inputs, and what shrinking needs to know of them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::trace::{Site, Token, Trace};

const MOST_KEYWORDS: usize = 12;

#[derive(Default)]
pub struct Distribution {
    pub examples: Vec<Trace>,
    /// The sites whose numbers are the lengths of lists.
    pub counts: BTreeSet<Site>,
    /// The sites whose numbers bound others.
    pub bounds: BTreeSet<Site>,
    /// The number of test cases, if an input has several.
    pub test_count: Option<Site>,
    pub is_guessed: bool,
}

impl Distribution {
    pub fn of_examples(examples: Vec<Trace>) -> Self {
        Self { examples, ..Self::default() }
    }

    /// For a validator that cannot be driven, from the authors' first lines.
    pub fn of_guesses(first_lines: Vec<Trace>) -> Self {
        let counts = first_lines.iter().flat_map(Trace::tokens).map(|token| token.site).collect();
        Self { counts, is_guessed: true, ..Self::of_examples(first_lines) }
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

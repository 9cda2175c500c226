//! The examples, and what shrinking needs to know of them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::trace::{ReadCall, Token, Trace};

const MOST_KEYWORDS: usize = 12;

/// The examples, with what is known of their sizes.
#[derive(Default)]
pub struct Distribution {
    pub examples: Vec<Trace>,
    /// The read calls whose numbers are the lengths of lists.
    pub counts: BTreeSet<ReadCall>,
    /// The read calls whose numbers bound others.
    pub bounds: BTreeSet<ReadCall>,
    /// The read call of the number of test cases, if an input has several.
    pub test_count: Option<ReadCall>,
    /// Whether the read calls come from [`Trace::guess`], and not from a validator.
    pub is_guessed: bool,
}

impl Distribution {
    pub fn of_examples(examples: Vec<Trace>) -> Self {
        Self { examples, ..Self::default() }
    }

    /// The distribution to use when the driver cannot run the validator, so that the traces are
    /// guessed. Nothing then shows which numbers are lengths of lists, so any number on an
    /// example's first line may be one.
    pub fn of_guesses(first_lines: Vec<Trace>) -> Self {
        let counts = first_lines.iter().flat_map(Trace::tokens).map(|token| token.call).collect();
        Self { counts, is_guessed: true, ..Self::of_examples(first_lines) }
    }

    /// Whether the read call's numbers may be the lengths of lists.
    pub fn may_count(&self, call: ReadCall) -> bool {
        self.is_guessed || self.examples.is_empty() || self.counts.contains(&call)
    }

    pub fn tokens_at(&self, call: ReadCall) -> impl Iterator<Item = &Token> {
        self.examples.iter().flat_map(move |example| example.tokens_at(call))
    }

    /// Whether `holds` is true of every example in which the `call` reads a token.
    pub fn always(&self, call: ReadCall, holds: impl Fn(&Trace) -> bool) -> bool {
        self.examples.iter().filter(|example| example.first_at(call).is_some()).all(holds)
    }

    /// Whether the `call` reads a few words that come again and again, such as commands.
    pub fn has_keywords(&self, call: ReadCall) -> bool {
        let words = self.tokens_at(call).filter_map(Token::text).counts();
        let is_a_letter = |character: char| character.is_alphabetic() || character == '_';
        let are_words = words.keys().all(|word| word.chars().all(is_a_letter));
        are_words && words.len() <= MOST_KEYWORDS && words.values().sum::<usize>() > 3 * words.len()
    }

    /// Whether the `call` reads decimal fractions such as `3.25`, whose length is not a size.
    pub fn has_fractions(&self, call: ReadCall) -> bool {
        let texts = || self.tokens_at(call).filter_map(Token::text);
        texts().all(|text| text.parse::<f64>().is_ok()) && texts().any(|text| text.contains('.'))
    }

    /// Whether the `call` reads once in every example, or once in each of its test cases.
    pub fn is_read_once(&self, call: ReadCall) -> bool {
        self.always(call, |example| {
            let count = self.test_count.and_then(|count| example.first_at(count));
            let tests = count.map_or(1, Token::size);
            let reads = example.tokens_at(call).count() as i64;
            reads == 1 || reads == tests
        })
    }
}

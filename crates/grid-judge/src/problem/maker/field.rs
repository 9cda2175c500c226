//! What the authors' inputs show of one read call: its bounds, its values and, for a text, its
//! letters.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::Distribution;
use super::plan::{Order, Setting};
use super::trace::{ReadCall, Token, Trace};

const MOST_USUAL_VALUES: usize = 200;
const MOST_WORDS: usize = 600;
/// A read call with no more values than this holds symbols, such as the cells of a board.
const MOST_SYMBOLS: u64 = 10;

/// Matches a testlib pattern of single character classes, of which the last may repeat:
/// `[1-9][0-9]{0,99}`.
static PLAIN_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\[(?:[^\]\\]|\\.)*\])+(?:\{\d+(?:, ?\d*)?\}|[+*])?$")
        .expect("the pattern is valid")
});
static RANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]").expect("the pattern is valid")
});

/// A read call's values in one test case, by line.
pub type Table = Vec<Vec<i64>>;

/// What the examples show of one read call. For a text, the values are its letters' indices in the
/// alphabet.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The name that the validator gives to the number.
    pub name: String,
    /// The widest bounds that the validator gave, or the examples' range where it gave none.
    pub low: i64,
    pub high: i64,
    /// Whether the validator reads it with no bounds.
    pub is_unbounded: bool,
    /// Whether the upper bound depends on another number of the input. For example, the number of a
    /// vertex is bounded by the count of vertices.
    pub is_an_index: bool,
    /// The least and the greatest value in the examples.
    pub least: i64,
    pub most: i64,
    /// Some of the examples' values, the commonest first.
    pub usual: Vec<i64>,
    pub text: Option<Text>,
    /// Whether this field is the length of the text that the previous read call reads.
    pub is_a_length: bool,
    /// One table for each of the examples' test cases in which the call reads.
    pub tables: Vec<Table>,
    /// The rules that all the examples keep to.
    pub rules: Vec<Setting>,
    /// 1 if its lists always rise, and −1 if they fall.
    pub slope: i64,
    /// Whether its lists are always 1, 2, 3 and so on.
    pub is_serial: bool,
    /// Whether each of its tokens is the first of a line.
    starts_lines: bool,
}

/// The letters and the whole words that the examples show at a read call that reads texts.
#[derive(Clone, Debug)]
pub struct Text {
    pub alphabet: Vec<u8>,
    pub words: Vec<String>,
    /// Whether the texts are commands, fractions or the like. Random letters seldom make those, so
    /// whole words of the examples are drawn.
    pub is_of_words: bool,
}

impl Field {
    /// The field of the `call`, and for a text also the field of its length.
    pub fn of(call: ReadCall, distribution: &Distribution) -> Vec<(ReadCall, Self)> {
        let tokens = distribution.tokens_at(call).collect_vec();
        let label = distribution.examples.iter().find_map(|example| example.labels.get(&call));
        let label = label.cloned().unwrap_or_default();
        let lines = distribution.examples.iter().flat_map(Trace::first_calls);
        let starts_lines = lines.filter(|&first| first == Some(call)).count() == tokens.len();

        if tokens.iter().all(|token| token.number().is_some()) {
            let mut field = Self::of_values(tokens.iter().map(|token| token.size()).collect());
            let low = tokens.iter().map(|token| token.low).min().unwrap_or_default();
            let high = tokens.iter().map(|token| token.high).max().unwrap_or_default();
            // A validator that gives no bounds checks the value later, so the examples' range is
            // the best guess.
            field.is_unbounded = [i64::MIN, i32::MIN.into()].contains(&low)
                && [i64::MAX, i32::MAX.into()].contains(&high);
            if !field.is_unbounded {
                (field.low, field.high) = (low, high);
            }
            let is_an_index = tokens.iter().any(|token| token.high != high);
            return vec![(call, Self { name: label, is_an_index, starts_lines, ..field })];
        }

        let are_words = distribution.has_keywords(call) || distribution.has_fractions(call);
        let text = Text::of(&tokens, &label, are_words);
        let letters =
            Self::of_values(tokens.iter().flat_map(|token| text.letters(token)).collect());
        let lengths = Self::of_values(tokens.iter().map(|token| token.size()).collect());
        let high = text.alphabet.len() as i64 - 1;
        vec![
            (call, Self { low: 0, high, text: Some(text), starts_lines, ..letters }),
            (call + 1, Self { is_a_length: true, high: i32::MAX.into(), ..lengths }),
        ]
    }

    fn of_values(values: Vec<i64>) -> Self {
        let (least, most) = values.iter().copied().minmax().into_option().unwrap_or_default();
        let commonest = by_frequency(values.iter().copied()).into_iter().take(1);
        let spread = values.iter().copied().step_by(values.len() / MOST_USUAL_VALUES + 1);
        let usual = commonest.chain(spread).collect();
        Self { low: least, high: most, least, most, usual, ..Self::default() }
    }

    /// The values that a `token` adds to this field's table: its number, its letters or its length.
    pub fn cells(&self, token: &Token) -> Vec<i64> {
        self.text.as_ref().map_or_else(|| vec![token.size()], |text| text.letters(token))
    }

    pub fn is_of_words(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.is_of_words)
    }

    /// Whether a test case may hold several of its values.
    pub fn is_listed(&self) -> bool {
        self.tables.iter().any(|table| table.len() > 1 || table[0].len() > 1)
    }

    /// The rule that orders its values after or before another read call's, if there is one.
    pub fn order(&self) -> Option<Order> {
        self.rules.iter().find_map(|rule| match rule {
            Setting::Order(order) => Some(*order),
            _ => None,
        })
    }

    pub fn has_few_values(&self) -> bool {
        self.high.abs_diff(self.low) < MOST_SYMBOLS && !self.is_an_index
    }

    pub fn is_a_board(&self) -> bool {
        self.has_few_values()
            && self.tables.iter().any(|table| table.len() > 1 && table[0].len() > 1)
    }

    /// This field's settings that are the same in every plan.
    pub fn common_settings(&self) -> Vec<Setting> {
        let mut settings = vec![Setting::Usual(self.usual.clone())];
        settings.extend(self.is_unbounded.then_some(Setting::Window(self.low, self.high)));
        settings.extend(self.starts_lines.then_some(Setting::StartsLine));
        if let Some(Text { alphabet, words, .. }) = &self.text {
            settings.push(Setting::Alphabet(alphabet.clone()));
            settings.extend(words.iter().cloned().map(Setting::Word));
        }
        settings
    }
}

impl Text {
    fn of(tokens: &[&Token], pattern: &str, are_words: bool) -> Self {
        let texts = || tokens.iter().filter_map(|token| token.text());
        let mut alphabet: BTreeSet<u8> =
            texts().flat_map(str::bytes).filter(u8::is_ascii).collect();
        let is_plain = PLAIN_PATTERN.is_match(pattern);
        // The examples may use only some of the letters that the pattern allows, so the pattern's
        // ranges, such as `a-z`, are added to the alphabet.
        for range in RANGE.find_iter(pattern).filter(|_| is_plain && !pattern.contains('^')) {
            let ends = range.as_str().as_bytes();
            alphabet.extend(ends[0]..=ends[2]);
        }

        let has_a_form = !is_plain && pattern.contains(['|', '(', '[']);
        let is_of_words =
            are_words || has_a_form || alphabet.is_empty() || !texts().all(str::is_ascii);
        let words = texts().unique().take(MOST_WORDS).map(String::from).collect();
        Self { alphabet: alphabet.into_iter().collect(), words, is_of_words }
    }

    /// The letters of the `token`, as indices into the alphabet.
    fn letters(&self, token: &Token) -> Vec<i64> {
        let bytes = token.text().unwrap_or_default().bytes();
        bytes.map(|byte| self.alphabet.binary_search(&byte).unwrap_or(0) as i64).collect()
    }

    /// The words that the `call` reads in an `example`, as indices into [`Self::words`].
    pub fn words_in(&self, example: &Trace, call: ReadCall) -> Vec<i64> {
        let index = |token: &Token| self.words.iter().position(|word| token.text() == Some(word));
        example.tokens_at(call).map(|token| index(token).unwrap_or(0) as i64).collect()
    }
}

/// The distinct `values`, the commonest first.
pub fn by_frequency(values: impl Iterator<Item = i64>) -> Vec<i64> {
    let counts = values.counts();
    counts.keys().copied().sorted_by_key(|value| (Reverse(counts[value]), *value)).collect()
}

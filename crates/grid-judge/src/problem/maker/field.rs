//! What the authors' inputs show of one site: its bounds, its values and, for a text, its letters.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::Distribution;
use super::plan::Setting;
use super::trace::{Site, Token, Trace, Value};

const MOST_USUAL_VALUES: usize = 200;
const MOST_WORDS: usize = 600;
/// A site with no more values than this holds symbols, such as the cells of a board.
const MOST_SYMBOLS: u64 = 10;

/// Single classes, of which the last may repeat: `[1-9][0-9]{0,99}`.
static PLAIN_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\[(?:[^\]\\]|\\.)*\])+(?:\{\d+(?:, ?\d*)?\}|[+*])?$")
        .expect("the pattern is valid")
});
static RANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]").expect("the pattern is valid")
});

/// A site's values in one test case, by line.
pub type Table = Vec<Vec<i64>>;

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The validator's, for a number.
    pub name: String,
    /// The widest bounds that the validator gave, or the authors' own where it gave none.
    pub low: i64,
    pub high: i64,
    pub is_unbounded: bool,
    /// Whether its upper bound follows the rest of the input, as a vertex's does.
    pub is_an_index: bool,
    pub least: i64,
    pub most: i64,
    /// Some of the authors' values, the commonest first.
    pub usual: Vec<i64>,
    pub text: Option<Text>,
    /// Whether it stands for the length of the text at the site before it.
    pub is_a_length: bool,
    /// Its tables, in all the authors' test cases.
    pub tables: Vec<Table>,
    /// The rules that all the authors' inputs keep to.
    pub rules: Vec<Setting>,
    /// 1 if its lists always rise, and −1 if they fall.
    pub slope: i64,
    /// Whether its lists are always 1, 2, 3 and so on.
    pub is_serial: bool,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub alphabet: Vec<u8>,
    pub words: Vec<String>,
    /// Whether it holds commands, fractions or the like, which drawn letters seldom make.
    pub is_of_words: bool,
}

impl Field {
    /// The site's own, and for a text that of its length.
    pub fn of(site: Site, distribution: &Distribution) -> Vec<(Site, Self)> {
        let tokens = distribution.tokens_at(site).collect_vec();
        let label = distribution.examples.iter().find_map(|example| example.labels.get(&site));
        let label = label.cloned().unwrap_or_default();

        if tokens.iter().all(|token| token.number().is_some()) {
            let mut field = Self::of_values(tokens.iter().map(|token| token.size()).collect());
            let low = tokens.iter().map(|token| token.low).min().unwrap_or_default();
            let high = tokens.iter().map(|token| token.high).max().unwrap_or_default();
            // With no bounds given, the checks that follow hold them.
            field.is_unbounded = [i64::MIN, i32::MIN.into()].contains(&low)
                && [i64::MAX, i32::MAX.into()].contains(&high);
            if !field.is_unbounded {
                (field.low, field.high) = (low, high);
            }
            let is_an_index = tokens.iter().any(|token| token.high != high);
            return vec![(site, Self { name: label, is_an_index, ..field })];
        }

        let text = Text::of(
            &tokens,
            &label,
            distribution.has_keywords(site) || distribution.has_fractions(site),
        );
        let letters =
            Self::of_values(tokens.iter().flat_map(|token| text.letters(token)).collect());
        let lengths = Self::of_values(tokens.iter().map(|token| token.size()).collect());
        let high = text.alphabet.len() as i64 - 1;
        vec![
            (site, Self { low: 0, high, text: Some(text), ..letters }),
            (site + 1, Self { is_a_length: true, high: i32::MAX.into(), ..lengths }),
        ]
    }

    fn of_values(values: Vec<i64>) -> Self {
        let (least, most) = values.iter().copied().minmax().into_option().unwrap_or_default();
        let commonest = by_frequency(values.iter().copied()).into_iter().take(1);
        let spread = values.iter().copied().step_by(values.len() / MOST_USUAL_VALUES + 1);
        Self {
            low: least,
            high: most,
            least,
            most,
            usual: commonest.chain(spread).collect(),
            ..Self::default()
        }
    }

    /// What a `token` at its site, or at its text's, adds to its table.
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

    pub fn has_few_values(&self) -> bool {
        self.high.abs_diff(self.low) < MOST_SYMBOLS && !self.is_an_index
    }

    pub fn is_a_board(&self) -> bool {
        self.has_few_values()
            && self.tables.iter().any(|table| table.len() > 1 && table[0].len() > 1)
    }

    /// The settings that every plan shares.
    pub fn common_settings(&self) -> Vec<Setting> {
        let mut settings = vec![Setting::Usual(self.usual.clone())];
        settings.extend(self.is_unbounded.then_some(Setting::Window(self.low, self.high)));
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
        // The authors may use only the first few letters that are allowed.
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

    /// As places in the alphabet.
    fn letters(&self, token: &Token) -> Vec<i64> {
        let bytes = token.text().unwrap_or_default().bytes();
        bytes.map(|byte| self.alphabet.binary_search(&byte).unwrap_or(0) as i64).collect()
    }

    /// The words at `site` in an `example`, as places in its list.
    pub fn words_in(&self, example: &Trace, site: Site) -> Vec<i64> {
        let place = |token: &Token| {
            self.words
                .iter()
                .position(|word| matches!(&token.value, Value::Text(text) if text == word))
        };
        example
            .tokens()
            .filter(|token| token.site == site)
            .map(|token| place(token).unwrap_or(0) as i64)
            .collect()
    }
}

/// Each once, the commonest first.
pub fn by_frequency(values: impl Iterator<Item = i64>) -> Vec<i64> {
    let counts = values
        .counts()
        .into_iter()
        .sorted_by_cached_key(|&(value, count)| (std::cmp::Reverse(count), value));
    counts.map(|(value, _)| value).collect()
}

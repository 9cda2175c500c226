//! An input as the tokens that a validator read.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// One place in a validator's source that reads. The driver's are even, and the next number stands for
/// the length of a text.
pub type Site = u16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub site: Site,
    pub value: Value,
    /// A number's bounds when it was read.
    pub low: i64,
    pub high: i64,
    /// No space stands before it.
    pub is_joined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub index: usize,
}

#[derive(Clone, Default)]
pub struct Trace {
    pub lines: Vec<Vec<Token>>,
    /// A number's name, or a text's pattern.
    pub labels: BTreeMap<Site, String>,
    /// The site that read next, when the validator had asked whether the input ends.
    pub site_after_eof: Option<Site>,
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => out.write_str(text),
        }
    }
}

impl Token {
    pub fn number(&self) -> Option<i64> {
        match self.value {
            Value::Number(number) => Some(number),
            Value::Text(_) => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Number(_) => None,
            Value::Text(text) => Some(text),
        }
    }

    /// A number's value, or a text's length.
    pub fn size(&self) -> i64 {
        self.number().unwrap_or_else(|| self.text().map_or(0, |text| text.chars().count() as i64))
    }
}

impl Trace {
    /// From the driver's records. `None` if they are not whole, or a check has failed.
    pub fn parse(records: &str) -> Option<Self> {
        let mut trace = Self::default();
        let mut line = Vec::new();
        let mut bounds: BTreeMap<Site, (i64, i64)> = BTreeMap::new();
        let mut has_asked_for_the_end = false;
        for record in records.split('\n') {
            let mut fields = record.splitn(3, ' ');
            match (fields.next()?, fields.next().and_then(|it| it.parse().ok()), fields.next()) {
                (kind @ ("t" | "j"), Some(site), Some(text)) => {
                    let (value, (low, high)) = match bounds.get(&site) {
                        Some(&bounds) => (Value::Number(text.parse().ok()?), bounds),
                        None => (Value::Text(text.to_owned()), (0, 0)),
                    };
                    if std::mem::take(&mut has_asked_for_the_end) {
                        trace.site_after_eof.get_or_insert(site);
                    }
                    line.push(Token { site, value, low, high, is_joined: kind == "j" });
                }
                ("b", Some(site), Some(rest)) => {
                    let mut fields = rest.splitn(3, ' ');
                    bounds
                        .insert(site, (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?));
                    trace
                        .labels
                        .entry(site)
                        .or_insert_with(|| fields.next().unwrap_or_default().to_owned());
                }
                ("p", Some(site), Some(pattern)) => {
                    drop(trace.labels.insert(site, pattern.to_owned()))
                }
                ("n", ..) => trace.lines.push(std::mem::take(&mut line)),
                ("e", ..) => has_asked_for_the_end = true,
                (".", ..) => {
                    trace.lines.extend((!line.is_empty()).then_some(line));
                    return Some(trace);
                }
                _ => return None,
            }
        }
        None
    }

    /// For a validator that cannot be driven: each number of the first line has a site of its own,
    /// and so has each run of lines of one length.
    pub fn guess(input: &str) -> Self {
        let mut trace = Self::default();
        let mut site: Site = 0;
        for (number, line) in input.lines().enumerate() {
            let words: Vec<&str> = line.split_whitespace().collect();
            let is_like_the_last = number > 1 && trace.lines[number - 1].len() == words.len();
            site = site.wrapping_add((!is_like_the_last).into());

            let mut tokens = Vec::new();
            for word in &words {
                // A lone word of digits below the first line may be a packed row.
                let is_packed = number > 0
                    && words.len() == 1
                    && word.len() > 1
                    && word.bytes().all(|it| it <= b'1');
                let value = match word.parse::<i64>() {
                    Ok(number) if number.to_string() == *word && !is_packed => {
                        Value::Number(number)
                    }
                    _ => Value::Text((*word).to_owned()),
                };
                site = site.wrapping_add((number == 0).into());
                tokens.push(Token { site, value, low: i64::MIN, high: i64::MAX, is_joined: false });
            }
            trace.lines.push(tokens);
        }
        trace
    }

    /// The input itself.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            for (index, token) in line.iter().enumerate() {
                let space = if index > 0 && !token.is_joined { " " } else { "" };
                let _ = write!(text, "{space}{}", token.value);
            }
            text.push('\n');
        }
        text
    }

    /// What the driver replays.
    pub fn tape(&self) -> String {
        let mut tape = String::new();
        for line in &self.lines {
            for token in line {
                let _ = writeln!(tape, "t {} {}", token.site, token.value);
            }
            tape += "n\n";
        }
        tape
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flatten()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let of_line = |(line, tokens): (usize, &Vec<Token>)| {
            (0..tokens.len()).map(move |index| Place { line, index })
        };
        self.lines.iter().enumerate().flat_map(of_line)
    }

    pub fn places_by_site(&self) -> BTreeMap<Site, Vec<Place>> {
        let mut places: BTreeMap<Site, Vec<Place>> = BTreeMap::new();
        for place in self.places() {
            places.entry(self[place].site).or_default().push(place);
        }
        places
    }

    pub fn first_at(&self, site: Site) -> Option<&Token> {
        self.tokens().find(|token| token.site == site)
    }
}

impl std::ops::Index<Place> for Trace {
    type Output = Token;

    fn index(&self, place: Place) -> &Token {
        &self.lines[place.line][place.index]
    }
}

impl std::ops::IndexMut<Place> for Trace {
    fn index_mut(&mut self, place: Place) -> &mut Token {
        &mut self.lines[place.line][place.index]
    }
}

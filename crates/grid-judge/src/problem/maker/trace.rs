//! An input as the tokens that a validator read.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// The number of one place in a validator's source that reads a token, such as `inf.readInt(1, n)`.
/// The driver's numbers are even. The odd number after a call that reads a text stands for that
/// text's length.
pub type ReadCall = u16;

/// The read call that really reads a token for this `call`. An odd `call` stands for the length of
/// a text, so the result is the call that reads that text. An even `call` is returned unchanged.
pub fn reading_call(call: ReadCall) -> ReadCall {
    call - call % 2
}

/// The call that reads the first token of the `line`.
pub fn first_call(line: &[Token]) -> Option<ReadCall> {
    line.first().map(|token| token.call)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub call: ReadCall,
    pub value: Value,
    /// The bounds that the validator gave when it read the number.
    pub low: i64,
    pub high: i64,
    /// Whether the token follows the one before it with no space between them.
    pub is_joined: bool,
}

/// The position of a token in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub index: usize,
}

/// An input as the tokens that a validator read, by line.
#[derive(Clone, Default)]
pub struct Trace {
    pub lines: Vec<Vec<Token>>,
    /// For each read call, the name that it gives to a number or the pattern that it gives to a
    /// text.
    pub labels: BTreeMap<ReadCall, String>,
    /// The call that read next after the validator had first asked whether the input ends.
    pub call_after_eof: Option<ReadCall>,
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
    /// Parses the driver's records, which `programs/driver/tracer.h` describes. `None` if they are
    /// cut off, or if a check has failed.
    pub fn parse(records: &str) -> Option<Self> {
        let mut trace = Self::default();
        let mut line = Vec::new();
        let mut bounds: BTreeMap<ReadCall, (i64, i64)> = BTreeMap::new();
        let mut has_asked_for_the_end = false;
        for record in records.split('\n') {
            let mut fields = record.splitn(3, ' ');
            let (kind, call) = (fields.next()?, fields.next().and_then(|call| call.parse().ok()));
            match (kind, call, fields.next()) {
                ("t" | "j", Some(call), Some(text)) => {
                    let (value, (low, high)) = match bounds.get(&call) {
                        Some(&bounds) => (Value::Number(text.parse().ok()?), bounds),
                        None => (Value::Text(text.to_owned()), (0, 0)),
                    };
                    if std::mem::take(&mut has_asked_for_the_end) {
                        trace.call_after_eof.get_or_insert(call);
                    }
                    line.push(Token { call, value, low, high, is_joined: kind == "j" });
                }
                ("b", Some(call), Some(rest)) => {
                    let mut fields = rest.splitn(3, ' ');
                    let mut bound = || fields.next()?.parse().ok();
                    bounds.insert(call, (bound()?, bound()?));
                    let name = fields.next().unwrap_or_default();
                    trace.labels.entry(call).or_insert_with(|| name.to_owned());
                }
                ("p", Some(call), Some(pattern)) => {
                    drop(trace.labels.insert(call, pattern.to_owned()))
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

    /// Guesses a trace, for a validator that the driver cannot run. Each number of the first line
    /// gets a read call of its own, and so does each run of lines with equally many words.
    pub fn guess(input: &str) -> Self {
        let mut trace = Self::default();
        let mut call: ReadCall = 0;
        for (number, line) in input.lines().enumerate() {
            let words: Vec<&str> = line.split_whitespace().collect();
            let is_like_the_last = number > 1 && trace.lines[number - 1].len() == words.len();
            call = call.wrapping_add((!is_like_the_last).into());

            let mut tokens = Vec::new();
            for word in &words {
                // A lone word of zeros and ones below the first line may be a board's row.
                let is_alone = number > 0 && words.len() == 1;
                let is_packed = is_alone && word.len() > 1 && word.bytes().all(|byte| byte <= b'1');
                let value = match word.parse::<i64>() {
                    Ok(number) if number.to_string() == *word && !is_packed => {
                        Value::Number(number)
                    }
                    _ => Value::Text((*word).to_owned()),
                };
                call = call.wrapping_add((number == 0).into());
                tokens.push(Token { call, value, low: i64::MIN, high: i64::MAX, is_joined: false });
            }
            trace.lines.push(tokens);
        }
        trace
    }

    /// The text of the input.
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

    /// The tokens in the form that the driver's `replay` request takes.
    pub fn tape(&self) -> String {
        let mut tape = String::new();
        for line in &self.lines {
            for token in line {
                let _ = writeln!(tape, "t {} {}", token.call, token.value);
            }
            tape += "n\n";
        }
        tape
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flatten()
    }

    pub fn token_count(&self) -> usize {
        self.tokens().count()
    }

    pub fn tokens_at(&self, call: ReadCall) -> impl Iterator<Item = &Token> {
        self.tokens().filter(move |token| token.call == call)
    }

    /// The call that starts each line, which is `None` for an empty one.
    pub fn first_calls(&self) -> impl Iterator<Item = Option<ReadCall>> {
        self.lines.iter().map(|line| first_call(line))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let of_line = |(line, tokens): (usize, &Vec<Token>)| {
            (0..tokens.len()).map(move |index| Place { line, index })
        };
        self.lines.iter().enumerate().flat_map(of_line)
    }

    pub fn places_by_call(&self) -> BTreeMap<ReadCall, Vec<Place>> {
        let mut places: BTreeMap<ReadCall, Vec<Place>> = BTreeMap::new();
        for place in self.places() {
            places.entry(self[place].call).or_default().push(place);
        }
        places
    }

    pub fn first_at(&self, call: ReadCall) -> Option<&Token> {
        self.tokens_at(call).next()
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

//! Python's `[row] * n`, which holds one row n times, rewritten to make n rows.

use std::ops::Range;

use super::{Code, Edit, Odds};
use crate::language::source::tokens::{Kind, Syntax, closing};

/// The tokens that can start a value which can be changed in place, such as a list.
const MUTABLE: &[&str] = &["[", "{", "list", "set", "dict", "deque", "defaultdict", "bytearray"];

/// One edit for each line that repeats a row.
pub fn by_line(code: &Code<'_>) -> Vec<Edit> {
    if code.syntax != Syntax::Python {
        return Vec::new();
    }

    let mut edits = Vec::new();
    for line in code.lines() {
        let replacements: Vec<_> = line.filter_map(|open| as_comprehension(code, open)).collect();
        if !replacements.is_empty() {
            edits.push(Edit::of_several(replacements, Odds::Best));
        }
    }
    edits
}

/// What replaces the `] * n` of the list that starts at `open`, if it repeats one row.
fn as_comprehension(code: &Code<'_>, open: usize) -> Option<(Range<usize>, String)> {
    let starts_line = open == 0 || code.ends_line(open - 1);
    let is_list = code.near(open, 0) == "[" && (starts_line || !code.follows_a_value(open));
    if !is_list || !MUTABLE.contains(&code.near(open, 1)) {
        return None;
    }
    let close = closing(&code.tokens, open)?;
    if code.near(close, 1) != "*" || !is_one_value(code, open + 1..close) {
        return None;
    }

    let count = operand(code, close + 2)?;
    if code.tokens[close].line != code.tokens[count.end - 1].line {
        return None;
    }
    let text = &code.source[code.span(count.clone())];
    let is_bracketed =
        text.starts_with('(') && closing(&code.tokens, count.start) == Some(count.end - 1);
    let range = if is_bracketed { format!("range{text}") } else { format!("range({text})") };
    Some((code.span(close..count.end), format!(" for _ in {range}]")))
}

fn is_one_value(code: &Code<'_>, tokens: Range<usize>) -> bool {
    code.top_level(tokens).into_iter().all(|index| !matches!(code.near(index, 0), "," | "for"))
}

/// The tokens of the factor that starts at `first`, such as `n`, `(n + 1)` or `len(a[0])`.
fn operand(code: &Code<'_>, first: usize) -> Option<Range<usize>> {
    let mut last = match code.tokens.get(first)? {
        token if token.text == "(" => closing(&code.tokens, first)?,
        token if matches!(token.kind, Kind::Word | Kind::Number) => first,
        _ => return None,
    };
    while !code.ends_line(last) {
        last = match code.near(last, 1) {
            "(" | "[" => closing(&code.tokens, last + 1)?,
            "." | "**" => return None,
            _ => break,
        };
    }
    Some(first..last + 1)
}

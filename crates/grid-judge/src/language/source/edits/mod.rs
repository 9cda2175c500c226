//! Small mechanical edits of a source. They mirror the mistakes that people make, and so one of
//! them may be the repair.
//!
//! The edits work on tokens, so strings and comments are never edited. Many of the edited sources
//! do not compile.

mod lists;
mod names;
mod numbers;
mod operators;
mod repeats;
mod sizes;
mod statements;
#[cfg(test)]
mod tests;
pub mod wide;

use std::ops::Range;

use itertools::Itertools;

use super::tokens::{Kind, Syntax, Token, closing, tokens};

/// How likely an edit is to repair a mistake. The likeliest are tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    Best,
    Good,
    Fair,
    Slim,
    Remote,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Replacement {
    span: Range<usize>,
    text: String,
}

/// A change to a source at one place or several. Every line keeps its number.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The replacements are in the order of the source, and do not overlap.
    replacements: Vec<Replacement>,
    pub odds: Odds,
}

impl Edit {
    fn new(span: Range<usize>, text: impl Into<String>, odds: Odds) -> Self {
        Self::of_several([(span, text.into())], odds)
    }

    fn of_several(
        replacements: impl IntoIterator<Item = (Range<usize>, String)>,
        odds: Odds,
    ) -> Self {
        let replacements = replacements.into_iter().map(|(span, text)| Replacement { span, text });
        Self {
            replacements: replacements
                .sorted_by_cached_key(|change| (change.span.start, change.span.end))
                .collect(),
            odds,
        }
    }

    /// One edit that makes all of these `edits`, which must not overlap.
    pub fn joined(edits: &[Self]) -> Self {
        let replacements = edits.iter().flat_map(|edit| edit.replacements.clone());
        Self::of_several(replacements.map(|change| (change.span, change.text)), Odds::Best)
    }

    pub fn apply(&self, source: &str) -> String {
        let mut edited = source.to_owned();
        for Replacement { span, text } in self.replacements.iter().rev() {
            edited.replace_range(span.clone(), text);
        }
        edited
    }

    /// Each text of the `source` that this edit replaces, with the text that takes its place.
    pub fn changes<'a>(&'a self, source: &'a str) -> Vec<(&'a str, &'a str)> {
        self.replacements.iter().map(|it| (&source[it.span.clone()], it.text.as_str())).collect()
    }

    /// The numbers of the lines that this edit changes.
    pub fn lines(&self, source: &str) -> Vec<usize> {
        let line = |change: &Replacement| 1 + source[..change.span.start].matches('\n').count();
        self.replacements.iter().map(line).dedup().collect()
    }
}

/// Every edit of `source`, each once, the likeliest first.
pub fn edits(source: &str, syntax: Syntax) -> Vec<Edit> {
    let code = Code::new(source, syntax);
    let mut edits = Vec::new();
    edits.extend(operators::edits(&code));
    edits.extend(numbers::edits(&code));
    edits.extend(names::edits(&code));
    edits.extend(statements::edits(&code));
    edits.extend(repeats::edits(&code, &edits));

    // Someone who writes `[row] * n` once usually writes every table that way. So besides the edit
    // for each line, there is one edit that repairs all of those lines together.
    let rows = lists::by_line(&code);
    edits.extend(rows.iter().cloned());
    edits.push(Edit::joined(&rows));

    let is_sound = |edit: &Edit| {
        let keeps_lines = |change: &Replacement| {
            !source[change.span.clone()].contains('\n') && !change.text.contains('\n')
        };
        let are_apart =
            edit.replacements.iter().tuple_windows().all(|(a, b)| a.span.end <= b.span.start);
        let changes =
            edit.replacements.iter().any(|change| source[change.span.clone()] != change.text);
        changes && are_apart && edit.replacements.iter().all(keeps_lines)
    };
    edits.retain(is_sound);
    // The sort is stable, so edits with equal odds stay in the order in which they were added. For
    // `0 < x`, the operator edit `0 <= x` then comes before the less natural number edit `-1 < x`.
    edits.sort_by_cached_key(|edit| edit.odds);
    edits.into_iter().unique_by(|edit| edit.replacements.clone()).collect()
}

/// For each line with Python's `[row] * n`, the edit that makes n rows in its place.
pub fn separate_rows(source: &str, syntax: Syntax) -> Vec<Edit> {
    lists::by_line(&Code::new(source, syntax))
}

/// A source, with the tokens that may be edited.
pub(crate) struct Code<'a> {
    source: &'a str,
    syntax: Syntax,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    fn new(source: &'a str, syntax: Syntax) -> Self {
        let all = tokens(source, syntax);
        let is_preamble = |line: &[Token<'_>]| match line[0].text {
            "#" => line.get(1).is_none_or(|word| word.text != "define"),
            first => {
                ["import", "from", "package"].contains(&first)
                    || first == "using" && line.len() <= 4
            }
        };
        let lines = all.chunk_by(|a, b| a.line == b.line).filter(|line| !is_preamble(line));
        Self { source, syntax, tokens: lines.flatten().copied().collect() }
    }

    /// The text of the token `by` places from `index`, or nothing.
    pub fn near(&self, index: usize, by: isize) -> &'a str {
        let token = index.checked_add_signed(by).and_then(|index| self.tokens.get(index));
        token.map_or("", |token| token.text)
    }

    /// The indices of each line's tokens.
    fn lines(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let lines = self.tokens.chunk_by(|a, b| a.line == b.line).map(|line| {
            start += line.len();
            start - line.len()..start
        });
        lines.collect()
    }

    fn ends_line(&self, index: usize) -> bool {
        self.tokens.get(index + 1).is_none_or(|next| next.line != self.tokens[index].line)
    }

    /// Whether a value may end with this token, so that a `-` after it subtracts.
    fn ends_a_value(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        match token.kind {
            Kind::Mark => matches!(token.text, ")" | "]"),
            Kind::Word => !names::is_keyword(token.text),
            Kind::Number | Kind::Literal => true,
        }
    }

    fn follows_a_value(&self, index: usize) -> bool {
        index > 0 && self.ends_a_value(index - 1)
    }

    /// The indices in the range `tokens` that are not inside a pair of brackets within that range.
    /// For each outermost pair, the opening bracket is included, but its contents and its closing
    /// bracket are skipped.
    pub fn top_level(&self, tokens: Range<usize>) -> Vec<usize> {
        let mut top_level = Vec::new();
        let mut index = tokens.start;
        while index < tokens.end {
            top_level.push(index);
            if matches!(self.near(index, 0), "(" | "[" | "{") {
                index = closing(&self.tokens, index).unwrap_or(tokens.end);
            }
            index += 1;
        }
        top_level
    }

    /// The source from the first of these tokens to the last.
    fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }
}

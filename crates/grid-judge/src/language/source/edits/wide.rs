//! A copy of a source with 64-bit integers in place of `int`. It keeps every line's number.
//!
//! The rewriting works on tokens and knows nothing about types, so the copy may fail to build. In
//! that case the judge draws no conclusion about overflow.

use std::ops::Range;

use super::{Code, Edit, Odds};
use crate::language::source::tokens::{Kind, Syntax, Token, closing};

/// The widened copy may print this text on stderr, followed by a line number. That is the first
/// line on which a value did not fit in an `int`.
pub const OVERFLOW_MARK: &str = "overflow on line ";

/// Changes to the tokens of one source.
pub(crate) struct Rewriter<'a> {
    pub code: Code<'a>,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        Self { code: Code::new(source, syntax), replacements: Vec::new() }
    }

    pub fn replace(&mut self, index: usize, text: impl Into<String>) {
        self.replacements.push((self.code.tokens[index].span(), text.into()));
    }

    /// Puts `before` and `after` around these `tokens`. If the same tokens are wrapped twice, the
    /// first call gives the outer pair.
    pub fn wrap(&mut self, tokens: Range<usize>, before: &str, after: &str) {
        let Range { start, end } = self.code.span(tokens);
        self.replacements.push((start..start, before.to_owned()));
        self.replacements.insert(0, (end..end, after.to_owned()));
    }

    /// What stands between the commas in the bracket at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let Some(close) = closing(&self.code.tokens, open) else {
            return Vec::new();
        };
        self.split(open + 1..close, |text| text == ",")
    }

    /// Splits these `tokens` at each separator that is outside all brackets. Empty parts are
    /// dropped.
    pub fn split(
        &self,
        tokens: Range<usize>,
        is_separator: impl Fn(&str) -> bool,
    ) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = tokens.start;
        for index in self.code.top_level(tokens.clone()) {
            if is_separator(self.code.near(index, 0)) {
                runs.push(start..index);
                start = index + 1;
            }
        }
        runs.push(start..tokens.end);
        runs.retain(|run| !run.is_empty());
        runs
    }

    pub fn finish(self) -> String {
        Edit::of_several(self.replacements, Odds::Best).apply(self.code.source)
    }
}

/// Whether a token is a decimal integer with no suffix.
pub(crate) fn is_a_plain_integer(token: &Token<'_>) -> bool {
    token.kind == Kind::Number && token.text.bytes().all(|byte| byte.is_ascii_digit())
}

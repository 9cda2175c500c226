//! The tokens of a Java, C or C++ source, with the little grammar that placing probes needs.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use crate::language::source::tokens::{Kind, Syntax, Token, closing, tokens};

/// The indices of some tokens in a row.
pub type Span = Range<usize>;

pub struct Code<'a> {
    pub source: &'a str,
    pub is_java: bool,
    /// All but the preprocessor's directives.
    pub tokens: Vec<Token<'a>>,
    /// The tokens that follow the name in each `#define`.
    pub macros: HashMap<&'a str, Vec<Token<'a>>>,
}

/// What a macro stands for, where a statement starts with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MacroRole {
    /// The head of a loop, which a body follows.
    Loop,
    /// A whole statement, which needs no semicolon.
    Statement,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        let mut code = Self {
            source,
            is_java: syntax == Syntax::Java,
            tokens: vec![],
            macros: HashMap::new(),
        };
        let mut rest = tokens(source, syntax).into_iter().peekable();
        while let Some(token) = rest.next() {
            if token.text != "#" {
                code.tokens.push(token);
                continue;
            }
            let mut directive = Vec::new();
            let mut last_line = token.line;
            while let Some(next) = rest.next_if(|next| next.line <= last_line) {
                if next.text == "\\" { last_line += 1 } else { directive.push(next) }
            }
            if let [Token { text: "define", .. }, name, definition @ ..] = &directive[..] {
                code.macros.insert(name.text, definition.to_vec());
            }
        }
        code
    }

    /// The text of a token, or nothing past the end.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |previous| self.at(previous))
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == Kind::Word)
    }

    /// The source of these tokens on one line, with no comments.
    pub fn text(&self, span: Span) -> String {
        let mut text = String::new();
        for index in span.clone() {
            if index > span.start && self.tokens[index - 1].end() < self.tokens[index].start {
                text.push(' ');
            }
            text += self.at(index);
        }
        text
    }

    /// The index after a token or, if that opens a bracket, after the one that closes it.
    pub fn after(&self, index: usize) -> usize {
        match self.at(index) {
            "(" | "[" | "{" => closing(&self.tokens, index).unwrap_or(self.tokens.len()) + 1,
            _ => index + 1,
        }
    }

    /// What lies within the brackets that open at `open`.
    pub fn inside(&self, open: usize) -> Span {
        open + 1..(self.after(open) - 1).max(open + 1)
    }

    /// Those tokens of `span` that are in no bracket within it. An opening one stands for its pair.
    pub fn top_level(&self, span: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(span.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < span.end)
    }

    /// The first top-level token of `span` that is one of the `texts`.
    pub fn find(&self, span: Span, texts: &[&str]) -> Option<usize> {
        self.top_level(span).find(|&index| texts.contains(&self.at(index)))
    }

    /// The parts of `span` between its top-level `separator`s.
    pub fn split(&self, span: Span, separator: &str) -> Vec<Span> {
        let ends = self.top_level(span.clone()).filter(|&index| self.at(index) == separator);
        let mut start = span.start;
        ends.chain([span.end]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    pub fn macro_role(&self, name: &str) -> Option<MacroRole> {
        let texts = self.macros.get(name)?.iter().map(|token| token.text).collect_vec();
        let body = match texts[..] {
            ["(", ..] => &texts[texts.iter().position(|&text| text == ")")? + 1..],
            _ => &texts[..],
        };
        let is_a_loop = |word: &str| matches!(word, "for" | "while");
        let names_a_loop = |word: &str| {
            self.macros.get(word).is_some_and(|other| other.iter().any(|it| is_a_loop(it.text)))
        };
        match body {
            [.., ";" | "}"] => Some(MacroRole::Statement),
            [first, "(", rest @ ..] if is_a_loop(first) || names_a_loop(first) => {
                // Nothing may follow the brackets, or the macro has its own body.
                let definition = &self.macros[name];
                let open = definition.len() - rest.len() - 1;
                (closing(definition, open)? + 1 == definition.len()).then_some(MacroRole::Loop)
            }
            _ => None,
        }
    }
}

//! Cutting source code into tokens, just well enough to edit it and to find its classes.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

/// The languages whose tokens we know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Java,
    JavaScript,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A string or a character.
    Literal,
    Number,
    /// A name or a keyword.
    Word,
    /// An operator or punctuation.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The offset of the token in the source, in bytes.
    pub start: usize,
    /// The number of the line, counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }
}

const C_COMMENT: &str = r"//[^\n]*|/\*[\s\S]*?\*/";
const QUOTED: &str = r#""(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'"#;
const NUMBER: &str = r"\d(?:[eE][+-]\d|'\d|[\w.])*";
const WORD: &str = r"(?:[\w$]|[^\x00-\x7f])+";
const MARK: &str =
    r"===|!==|<<=|>>=|\.\.\.|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|<<|>>|->|=>|::|//|\*\*|\S";

/// The pattern of one token. Its first group matches a comment, and the others match each [`Kind`]
/// in order.
fn pattern(comment: &str, long_literal: &str) -> Regex {
    let groups = format!("({comment})|({long_literal}|{QUOTED})|({NUMBER})|({WORD})|({MARK})");
    Regex::new(&groups).expect("the pattern is valid")
}

static C: LazyLock<Regex> = LazyLock::new(|| pattern(C_COMMENT, r#"R"\([\s\S]*?\)""#));
static JAVA: LazyLock<Regex> = LazyLock::new(|| pattern(C_COMMENT, r#""""[\s\S]*?""""#));
/// A regular expression counts as a literal where it plainly is one: when it starts with `\` or `[`.
static JAVASCRIPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(C_COMMENT, r"`(?:\\[\s\S]|[^`\\])*`|/[\\\[][^/\n]*/[gm]*"));
static PYTHON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"#[^\n]*", r#""""[\s\S]*?"""|'''[\s\S]*?'''"#));

/// All of `text` but its comments and white space.
pub fn tokens(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let pattern = match syntax {
        Syntax::C => &C,
        Syntax::Java => &JAVA,
        Syntax::JavaScript => &JAVASCRIPT,
        Syntax::Python => &PYTHON,
    };

    let mut tokens = Vec::new();
    let mut line = 1;
    let mut counted_to = 0;
    for groups in pattern.captures_iter(text) {
        let kinds = [Kind::Literal, Kind::Number, Kind::Word, Kind::Mark];
        for (group, kind) in groups.iter().skip(2).zip(kinds) {
            let Some(found) = group else { continue };
            line += text[counted_to..found.start()].matches('\n').count();
            counted_to = found.start();
            tokens.push(Token { kind, text: found.as_str(), start: found.start(), line });
        }
    }
    tokens
}

/// Whether any of the `names` is a token of `text`.
pub fn mentions(text: &str, syntax: Syntax, names: &[&str]) -> bool {
    tokens(text, syntax).iter().any(|token| names.contains(&token.text))
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token<'_>], open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return Some(index);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(Syntax::C, "a<=1e+9/*x*/;// y\n'\"'", "a <= 1e+9 ; '\"'")]
    #[case(Syntax::Python, "a//2 # b\n'''c\nd'''", "a // 2 '''c\nd'''")]
    #[case(Syntax::JavaScript, "`${a+1}`===1n", "`${a+1}` === 1n")]
    #[case(Syntax::Java, "말[i++]", "말 [ i ++ ]")]
    fn comments_go_and_literals_stay_whole(
        #[case] syntax: Syntax,
        #[case] text: &str,
        #[case] expected: &str,
    ) {
        assert_eq!(tokens(text, syntax).iter().map(|token| token.text).join(" "), expected);
    }

    #[test]
    fn lines_are_counted_through_comments() {
        let lines = tokens("a\n/*\n*/ b\nc", Syntax::C).iter().map(|it| it.line).collect_vec();
        assert_eq!(lines, [1, 3, 4]);
    }
}

//! Edits that put one operator or keyword in place of another, or negate a condition.

use super::Odds::{Best, Fair, Good, Remote, Slim};
use super::{Code, Edit, Odds};
use crate::language::source::tokens::{Kind, Syntax};

/// Pairs of tokens that people mix up. Each is tried in place of the other.
const MIXED_UP: &[(&str, &str, Odds)] = &[
    ("<", "<=", Best),
    (">", ">=", Best),
    ("==", "!=", Good),
    ("===", "!==", Good),
    ("<", ">", Fair),
    ("<=", ">=", Fair),
    ("<", ">=", Fair),
    (">", "<=", Fair),
    ("==", "<=", Slim),
    ("==", ">=", Slim),
    ("!=", "<", Slim),
    ("!=", ">", Slim),
    ("==", "<", Remote),
    ("==", ">", Remote),
    ("+", "-", Best),
    ("+", "*", Fair),
    ("/", "//", Fair),
    ("+=", "-=", Slim),
    ("+=", "|=", Fair),
    ("++", "--", Slim),
    ("&", "|", Good),
    ("&&", "||", Best),
    ("and", "or", Best),
    ("true", "false", Good),
    ("True", "False", Good),
    ("break", "continue", Best),
    ("min", "max", Good),
    ("pop", "popleft", Good),
    ("pop", "shift", Fair),
    ("append", "appendleft", Slim),
    ("front", "back", Fair),
    ("poll", "pollLast", Fair),
    ("Number", "BigInt", Slim),
];

/// Pairs of tokens of which only the first is replaced by the second.
const ONE_WAY: &[(&str, &str, Odds)] = &[
    ("+=", "=", Good),
    ("|=", "=", Fair),
    ("elif", "if", Good),
    ("return", "continue", Fair),
    ("break", "return", Slim),
];

/// The tokens that may stand just before a condition.
const BEFORE_CONDITION: &[&str] = &["&&", "||", "and", "or", "if", "elif", "while"];

pub fn edits(code: &Code<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        if token.kind == Kind::Literal || is_generic_bracket(code, index) || is_sign(code, index) {
            continue;
        }
        let both_ways = MIXED_UP
            .iter()
            .flat_map(|&(one, other, odds)| [(one, other, odds), (other, one, odds)]);
        for (from, to, odds) in both_ways.chain(ONE_WAY.iter().copied()) {
            if token.text == from && (to != "//" || code.syntax == Syntax::Python) {
                edits.push(Edit::new(token.span(), to, odds));
            }
        }
        edits.extend(assignment(code, index));
        edits.extend(branching(code, index));
        edits.extend(negation(code, index));
    }
    edits
}

/// Whether the token at `index` is a `<` or `>` around a type, as in `queue<State>`. It is taken
/// for one if the name before the `<` is a known container or a Java class.
fn is_generic_bracket(code: &Code<'_>, index: usize) -> bool {
    const CONTAINERS: &[&str] =
        &["vector", "queue", "deque", "pair", "tuple", "set", "map", "array", "stack"];
    let is_type = |name: &str| {
        let is_class = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        CONTAINERS.contains(&name) || is_class && code.syntax == Syntax::Java
    };
    let opens = |at: usize| code.near(at, 0) == "<" && is_type(code.near(at, -1));
    let in_statement =
        (0..index).rev().take_while(|&at| !matches!(code.near(at, 0), ";" | "{" | "}" | "("));
    opens(index) || code.near(index, 0) == ">" && in_statement.into_iter().any(opens)
}

/// Whether the token at `index` is the sign of a number. Signs are edited together with their
/// numbers, and not as operators.
fn is_sign(code: &Code<'_>, index: usize) -> bool {
    let precedes_number = code.tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Number);
    code.near(index, 0) == "-" && precedes_number && !code.follows_a_value(index)
}

/// The edits for an `=` where `+=`, `|=` or `==` was meant.
fn assignment(code: &Code<'_>, index: usize) -> Vec<Edit> {
    if code.near(index, 0) != "=" {
        return Vec::new();
    }
    let to = |text: &str, odds: Odds| Edit::new(code.tokens[index].span(), text, odds);
    let is_declaration =
        index >= 2 && code.tokens[index - 2].kind == Kind::Word && !code.ends_line(index - 2);

    let line =
        code.tokens[..index].iter().rev().take_while(|token| token.line == code.tokens[index].line);
    let depth: isize =
        line.map(|token| isize::from(token.text == "(") - isize::from(token.text == ")")).sum();
    match code.near(index, -1) {
        _ if is_declaration => Vec::new(),
        _ if depth > 0 => vec![to("==", Fair)],
        "]" => vec![to("+=", Good), to("|=", Slim)],
        _ => vec![to("+=", Slim)],
    }
}

/// The edits that add a missing `else`, or remove a needless one.
fn branching(code: &Code<'_>, index: usize) -> Option<Edit> {
    let token = &code.tokens[index];
    match (code.near(index, -1), token.text) {
        ("else", "if") => Some(Edit::new(code.span(index - 1..index + 1), "if", Good)),
        (_, "if") if code.syntax == Syntax::Python => Some(Edit::new(token.span(), "elif", Slim)),
        ("}" | ";", "if") => Some(Edit::new(token.span(), "else if", Slim)),
        _ => None,
    }
}

fn negation(code: &Code<'_>, index: usize) -> Option<Edit> {
    let token = &code.tokens[index];
    let not = if code.syntax == Syntax::Python { "not " } else { "!" };
    let opens_condition = BEFORE_CONDITION.contains(&code.near(index, -1))
        || code.near(index, -1) == "(" && BEFORE_CONDITION.contains(&code.near(index, -2));
    match token.text {
        "!" | "not" => Some(Edit::new(token.start..code.tokens.get(index + 1)?.start, "", Good)),
        "in" if code.near(index, -1) != "not" => Some(Edit::new(token.span(), "not in", Fair)),
        _ if opens_condition && token.kind == Kind::Word => {
            Some(Edit::new(token.start..token.start, not, Fair))
        }
        _ => None,
    }
}

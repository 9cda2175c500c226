//! Edits that put one variable in place of another, or swap two.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::Odds::{Best, Fair, Good, Remote, Slim};
use super::{Code, Edit, Odds};
use crate::language::source::tokens::{Kind, Syntax, closing};

const KEYWORDS: &str = "and as auto bool boolean break byte case catch char class const constexpr continue def \
    define default do double elif else endl false False final float for function global if in inline int is lambda \
    let long new None nonlocal not null NULL nullptr of or pass private public return self short signed sizeof static \
    std struct switch this throw throws true True try typedef unsigned var void while cin cout sys System";

/// A plain variable is replaced by an unrelated one only if that one appears within this many lines
/// of it.
const NEAR_LINES: usize = 2;

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// Whether the token at `index` is a name that is no keyword, no function and no class.
fn is_variable(code: &Code<'_>, index: usize) -> bool {
    let token = &code.tokens[index];
    let is_class =
        token.text.starts_with(char::is_uppercase) && token.text.contains(char::is_lowercase);
    let is_type = code.tokens.get(index + 1).is_some_and(|next| {
        next.kind == Kind::Word && next.line == token.line && !is_keyword(next.text)
    });
    token.kind == Kind::Word
        && !is_keyword(token.text)
        && !is_class
        && !is_type
        && !matches!(code.near(index, 1), "(" | "::")
}

/// Whether the token at `index` is a variable, at a place other than its declaration.
pub fn is_used_variable(code: &Code<'_>, index: usize) -> bool {
    let before = code.near(index, -1);
    let follows_type = index > 0
        && code.syntax != Syntax::Python
        && code.tokens[index - 1].kind == Kind::Word
        && !matches!(before, "return" | "else" | "of" | "in");
    is_variable(code, index) && !follows_type
}

/// How a variable is used at one place. Only a variable that is used in the same way can replace
/// it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Use<'a> {
    name: &'a str,
    is_indexed: bool,
    is_field: bool,
}

impl<'a> Use<'a> {
    fn at(code: &Code<'a>, index: usize) -> Self {
        Self {
            name: code.near(index, 0),
            is_indexed: code.near(index, 1) == "[",
            is_field: matches!(code.near(index, -1), "." | "->"),
        }
    }

    fn can_replace(self, other: Self) -> bool {
        self.name != other.name
            && (self.is_indexed, self.is_field) == (other.is_indexed, other.is_field)
    }
}

/// The pairs of names that a source uses together, such as `w, h` or `[row][col]`. Two names are
/// also a pair if they stand between the same tokens on one line or on adjacent lines.
struct Partners<'a>(HashSet<[&'a str; 2]>);

impl<'a> Partners<'a> {
    fn new(code: &Code<'a>, variables: &[usize]) -> Self {
        let mut pairs = Vec::new();
        for (&one, &other) in variables.iter().tuple_windows() {
            let between =
                (one + 1..other).map(|index| code.near(index, 0)).filter(|it| !is_keyword(it));
            if matches!(between.collect_vec()[..], [","] | [">>"] | ["]", "["] | [",", "&"]) {
                pairs.push([one, other]);
            }
        }

        // Two variables on the same or adjacent lines are also a pair if the tokens beside them are
        // the same apart from variable names. An example is `x` and `y` in `(x < n) && (y < m)`.
        let shape = |index: usize| if is_variable(code, index) { "" } else { code.near(index, 0) };
        for [&one, &other] in variables.iter().array_combinations() {
            let is_close = code.tokens[other].line - code.tokens[one].line <= 1;
            let around = |index: usize| {
                (index.saturating_sub(2)..(index + 2).min(code.tokens.len())).map(shape)
            };
            if is_close && around(one).skip(1).eq(around(other).skip(1)) {
                pairs.push([one, other]);
            }
        }
        let names = pairs.into_iter().map(|pair| pair.map(|index| code.near(index, 0)));
        Self(names.flat_map(|[one, other]| [[one, other], [other, one]]).collect())
    }

    /// How likely it is that `one` and `other` were mixed up, or `None` if nothing relates the two
    /// names.
    fn odds(&self, one: &str, other: &str) -> Option<Odds> {
        match (self.0.contains(&[one, other]), look_alike(one, other)) {
            (true, true) => Some(Best),
            (true, false) => Some(Good),
            (false, true) => Some(Fair),
            (false, false) => None,
        }
    }
}

/// Whether two names look like a pair, as `nx` and `ny`, `x` and `nx`, or `nextRow` and `nextCol`
/// do. Two single letters do not count.
fn look_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(str::to_lowercase);
    let common_start = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let common_end = one.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
    let shorter = one.chars().count().min(other.chars().count());
    let common = common_start.max(common_end);
    common > 0 && 2 * common >= shorter
}

pub fn edits(code: &Code<'_>) -> Vec<Edit> {
    let variables = (0..code.tokens.len()).filter(|&index| is_variable(code, index)).collect_vec();
    let partners = Partners::new(code, &variables);

    let mut edits = Vec::new();
    for &index in variables.iter().filter(|&&index| is_used_variable(code, index)) {
        edits.extend(replacements(code, index, &variables, &partners));
    }
    for line in code.lines() {
        let on_line = variables.iter().copied().filter(|index| line.contains(index)).collect_vec();
        edits.extend(swaps(code, &on_line, &partners));
    }
    for index in 0..code.tokens.len() {
        edits.extend(swapped_brackets(code, index));
        edits.extend(swapped_arguments(code, index));
    }
    edits
}

fn replacements(
    code: &Code<'_>,
    index: usize,
    variables: &[usize],
    partners: &Partners<'_>,
) -> Vec<Edit> {
    let token = &code.tokens[index];
    let own = Use::at(code, index);
    let mut edits = Vec::new();
    for &other in variables.iter().filter(|&&other| Use::at(code, other).can_replace(own)) {
        let name = code.near(other, 0);
        let is_near = code.tokens[other].line.abs_diff(token.line) <= NEAR_LINES;
        let unrelated =
            if own.is_indexed || own.is_field { Some(Slim) } else { is_near.then_some(Remote) };
        edits.extend(
            partners
                .odds(own.name, name)
                .or(unrelated)
                .map(|odds| Edit::new(token.span(), name, odds)),
        );
    }

    // An index may have been meant to be `0`. This edit gets the lowest odds, because people write
    // a variable for a constant less often than a constant for a variable.
    if !own.is_indexed && !own.is_field && code.near(index, -1) == "[" {
        edits.push(Edit::new(token.span(), "0", Remote));
    }
    edits
}

/// The edits that swap two names all along a line, or at two neighbouring places on it.
fn swaps(code: &Code<'_>, on_line: &[usize], partners: &Partners<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let uses = on_line.iter().map(|&index| Use::at(code, index)).unique().collect_vec();
    for [one, other] in uses.into_iter().array_combinations().filter(|[a, b]| a.can_replace(*b)) {
        let odds = partners.odds(one.name, other.name).map_or(Slim, |odds| odds.max(Good));
        let is_either = |index: &usize| [one.name, other.name].contains(&code.near(*index, 0));
        let places = on_line.iter().copied().filter(is_either).collect_vec();
        let swap = |places: &[usize]| {
            let swapped =
                |index: usize| if code.near(index, 0) == one.name { other.name } else { one.name };
            Edit::of_several(
                places.iter().map(|&place| (code.tokens[place].span(), swapped(place).to_owned())),
                odds,
            )
        };

        edits.push(swap(&places));
        edits.extend(
            places
                .windows(2)
                .filter(|pair| code.near(pair[0], 0) != code.near(pair[1], 0))
                .map(swap),
        );
    }
    edits
}

fn exchange(code: &Code<'_>, one: Range<usize>, other: Range<usize>, odds: Odds) -> Option<Edit> {
    let has_literal =
        code.tokens[one.start..other.end].iter().any(|token| token.kind == Kind::Literal);
    if one.is_empty() || other.is_empty() || has_literal {
        return None;
    }
    let [one, other] = [one, other].map(|tokens| code.span(tokens));
    let text = |span: &Range<usize>| code.source[span.clone()].to_owned();
    Some(Edit::of_several([(one.clone(), text(&other)), (other, text(&one))], odds))
}

/// The edit that turns `[a][b]` into `[b][a]`.
fn swapped_brackets(code: &Code<'_>, open: usize) -> Option<Edit> {
    let close = (code.near(open, 0) == "[").then(|| closing(&code.tokens, open))??;
    let next_close = (code.near(close, 1) == "[").then(|| closing(&code.tokens, close + 1))??;
    exchange(code, open + 1..close, close + 2..next_close, Fair)
}

/// The edits that turn `(a, b)` into `(b, a)`, for each two neighbours in a short list.
fn swapped_arguments(code: &Code<'_>, open: usize) -> Vec<Edit> {
    const LONGEST_LIST: usize = 5;
    let is_open = matches!(code.near(open, 0), "(" | "[" | "{");
    let Some(close) = is_open.then(|| closing(&code.tokens, open)).flatten() else {
        return Vec::new();
    };

    let mut borders = vec![open];
    borders.extend(
        code.top_level(open + 1..close).into_iter().filter(|&index| code.near(index, 0) == ","),
    );
    borders.push(close);

    let odds = if borders.len() > LONGEST_LIST + 1 { Remote } else { Slim };
    let neighbours = borders.into_iter().tuple_windows();
    neighbours.filter_map(|(a, b, c)| exchange(code, a + 1..b, b + 1..c, odds)).collect()
}

//! Edits of constants, signs and sizes, of `+ 1` and `- 1`, and of the width of integers.

use itertools::Itertools;

use super::Odds::{Best, Fair, Good, Remote, Slim};
use super::{Code, Edit, Odds, names, sizes};
use crate::language::source::tokens::{Kind, Syntax, Token};

/// A number that can stand for infinity, and that is small enough for the sum of two not to
/// overflow.
const LARGE: i64 = 1_000_000_000;
/// A number this large or larger may be meant as an infinity, or as the size of a queue.
const LEAST_LIMIT: i64 = 99;
/// The tokens before which `+ 1` or `- 1` can be appended to a value with no need for brackets.
const AFTER_SUM: &[&str] = &[
    "]", ")", ",", ";", ":", "}", "<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||",
    "and", "or", "?",
];

pub fn edits(code: &Code<'_>) -> Vec<Edit> {
    let constants = code.tokens.iter().filter_map(value).unique().collect_vec();
    let mut edits = wider_integers(code);
    for index in 0..code.tokens.len() {
        edits.extend(other_values(code, index, &constants));
        edits.extend(one_more_or_less(code, index));
    }
    edits
}

/// The value of a whole number such as `30`, `1e9` or `0L`.
pub fn value(token: &Token<'_>) -> Option<i64> {
    let digits = token.text.trim_end_matches(['l', 'L', 'n', 'u', 'U']).replace(['_', '\''], "");
    let number: f64 = digits.parse().ok().filter(|_| token.kind == Kind::Number)?;
    (number.fract() == 0.0 && number < 1e15).then_some(number as i64)
}

fn other_values(code: &Code<'_>, index: usize, constants: &[i64]) -> Vec<Edit> {
    let token = &code.tokens[index];
    let Some(size) = value(token) else { return Vec::new() };
    let is_negative = code.near(index, -1) == "-" && !code.follows_a_value(index - 1);
    let first = index - usize::from(is_negative);
    let old = if is_negative { -size } else { size };

    let is_in_list = matches!(code.near(first, -1), "," | "{" | "(" | "[")
        && code.near(index, 1) == ","
        || code.near(first, -1) == ",";
    let is_operand = matches!(code.near(first, -1), "+" | "-" | "*");
    let is_index = code.near(first, -1) == "["
        && code.near(index, 1) == "]"
        && code.follows_a_value(first - 1);

    let mut values: Vec<(i64, Odds)> =
        vec![(old + 1, Best), (old - 1, Best), (old + 2, Fair), (old - 2, Fair)];
    values.push((-old, if is_in_list { Best } else { Fair }));
    if old >= 3 {
        values.extend([
            (2 * old, Good),
            (old / 2, Fair),
            (old + 4, Slim),
            (old - 4, Slim),
            (3 * old, Slim),
        ]);
    }
    if old >= LEAST_LIMIT {
        values.extend([(LARGE, Good), (10 * old, Fair), (1000 * old, Fair)]);
    }
    if is_in_list && old.abs() <= 2 {
        values.extend((-2..=2).map(|other| (other, Slim)));
    }
    values.extend(
        constants.iter().map(|&other| (other, if other.min(old) >= 3 { Slim } else { Remote })),
    );

    let suffix = token.text.trim_start_matches(|c: char| !matches!(c, 'l' | 'L' | 'n' | 'u' | 'U'));
    let is_sensible = |new: i64| match new {
        ..0 => !is_operand && !is_index,
        _ => new < LEAST_LIMIT || new <= 2 * old || sizes::arrays_stay_small(code, index, new),
    };
    let edit = |(new, odds)| Edit::new(code.span(first..index + 1), format!("{new}{suffix}"), odds);
    values.into_iter().filter(|&(new, _)| is_sensible(new)).map(edit).collect()
}

fn one_more_or_less(code: &Code<'_>, index: usize) -> Vec<Edit> {
    let end = code.tokens[index].end();
    if !code.ends_a_value(index) {
        return Vec::new();
    }
    if matches!(code.near(index, 1), "+" | "-") && code.near(index, 2) == "1" {
        return vec![Edit::new(end..code.tokens[index + 2].end(), "", Best)];
    }

    let is_followed_well = AFTER_SUM.contains(&code.near(index, 1)) || code.ends_line(index);
    let odds = match code.near(index, 0) {
        _ if !is_followed_well => return Vec::new(),
        "]" => Slim,
        ")" => Remote,
        _ if !names::is_used_variable(code, index) => return Vec::new(),
        // A `+ 1` or `- 1` is most often missing from a bound or a size.
        _ if matches!(code.near(index, -1), "<" | "<=" | "==" | "===" | ">" | ">=" | "*") => Good,
        _ if code.near(index, -2) == "range" => Good,
        _ => Fair,
    };

    // If the same value has `+ 1` or `- 1` elsewhere in the source, the author may have forgotten
    // it here. Such an edit gets better odds.
    let edit = |sign: &str| {
        let sum = [code.near(index, 0), sign, "1", code.near(index, 1)];
        let is_elsewhere =
            code.tokens.windows(4).any(|window| window.iter().map(|token| token.text).eq(sum));
        let is_an_index = code.near(index, 1) == "]" && code.near(index, -1) == "[";
        let is_summed = code
            .tokens
            .windows(3)
            .any(|window| window.iter().map(|token| token.text).eq(sum.into_iter().take(3)));
        let odds = match odds {
            _ if is_an_index && is_summed => Best,
            Best | Good | Fair if is_elsewhere || is_an_index && sign == "+" => Good,
            _ => odds,
        };
        Edit::new(end..end, format!(" {sign} 1"), odds)
    };
    ["+", "-"].map(edit).into()
}

/// The edits that widen an integer type: at one place, all along a line, on the lines that name one
/// variable, and everywhere.
fn wider_integers(code: &Code<'_>) -> Vec<Edit> {
    let wide = match code.syntax {
        Syntax::C => "long long",
        Syntax::Java => "long",
        Syntax::JavaScript | Syntax::Python => return Vec::new(),
    };
    let is_narrow = |&index: &usize| {
        ["int", "short", "char", "byte", "double", "float"].contains(&code.near(index, 0))
            && code.near(index, 1) != "main"
            && !["long", "unsigned"].contains(&code.near(index, -1))
    };
    let narrow = (0..code.tokens.len()).filter(is_narrow).collect_vec();
    let widen = |indices: &[usize], odds: Odds| {
        Edit::of_several(
            indices.iter().map(|&index| (code.tokens[index].span(), wide.to_owned())),
            odds,
        )
    };

    // The types of `for` loop counters are left out, because a counter is rarely the value that
    // overflows.
    let declared =
        narrow.iter().copied().filter(|&index| code.near(index, -2) != "for").collect_vec();
    let mut edits = declared.iter().map(|&index| widen(&[index], Good)).collect_vec();
    let on_one_line = declared.chunk_by(|&a, &b| code.tokens[a].line == code.tokens[b].line);
    edits.extend(on_one_line.map(|line| widen(line, Good)));

    let named = declared
        .iter()
        .filter_map(|&index| Some((name_after_type(code, index)?, index)))
        .into_group_map();
    edits.extend(named.into_iter().sorted().map(|(_, indices)| widen(&indices, Good)));
    edits.extend([widen(&declared, Slim), widen(&narrow, Slim)]);
    edits
}

/// The variable that a type is for: `ways` in both `int[][] ways` and `ways = new int[n][m]`.
fn name_after_type<'a>(code: &Code<'a>, index: usize) -> Option<&'a str> {
    if code.near(index, -1) == "new" {
        return Some(code.near(index, -3));
    }
    code.tokens[index + 1..].iter().find(|token| token.kind == Kind::Word).map(|token| token.text)
}

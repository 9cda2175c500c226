//! Keeping edited arrays small enough to build. Many variants of a program are linked together, so
//! one array that is too large for the linker makes the build of all of them fail.

use std::ops::Range;

use super::{Code, numbers};
use crate::language::source::tokens::closing;

/// The most elements of an edited array. With 4 bytes for each, a dozen such arrays still fit in
/// the 2 GB that can be linked.
const MOST_ELEMENTS: f64 = 4e7;

/// Whether every array stays of a sane size if the number at `index` becomes `new`.
pub fn arrays_stay_small(code: &Code<'_>, index: usize, new: i64) -> bool {
    let name = constant_defined_by(code, index);
    let is_edited = |at: usize| at == index || Some(code.tokens[at].text) == name;

    let mut elements = 1.0;
    let mut has_changed = false;
    for bracket in brackets(code) {
        if code.near(bracket.start, -2) != "]" {
            (elements, has_changed) = (1.0, false);
        }
        for at in bracket {
            has_changed |= is_edited(at);
            elements *= if is_edited(at) { new } else { size_at(code, at) }.max(1) as f64;
        }
        if has_changed && elements > MOST_ELEMENTS {
            return false;
        }
    }
    true
}

/// The tokens within each pair of square brackets.
fn brackets<'a>(code: &'a Code<'_>) -> impl Iterator<Item = Range<usize>> + 'a {
    let openings = (0..code.tokens.len()).filter(|&at| code.tokens[at].text == "[");
    openings.filter_map(|open| Some(open + 1..closing(&code.tokens, open)?))
}

/// The name of the constant that the number at `index` defines: `MAX` in both `#define MAX 201` and
/// `MAX = 201`.
fn constant_defined_by<'a>(code: &Code<'a>, index: usize) -> Option<&'a str> {
    if code.near(index, -2) == "define" {
        return Some(code.near(index, -1));
    }
    (code.near(index, -1) == "=").then(|| code.near(index, -2))
}

/// The factor that the token at `index`, inside square brackets, contributes to an array's size. It
/// is the value of a number or a named constant. It is 1 for an added term or an unknown value.
fn size_at(code: &Code<'_>, index: usize) -> i64 {
    if code.near(index, -1) == "+" {
        return 1;
    }
    let defines_it = |&at: &usize| constant_defined_by(code, at) == Some(code.tokens[index].text);
    let number = (0..code.tokens.len()).find(defines_it).unwrap_or(index);
    numbers::value(&code.tokens[number]).unwrap_or(1)
}

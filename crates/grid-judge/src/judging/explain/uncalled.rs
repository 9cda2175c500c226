//! `would-not-submit`, for a solution that is written for the site Programmers. That site calls a
//! function named `solution`, but here nothing calls it.

use itertools::Itertools;

use super::Finding;
use crate::language::solution::SourceLine;
use crate::language::source::Source;
use crate::language::source::tokens::{Syntax, tokens};

/// Finds a function named `solution` that nothing calls. This is asked only of a program that
/// printed nothing, or did not build.
pub fn uncalled_solution(source: &Source, syntax: Syntax) -> Option<Finding> {
    let tokens = tokens(&source.text, syntax);
    let mentions = tokens.iter().tuple_windows().filter(|(name, _)| name.text == "solution");
    let (name, next) = mentions.exactly_one().ok()?;
    let has_a_main = matches!(syntax, Syntax::C | Syntax::Java)
        && tokens.iter().any(|token| token.text == "main");

    let line = SourceLine { number: name.line, text: source.trimmed_line(name.line) };
    (matches!(next.text, "(" | "=") && !has_a_main).then_some(Finding::UncalledSolution { line })
}

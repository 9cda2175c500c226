//! The mistakes that learners make, as mutations of a right program.

use grid_judge::language::source::edits::{Odds, edits};
use grid_judge::language::source::tokens::{Kind, Syntax, Token, tokens};
use itertools::Itertools;
use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mutation {
    OffByOne,
    Comparison,
    HalfAnArray,
    NarrowInteger,
    MissingReset,
    DeepRecursion,
    DroppedPruning,
}

pub const MUTATIONS: [Mutation; 7] = [
    Mutation::OffByOne,
    Mutation::Comparison,
    Mutation::HalfAnArray,
    Mutation::NarrowInteger,
    Mutation::MissingReset,
    Mutation::DeepRecursion,
    Mutation::DroppedPruning,
];

/// A shorter array is not halved, since it is likely to be a table of directions or to have room to
/// spare.
const SHORTEST_ARRAY: u64 = 20;

impl Mutation {
    /// Each copy of the `source` with one such mutation. Some may not build, and some are still right.
    pub fn mutants(self, source: &str, syntax: Syntax) -> Vec<String> {
        match self {
            Self::OffByOne => edits_of_find_fix(source, syntax, is_off_by_one),
            Self::Comparison => edits_of_find_fix(source, syntax, |old, new| {
                matches!(
                    (old, new),
                    (["<"], ["<="]) | (["<="], ["<"]) | ([">"], [">="]) | ([">="], [">"])
                )
            }),
            Self::HalfAnArray => halved_sizes(source, syntax),
            Self::NarrowInteger if syntax == Syntax::Python => Vec::new(),
            Self::NarrowInteger => {
                let wide = pattern(r"\b(?:long long int|long long|int64_t|long)\b");
                let narrow = wide
                    .replace_all(source, "int")
                    .replace("%lld", "%d")
                    .replace("Long.parseLong", "Integer.parseInt");
                Vec::from_iter(
                    (narrow != source).then(|| {
                        pattern(r"(\d)(?:LL|ll|L)\b").replace_all(&narrow, "$1").into_owned()
                    }),
                )
            }
            Self::MissingReset => without_a_line(
                source,
                syntax,
                r"^\s+(?:memset\(.*|(?:std::|Arrays\.)?fill\(.*|[\w\[\]]+\.clear\(\);?|[\w\[\]]+ = (?:0|false|False);?)$",
            ),
            Self::DeepRecursion => without_a_line(source, syntax, r"setrecursionlimit\("),
            Self::DroppedPruning => without_a_line(
                source,
                syntax,
                r"^\s+if\b.*[):]\s*(?:continue|break|return [\w\[\]]+);?$",
            ),
        }
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The mutants that the likelier edits of `--find-fix` give. `is_wanted` chooses among them, and is
/// given the tokens that an edit removes and those that it inserts.
fn edits_of_find_fix(
    source: &str,
    syntax: Syntax,
    is_wanted: impl Fn(&[&str], &[&str]) -> bool,
) -> Vec<String> {
    fn texts(source: &str, syntax: Syntax) -> Vec<&str> {
        tokens(source, syntax).iter().map(|token| token.text).collect()
    }
    let old = texts(source, syntax);

    let mut mutants = Vec::new();
    for edit in edits(source, syntax).iter().filter(|edit| edit.odds <= Odds::Fair) {
        let mutant = edit.apply(source);
        let new = texts(&mutant, syntax);
        let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let end = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        if is_wanted(&old[start..old.len() - end], &new[start..new.len() - end]) {
            mutants.push(mutant);
        }
    }
    mutants
}

fn is_off_by_one(old: &[&str], new: &[&str]) -> bool {
    match (old, new) {
        ([], ["+" | "-", "1"]) | (["+" | "-", "1"], []) => true,
        ([old], [new]) => {
            old.parse::<u64>().is_ok_and(|old| new.parse().is_ok_and(|new| old.abs_diff(new) == 1))
        }
        _ => false,
    }
}

/// The mutants in which one array has half its size. A number is taken for a size if it stands in
/// square brackets, multiplies a list, or is the value of a constant that is used so.
fn halved_sizes(source: &str, syntax: Syntax) -> Vec<String> {
    let tokens = tokens(source, syntax);
    let is_a_size_after = |before: &[Token<'_>]| {
        matches!(before, [.., last] if last.text == "[")
            || matches!(before, [.., a, b] if a.text == "]" && b.text == "*")
    };
    let is_a_sizes_name = |name: &str| {
        (0..tokens.len())
            .any(|index| tokens[index].text == name && is_a_size_after(&tokens[..index]))
    };

    let mut mutants = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Number)
    {
        let Some(size) = token.text.parse::<u64>().ok().filter(|&size| size >= SHORTEST_ARRAY)
        else {
            continue;
        };
        let is_named = match &tokens[..index] {
            [.., define, name] if define.text == "define" => is_a_sizes_name(name.text),
            [.., name, sign] if sign.text == "=" => {
                name.kind == Kind::Word && is_a_sizes_name(name.text)
            }
            _ => false,
        };
        if is_named || is_a_size_after(&tokens[..index]) {
            mutants.push(format!(
                "{}{}{}",
                &source[..token.start],
                size / 2,
                &source[token.end()..]
            ));
        }
    }
    mutants
}

/// The mutants in which one line that matches `line_pattern` does nothing.
fn without_a_line(source: &str, syntax: Syntax, line_pattern: &str) -> Vec<String> {
    let (wanted, lines) = (pattern(line_pattern), source.lines().collect_vec());
    let nothing = if syntax == Syntax::Python { "pass" } else { ";" };

    let mut mutants = Vec::new();
    for (index, line) in
        lines.iter().enumerate().filter(|(_, line)| wanted.is_match(line.trim_end()))
    {
        let indentation = &line[..line.len() - line.trim_start().len()];
        let emptied = format!("{indentation}{nothing}");
        mutants
            .push([&lines[..index], &[&emptied], &lines[index + 1..]].concat().join("\n") + "\n");
    }
    mutants
}

//! Deleting a statement or a part of a condition, and Python's indentation.

use std::ops::Range;

use itertools::Itertools;

use super::Odds::{Best, Fair, Slim};
use super::{Code, Edit};
use crate::language::source::tokens::{Syntax, closing};

/// The words that show that a statement prints. Such a statement is often left over from debugging.
const PRINTING: &[&str] = &["print", "printf", "println", "puts", "cout", "log", "write", "pprint"];
const CONNECTIVES: &[&str] = &["&&", "||", "and", "or"];

pub fn edits(code: &Code<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in statements(code) {
        let prints =
            code.tokens[statement.clone()].iter().any(|token| PRINTING.contains(&token.text));
        let odds = if prints { Best } else { Fair };

        // If the deleted statement is the whole body of a branch, an empty statement replaces it,
        // because the branch must still have a body.
        let is_whole_branch = match code.syntax {
            Syntax::Python => code.near(statement.start, -1) == ":",
            _ => matches!(code.near(statement.start, -1), ")" | "else"),
        };
        let empty = if code.syntax == Syntax::Python { "pass" } else { ";" };
        edits.push(Edit::new(code.span(statement), if is_whole_branch { empty } else { "" }, odds));
    }

    for line in code.lines() {
        edits.extend(shorter_conditions(code, line));
    }
    if code.syntax == Syntax::Python {
        edits.extend(other_indentation(code));
    }
    edits
}

/// The tokens of each statement that stands on one line.
fn statements(code: &Code<'_>) -> Vec<Range<usize>> {
    let mut statements = Vec::new();
    for line in code.lines() {
        let mut start = line.start;
        let mut index = line.start;
        while index < line.end {
            let text = code.near(index, 0);
            let is_last = index + 1 == line.end;
            match text {
                "(" | "[" => index = closing(&code.tokens, index).unwrap_or(line.end).min(line.end),
                "{" | "}" if code.syntax != Syntax::Python && index == start => start += 1,
                _ => {}
            }

            let needs_no_semicolon = matches!(code.syntax, Syntax::Python | Syntax::JavaScript);
            let ends_line =
                (is_last || index + 1 == line.end) && !matches!(text, ":" | "{" | "}" | ",");
            if start <= index && (text == ";" || needs_no_semicolon && ends_line) {
                statements.push(start..index + 1);
                start = index + 1;
            }
            index += 1;
        }
    }
    statements.retain(|statement| {
        statement.end <= code.tokens.len() && code.near(statement.start, 0) != "#"
    });
    statements
}

/// The edits that drop each part of the condition on a line in turn.
fn shorter_conditions(code: &Code<'_>, line: Range<usize>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for connective in line.clone().filter(|&index| CONNECTIVES.contains(&code.near(index, 0))) {
        let is_border = |index: usize| {
            CONNECTIVES.contains(&code.near(index, 0))
                || [":", ";", "if", "elif", "while", "=", "return"].contains(&code.near(index, 0))
        };
        let part_length =
            |indices: &mut dyn Iterator<Item = usize>, inward: [&str; 2], outward: [&str; 2]| {
                let mut depth = 0;
                let within = |&index: &usize| {
                    depth += isize::from(inward.contains(&code.near(index, 0)));
                    depth -= isize::from(outward.contains(&code.near(index, 0)));
                    depth > 0 || depth == 0 && !is_border(index)
                };
                indices.take_while(within).count()
            };

        let after = part_length(&mut (connective + 1..line.end), ["(", "["], [")", "]"]);
        let before = part_length(&mut (line.start..connective).rev(), [")", "]"], ["(", "["]);
        if before > 0 && after > 0 {
            let tokens = &code.tokens;
            edits.push(Edit::new(
                tokens[connective - 1].end()..tokens[connective + after].end(),
                "",
                Fair,
            ));
            edits.push(Edit::new(
                tokens[connective - before].start..tokens[connective + 1].start,
                "",
                Slim,
            ));
        }
    }
    edits
}

/// The edits that move the last line of a block out of it, or the line after a block into it.
fn other_indentation(code: &Code<'_>) -> Vec<Edit> {
    let indent = |line: &Range<usize>| {
        let end = code.tokens[line.start].start;
        code.source[..end].rfind('\n').map_or(0, |newline| newline + 1)..end
    };
    let indents = code
        .lines()
        .iter()
        .map(indent)
        .filter(|indent| code.source[indent.clone()].trim().is_empty())
        .collect_vec();
    let depths = indents.iter().map(|indent| &code.source[indent.clone()]).unique().collect_vec();

    let mut edits = Vec::new();
    for (index, own) in indents.iter().enumerate().skip(1) {
        let least = indents.get(index + 1).map_or(0, Range::len).min(own.len());
        let most = indents[index - 1].len();
        let fitting = depths.iter().filter(|depth| (least..=most).contains(&depth.len()));
        edits.extend(fitting.map(|depth| Edit::new(own.clone(), *depth, Fair)));
    }
    edits
}

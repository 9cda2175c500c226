//! Edits that make the same change wherever its text repeats, for a mistake that was written twice.

use std::ops::Range;

use itertools::Itertools;

use super::{Code, Edit, Odds};
use crate::language::source::tokens::Kind;

/// Each pair is a number of tokens before an edit and a number of tokens after it. The edit is
/// repeated at another place only if those surrounding tokens are the same there.
const CONTEXTS: [(usize, usize); 4] = [(2, 2), (1, 1), (2, 0), (0, 2)];
/// A text that occurs more often than this is just common, and not a repeated mistake.
const MOST_REPEATS: usize = 4;

pub fn edits(code: &Code<'_>, singles: &[Edit]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for single in singles {
        let odds = match single.odds {
            Odds::Best => Odds::Fair,
            Odds::Good | Odds::Fair => Odds::Slim,
            _ => continue,
        };
        let Some(edited) = edited_tokens(code, single) else { continue };

        for (before, after) in CONTEXTS {
            let context =
                edited.start.saturating_sub(before)..(edited.end + after).min(code.tokens.len());
            edits.extend(everywhere(code, single, context, MOST_REPEATS, odds));
        }
        // A number other than 0, 1 or 2, such as the size 30, usually has the same meaning
        // throughout a source. So one edit changes all its occurrences, whatever tokens surround
        // them.
        let token = &code.tokens[edited.start];
        if token.kind == Kind::Number && !["0", "1", "2"].contains(&token.text) {
            edits.extend(everywhere(code, single, edited, usize::MAX, Odds::Good.max(single.odds)));
        }
    }
    edits
}

/// The tokens that an edit touches, if they are on one line. An insertion touches the one before it.
fn edited_tokens(code: &Code<'_>, edit: &Edit) -> Option<Range<usize>> {
    let start = edit.replacements.first()?.span.start;
    let end = edit.replacements.last()?.span.end;
    let first = code.tokens.partition_point(|token| token.start <= start).checked_sub(1)?;
    let past = code.tokens.partition_point(|token| token.start < end).max(first + 1);
    (code.tokens[first].line == code.tokens[past - 1].line).then_some(first..past)
}

/// Repeats `edit` at every place that has the same text as the tokens in `context`, including the
/// spaces. Returns `None` if there are fewer than two such places or more than `most`.
fn everywhere(
    code: &Code<'_>,
    edit: &Edit,
    context: Range<usize>,
    most: usize,
    odds: Odds,
) -> Option<Edit> {
    let span = code.span(context.clone());
    let text = &code.source[span.clone()];
    let is_alike = |&first: &usize| {
        code.near(first, 0) == code.near(context.start, 0)
            && code.source[code.span(first..first + context.len())] == *text
    };
    let places = (0..=code.tokens.len() - context.len()).filter(is_alike).collect_vec();
    let is_inside = edit
        .replacements
        .iter()
        .all(|change| span.start <= change.span.start && change.span.end <= span.end);
    if !is_inside || !(2..=most).contains(&places.len()) {
        return None;
    }

    let moved = places.iter().cartesian_product(&edit.replacements).map(|(&first, replacement)| {
        let start = code.tokens[first].start + replacement.span.start - span.start;
        (start..start + replacement.span.len(), replacement.text.clone())
    });
    Some(Edit::of_several(moved, odds))
}

//! The order in which edits are tried.

use itertools::Itertools;

use super::clues::Clues;
use crate::language::source::edits::{Edit, Odds, edits};
use crate::language::source::tokens::{Kind, Syntax, tokens};
use crate::language::tracing::Trace;

// How many ranks of `Odds` an edit moves up when a finding points at its line.
const RANKS_FOR_A_SUSPECT: i8 = 2;
const RANKS_FOR_AN_ARRAY: i8 = 3;

/// All the edits of a `source`, the likeliest first. `suspects` are the lines that findings point
/// at. An edit moves up if it is on such a line, or on the declaration of a name that is used
/// there. The declaration of an array moves furthest, since such a finding is most often an index
/// out of bounds. The `trace` of the failure gives further [`Clues`].
pub fn likeliest_first(
    source: &str,
    syntax: Syntax,
    mut suspects: Vec<usize>,
    trace: Option<&Trace>,
) -> Vec<Edit> {
    let tokens = tokens(source, syntax);
    let mut arrays = Vec::new();
    let mut others = Vec::new();
    for (name, next) in tokens.iter().tuple_windows() {
        if name.kind == Kind::Word && suspects.contains(&name.line) {
            let first_line = tokens.iter().find(|it| it.text == name.text).map(|it| it.line);
            if next.text == "[" { arrays.extend(first_line) } else { others.extend(first_line) }
        }
    }
    suspects.extend(others);

    let mut edits = edits(source, syntax);
    let clues = trace.map(|trace| Clues::new(trace, source, &tokens));
    edits.retain(|edit| clues.as_ref().is_none_or(|clues| clues.can_matter(edit)));
    edits.sort_by_cached_key(|edit| {
        let lines = edit.lines(source);
        let ranks_up = match edit.odds {
            Odds::Remote => 0,
            Odds::Best if lines.iter().all(|line| arrays.contains(line)) => RANKS_FOR_AN_ARRAY,
            _ if lines.iter().any(|line| arrays.contains(line) || suspects.contains(line)) => {
                RANKS_FOR_A_SUSPECT
            }
            _ => 0,
        };
        let by_the_trace = clues.as_ref().map_or(0, |clues| clues.ranks_up(edit));
        (edit.odds as i8 - ranks_up - by_the_trace, edit.odds)
    });
    edits
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn solution(file: &str) -> String {
        std::fs::read_to_string(format!("tests/solutions/{file}")).unwrap()
    }

    fn place_of_repair(right: &str, wrong: &str, syntax: Syntax, suspects: &[usize]) -> usize {
        let edits = likeliest_first(wrong, syntax, suspects.to_vec(), None);
        edits.iter().position(|edit| edit.apply(wrong) == right).unwrap()
    }

    #[rstest]
    #[case("road.c", Syntax::C, "x <= n; x++) {", "x < n; x++) {")]
    #[case("Pipe.java", Syntax::Java, "] || wall", "] && wall")]
    #[case("road.py", Syntax::Python, "range(m + 1)", "range(m)")]
    #[case("road.js", Syntax::JavaScript, "y <= m", "y < m")]
    #[case::written_twice("monkey.py", Syntax::Python, "0 <= nx", "0 < nx")]
    fn a_common_mistake_is_tried_early(
        #[case] file: &str,
        #[case] syntax: Syntax,
        #[case] meant: &str,
        #[case] typed: &str,
    ) {
        let right = solution(file);
        let wrong = right.replace(meant, typed);
        assert!(place_of_repair(&right, &wrong, syntax, &[]) < edits(&wrong, syntax).len() / 2);
    }

    #[test]
    fn the_declaration_of_an_array_moves_up_with_the_line_that_overruns_it() {
        let right = solution("monkey.cpp");
        let wrong = right.replace("[31]", "[30]");
        let [blind, led] =
            [&[][..], &[22]].map(|lines| place_of_repair(&right, &wrong, Syntax::C, lines));
        assert!(led < blind && led < 60, "{led} against {blind}");
    }
}

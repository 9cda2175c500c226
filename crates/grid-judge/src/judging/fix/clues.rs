//! What the trace of a failure says about an edit: whether it can matter, and how likely it is.

use std::collections::HashMap;

use itertools::Itertools;

use crate::language::source::edits::Edit;
use crate::language::source::tokens::{Kind, Token};
use crate::language::tracing::Trace;

/// A line that starts so also decides whether it runs, so an edit of it matters even if it never ran.
const BRANCH_STARTS: &[&str] = &["}", "else", "elif", "case", "default"];
/// A line with one of these names only prepares the runtime, and cannot change an answer.
const SETUP: &[&str] = &["sync_with_stdio", "cin.tie", "cout.tie", "setrecursionlimit"];

// How many ranks of `Odds` an edit moves up for each clue.
const RANKS_FOR_AN_UNUSED_VARIABLE: i8 = 4;
const RANKS_FOR_SWAPPED_INDICES: i8 = 3;
const RANKS_FOR_NO_CHANGE: i8 = -4;

pub struct Clues<'a> {
    trace: &'a Trace,
    source: &'a str,
    tokens: &'a [Token<'a>],
    /// For each variable, the lines that assigned it and the values that they gave.
    assignments: HashMap<&'a str, Vec<(usize, &'a str)>>,
}

impl<'a> Clues<'a> {
    pub fn new(trace: &'a Trace, source: &'a str, tokens: &'a [Token<'a>]) -> Self {
        let assignments = trace.lines.iter().flat_map(|(&number, line)| {
            let values = line.assigned.iter().flat_map(|assigned| assigned.values());
            values.map(move |value| (value.name.as_str(), (number, value.text.as_str())))
        });
        Self { trace, source, tokens, assignments: assignments.into_group_map() }
    }

    /// An edit cannot repair the failure if it changes only what never ran. But a new indentation may
    /// make a line run.
    pub fn can_matter(&self, edit: &Edit) -> bool {
        let is_idle = |number: usize| {
            let text = self.source.lines().nth(number - 1).unwrap_or_default().trim_start();
            let never_ran = self.trace.lines.get(&number).is_some_and(|line| line.count == 0);
            let is_a_branch = BRANCH_STARTS.iter().any(|start| text.starts_with(start));
            let is_setup =
                text.split_terminator(';').all(|part| SETUP.iter().any(|it| part.contains(it)));
            self.trace.is_whole && never_ran && !is_a_branch || is_setup
        };
        let changes = edit.changes(self.source);
        let indents = changes.iter().any(|(old, new)| old.trim() == new.trim());
        indents || !edit.lines(self.source).into_iter().all(is_idle)
    }

    pub fn ranks_up(&self, edit: &Edit) -> i8 {
        let changes = edit.changes(self.source);
        let keeps_the_value = |&(old, new): &(&str, &str)| {
            self.only_value(old).is_some_and(|value| self.only_value(new) == Some(value))
        };
        match changes[..] {
            _ if changes.iter().all(keeps_the_value) => RANKS_FOR_NO_CHANGE,
            [(_, new)] if self.is_unused(new) => RANKS_FOR_AN_UNUSED_VARIABLE,
            [(first, _), (second, _)] if self.swaps_indices(edit, first, second) => {
                RANKS_FOR_SWAPPED_INDICES
            }
            _ => 0,
        }
    }

    /// The value of a variable that only ever had one.
    fn only_value(&self, name: &str) -> Option<&str> {
        self.assignments.get(name)?.iter().map(|&(_, value)| value).all_equal_value().ok()
    }

    /// Whether a variable got a value that no other line reads. It was probably meant to be used.
    fn is_unused(&self, name: &str) -> bool {
        let Some(assignments) = self.assignments.get(name).filter(|_| name != "_") else {
            return false;
        };
        let is_assigning = |line| assignments.iter().any(|&(number, _)| number == line);
        // A declaration reads nothing, and it is the first use of a name.
        let uses = self.tokens.iter().filter(|token| token.text == name).collect_vec();
        let is_declared_apart = !is_assigning(uses.first().map_or(0, |token| token.line));
        let later = &uses[usize::from(is_declared_apart).min(uses.len())..];
        later.iter().all(|token| is_assigning(token.line))
            && later.iter().map(|it| it.line).all_unique()
    }

    /// Whether the `edit` turns `table[first][second]` into `table[second][first]`.
    fn swaps_indices(&self, edit: &Edit, first: &str, second: &str) -> bool {
        let is_a_name =
            |text| self.tokens.iter().any(|it| it.kind == Kind::Word && it.text == text);
        let count = |text: &str| text.matches(&format!("[{second}][{first}]")).count();
        is_a_name(first)
            && is_a_name(second)
            && count(&edit.apply(self.source)) > count(self.source)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use crate::judging::fix::ranking::likeliest_first;
    use crate::language::source::tokens::Syntax;
    use crate::language::tracing::{Assigned, Line, Trace, Value};

    const SOURCE: &str = "\
n, m = read()
start, end = read()
for e in range(n - 1):
    land[e][m] = dist[e] + 1
    if e > 9:
        dist[e] = 7
print(dist[e])
";

    /// A run of the source in which `n` and `m` were equal, and line 6 never ran.
    fn trace() -> Trace {
        let line = |count, values: &[(&str, &str)]| {
            let assigned = |&(name, text): &(&str, &str)| Assigned {
                first: vec![Value { name: name.to_owned(), text: text.to_owned() }],
                last: Vec::new(),
            };
            Line { count, assigned: values.iter().map(assigned).collect(), ..Line::default() }
        };
        let lines = [
            (1, line(1, &[("n", "2"), ("m", "2")])),
            (2, line(1, &[("start", "0"), ("end", "1")])),
            (3, line(1, &[("e", "0")])),
            (6, line(0, &[])),
        ];
        Trace { lines: lines.into(), is_whole: true, ..Trace::default() }
    }

    fn place(old: &str, new: &str, trace: Option<&Trace>) -> Option<usize> {
        let edits = likeliest_first(SOURCE, Syntax::Python, Vec::new(), trace);
        edits.iter().position(|edit| edit.apply(SOURCE) == SOURCE.replace(old, new))
    }

    #[rstest]
    #[case::an_unused_variable("print(dist[e])", "print(dist[end])", true)]
    #[case::swapped_indices("land[e][m]", "land[m][e]", true)]
    #[case::the_same_value("range(n", "range(m", false)]
    fn a_clue_moves_an_edit(#[case] old: &str, #[case] new: &str, #[case] moves_up: bool) {
        let [blind, led] = [None, Some(&trace())].map(|trace| place(old, new, trace).unwrap());
        assert!(if moves_up { led < blind } else { led > blind }, "{led} against {blind}");
    }

    #[test]
    fn a_line_that_never_ran_is_not_edited() {
        assert!(place("= 7", "= 8", None).is_some());
        assert_eq!(place("= 7", "= 8", Some(&trace())), None);
        let so_far = Trace { is_whole: false, ..trace() };
        assert!(place("= 7", "= 8", Some(&so_far)).is_some());
    }
}

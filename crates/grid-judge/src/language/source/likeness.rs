//! Telling programs that were written independently from copies, and from retries, which are one
//! author's next attempts with a small change.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::tokens::{Kind, Syntax, Token, tokens};

/// The words that are ignored, because they are a matter of habit and a copy may add or drop them.
const NOISE: &[&str] = &["public", "private", "static", "final", "const"];
const PREAMBLE: &[&str] = &["import", "from", "package", "using", "#"];
const KEYWORDS: &[&str] = &[
    "if", "else", "elif", "for", "while", "return", "break", "continue", "def", "class", "new",
    "in", "and", "or", "not",
];
/// The tokens that end a statement, as the end of a line does.
const STATEMENT_ENDS: &[&str] = &["{", "}", ";"];

/// A retry changes one statement, or in a longer program up to one in this many.
const STATEMENTS_PER_CHANGE: usize = 5;
/// Two programs also count as retries if their common beginning and common end together make up at
/// least this share of the longer program's tokens.
const LEAST_UNTOUCHED_SHARE: f64 = 0.75;
/// Two programs are near copies if they share at least `LEAST_SHARE` of their sequences of
/// `RUN_LENGTH` tokens, ignoring names. That test is used only if the longer program has this many
/// tokens, because short programs can be that similar by chance.
const LEAST_FUZZY_TOKENS: usize = 150;
const LEAST_SHARE: f64 = 0.9;
const RUN_LENGTH: usize = 5;

/// For each source, the index of the first source of its family. A family is all the sources that a
/// chain of copies and retries links.
pub fn families(sources: &[(&str, Option<Syntax>)]) -> Vec<usize> {
    let prints = sources
        .iter()
        .map(|&(text, syntax)| Fingerprint::of(text, syntax.unwrap_or(Syntax::C)))
        .collect_vec();

    let mut families = (0..prints.len()).collect_vec();
    for [earlier, later] in (0..prints.len()).array_combinations() {
        if families[earlier] != families[later] && prints[earlier].is_like(&prints[later]) {
            let (one, other) = (families[earlier], families[later]);
            for family in families.iter_mut().filter(|family| **family == one.max(other)) {
                *family = one.min(other);
            }
        }
    }
    families
}

/// A program's statements, each as its tokens.
type Statements = Vec<Vec<String>>;

/// One program in three forms: with its own names, with its names numbered, and with all its names
/// made the same.
struct Fingerprint {
    named: Statements,
    /// Each name is replaced by the order of its first use.
    numbered: Statements,
    /// How often each run of tokens occurs, with all names alike.
    runs: HashMap<String, usize>,
}

impl Fingerprint {
    fn of(text: &str, syntax: Syntax) -> Self {
        let all = tokens(text, syntax);
        // Lines of imports are ignored. But a line that contains `(` is kept, because a whole
        // program may follow an import on the same line.
        let is_preamble = |line: &[Token<'_>]| {
            PREAMBLE.contains(&line[0].text) && !line.iter().any(|token| token.text == "(")
        };
        let mut statements = Vec::new();
        for line in all.chunk_by(|a, b| a.line == b.line).filter(|line| !is_preamble(line)) {
            for statement in line.split(|token| STATEMENT_ENDS.contains(&token.text)) {
                let code =
                    statement.iter().filter(|token| !NOISE.contains(&token.text)).collect_vec();
                statements.extend((!code.is_empty()).then_some(code));
            }
        }

        let is_a_name =
            |token: &Token<'_>| token.kind == Kind::Word && !KEYWORDS.contains(&token.text);
        let names = statements.iter().flatten().filter(|token| is_a_name(token));
        let numbers: HashMap<&str, usize> =
            names.map(|token| token.text).unique().zip(0..).collect();
        let renamed = |rename: &dyn Fn(&str) -> String| -> Statements {
            let word = |token: &&Token<'_>| {
                if is_a_name(token) { rename(token.text) } else { token.text.to_owned() }
            };
            statements.iter().map(|statement| statement.iter().map(word).collect()).collect()
        };

        let anonymous = renamed(&|_| "$".to_owned()).concat();
        Self {
            named: renamed(&str::to_owned),
            numbered: renamed(&|name| format!("${}", numbers[name])),
            runs: anonymous.windows(RUN_LENGTH).map(|run| run.join(" ")).counts(),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let longer = self.runs.values().sum::<usize>().max(other.runs.values().sum());
        let shared_runs = shared(&self.runs, &other.runs);
        is_a_retry(&self.named, &other.named)
            || is_a_retry(&self.numbered, &other.numbered)
            || longer >= LEAST_FUZZY_TOKENS && shared_runs as f64 >= LEAST_SHARE * longer as f64
    }
}

/// Whether two programs differ in only a few statements, or in only one short stretch of tokens.
fn is_a_retry(one: &Statements, other: &Statements) -> bool {
    let longer = one.len().max(other.len());
    let unchanged = shared(&one.iter().counts(), &other.iter().counts());
    if unchanged > 0 && longer - unchanged <= (longer / STATEMENTS_PER_CHANGE).max(1) {
        return true;
    }

    let (one, other) = (one.concat(), other.concat());
    let start = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let from_the_end = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = from_the_end.take_while(|(a, b)| a == b).count();
    (start + end) as f64 >= LEAST_UNTOUCHED_SHARE * one.len().max(other.len()) as f64
}

/// The size of the intersection of two multisets, each given by its counts.
fn shared<T: Eq + Hash>(one: &HashMap<T, usize>, other: &HashMap<T, usize>) -> usize {
    one.iter().map(|(item, count)| *count.min(other.get(item).unwrap_or(&0))).sum()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const ORIGINAL: &str = "x, y = map(int, input().split())\nz = int(y / x * 100)\nprint(z + 1)";

    fn families_of(sources: &[&str]) -> Vec<usize> {
        families(&sources.iter().map(|&text| (text, Some(Syntax::Python))).collect_vec())
    }

    #[rstest]
    #[case::names_and_layout(
        "import sys\n# Mine.\na,b=map(int,input().split())\n\nc=int(b/a*100); print(c+1)",
        true
    )]
    #[case::a_changed_line(
        "x, y = map(int, input().split())\nz = math.floor(100.0 * y / x)\nprint(z + 1)",
        true
    )]
    #[case::an_added_line(
        "x, y = map(int, input().split())\nif x == y: exit(print(-1))\nz = int(y / x * 100)\nprint(z + 1)",
        true
    )]
    #[case::renamed_and_changed(
        "a, b = map(int, input().split())\nc = int(b / a * 100)\nprint(-1 if c > 98 else c)",
        true
    )]
    #[case::only_the_reading_is_alike(
        "x, y = map(int, input().split())\nrate = y * 100 // x\nprint(1 + rate)",
        false
    )]
    #[case::written_apart(
        "games = [int(w) for w in input().split()]\nprint(games[1] * 100 // games[0] + 1)",
        false
    )]
    fn a_short_retry_is_no_new_program(#[case] other: &str, #[case] is_a_retry: bool) {
        assert_eq!(families_of(&[ORIGINAL, other]), [0, usize::from(!is_a_retry)]);
    }

    #[test]
    fn a_program_of_one_line_has_retries_too() {
        let sources = [
            "print(round(int(input()) / 2))",
            "print(round(int(input()) / 2 + 0.1))",
            "print(-(-int(input()) // 2))",
        ];
        assert_eq!(families_of(&sources), [0, 0, 2]);
    }

    #[test]
    fn a_retry_links_the_versions_before_and_after_it() {
        let second = ORIGINAL.replace("int(y / x * 100)", "100 * y // x");
        let third = second.replace("print(z + 1)", "sys.stdout.write(str(1 + z))");
        assert_eq!(families_of(&[ORIGINAL, &third]), [0, 1]);
        assert_eq!(families_of(&[ORIGINAL, &third, &second]), [0, 0, 0]);
    }

    #[test]
    fn a_long_copy_is_known_with_other_names_in_another_order() {
        let long = |start: &str, [array, value]: [&str; 2]| {
            let lines =
                (0..40).map(|index| format!("{array}[{index}] = {value} + {index}")).join("\n");
            format!("{start}\n{lines}")
        };
        assert_eq!(families_of(&[&long("", ["a", "b"]), &long("q = 0", ["p", "q"])]), [0, 0]);
    }
}

//! Telling copies and near copies from programs that were written apart.

use std::collections::HashMap;

use itertools::Itertools;

use super::tokens::{Kind, Syntax, Token, tokens};

/// Layout and habit, which a copy may change.
const NOISE: &[&str] = &["{", "}", ";", "public", "private", "static", "final", "const"];
const PREAMBLE: &[&str] = &["import", "from", "package", "using", "#"];
const KEYWORDS: &[&str] = &[
    "if", "else", "elif", "for", "while", "return", "break", "continue", "def", "class", "new",
    "in", "and", "or", "not",
];
/// Programs with this many tokens are near copies if they share this much of their runs of tokens.
/// Shorter ones are alike by chance, so they must be the same but for their names.
const LEAST_FUZZY_TOKENS: usize = 150;
const LEAST_SHARE: f64 = 0.9;
const RUN_LENGTH: usize = 5;

/// For each source, the first one that it is a copy of, which may be itself.
pub fn families(sources: &[(&str, Option<Syntax>)]) -> Vec<usize> {
    let prints = sources
        .iter()
        .map(|&(text, syntax)| Fingerprint::of(text, syntax.unwrap_or(Syntax::C)))
        .collect_vec();
    let mut families = Vec::new();
    for (index, print) in prints.iter().enumerate() {
        let original = prints[..index].iter().position(|earlier| earlier.is_like(print));
        families.push(original.map_or(index, |original| families[original]));
    }
    families
}

struct Fingerprint {
    /// With each name as the order of its first use.
    numbered: Vec<String>,
    /// With all names alike.
    runs: HashMap<String, usize>,
}

impl Fingerprint {
    fn of(text: &str, syntax: Syntax) -> Self {
        let all = tokens(text, syntax);
        let lines = all.chunk_by(|a, b| a.line == b.line);
        // A whole program may follow an import on its line.
        let is_preamble = |line: &&[Token<'_>]| {
            PREAMBLE.contains(&line[0].text) && !line.iter().any(|token| token.text == "(")
        };
        let code = lines
            .filter(|line| !is_preamble(line))
            .flatten()
            .filter(|token| !NOISE.contains(&token.text))
            .collect_vec();

        let mut names = HashMap::new();
        let (mut numbered, mut anonymous) = (Vec::new(), Vec::new());
        for token in code {
            let is_a_name = token.kind == Kind::Word && !KEYWORDS.contains(&token.text);
            let count = names.len();
            numbered.push(if is_a_name {
                format!("${}", names.entry(token.text).or_insert(count))
            } else {
                token.text.to_owned()
            });
            anonymous.push(if is_a_name { "$" } else { token.text });
        }
        Self { numbered, runs: anonymous.windows(RUN_LENGTH).map(|run| run.join(" ")).counts() }
    }

    fn is_like(&self, other: &Self) -> bool {
        let shared: usize = self
            .runs
            .iter()
            .map(|(run, count)| *count.min(other.runs.get(run).unwrap_or(&0)))
            .sum();
        let longer = self.numbered.len().max(other.numbered.len());
        self.numbered == other.numbered
            || longer >= LEAST_FUZZY_TOKENS && shared as f64 >= LEAST_SHARE * longer as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_comments_and_layout_make_no_new_program() {
        let long = |extra: &str| {
            format!(
                "{extra}\n{}",
                (0..40).map(|index| format!("a[{index}] = b + {index}")).join("\n")
            )
        };
        let sources = [
            "n = int(input())\nprint(2 * n)",
            "import sys\n# Mine.\nsize=int( input() )\n\nprint(2*size)",
            "n = int(input())\nprint(n + n)",
            &long(""),
            &long("b = 0"),
        ];
        assert_eq!(families(&sources.map(|text| (text, Some(Syntax::Python)))), [0, 0, 2, 3, 3]);
    }
}

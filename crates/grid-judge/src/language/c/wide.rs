//! Widening a C or C++ source to 64-bit integers.

use regex_lite::{Captures, Regex};

use crate::language::source::edits::wide::{Rewriter, is_a_plain_integer};
use crate::language::source::tokens::{Kind, Syntax};

pub fn widened(source: &str) -> String {
    let mut rewriter = Rewriter::new(source, Syntax::C);
    let format = Regex::new(r"%%|%(\d*)([diu])").expect("the pattern is valid");
    let wide_format = |found: &Captures<'_>| match found.get(1) {
        Some(width) => format!("%{}ll{}", width.as_str(), &found[2]),
        None => found[0].to_owned(),
    };

    for (index, token) in rewriter.code.tokens.clone().into_iter().enumerate() {
        let near = |by: isize| rewriter.code.near(index, by);
        let is_of_main = near(1) == "main" || near(-2) == "main";
        let has_a_width = matches!(near(-1), "long" | "short") || near(-1) == "define";
        match token.text {
            "int" | "int32_t" if !is_of_main && !has_a_width => {
                rewriter.replace(index, "long long")
            }
            // Integer literals are widened too, because a call such as `max(0, x)` compiles only if
            // both arguments have the same type.
            text if is_a_plain_integer(&token) => rewriter.replace(index, format!("{text}LL")),
            "INT_MAX" | "INT_MIN" => rewriter.replace(index, format!("(0LL + {})", token.text)),
            text if token.kind == Kind::Literal => {
                rewriter.replace(index, format.replace_all(text, wide_format))
            }
            _ => {}
        }
    }
    rewriter.finish()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "int main(int n, char **v) { int a = 1 << 2; }",
        "int main(int n, char **v) { long long a = 1LL << 2LL; }"
    )]
    #[case(
        "long int a; long long int b; unsigned int c;",
        "long int a; long long int b; unsigned long long c;"
    )]
    #[case(
        r#"scanf("%d %3d %lld%%d", &a); x = 1.5 + 2LL;"#,
        r#"scanf("%lld %3lld %lld%%d", &a); x = 1.5 + 2LL;"#
    )]
    fn integers_are_widened(#[case] source: &str, #[case] wide: &str) {
        assert_eq!(widened(source), wide);
    }
}

//! A copy of a source with 64-bit integers in place of `int`. It keeps every line's number.
//!
//! These work on tokens and know no types, so a copy may not build. Then nothing is concluded.

#[path = "../../c/wide.rs"]
pub mod c;
#[path = "../../java/wide.rs"]
pub mod java;
#[path = "../../kotlin/wide.rs"]
pub mod kotlin;

use std::ops::Range;

use super::{Code, Edit, Odds};
use crate::language::source::tokens::{Kind, Token};

/// A copy may print this and a number on stderr: the first line on which a value left `int`.
pub const OVERFLOW_MARK: &str = "overflow on line ";

/// Changes to the tokens of one source.
struct Rewriter<'a> {
    code: Code<'a>,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> Rewriter<'a> {
    fn new(code: Code<'a>) -> Self {
        Self { code, replacements: Vec::new() }
    }

    fn replace(&mut self, index: usize, text: impl Into<String>) {
        self.replacements.push((self.code.tokens[index].span(), text.into()));
    }

    /// Of two around the same tokens, the earlier is the outer.
    fn wrap(&mut self, tokens: Range<usize>, before: &str, after: &str) {
        let Range { start, end } = self.code.span(tokens);
        self.replacements.push((start..start, before.to_owned()));
        self.replacements.insert(0, (end..end, after.to_owned()));
    }

    /// What stands between the commas in the bracket at `open`.
    fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let Some(close) = crate::language::source::tokens::closing(&self.code.tokens, open) else {
            return Vec::new();
        };
        self.split(open + 1..close, |text| text == ",")
    }

    /// The runs of these `tokens` between the separators that are in no bracket.
    fn split(
        &self,
        tokens: Range<usize>,
        is_separator: impl Fn(&str) -> bool,
    ) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = tokens.start;
        for index in self.code.top_level(tokens.clone()) {
            if is_separator(self.code.near(index, 0)) {
                runs.push(start..index);
                start = index + 1;
            }
        }
        runs.push(start..tokens.end);
        runs.retain(|run| !run.is_empty());
        runs
    }

    fn finish(self) -> String {
        Edit::of_several(self.replacements, Odds::Best).apply(self.code.source)
    }
}

/// With no suffix, point or radix.
fn is_a_plain_integer(token: &Token<'_>) -> bool {
    token.kind == Kind::Number && token.text.bytes().all(|byte| byte.is_ascii_digit())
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
    fn in_c(#[case] source: &str, #[case] wide: &str) {
        assert_eq!(c::widened(source), wide);
    }

    #[rstest]
    #[case("int a, b; f((a + b) / 2);", "long a, b; f(Wide$.seen((Wide$.seen(a + b, 1)) / 2, 1));")]
    #[case(
        "int[] a; int i; s.charAt(a[i]); q.add(a);",
        "long[] a; long i; s.charAt((int)(a[(int)(i)])); q.add(a);"
    )]
    #[case(
        "{ int n; long m; n += m; m += n * n % 7; }",
        "{ long n; long m; Wide$.seen(n += m, 1); m += Wide$.seen(n * n, 1) % 7; }"
    )]
    #[case("int compareTo(A o) { return x; }", "int compareTo(A o) { return Long.signum(x); }")]
    fn in_java(#[case] source: &str, #[case] wide: &str) {
        assert_eq!(java::widened(source).lines().next(), Some(wide));
    }

    #[test]
    fn in_kotlin() {
        assert_eq!(
            kotlin::widened("val a = IntArray(n); var s: Int = a[0] + a.size + x.toInt()"),
            "val a = LongArray((n).toInt()); var s: Long = a[(0L).toInt()] + a.size.toLong() + x.toLong()"
        );
    }
}

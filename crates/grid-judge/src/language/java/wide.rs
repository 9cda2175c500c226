//! Widening a Java source to 64-bit integers. Java has no sanitizer to name the line that
//! overflows, so the copy also watches its own arithmetic.

use std::collections::HashSet;
use std::ops::Range;

use crate::language::source::edits::Code;
use crate::language::source::edits::wide::{OVERFLOW_MARK, Rewriter, is_a_plain_integer};
use crate::language::source::tokens::{Kind, Syntax, closing};

/// The methods and keywords whose arguments must stay `int`. `>` stands for a constructor such as
/// `new ArrayList<>(n)`.
const TAKE_AN_INT: &[&str] = &[
    "switch",
    "charAt",
    "substring",
    "repeat",
    "setLength",
    "deleteCharAt",
    "insert",
    "get",
    "set",
    "add",
    "addFirst",
    "addLast",
    "offer",
    "push",
    "put",
    "remove",
    "contains",
    "containsKey",
    "getOrDefault",
    "sort",
    "fill",
    "copyOf",
    "copyOfRange",
    "arraycopy",
    ">",
];
const COMPARISONS: &[&str] = &["compare", "compareTo"];
const GIVE_AN_INT: &[&str] = &["length", "size", "max", "min", "abs", "MAX_VALUE", "MIN_VALUE"];
const OTHER_TYPES: &[&str] = &["long", "double", "float", "char", "boolean", "String"];
const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%", "<<", ">>", "(", ")", ",", "."];
/// The tokens that end an arithmetic expression.
const SEPARATORS: &[&str] = &[
    ",", ";", "=", "+=", "-=", "*=", "/=", "%=", "<", ">", "<=", ">=", "==", "!=", "?", ":", "&&",
    "||", "->", "return",
];

/// The names that are declared as `int`, and as nothing else.
#[derive(Default)]
struct Names<'a> {
    single: HashSet<&'a str>,
    arrays: HashSet<&'a str>,
}

pub fn widened(source: &str) -> String {
    let mut rewriter = Rewriter::new(source, Syntax::Java);
    let names = Names::of(&rewriter);
    for index in 0..rewriter.code.tokens.len() {
        keep_what_must_be_narrow(&mut rewriter, &names, index);
        if matches!(rewriter.code.near(index, 0), "(" | "[" | "{")
            && let Some(close) = closing(&rewriter.code.tokens, index)
        {
            watch(&mut rewriter, &names, index + 1..close);
        }
    }

    let watcher = format!(
        "class Wide$ {{ static boolean told; static long seen(long value, int line) {{ \
         if (!told && value != (int) value) {{ told = true; System.err.println(\"{OVERFLOW_MARK}\" + line); }} return value; }} }}"
    );
    format!("{}\n{watcher}\n", rewriter.finish())
}

/// Widens the token at `index`, or narrows what follows it where Java needs an `int`.
fn keep_what_must_be_narrow(rewriter: &mut Rewriter<'_>, names: &Names<'_>, index: usize) {
    let [before, text, after] = [-1, 0, 1].map(|by| rewriter.code.near(index, by));
    match text {
        "int" if !COMPARISONS.contains(&after) && after != "hashCode" => {
            rewriter.replace(index, "long")
        }
        "Integer" if matches!(rewriter.code.near(index, 2), "compare" | "toString") => {
            rewriter.replace(index, "Long")
        }
        "comparingInt" => rewriter.replace(index, "comparingLong"),
        "[" | "(" if text == "[" || TAKE_AN_INT.contains(&before) => {
            for argument in rewriter.arguments(index) {
                if text == "[" || names.make_an_int(&rewriter.code, argument.clone()) {
                    rewriter.wrap(argument, "(int)(", ")");
                }
            }
        }
        // A lambda whose body subtracts is assumed to be a comparator, such as `(a, b) -> a - b`. A
        // comparator must return an `int`, so the difference is reduced to its sign.
        "->" if after != "{" => {
            let body = index + 1..end_of_expression(&rewriter.code, index + 1);
            if rewriter.split(body.clone(), |text| text == "-").len() > 1 {
                rewriter.wrap(body, "Long.signum(", ")");
            }
        }
        "{" if before == "->" || is_a_comparisons_body(&rewriter.code, index) => {
            for keyword in index..closing(&rewriter.code.tokens, index).unwrap_or(index) {
                let value = keyword + 1..end_of_expression(&rewriter.code, keyword + 1);
                if rewriter.code.near(keyword, 0) == "return" && !value.is_empty() {
                    rewriter.wrap(value, "Long.signum(", ")");
                }
            }
        }
        _ => {}
    }
}

fn is_a_comparisons_body(code: &Code<'_>, open: usize) -> bool {
    let parameters = (0..open).rev().find(|&index| code.near(index, 0) == "(");
    code.near(open, -1) == ")"
        && parameters.is_some_and(|open| {
            COMPARISONS.contains(&code.near(open, -1)) && code.near(open, -2) == "int"
        })
}

fn end_of_expression(code: &Code<'_>, start: usize) -> usize {
    let mut rest = code.top_level(start..code.tokens.len()).into_iter();
    rest.find(|&index| matches!(code.near(index, 0), "," | ";" | ")" | "}")).unwrap_or(start)
}

/// Adds overflow checks to these `tokens`. A check is wrapped around each arithmetic expression
/// whose operands were `int`s, and around each `+=`, `-=` or `*=` that assigns to an `int`.
fn watch(rewriter: &mut Rewriter<'_>, names: &Names<'_>, tokens: Range<usize>) {
    for run in rewriter.split(tokens, |text| SEPARATORS.contains(&text)) {
        let code = &rewriter.code;
        let operators = code.top_level(run.clone());
        let first = |texts: &[&str]| {
            operators.iter().copied().find(|&index| texts.contains(&code.near(index, 0)))
        };

        let (checked, watched) = match (
            code.near(run.end, 0),
            first(&["+", "-"]),
            first(&["%"]),
            first(&["*", "/", "<<"]),
        ) {
            ("+=" | "-=" | "*=", ..) => {
                // No separator stands between `if (…)`, `else` or a block and the statement after
                // it. So `run` may begin before the assignment does, and this finds the
                // assignment's start.
                let opens_a_statement =
                    |index: &&usize| matches!(code.near(**index, -1), ")" | "}" | "else");
                let start =
                    operators.iter().rfind(opens_a_statement).map_or(run.start, |index| *index);
                (start..run.end, start..end_of_expression(code, run.end))
            }
            (_, None, Some(remainder), Some(product)) if product < remainder => {
                (run.start..remainder, run.start..remainder)
            }
            (_, Some(_), ..) | (.., Some(_)) => (run.clone(), run),
            _ => continue,
        };
        if names.make_an_int(code, checked) && !watched.is_empty() {
            let line = code.tokens[watched.start].line;
            rewriter.wrap(watched, "Wide$.seen(", &format!(", {line})"));
        }
    }
}

impl<'a> Names<'a> {
    fn of(rewriter: &Rewriter<'a>) -> Self {
        let (code, mut names) = (&rewriter.code, Self::default());
        for keyword in (0..code.tokens.len()).filter(|&index| code.near(index, 0) == "int") {
            let is_of_arrays = code.near(keyword, 1) == "[";
            let rest = code.top_level(keyword + 1..code.tokens.len());
            let declaration = rest
                .into_iter()
                .take_while(|&index| !matches!(code.near(index, 0), ";" | ")" | ":" | "{"));

            for index in declaration.filter(|&index| code.tokens[index].kind == Kind::Word) {
                let is_first = index == keyword + 1 || code.near(index, -1) == "]";
                let is_next = code.near(index, -1) == ","
                    && matches!(code.near(index, 1), "=" | "," | ";" | "[");
                if is_first || is_next {
                    let is_an_array = is_of_arrays || code.near(index, 1) == "[";
                    if is_an_array { &mut names.arrays } else { &mut names.single }
                        .insert(code.near(index, 0));
                }
            }
        }

        for keyword in
            (0..code.tokens.len()).filter(|&index| OTHER_TYPES.contains(&code.near(index, 0)))
        {
            names.single.remove(code.near(keyword, 1));
        }
        names
    }

    /// Whether these `tokens` are an arithmetic expression in which every operand is an `int` and
    /// at least one operand is a variable.
    fn make_an_int(&self, code: &Code<'_>, tokens: Range<usize>) -> bool {
        let mut has_a_variable = false;
        let mut index = tokens.start;
        while index < tokens.end {
            let (token, next) = (&code.tokens[index], code.near(index, 1));
            let is_a_variable =
                self.single.contains(token.text) || self.arrays.contains(token.text) && next == "[";
            match token.text {
                "[" => index = closing(&code.tokens, index).unwrap_or(tokens.end),
                _ if is_a_variable => has_a_variable = true,
                text if next == "."
                    || GIVE_AN_INT.contains(&text)
                    || ARITHMETIC.contains(&text)
                    || is_a_plain_integer(token) => {}
                _ => return false,
            }
            index += 1;
        }
        has_a_variable
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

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
    fn integers_are_widened(#[case] source: &str, #[case] wide: &str) {
        assert_eq!(widened(source).lines().next(), Some(wide));
    }
}

//! Rewrites a C or C++ source so that it behaves on this system as it did on Baekjoon, which ran
//! Linux.

use std::ffi::c_long;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::language::source::tokens::{Kind, Syntax, Token, tokens};
use crate::process::system;

/// Whether `long` has only 32 bits, as on Windows. A right solution that counts in `long` would
/// overflow there.
const IS_LONG_NARROW: bool = size_of::<c_long>() < size_of::<i64>();

/// The words that may stand in one type with `long`.
const TYPE_WORDS: &[&str] = &["long", "int", "double", "signed", "unsigned", "const", "volatile"];

/// The library's names that go with `long`, each with its counterpart for `long long`.
const WIDER_NAMES: &[(&str, &str)] = &[
    ("LONG_MIN", "LLONG_MIN"),
    ("LONG_MAX", "LLONG_MAX"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("labs", "llabs"),
    ("lround", "llround"),
    ("__builtin_popcountl", "__builtin_popcountll"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
];

/// Matches a number of type `long`, such as `1L`. The groups are what stands before and after the
/// `L`.
static LONG_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^((?:0x[\da-f']+|0b[01']+|[\d']+)u?)l(u?)$").expect("the pattern is valid")
});
/// Matches a conversion such as `%ld` in a format. It also matches `%%`, so that `%%ld` is left
/// alone.
static CONVERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%%|%[-+ #'*.\d]*l[diouxX]").expect("the pattern is valid"));
/// Matches `system("pause")` and `system("cls")`, which did nothing on Baekjoon, but print on
/// Windows.
static CONSOLE_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(\bsystem\s*\(\s*)"(?i:pause|cls)\b[^"\n]*""#).expect("the pattern is valid")
});

/// The `source`, changed so that it means on this system what it meant on Baekjoon, or `None` if it
/// needs no change. Lines keep their numbers.
pub fn as_on_the_judge(source: &str) -> Option<String> {
    let mut text = source.to_owned();
    if !system::IS_LINUX {
        text = CONSOLE_COMMAND.replace_all(&text, r#"$1"""#).into_owned();
    }
    if IS_LONG_NARROW {
        text = with_wide_long(&text);
    }
    (text != source).then_some(text)
}

/// Everyday names of globals, each with the headers through which GCC's library declares it.
const LIBRARY_NAMES: &[(&str, &[&str])] = &[
    ("y0", MATH),
    ("y1", MATH),
    ("yn", MATH),
    ("j0", MATH),
    ("j1", MATH),
    ("jn", MATH),
    ("queue", &["queue"]),
    ("stack", &["stack", "regex"]),
    ("deque", &["deque", "queue", "stack"]),
    ("map", &["map", "regex"]),
    ("set", &["set"]),
    ("list", &["list"]),
    ("count", ALGORITHM),
    ("sort", ALGORITHM),
    ("reverse", ALGORITHM),
    ("rotate", ALGORITHM),
];
const MATH: &[&str] = &["cmath", "math.h", "complex", "random"];
const ALGORITHM: &[&str] = &["algorithm", "regex"];

/// The names in `LIBRARY_NAMES` that the `source` may use for its own globals under GCC, because it
/// includes none of the headers that declare them there.
pub fn names_free_in_gcc(source: &str) -> Vec<&'static str> {
    let includes = |header: &&str| source.contains(&format!("<{header}>"));
    let is_free = |headers: &[&str]| !headers.iter().any(includes) && !includes(&"bits/stdc++.h");
    LIBRARY_NAMES.iter().filter(|(_, headers)| is_free(headers)).map(|(name, _)| *name).collect()
}

/// The `source` with an underscore after each use of the `names`. A call of a member, such as a set's
/// `count`, stays as it is, and so does a standard name after `std::`.
pub fn renamed(source: &str, names: &[&str]) -> String {
    let tokens = tokens(source, Syntax::C);
    let mut text = source.to_owned();
    for (index, token) in
        tokens.iter().enumerate().rev().filter(|(_, token)| names.contains(&token.text))
    {
        let near = |by: isize| tokens.get(index.wrapping_add_signed(by)).map_or("", |it| it.text);
        let is_a_member_call = matches!(near(-1), "." | "->") && near(1) == "(";
        let is_standard = near(-2) == "std" && !token.text.starts_with("__");
        if !is_a_member_call && !is_standard {
            text.insert(token.end(), '_');
        }
    }
    text
}

/// The `source` with `long long` for each `long`, in types, numbers, formats and the library's
/// names.
fn with_wide_long(source: &str) -> String {
    let tokens = tokens(source, Syntax::C);
    let mut text = String::new();
    let mut copied_to = 0;
    for (index, token) in tokens.iter().enumerate() {
        text += &source[copied_to..token.start];
        copied_to = token.end();
        match token.kind {
            Kind::Word if is_plain_long(&tokens, index) => text += "long long",
            Kind::Word => text += wider_name(token.text),
            Kind::Number => text += &LONG_NUMBER.replace(token.text, "${1}LL$2"),
            Kind::Literal => text += &with_wide_conversions(token.text),
            Kind::Mark => text += token.text,
        }
    }
    text + &source[copied_to..]
}

/// Whether the token at `index` is a `long` that is no part of `long long` or `long double`.
fn is_plain_long(tokens: &[Token<'_>], index: usize) -> bool {
    let token = &tokens[index];
    let is_in_type =
        |other: &&Token<'_>| other.line == token.line && TYPE_WORDS.contains(&other.text);
    let before = tokens[..index].iter().rev().take_while(is_in_type);
    let after = tokens[index + 1..].iter().take_while(is_in_type);
    token.text == "long" && !before.chain(after).any(|word| matches!(word.text, "long" | "double"))
}

fn wider_name(name: &str) -> &str {
    WIDER_NAMES.iter().find(|(narrow, _)| *narrow == name).map_or(name, |(_, wide)| wide)
}

fn with_wide_conversions(literal: &str) -> String {
    let widen = |found: &regex_lite::Captures<'_>| found[0].replace('l', "ll");
    CONVERSION.replace_all(literal, widen).into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("long a; unsigned long int b;", "long long a; unsigned long long int b;")]
    #[case("vector<long> v{(long)1};", "vector<long long> v{(long long)1};")]
    #[case("#define T long\nlong a;", "#define T long long\nlong long a;")]
    #[case("1L << 0xfUL << 2lu", "1LL << 0xfULL << 2LLu")]
    #[case(
        r#"printf("%ld %5lu", LONG_MAX, atol(s))"#,
        r#"printf("%lld %5llu", LLONG_MAX, atoll(s))"#
    )]
    fn long_is_widened(#[case] source: &str, #[case] expected: &str) {
        assert_eq!(with_wide_long(source), expected);
    }

    #[rstest]
    #[case("long long a; long int long b; long double c; double long d; int longest;")]
    #[case("1LL + 1ull + 1.0L + 1e9L + 0xf")]
    #[case("// long\nputs(\"long %lld %lf %%ld\");")]
    fn all_else_stays(#[case] source: &str) {
        assert_eq!(with_wide_long(source), source);
    }
}

//! Defines once the structs that the variants (edited copies) of a C++ program have in common.
//!
//! The variants are compiled in one file, each in its own namespace. Without sharing, a struct such
//! as `Node` is another type in each, so `queue<Node>` is instantiated again for every variant.
//! That takes ten times as long as compiling the rest of the variant.

use std::fmt::Write;
use std::ops::Range;

use itertools::Itertools;

use crate::language::source::tokens::{Kind, Syntax, Token, closing, tokens};

/// Words that mean the same in any namespace.
const BUILT_IN: &[&str] = &[
    "struct", "class", "typedef", "const", "bool", "char", "short", "int", "long", "unsigned",
    "double", "void", "return", "std",
];

/// The definition of a struct, up to its semicolon.
struct Definition<'a> {
    name: &'a str,
    span: Range<usize>,
}

/// Takes the common structs out of the `sources`, and gives the code that must come before them.
pub fn share(sources: &mut [String]) -> String {
    let texts = |source: &String| {
        definitions(source)
            .into_iter()
            .map(|definition| source[definition.span].to_owned())
            .collect_vec()
    };
    // Only a definition that occurs more than once is shared. An edit may leave a struct that does
    // not compile, but only one variant has that text, so it stays out of the shared code.
    let common = sources.iter().flat_map(texts).duplicates().collect_vec();

    for source in sources {
        let mut shortened = source.clone();
        for Definition { name, span } in definitions(source).into_iter().rev() {
            if let Some(number) = common.iter().position(|text| *text == source[span.clone()]) {
                shortened.replace_range(span, &format!("using shared{number}::{name};"));
            }
        }
        *source = shortened;
    }

    let mut code = String::new();
    for (number, text) in common.iter().enumerate() {
        let _ = writeln!(code, "namespace shared{number} {{ using namespace std; {text}\n}}");
    }
    code
}

/// The definitions of the structs at the top level of `source` that need nothing else from it.
fn definitions(source: &str) -> Vec<Definition<'_>> {
    let tokens = tokens(source, Syntax::C);
    let mut found = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        if let Some((name, end)) = definition_at(&tokens, index)
            && stands_alone(&tokens, index..end)
        {
            found.push(Definition { name, span: tokens[index].start..tokens[end - 1].end() });
            index = end;
        } else if tokens[index].text == "{" {
            index = closing(&tokens, index).unwrap_or(tokens.len());
        } else {
            index += 1;
        }
    }
    found
}

/// The name and the end of `struct Node { … };` or of `typedef struct { … } Node;`.
fn definition_at<'a>(tokens: &[Token<'a>], start: usize) -> Option<(&'a str, usize)> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    // After one of these words, the struct is part of a template or of a longer declaration.
    let before = start.checked_sub(1).map_or("", text);
    if ["typedef", "enum", "const", "static"].contains(&before)
        || before == ">" && tokens[..start].iter().any(|token| token.text == "template")
    {
        return None;
    }

    match [0, 1, 2].map(|by| text(start + by)) {
        ["struct" | "class", name, "{"] => {
            let close = closing(tokens, start + 2)?;
            (text(close + 1) == ";").then_some((name, close + 2))
        }
        ["typedef", "struct", "{"] => {
            let close = closing(tokens, start + 2)?;
            (text(close + 2) == ";").then_some((text(close + 1), close + 3))
        }
        _ => None,
    }
}

/// Whether the struct in the tokens `own` names nothing that came before it, and has no member or
/// operator that is defined after it.
fn stands_alone(tokens: &[Token<'_>], own: Range<usize>) -> bool {
    let (before, after) = (&tokens[..own.start], &tokens[own.end..]);
    let names = tokens[own]
        .iter()
        .filter(|token| token.kind == Kind::Word && !BUILT_IN.contains(&token.text));
    let names = names.map(|token| token.text).collect_vec();

    let is_continued = |(word, next): (&Token<'_>, &Token<'_>)| {
        word.text == "operator"
            || names.contains(&word.text) && next.text.starts_with("::")
            || word.text == "struct" && names.contains(&next.text)
    };
    !before.iter().any(|token| names.contains(&token.text))
        && !after.iter().tuple_windows().any(is_continued)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("int n; struct Node { int x, y; }; queue<Node> q;", true)]
    #[case("typedef struct { int x; } Node; queue<Node> q;", true)]
    #[case("typedef long long ll; struct Node { ll x; };", false)]
    #[case("struct Node { int x; } queue[9];", false)]
    #[case("struct Node { int x; }; bool operator<(Node, Node);", false)]
    #[case("struct Node { int f(); }; int Node::f() { return 0; }", false)]
    #[case("struct Node { int x; }; queue<struct Node> q;", false)]
    #[case("template <int N> struct Node { int x; };", false)]
    #[case("int main() { struct Node { int x; }; }", false)]
    fn only_a_struct_that_stands_alone_is_shared(#[case] source: &str, #[case] is_shared: bool) {
        let mut sources = [source.to_owned(), source.to_owned(), source.replace("Node", "Other")];
        let code = share(&mut sources);
        assert_eq!(code.contains("Node"), is_shared);
        assert_eq!(sources[1].contains("using shared0::Node;"), is_shared);
        assert_eq!(sources[2], source.replace("Node", "Other"));
    }
}

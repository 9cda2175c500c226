//! Widening a Kotlin source to 64-bit integers. Kotlin never converts between `Long` and `Int`
//! implicitly, so sizes and indices, which must be `Int`s, are converted back with `toInt()`.

use crate::language::source::edits::wide::{Rewriter, is_a_plain_integer};
use crate::language::source::tokens::Syntax;

/// The functions whose first argument is a size, which must stay an `Int`.
const SIZED: &[&str] = &[
    "Array",
    "IntArray",
    "LongArray",
    "BooleanArray",
    "CharArray",
    "List",
    "MutableList",
    "repeat",
];

pub fn widened(source: &str) -> String {
    let mut rewriter = Rewriter::new(source, Syntax::Java);
    for (index, token) in rewriter.code.tokens.clone().into_iter().enumerate() {
        let before = rewriter.code.near(index, -1);
        match token.text {
            "Int" | "IntArray" | "toInt" | "nextInt" | "toIntArray" => {
                rewriter.replace(index, token.text.replace("Int", "Long"))
            }
            "intArrayOf" => rewriter.replace(index, "longArrayOf"),
            "size" | "length" if before == "." => {
                rewriter.replace(index, format!("{}.toLong()", token.text))
            }
            text if is_a_plain_integer(&token) && !matches!(before, "shl" | "shr") => {
                rewriter.replace(index, format!("{text}L"))
            }
            "[" | "(" if token.text == "[" || SIZED.contains(&before) => {
                if let Some(first) = rewriter.arguments(index).into_iter().next() {
                    rewriter.wrap(first, "(", ").toInt()");
                }
            }
            _ => {}
        }
    }
    rewriter.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_widened() {
        assert_eq!(
            widened("val a = IntArray(n); var s: Int = a[0] + a.size + x.toInt()"),
            "val a = LongArray((n).toInt()); var s: Long = a[(0L).toInt()] + a.size.toLong() + x.toLong()"
        );
    }
}

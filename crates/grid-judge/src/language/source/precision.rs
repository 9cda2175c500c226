//! Making a program print more decimal places, which shows what it has rounded.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::tokens::{Kind, Syntax, closing, tokens};

const MORE_PLACES: usize = 8;
/// The last argument of each of these functions is a number of places.
const ROUNDING_FUNCTIONS: [&str; 4] = ["setprecision", "precision", "toFixed", "round"];

/// The number of places in a format, such as `%.2lf`, `{x:.2f}` or `".2f"`.
static FORMAT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"[%:"'][-+ #,<>\d]*\.(\d+)[lL]?f"#).expect("the pattern is valid")
});

/// The `source` with every number of decimal places that it specifies increased, except for zero.
/// Returns `None` if there is nothing to increase.
pub fn with_more_places(source: &str, syntax: Syntax) -> Option<String> {
    let tokens = tokens(source, syntax);
    let mut spans = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Literal {
            let places = FORMAT.captures_iter(token.text).filter_map(|format| format.get(1));
            spans.extend(
                places.map(|places| token.start + places.start()..token.start + places.end()),
            );
        }
        if ROUNDING_FUNCTIONS.contains(&token.text)
            && let Some(close) = closing(&tokens, index + 1).filter(|&close| close > index + 2)
        {
            // In `round(x)` the only argument is the value to round, so the number of places must
            // follow a comma. The other functions take the number of places as their only argument.
            let separator = if token.text == "round" { "," } else { "(" };
            spans.extend((tokens[close - 2].text == separator).then(|| tokens[close - 1].span()));
        }
    }

    spans.sort_by_key(|span| span.start);
    let mut edited = source.to_owned();
    for span in spans.into_iter().rev() {
        if let Ok(places @ 1..) = source[span.clone()].parse::<u8>() {
            edited.replace_range(span, &(usize::from(places) + MORE_PLACES).to_string());
        }
    }
    (edited != source).then_some(edited)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        Syntax::C,
        r#"printf("%.3Lf %5.1f%%", x * 0.5f);"#,
        Some(r#"printf("%.11Lf %5.9f%%", x * 0.5f);"#)
    )]
    #[case(
        Syntax::C,
        "cout.precision(2); cout << setprecision(3);",
        Some("cout.precision(10); cout << setprecision(11);")
    )]
    #[case(
        Syntax::Python,
        "print(f'{x:.2f}', format(round(f(y, 1), 3), '.3f'))",
        Some("print(f'{x:.10f}', format(round(f(y, 1), 11), '.11f'))")
    )]
    #[case(Syntax::JavaScript, "x.toFixed(1)", Some("x.toFixed(9)"))]
    #[case::whole_numbers(Syntax::Python, "print(round(5), '%.0f' % x, precision)", None)]
    fn only_numbers_of_places_grow(
        #[case] syntax: Syntax,
        #[case] source: &str,
        #[case] edited: Option<&str>,
    ) {
        assert_eq!(with_more_places(source, syntax).as_deref(), edited);
    }
}

//! The table and the reports as Markdown, for a pull request. Text that comes from a user is
//! escaped or put in a code block, so that it is never interpreted as Markdown or HTML.

use itertools::Itertools;

use super::row::{Row, one_line};
use crate::support::words::{Locale, report as words};

pub fn heading(locale: Locale) -> String {
    let names = words::HEADINGS.iter().map(|heading| heading.get(locale)).join(" | ");
    format!("| {names} |\n|---|---|---|--:|--:|--:|---|\n")
}

pub fn row(row: &Row) -> String {
    let cells =
        [&row.file, &row.problem, &row.verdict, &row.time, &row.memory, &row.cases, &row.remark];
    format!("| {} |\n", cells.map(|cell| escaped(cell)).join(" | "))
}

/// Puts a plain-text `report` in a collapsed `<details>` element, whose summary line shows the file
/// name and the verdict of the `row`.
pub fn folded(row: &Row, report: &str) -> String {
    let longest_run = report.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let summary = html(&format!("{}: {}", row.file, row.verdict));
    format!(
        "\n<details><summary>{summary}</summary>\n\n{fence}text\n{}\n{fence}\n\n</details>\n",
        report.trim_end()
    )
}

pub fn paragraph(text: &str) -> String {
    format!("\n{}\n", escaped(&one_line(&text.replace('\n', " "))))
}

fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The `text` with everything escaped that Markdown would interpret. An underscore between two
/// letters or digits is left alone, since it means nothing there, and is common in names.
pub fn escaped(text: &str) -> String {
    let characters = html(text).chars().collect_vec();
    let is_plain = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut shown = String::new();
    for (index, &character) in characters.iter().enumerate() {
        match character {
            '_' if is_plain(index.wrapping_sub(1)) && is_plain(index + 1) => {}
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => shown.push('\\'),
            // Even after a backslash, `@` and `:` can start a mention, a link or an emoji. An empty
            // HTML comment after the character prevents that.
            '@' | ':' if characters.get(index + 1).is_some_and(|next| !next.is_whitespace()) => {
                shown += &format!("{character}<!---->");
                continue;
            }
            _ => {}
        }
        shown.push(character);
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::words::errors;

    #[test]
    fn a_name_stays_text() {
        assert_eq!(escaped("BOJ_1|<b>[x](y)_*@me"), r"BOJ_1\|&lt;b&gt;\[x\](y)\_\*@<!---->me");
    }

    #[test]
    fn an_output_cannot_close_its_fence() {
        let row = Row::of_error("</summary>", "", &errors::starved(), Locale::En);
        let expected = "\n<details><summary>&lt;/summary&gt;: error</summary>\n\n`````text\n````\n</details>\n`````\n\n</details>\n";
        assert_eq!(folded(&row, "````\n</details>\n"), expected);
    }
}

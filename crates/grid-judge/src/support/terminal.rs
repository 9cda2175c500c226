//! Text for a terminal: made safe, cut down and aligned.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use textwrap::core::display_width;
use unicode_normalization::char::is_combining_mark;

use crate::Result;
use crate::support::encoding::decode_output;
use crate::support::words::errors;

/// The most characters of a line that an excerpt shows.
const LONGEST_EXCERPT_LINE: usize = 160;
const WIDEST_OUTPUT: usize = 72;
const LINES_OF_CONTEXT: usize = 3;

/// Prints a report, as text or as JSON.
pub fn print(text: &str) -> Result<()> {
    print_verbatim(&without_log_commands(text))
}

/// Prints `text` as it is. A closed pipe is not an error, because it only means that the reading
/// program, such as `head`, wants no more output.
pub fn print_verbatim(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(errors::cannot_write("stdout", cause))
        }
        _ => Ok(()),
    }
}

/// Prints a remark on stderr.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", without_log_commands(&safe_name(text)));
}

/// Escapes the commands that a CI runner would obey in its log: a line that starts with `::name::`,
/// and `##[name]` anywhere. One character of each command is replaced by its JSON escape, so JSON
/// text keeps its meaning. Call this only after the `text` has been wrapped, because wrapping can
/// move any word to the start of a line.
fn without_log_commands(text: &str) -> String {
    let is_a_command = |line: &str| {
        let rest = line.trim_start().strip_prefix("::").unwrap_or_default();
        rest.starts_with(char::is_alphabetic) && rest.contains("::")
    };
    let mut shown = String::new();
    for line in text.split_inclusive('\n') {
        if is_a_command(line) {
            shown += &line.replacen(':', r"\u003a", 1);
        } else {
            shown += line;
        }
    }
    shown.replace("##[", r"##\u005b")
}

/// Escapes untrusted text, such as a program's output, so that it holds no control characters that
/// a terminal would act on. Line breaks are kept.
pub fn safe(text: &str) -> String {
    let mut shown = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\t' => shown += "    ",
            '\n' | '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A file's name or a command, made [`safe`], with its wide spaces and accents as they are.
pub fn safe_name(name: &str) -> String {
    let is_harmless = |c: char| {
        c.is_whitespace() && !c.is_control() && !('\u{2028}'..='\u{2029}').contains(&c)
            || is_combining_mark(c)
    };
    name.chars()
        .map(|c| if is_harmless(c) { c.to_string() } else { safe(&c.to_string()) })
        .collect()
}

/// Formats a path for a report. Line breaks are escaped, because otherwise a file's name could add
/// a line that looks like a message from the judge.
pub fn path_name(path: &Path) -> String {
    decoded_path(path).replace('\n', r"\n")
}

/// Converts a path to text. If the path is not valid UTF-8, its encoding is guessed.
pub fn decoded_path(path: &Path) -> String {
    path.to_str().map_or_else(|| decode_output(path.as_os_str().as_encoded_bytes()), String::from)
}

/// Returns the `first` lines and the `last` lines of the `text`, with `…` for the lines between
/// them. Each line is made [`safe`], and is shortened if it is too long to read.
pub fn excerpt(text: &str, first: usize, last: usize) -> String {
    let mut lines = text.trim_ascii_end().lines().collect_vec();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…"]);
    }
    lines.into_iter().map(|line| clipped(&safe(line), LONGEST_EXCERPT_LINE)).join("\n")
}

/// The first `lines` of `text`, made [`safe`], and how much more there was.
pub fn start_of(text: &str, lines: usize) -> String {
    let text = text.trim_ascii_end();
    let mut end: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    end = end.min(lines * LONGEST_EXCERPT_LINE);
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    let shown = safe(text[..end].trim_ascii_end());
    if end == text.len() { shown } else { format!("{shown}\n… (+{} bytes)", text.len() - end) }
}

/// The part of a `text` around the byte at `offset`, or all of a short text, made [`safe`].
pub fn around(text: &str, offset: usize) -> String {
    let text = text.trim_ascii_end();
    let before = &text[..offset.min(text.len())];
    let own_line = before.matches('\n').count();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count();

    let lines = text.lines().collect_vec();
    let is_short = lines.len() <= 4 * LINES_OF_CONTEXT;
    let start = if is_short { 0 } else { own_line.saturating_sub(LINES_OF_CONTEXT) };
    let end =
        if is_short { lines.len() } else { lines.len().min(start + 2 * LINES_OF_CONTEXT + 1) };

    let mut shown = Vec::from_iter((start > 0).then(|| "…".to_owned()));
    for (index, line) in lines.iter().enumerate().take(end).skip(start) {
        let is_cut =
            index == own_line && line.chars().count() > WIDEST_OUTPUT && column > WIDEST_OUTPUT / 2;
        let skipped = if is_cut { column - WIDEST_OUTPUT / 2 } else { 0 };
        let rest: String = line.chars().skip(skipped).take(WIDEST_OUTPUT + 1).collect();
        let ellipsis = if is_cut { "…" } else { "" };
        shown.push(format!("{ellipsis}{}", safe(&clipped(&rest, WIDEST_OUTPUT))));
    }
    shown.extend((end < lines.len()).then(|| "…".to_owned()));
    shown.join("\n")
}

/// The start of a `text`, made [`safe`], with ` / ` between its lines.
pub fn in_one_line(text: &str) -> String {
    let start = clipped(text.trim_ascii_end(), LONGEST_EXCERPT_LINE);
    safe(&start).replace('\n', " / ")
}

pub fn clipped(line: &str, most_characters: usize) -> String {
    match line.char_indices().nth(most_characters) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    }
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(activity: &str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} {elapsed} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64)
        .with_style(style.progress_chars("=> "))
        .with_prefix(activity.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Rows of cells, aligned by display width. Columns of numbers go to the right.
pub fn table(rows: &[Vec<String>], is_numeric: impl Fn(usize) -> bool) -> String {
    let width =
        |col: usize| rows.iter().filter_map(|row| row.get(col)).map(|it| display_width(it)).max();
    let widths = (0..).map_while(width).collect_vec();

    let mut text = String::new();
    for row in rows {
        let mut cells = row.iter().enumerate().map(|(col, cell)| {
            let padding = " ".repeat(widths[col] - display_width(cell));
            if is_numeric(col) { padding + cell } else { format!("{cell}{padding}") }
        });
        text += cells.join("  ").trim_end();
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn a_long_text_is_shown_around_the_place() {
        let lines = (0..100).join("\n");
        assert_eq!(around(&lines, lines.find("50").unwrap()), "…\n47\n48\n49\n50\n51\n52\n53\n…");

        let line = (0..1000).join(" ");
        let shown = around(&line, line.find("500").unwrap());
        assert!(shown.starts_with("…491 ") && shown.ends_with("508 …"), "{shown}");
    }

    #[rstest]
    #[case("a\n  ::error file=b::c\n", "a\n  \\u003a:error file=b::c\n")]
    #[case("a ##[error]b", "a ##\\u005berror]b")]
    #[case::a_drawing("::..::\n::::", "::..::\n::::")]
    #[case::code("x = ::std::max(a, b);", "x = ::std::max(a, b);")]
    fn only_a_command_to_a_ci_runner_is_escaped(#[case] text: &str, #[case] shown: &str) {
        assert_eq!(without_log_commands(text), shown);
    }

    #[test]
    fn json_means_the_same_once_it_is_escaped() {
        let value = serde_json::json!({ "actual": "::error::a\n##[error]b" });
        let shown = without_log_commands(&value.to_string());
        assert_eq!(serde_json::from_str::<serde_json::Value>(&shown).unwrap(), value);
    }

    #[test]
    fn hangul_takes_two_columns() {
        let rows = [["말.py", "1"], ["a.py", "22"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&rows, |col| col == 1), "말.py   1\na.py   22\n");
    }
}

//! Printing to the terminal, and preparing text for it.

use std::io::{self, Write};

use anyhow::{Context, Result};
use itertools::Itertools;

const LINES_QUOTED: usize = 4;
const CHARACTERS_QUOTED: usize = 160;

/// Prints `text` to stdout. A closed pipe is no error: it only means that the program at its other
/// end, such as `head`, has seen enough.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write stdout"),
    }
}

/// Prints a line to stderr, with its control characters escaped.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", safe(text));
}

/// Escapes the control characters in `text`, except line breaks, so that a terminal cannot obey them.
pub fn safe(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\n' | '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// Shortens `text` to its first few lines, each of a limited length, and marks a cut with an ellipsis.
pub fn excerpt(text: &str) -> String {
    let clipped = |line: &str| line.chars().take(CHARACTERS_QUOTED).collect::<String>();
    let start = text.trim_end().lines().take(LINES_QUOTED).map(clipped).join("\n");
    if start == text.trim_end() { start } else { start + "…" }
}

/// Quotes `word` for the system's shell, if it needs quotes.
pub fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:+=".contains(c) || std::path::is_separator(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let escaped_quote = if cfg!(windows) { "''" } else { r"'\''" };
    format!("'{}'", word.replace('\'', escaped_quote))
}

/// Writes a count with its noun, as in "1 case" or "2 cases".
pub fn plural(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

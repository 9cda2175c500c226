//! Talking to the person at the terminal.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use grid_io::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

/// Prints `text` as it is. A closed pipe only means that its reader has seen enough.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

/// A remark on stderr.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", safe(text));
}

/// Someone else's text, with nothing in it that a terminal would obey. Line breaks stay.
pub fn safe(text: impl AsRef<[u8]>) -> String {
    let lines = text.as_ref().split(|&byte| byte == b'\n');
    lines
        .map(|line| {
            line.strip_suffix(b"\r")
                .unwrap_or(line)
                .split(|&byte| byte == b'\t')
                .map(printable)
                .join("    ")
        })
        .join("\n")
}

/// [`safe`] text, cut down to its `first` and `last` lines, and those to a readable length.
pub fn excerpt(text: impl AsRef<[u8]>, first: usize, last: usize) -> String {
    let text = safe(text.as_ref().trim_ascii_end());
    let clip = |line: &str| match line.char_indices().nth(160) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.lines().map(clip).collect();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…".to_owned()]);
    }
    lines.join("\n")
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}")).join("\n")
}

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    safe(shlex::try_quote(word).as_deref().unwrap_or(word))
}

pub fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy())
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(activity: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64)
        .with_style(style.progress_chars("=> "))
        .with_prefix(activity)
        .with_finish(ProgressFinish::AndClear)
}

/// Rows of cells in aligned columns, the first to the left and the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |col: usize| {
        rows.iter()
            .filter_map(|row| row.get(col))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let align = |(col, cell): (usize, &String)| match col {
        0 => format!("{cell:<0$}", width(col)),
        _ => format!("{cell:>0$}", width(col)),
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(align).join("  ").trim_end().to_owned() + "\n")
        .collect()
}

//! Aligned text with row and column labels.
//!
//! It is plain ASCII on purpose: Korean terminals give arrows and box-drawing characters two
//! columns, which would break the alignment.

use std::ops::Range;
use std::{fmt, iter};

use crate::Point;

/// What a piece of text stands for, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Labels and background.
    Faint,
    /// A wall or a closed road.
    Blocked,
    /// The route.
    Route,
    /// A special part of the route, such as a jump, or what is shown when there is no route.
    Accent,
}

impl Ink {
    fn escape_code(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Faint => Some("2"),
            Self::Blocked => Some("31"),
            Self::Route => Some("1;32"),
            Self::Accent => Some("1;36"),
        }
    }
}

/// Lines of text that display plainly, or in colour through [`coloured`](Self::coloured).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    text: String,
    /// The ranges of `text` that have one ink each. They follow one another, and cover all of it.
    runs: Vec<(Range<usize>, Ink)>,
}

impl Drawing {
    /// The same text with ANSI colours, for a terminal.
    pub fn coloured(&self) -> String {
        let paint = |(range, ink): &(Range<usize>, Ink)| {
            let text = &self.text[range.clone()];
            match ink.escape_code() {
                Some(code) => format!("\x1b[{code}m{text}\x1b[0m"),
                None => text.to_owned(),
            }
        };
        self.runs.iter().map(paint).collect()
    }
}

/// Makes a drawing of plain text, and ends its last line if that has no newline.
impl From<String> for Drawing {
    fn from(mut text: String) -> Self {
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Self { runs: vec![(0..text.len(), Ink::Plain)], text }
    }
}

/// Puts a [`Drawing`] together.
#[derive(Debug, Default)]
pub struct Pen(Drawing);

impl Pen {
    /// Returns what has been drawn, with `legend` as its last line.
    pub fn finish(mut self, legend: &str) -> Drawing {
        self.push_line(legend);
        self.0
    }

    /// Adds a line of plain text.
    pub fn push_line(&mut self, line: &str) {
        self.push(line, Ink::Plain);
        self.push("\n", Ink::Plain);
    }

    /// Adds a sheet, with its columns aligned.
    pub fn push_sheet(&mut self, sheet: &Sheet) {
        let mut widths = vec![0; sheet.lines[0].len()];
        for line in &sheet.lines {
            for (width, (text, _)) in widths.iter_mut().zip(line) {
                *width = text.len().max(*width);
            }
        }
        if sheet.even_columns {
            let widest = widths[1..].iter().copied().max().unwrap_or(0);
            widths[1..].fill(widest);
        }

        for line in &sheet.lines {
            let used = line.iter().rposition(|(text, _)| !text.is_empty()).map_or(0, |at| at + 1);
            for (index, ((text, ink), &width)) in line[..used].iter().zip(&widths).enumerate() {
                let gap = if index == 0 { 0 } else { 2 - usize::from(sheet.even_columns) };
                self.0.text.extend(iter::repeat_n(' ', width + gap - text.len()));
                self.push(text, *ink);
            }
            self.push("\n", Ink::Plain);
        }
    }

    /// Appends `text` in the given `ink`. Any padding that the caller appended directly to the
    /// drawing's text since the previous call gets the same ink.
    fn push(&mut self, text: &str, ink: Ink) {
        self.0.text.push_str(text);
        let start = self.0.runs.last().map_or(0, |(run, _)| run.end);
        let end = self.0.text.len();
        match self.0.runs.last_mut() {
            Some((run, run_ink)) if *run_ink == ink => run.end = end,
            _ => self.0.runs.push((start..end, ink)),
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// A rectangle of short ASCII texts, under column labels and beside row labels.
#[derive(Clone, Debug)]
pub struct Sheet {
    lines: Vec<Vec<(String, Ink)>>,
    even_columns: bool,
}

impl Sheet {
    /// Builds a table whose columns are each as wide as they need. `corner` is the text at the top
    /// left, between the two sets of labels.
    pub fn table<T: Into<String>>(
        corner: &str,
        row_labels: impl IntoIterator<Item: ToString>,
        col_labels: impl IntoIterator<Item: ToString>,
        mut cell: impl FnMut(Point) -> (T, Ink),
    ) -> Self {
        let mut heading = vec![(corner.to_owned(), Ink::Faint)];
        heading.extend(col_labels.into_iter().map(|label| (label.to_string(), Ink::Faint)));
        let cols = heading.len() - 1;

        let mut lines = vec![heading];
        for (row, label) in row_labels.into_iter().enumerate() {
            let mut line = vec![(label.to_string(), Ink::Faint)];
            let cells = (0..cols).map(|col| cell(Point::new(row, col)));
            line.extend(cells.map(|(text, ink)| (text.into(), ink)));
            lines.push(line);
        }
        Self { lines, even_columns: false }
    }

    /// Draws this sheet alone, with the line `legend` under it.
    pub fn with_legend(&self, legend: &str) -> Drawing {
        let mut pen = Pen::default();
        pen.push_sheet(self);
        pen.finish(legend)
    }

    /// Turns the table into a board: all columns are equally wide, and close together.
    #[must_use]
    pub fn into_board(self) -> Self {
        Self { even_columns: true, ..self }
    }
}

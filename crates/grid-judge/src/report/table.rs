//! Rows for a terminal. The columns are laid out first, so that each row can be printed on its own.

use console::Alignment::{Left, Right};
use console::{measure_text_width as width_of, pad_str, truncate_str};

use super::Style;
use super::row::{Row, one_line};
use crate::support::words::{Locale, report as words};

const GAP: &str = "  ";
const TIME_WIDTH: usize = 7;
const MEMORY_WIDTH: usize = 8;
const CASES_WIDTH: usize = 6;
/// On a terminal, a long path is shortened until the remark has this many columns.
const LEAST_REMARK_WIDTH: usize = 24;
const LEAST_FILE_WIDTH: usize = 12;

pub struct Table {
    style: Style,
    /// The widths of all the columns but the last, which holds the remark.
    widths: [usize; 6],
    /// The terminal's width. It is `None` if the output is not a terminal, and in that case no line
    /// is shortened.
    columns: Option<usize>,
}

impl Table {
    pub fn new(
        style: Style,
        columns: Option<usize>,
        files: &[String],
        problems: &[String],
    ) -> Self {
        let widest = |cells: &[String], column: usize| {
            let heading = width_of(words::HEADINGS[column].get(style.locale));
            cells.iter().map(|cell| width_of(&one_line(cell))).fold(heading, usize::max)
        };
        let verdict =
            width_of(if style.locale == Locale::Ko { "맞았습니다!!" } else { "verdict" });
        let (file, problem) = (widest(files, 0), widest(problems, 1));
        let mut widths = [file, problem, verdict, TIME_WIDTH, MEMORY_WIDTH, CASES_WIDTH];

        if let Some(columns) = columns {
            let others =
                widths[1..].iter().sum::<usize>() + widths.len() * GAP.len() + LEAST_REMARK_WIDTH;
            widths[0] = widths[0].min(columns.saturating_sub(others).max(LEAST_FILE_WIDTH));
        }
        Self { style, widths, columns }
    }

    pub fn heading(&self) -> String {
        let headings = words::HEADINGS.map(|heading| self.style.bold(&self.style.say(&heading)));
        self.line(headings.each_ref())
    }

    pub fn row(&self, row: &Row) -> String {
        // If the path is too long, remove characters from its start, because its end holds the
        // file's name.
        let mut file = row.file.clone();
        while width_of(&file) > self.widths[0] {
            file = format!("…{}", file.trim_start_matches('…').chars().skip(1).collect::<String>());
        }
        let verdict = self.style.paint(&row.verdict, row.colour);
        let Row { problem, time, memory, cases, remark, .. } = row;
        self.line([&file, problem, &verdict, time, memory, cases, remark])
    }

    fn line(&self, [cells @ .., remark]: [&String; 7]) -> String {
        let alignments = [Left, Left, Left, Right, Right, Right];
        let mut line = String::new();
        for ((cell, width), alignment) in cells.iter().zip(self.widths).zip(alignments) {
            line += &pad_str(cell, width, alignment, None);
            line += GAP;
        }
        line += remark;
        format!("{}\n", truncate_str(line.trim_end(), self.columns.unwrap_or(usize::MAX), "…"))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::support::words::errors;

    #[rstest]
    fn a_row_fits_the_terminal_and_keeps_the_files_name(
        #[values(60, 80, 120)] columns: usize,
        #[values(Locale::En, Locale::Ko)] locale: Locale,
    ) {
        let file = format!("{}말.py", "아주 긴 폴더/".repeat(12));
        let style = Style { locale, width: columns, has_colour: true };
        let table = Table::new(style, Some(columns), std::slice::from_ref(&file), &["1600".into()]);
        let line = table.row(&Row::of_error(&file, "1600", &errors::starved(), locale));
        assert!(width_of(line.trim_end()) <= columns && line.contains("/말.py"), "{line}");
    }
}

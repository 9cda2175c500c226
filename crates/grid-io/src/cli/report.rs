//! What a successful run writes: the answer, the route, the drawings and the picture.

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::arguments::Arguments;
use super::failure::{Failure, check_stdout, printable_path};
use super::picture_file;
use crate::Point;
use crate::draw::Drawing;

/// An answer together with a route, as [`Command::route`](super::Command::route) needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) answer: String,
    pub(super) route: Option<Vec<Point>>,
}

impl Solution {
    /// Pairs an answer with its route, or with `None` if the problem has no route.
    ///
    /// Each stop of the route is a [`Point`] or a pair of numbers, and is printed as it is. So add
    /// 1 first if the statement counts from 1.
    pub fn new(answer: impl Display, route: Option<impl IntoIterator<Item: Into<Point>>>) -> Self {
        let route = route.map(|stops| stops.into_iter().map(Into::into).collect());
        Self { answer: answer.to_string(), route }
    }
}

pub(super) struct Report {
    pub solution: Solution,
    pub drawings: Vec<Drawing>,
    pub svg: Option<String>,
}

impl Report {
    /// Writes the picture and then stdout, so that a run that fails has printed no answer.
    pub fn write(self, arguments: &Arguments) -> Result<(), Failure> {
        if let (Some(path), Some(svg)) = (&arguments.svg, &self.svg) {
            picture_file::write(path, svg).map_err(|cause| Failure::File {
                action: "write",
                name: printable_path(path),
                cause,
            })?;
        }
        check_stdout(self.print(arguments))
    }

    fn print(&self, arguments: &Arguments) -> io::Result<()> {
        let stdout = io::stdout().lock();
        // This makes a Windows console obey escape codes. `wants_colour` decides if any are sent.
        #[cfg(windows)]
        let stdout = anstream::AutoStream::always(stdout);
        let mut out = BufWriter::new(stdout);
        if arguments.json {
            self.print_json(arguments.route, &mut out)?;
        } else {
            self.print_text(arguments.route, &mut out)?;
        }
        out.flush()
    }

    fn print_text(&self, with_route: bool, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.solution.answer)?;
        match &self.solution.route {
            Some(route) => {
                for Point { row, col } in route {
                    writeln!(out, "{row} {col}")?;
                }
            }
            None if with_route => writeln!(out, "no route")?,
            None => {}
        }
        for drawing in &self.drawings {
            let text = if wants_colour() { drawing.coloured() } else { drawing.to_string() };
            write!(out, "\n{text}")?;
        }
        Ok(())
    }

    fn print_json(&self, with_route: bool, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"{{"answer":"{}""#, escaped_for_json(&self.solution.answer))?;
        match &self.solution.route {
            Some(route) => {
                write!(out, r#","route":["#)?;
                for (index, Point { row, col }) in route.iter().enumerate() {
                    write!(out, "{}[{row},{col}]", if index == 0 { "" } else { "," })?;
                }
                write!(out, "]")?;
            }
            None if with_route => write!(out, r#","route":null"#)?,
            None => {}
        }
        writeln!(out, "}}")
    }
}

/// Escapes `text` for a JSON string. A JSON crate for this alone would slow every first build.
fn escaped_for_json(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            '\n' => escaped.push_str("\\n"),
            ..' ' => escaped.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_answer_is_a_valid_json_string() {
        assert_eq!(escaped_for_json("2\n\"가\"\\\t"), r#"2\n\"가\"\\\u0009"#);
    }
}

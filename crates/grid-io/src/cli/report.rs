//! What a successful run writes: the answer, the route, the drawings and the picture.

use std::env;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Write};

use super::arguments::Arguments;
use super::failure::{Failure, check_stdout, printable_path};
use super::picture_file;
use crate::Point;
use crate::draw::Drawing;

/// An answer together with a route, as [`Command::route`](super::Command::route) needs it.
pub struct Solution<'p> {
    pub(super) answer: String,
    pub(super) route: Option<Box<dyn Iterator<Item = Point> + 'p>>,
}

impl<'p> Solution<'p> {
    /// Pairs an answer with its route, or with `None` if the problem has no route.
    ///
    /// The route is a sequence of positions, each a [`Point`] or a pair of numbers. They are
    /// printed unchanged, so add 1 to each coordinate first if the problem's statement counts from
    /// one. The positions are not collected in memory: each is taken from the iterator when it is
    /// printed. The iterator may borrow from the problem.
    pub fn new(
        answer: impl Display,
        route: Option<impl IntoIterator<Item: Into<Point>, IntoIter: 'p>>,
    ) -> Self {
        let route = route.map(|stops| Box::new(stops.into_iter().map(|stop| stop.into())) as _);
        Self { answer: answer.to_string(), route }
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solution").field("answer", &self.answer).finish_non_exhaustive()
    }
}

pub(super) struct Report<'p> {
    pub solution: Solution<'p>,
    pub drawings: Vec<Drawing>,
    pub svg: Option<String>,
}

impl Report<'_> {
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

    fn print(self, arguments: &Arguments) -> io::Result<()> {
        let stdout = io::stdout().lock();
        // This makes a Windows console obey escape codes. `wants_colour` decides if any are sent.
        #[cfg(windows)]
        let stdout = anstream::AutoStream::always(stdout);
        // A route can be tens of megabytes, so the buffer is as large as a pipe usually is.
        let mut out = BufWriter::with_capacity(1 << 16, stdout);
        if arguments.json {
            self.print_json(arguments.route, &mut out)?;
        } else {
            self.print_text(arguments.route, &mut out)?;
        }
        out.flush()
    }

    fn print_text(self, with_route: bool, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.solution.answer)?;
        match self.solution.route {
            Some(route) => {
                for stop in route {
                    write_stop(out, stop, b' ', b'\n')?;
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

    fn print_json(self, with_route: bool, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"{{"answer":"{}""#, escaped_for_json(&self.solution.answer))?;
        match self.solution.route {
            Some(route) => {
                write!(out, r#","route":["#)?;
                for (index, stop) in route.enumerate() {
                    out.write_all(if index == 0 { b"[" } else { b",[" })?;
                    write_stop(out, stop, b',', b']')?;
                }
                write!(out, "]")?;
            }
            None if with_route => write!(out, r#","route":null"#)?,
            None => {}
        }
        writeln!(out, "}}")
    }
}

/// Writes the row of `stop`, then `separator`, then the column of `stop`, then `end`. The numbers
/// are formatted by hand, because a route can have millions of stops, and formatting them with
/// `write!` would take longer than finding the route.
fn write_stop(out: &mut impl Write, stop: Point, separator: u8, end: u8) -> io::Result<()> {
    const MOST_DIGITS: usize = usize::MAX.ilog10() as usize + 1;
    let mut text = [0; 2 * (MOST_DIGITS + 1)];
    // The text is filled from its end, since the last digit of a number is found first.
    let mut start = text.len();
    for (mut number, after) in [(stop.col, end), (stop.row, separator)] {
        start -= 1;
        text[start] = after;
        loop {
            start -= 1;
            text[start] = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                break;
            }
        }
    }
    out.write_all(&text[start..])
}

/// Escapes `text` for a JSON string. This is done by hand, because depending on a JSON crate only
/// for this function would make the first build of every solver slower.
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
    fn a_stop_is_written_as_the_standard_library_writes_numbers() {
        for (row, col) in [(0, 9), (10, 1_000_000), (usize::MAX, usize::MAX)] {
            let mut text = Vec::new();
            write_stop(&mut text, Point::new(row, col), b' ', b'\n').unwrap();
            assert_eq!(text, format!("{row} {col}\n").into_bytes());
        }
    }

    #[test]
    fn any_answer_is_a_valid_json_string() {
        assert_eq!(escaped_for_json("2\n\"가\"\\\t"), r#"2\n\"가\"\\\u0009"#);
    }
}

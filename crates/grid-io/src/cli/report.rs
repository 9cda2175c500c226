//! What goes to stdout.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use super::Solution;
use crate::draw::Drawing;

pub(super) struct Report {
    pub solution: Solution,
    pub with_route: bool,
    pub drawings: Vec<Drawing>,
}

impl Report {
    pub fn print(&self, as_json: bool) -> io::Result<()> {
        // `always` turns on escape codes in a Windows console; whether to send any is decided below.
        let mut out = BufWriter::new(anstream::AutoStream::always(io::stdout().lock()));
        if as_json { self.write_json(&mut out) } else { self.write_text(&mut out) }?;
        out.flush()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.solution.answer)?;
        match &self.solution.route {
            Some(route) => route.iter().try_for_each(|[row, col]| writeln!(out, "{row} {col}"))?,
            None if self.with_route => writeln!(out, "no route")?,
            None => {}
        }
        for drawing in &self.drawings {
            let text = if wants_colour() { drawing.coloured() } else { drawing.to_string() };
            write!(out, "\n{text}")?;
        }
        Ok(())
    }

    /// Only numbers go in, so nothing needs escaping.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"{{"answer":"{}""#, self.solution.answer)?;
        match &self.solution.route {
            Some(route) => {
                write!(out, r#","route":["#)?;
                for (index, [row, col]) in route.iter().enumerate() {
                    write!(out, "{}[{row},{col}]", if index == 0 { "" } else { "," })?;
                }
                write!(out, "]")?;
            }
            None if self.with_route => write!(out, r#","route":null"#)?,
            None => {}
        }
        writeln!(out, "}}")
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

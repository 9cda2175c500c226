//! A solver's whole command line: its arguments, input, output and exit status.
//!
//! Tell a [`Command`] how to read a problem and how to solve it:
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use grid_io::cli::Command;
//! use grid_io::read::{Field, Reader};
//! use grid_io::{Grid, ReadError};
//!
//! const SIDE: Field = Field::new("the side N", 1..=1000, 1..=50);
//!
//! fn read(reader: &mut Reader<'_>) -> Result<Grid, ReadError> {
//!     let side = reader.header(&SIDE)?.value() as usize;
//!     reader.grid(side, side, &[])
//! }
//!
//! fn free_cells(grid: &Grid) -> usize {
//!     grid.points().filter(|&cell| grid.is_free(cell)).count()
//! }
//!
//! fn main() -> ExitCode {
//!     Command::new("free-cells", read, free_cells).run()
//! }
//! ```
//!
//! That program takes `[FILE]`, `--strict`, `--json` and `--help`. To offer another flag, such as
//! `--route`, call the method of [`Command`] that adds it. The crate's README lists the flags and
//! the exit statuses.

mod arguments;
mod command;
mod failure;
mod input;
#[cfg(feature = "count")]
mod modulus;
mod picture_file;
mod progress;
mod report;

pub use command::{Command, Request};
pub use report::Solution;

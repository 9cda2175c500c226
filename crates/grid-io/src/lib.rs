#![doc = include_str!("../README.md")]

#[cfg(all(minimal, feature = "tuned", feature = "count"))]
compile_error!("`--cfg minimal` builds only a solver's library: add `--no-default-features`");

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "count")]
pub mod count;
#[cfg(feature = "draw")]
pub mod draw;
mod grid;
pub mod internal;
#[cfg(feature = "matrix")]
mod matrix;
mod options;
pub mod read;
mod too_costly;

pub use grid::{Grid, GridError, Point};
#[cfg(feature = "matrix")]
pub use matrix::Matrix;
pub use options::{Options, Progress};
pub use read::{ReadError, ReadErrorKind};
pub use too_costly::{Remedy, TooCostly};

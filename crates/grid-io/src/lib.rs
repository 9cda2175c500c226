#![doc = include_str!("../README.md")]

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "count")]
pub mod count;
#[cfg(feature = "draw")]
pub mod draw;
mod grid;
mod options;
pub mod read;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod vectors;
#[doc(hidden)]
pub mod work;

pub use grid::{Grid, GridError, Point};
pub use options::{Options, Progress};
pub use read::{ReadError, ReadErrorKind};
pub use work::{Remedy, TooCostly};

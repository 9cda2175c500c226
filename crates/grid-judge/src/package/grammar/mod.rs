//! Making new inputs from what a validator says of the old ones.
//!
//! A testlib validator states the grammar and the bounds. The [`Driver`] is that validator, built a
//! second time so that it tells what it reads. With it an input is shrunk or grown, and then the
//! real validator decides. So nothing here needs to be right, only likely.

mod driver;
mod fill;
mod grow;
mod habits;
mod pairs;
mod reduce;
mod repair;
mod shift;
mod structure;
mod tables;
mod trace;

pub use driver::{Driver, MOST_BYTES};
pub use fill::Values;
pub use grow::{Grower, Parameter};
pub use habits::Habits;
pub use reduce::reductions;
pub use shift::Shift;
pub use trace::Trace;

//! From a trace of what was read or drawn: smaller inputs, small ones in order, and large ones with a
//! shape. Nothing here starts a process or knows the cache.
//!
//! A testlib validator states the grammar and the bounds. The driver, in `programs/driver`, is that
//! validator built a second time, so that it tells what it reads, or draws an input by a [`Plan`].
//! The real validator then decides. So nothing here needs to be right, only likely.

mod bounds;
mod distribution;
pub mod draws;
mod field;
mod grammar;
mod large;
mod plan;
mod rules;
mod shrink;
mod sizes;
mod small;
mod structure;
#[cfg(test)]
mod tests;
mod trace;
mod words;

pub use bounds::Bounds;
pub use distribution::Distribution;
pub use grammar::Grammar;
pub use large::{AUTHORS, MOST_BYTES, NEAR_GOAL, Proposal, REPEATED, SHAPES, Shape};
pub use plan::{Drawn, Ending, Plan, Summary};
pub use shrink::{Smaller, smaller_traces};
pub use trace::{Site, Trace};

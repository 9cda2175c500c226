//! The maker proposes new inputs for a problem that is given as data: smaller ones for shrinking,
//! small ones in order, and large ones with a shape. Nothing here starts a process or knows the
//! cache.
//!
//! A testlib validator states an input's grammar and bounds. The real validator checks every
//! proposal, so a wrong guess here costs time but never gives a wrong verdict.
//!
//! # Terms
//!
//! - The *driver* (`programs/driver`) is the validator built a second time, with testlib's reading
//!   functions replaced. It records what the validator reads, or draws an input by a [`Plan`].
//! - A [*read call*](ReadCall) is one place in the validator's source that reads a token.
//! - A [*trace*](Trace) is an input as tokens, each with its read call and its bounds.
//! - An *example* is the trace of an input that the problem's authors stored or generated.
//! - A *size* is a number that counts a list, or that is the upper bound of other numbers.
//! - A *probe* is a plan that changes a size to see what follows, and returns no input.
//! - A *round* is a test case of an input that does not start with their count. The rounds end with
//!   the file, or with a *terminator* such as `0 0`.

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
pub use plan::{Drawn, Ending, Order, Plan, Reads, Rule, Setting, Summary};
pub use shrink::{Smaller, smaller_traces};
pub use trace::{ReadCall, Trace};

//! Code that the solvers of this project share. This module is **outside the compatibility
//! promise**, so any release may change it. You do not need it in order to use a solver.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "internal items need no boilerplate")]

#[cfg(feature = "count")]
pub mod arithmetic;
mod bit_set;
pub mod text;
#[cfg(feature = "tuned")]
pub mod tuned;
#[cfg(feature = "count")]
pub mod walks;
pub mod words;
pub mod work;

pub use bit_set::BitSet;

use crate::Options;

pub fn chosen_method<M: Copy>(options: &Options<'_, M>) -> M {
    options.method
}

//! What our solvers share among themselves. It is **outside the compatibility promise**, and you
//! never need it to use one.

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

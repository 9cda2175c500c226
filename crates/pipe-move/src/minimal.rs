//! The stand-in for the module `auto` in a minimal copy of this crate. It counts by the textbook
//! table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

pub(crate) use crate::dp::{cost, count};

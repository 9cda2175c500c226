//! `auto` in a minimal copy: the textbook table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

pub(crate) use crate::dp::{cost, count};

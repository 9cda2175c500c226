//! `auto` in a minimal copy: the textbook table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

use crate::City;
pub(crate) use crate::dp::{cost, count};

/// The table costs the same however many roads are closed, so there is nothing to gain.
pub(crate) fn pruned(city: &City, _: impl Numbers) -> &City {
    city
}

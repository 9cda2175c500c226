//! The stand-in for the module `auto` in a minimal copy of this crate. It counts by the textbook
//! table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

use crate::City;
pub(crate) use crate::dp::{cost, count};

/// The table costs the same however many roads are closed, so this leaves the city as it is.
pub(crate) fn pruned(city: &City, _: impl Numbers) -> &City {
    city
}

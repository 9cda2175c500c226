//! `auto` in a minimal copy: the textbook table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

pub(crate) use crate::dp::count;
use crate::{City, dp};

pub(crate) fn cost(city: &City, numbers: impl Numbers) -> u64 {
    dp::row_work(city, numbers).saturating_mul(city.goal.x as u64 + 1)
}

//! `auto` in a minimal copy: the textbook table.

pub(crate) use grid_io::internal::arithmetic::Arithmetic as Numbers;

pub(crate) use crate::dp::count;
use crate::{Room, dp};

pub(crate) fn cost(room: &Room, numbers: impl Numbers) -> u64 {
    room.grid.rows() as u64 * dp::row_work(room, numbers)
}

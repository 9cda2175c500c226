//! What our solvers share among themselves. It is **outside the compatibility promise**, and you
//! never need it to use one.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "only what is not plain is documented")]

#[cfg(feature = "count")]
pub mod arithmetic;
mod bit_set;
#[cfg(feature = "count")]
pub mod sweep;
pub mod text;
#[cfg(feature = "count")]
pub mod vectors;
#[cfg(feature = "count")]
pub mod walks;
pub mod work;

pub use bit_set::BitSet;

use crate::{Grid, Options};

pub fn chosen_method<M: Copy>(options: &Options<'_, M>) -> M {
    options.method
}

/// Bit `i` tells whether the cell in `row` and column `first_col + i` is inside the grid and free.
#[inline]
pub fn free_bits(grid: &Grid, row: usize, first_col: isize) -> u64 {
    let col = first_col.max(0).unsigned_abs();
    let left_of_grid = first_col.min(0).unsigned_abs();
    if row >= grid.rows() || col >= grid.cols() || left_of_grid >= 64 {
        return 0;
    }

    let walls = grid.walls().word_from(row * grid.cols() + col);
    (!walls & bit_set::low_bits(grid.cols() - col)) << left_of_grid
}

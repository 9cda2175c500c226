//! Making and cutting down grids, for any problem that has one.

use std::iter;
use std::ops::Range;

use grid_io::{Grid, Point};

use super::Random;

/// A grid of a size that the caller knows to be valid.
pub fn grid(rows: usize, cols: usize, is_wall: impl FnMut(Point) -> bool) -> Grid {
    Grid::from_fn(rows, cols, is_wall).expect("generators keep to valid sizes")
}

/// Each cell is a wall `percent` times in a hundred.
pub fn scattered(random: &mut Random, rows: usize, cols: usize, percent: usize) -> Grid {
    grid(rows, cols, |_| random.chance(percent))
}

/// The same, with 6 × 6 cells clear at both ends, so that a large board is not lost at its corners.
pub fn scattered_with_clear_ends(random: &mut Random, side: usize, percent: usize) -> Grid {
    let is_clear = |at: Point| at.row.max(at.col) < 6 || at.row.min(at.col) + 6 >= side;
    grid(side, side, |cell| random.chance(percent) && !is_clear(cell))
}

/// Builds or clears walls. Cells outside the grid are passed over.
pub fn set(grid: &mut Grid, cells: impl IntoIterator<Item = Point>, wall: bool) {
    cells.into_iter().for_each(|cell| drop(grid.set_wall(cell, wall)));
}

/// Runs of `0..count` to remove: halves, then quarters, and so on down to each single one.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let lengths =
        iter::successors(Some(count.div_ceil(2).max(1)), |&it| (it > 1).then_some(it.div_ceil(2)));
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |at| at..count.min(at + length))
    })
}

/// A way to make a grid smaller or simpler.
#[derive(Clone)]
pub enum Cut {
    /// Removes these rows and these columns.
    Lines(Range<usize>, Range<usize>),
    /// Clears these walls, counted in reading order.
    Walls(Range<usize>),
}

impl Cut {
    /// Runs of rows and runs of columns, the longest first. Some of each are always left.
    pub fn of_lines(grid: &Grid) -> Vec<Self> {
        let proper = |count: usize| runs(count).filter(move |run| run.len() < count);
        let rows = proper(grid.rows()).map(|run| (run, 0..0));
        let mut cuts: Vec<_> = rows.chain(proper(grid.cols()).map(|run| (0..0, run))).collect();
        cuts.sort_by_key(|(rows, cols)| {
            std::cmp::Reverse(rows.len() * grid.cols() + cols.len() * grid.rows())
        });
        cuts.into_iter().map(|(rows, cols)| Self::Lines(rows, cols)).collect()
    }

    /// Runs of walls, the longest first.
    pub fn of_walls(grid: &Grid) -> Vec<Self> {
        runs(grid.points().filter(|&cell| !grid.is_free(cell)).count()).map(Self::Walls).collect()
    }

    pub fn apply(&self, original: &Grid) -> Grid {
        match self {
            Self::Lines(rows, cols) => {
                let source = |at: usize, gone: &Range<usize>| {
                    if at < gone.start { at } else { at + gone.len() }
                };
                grid(original.rows() - rows.len(), original.cols() - cols.len(), |cell| {
                    !original.is_free(Point::new(source(cell.row, rows), source(cell.col, cols)))
                })
            }
            Self::Walls(run) => {
                let walls = original.points().filter(|&cell| !original.is_free(cell));
                let mut simpler = original.clone();
                set(&mut simpler, walls.take(run.end).skip(run.start), false);
                simpler
            }
        }
    }
}

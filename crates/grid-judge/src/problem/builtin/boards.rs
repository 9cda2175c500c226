//! Making and changing grids, for any problem that has one.

use std::cmp::Reverse;
use std::iter;
use std::ops::Range;

use grid_io::{Grid, Point};

use crate::problem::Random;

/// A grid of a size that the caller knows to be valid.
pub fn grid(rows: usize, cols: usize, is_wall: impl FnMut(Point) -> bool) -> Grid {
    Grid::from_fn(rows, cols, is_wall).expect("generators keep to valid sizes")
}

/// Each cell is a wall `percent` times in a hundred.
pub fn scattered(random: &mut Random, rows: usize, cols: usize, percent: usize) -> Grid {
    grid(rows, cols, |_| random.chance(percent))
}

/// Cells outside the grid are passed over.
pub fn build_walls(grid: &mut Grid, cells: impl IntoIterator<Item = Point>) {
    cells.into_iter().for_each(|cell| drop(grid.set_wall(cell, true)));
}

/// Cells outside the grid are passed over.
pub fn clear_walls(grid: &mut Grid, cells: impl IntoIterator<Item = Point>) {
    cells.into_iter().for_each(|cell| drop(grid.set_wall(cell, false)));
}

pub fn walls(grid: &Grid) -> impl Iterator<Item = Point> {
    grid.points().filter(|&cell| !grid.is_free(cell))
}

/// The grid with `cell` a wall if it was free, and free if it was a wall.
pub fn flipped(original: &Grid, cell: Point) -> Grid {
    let mut changed = original.clone();
    let _ = changed.set_wall(cell, original.is_free(cell));
    changed
}

/// The grid cut down to this size, or made up to it with free cells.
pub fn resized(original: &Grid, rows: usize, cols: usize) -> Grid {
    grid(rows, cols, |cell| original.contains(cell) && !original.is_free(cell))
}

/// A perfect maze with thin walls, by a random depth-first search. Its sides are odd.
pub fn maze(random: &mut Random, rows: usize, cols: usize) -> Grid {
    let mut board = grid(rows, cols, |cell| cell != Point::new(0, 0));
    let mut trail = vec![Point::new(0, 0)];
    while let Some(&here) = trail.last() {
        let mut passages = Vec::new();
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if let Some(door) = here.offset(down, right)
                && let Some(room) = door.offset(down, right)
                && board.contains(room)
                && !board.is_free(room)
            {
                passages.push([door, room]);
            }
        }

        if passages.is_empty() {
            trail.pop();
        } else {
            let [door, room] = random.pick(&passages);
            clear_walls(&mut board, [door, room]);
            trail.push(room);
        }
    }
    board
}

/// Runs of `0..count`: halves, then quarters, and so on down to each single one.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let halve = |&length: &usize| (length > 1).then_some(length.div_ceil(2));
    let lengths = iter::successors(Some(count.div_ceil(2).max(1)), halve);
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    })
}

/// A change to a grid, small enough to list by the thousand.
#[derive(Clone)]
pub enum GridEdit {
    RemoveLines {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Clears these walls, counted in reading order.
    ClearWalls(Range<usize>),
    /// Builds walls on these free cells, counted in reading order.
    BuildWalls(Range<usize>),
}

impl GridEdit {
    /// Removing runs of rows and runs of columns, the most cells first. Some are always left.
    pub fn fewer_lines(grid: &Grid) -> Vec<Self> {
        let proper = |count: usize| runs(count).filter(move |run| run.len() < count);
        let of_rows = proper(grid.rows()).map(|run| (run, 0..0));
        let of_cols = proper(grid.cols()).map(|run| (0..0, run));

        let mut cuts: Vec<_> = of_rows.chain(of_cols).collect();
        cuts.sort_by_cached_key(|(rows, cols)| {
            Reverse(rows.len() * grid.cols() + cols.len() * grid.rows())
        });
        cuts.into_iter().map(|(rows, cols)| Self::RemoveLines { rows, cols }).collect()
    }

    pub fn fewer_walls(grid: &Grid) -> Vec<Self> {
        runs(walls(grid).count()).map(Self::ClearWalls).collect()
    }

    pub fn more_walls(grid: &Grid) -> Vec<Self> {
        runs(grid.rows() * grid.cols() - walls(grid).count()).map(Self::BuildWalls).collect()
    }

    pub fn apply(&self, original: &Grid) -> Grid {
        let mut changed = original.clone();
        match self {
            Self::RemoveLines { rows, cols } => {
                let source = |at: usize, gone: &Range<usize>| {
                    if at < gone.start { at } else { at + gone.len() }
                };
                changed =
                    grid(original.rows() - rows.len(), original.cols() - cols.len(), |cell| {
                        !original
                            .is_free(Point::new(source(cell.row, rows), source(cell.col, cols)))
                    });
            }
            Self::ClearWalls(run) => {
                clear_walls(&mut changed, walls(original).take(run.end).skip(run.start));
            }
            Self::BuildWalls(run) => {
                let free = original.points().filter(|&cell| original.is_free(cell));
                build_walls(&mut changed, free.take(run.end).skip(run.start));
            }
        }
        changed
    }
}

//! Making and changing grids, for any problem that has one.

use std::cmp::Reverse;
use std::iter;
use std::ops::Range;

use grid_io::{Grid, Point};

use crate::problem::{AnyInstance, Nearby, Random};
use crate::support::words::Text;

/// Makes a grid. The caller must know that the size is valid, or this panics.
pub fn grid(rows: usize, cols: usize, is_wall: impl FnMut(Point) -> bool) -> Grid {
    Grid::from_fn(rows, cols, is_wall).expect("generators keep to valid sizes")
}

/// A grid in which each cell is a wall `percent` times in a hundred.
pub fn scattered(random: &mut Random, rows: usize, cols: usize, percent: usize) -> Grid {
    grid(rows, cols, |_| random.chance(percent))
}

/// Makes the `cells` walls. Those outside the grid are ignored.
pub fn build_walls(grid: &mut Grid, cells: impl IntoIterator<Item = Point>) {
    cells.into_iter().for_each(|cell| drop(grid.set_wall(cell, true)));
}

/// Makes the `cells` free. Those outside the grid are ignored.
pub fn clear_walls(grid: &mut Grid, cells: impl IntoIterator<Item = Point>) {
    cells.into_iter().for_each(|cell| drop(grid.set_wall(cell, false)));
}

pub fn walls(grid: &Grid) -> impl Iterator<Item = Point> {
    grid.points().filter(|&cell| !grid.is_free(cell))
}

/// One nearby input for each cell of the `grid`, in which that cell has changed from free to wall
/// or back. `claims` gives the sentences for a cell, and `instance` makes an input of a grid.
pub fn with_one_cell_flipped(
    grid: &Grid,
    claims: impl Fn(Point) -> CellClaims,
    instance: impl Fn(Grid) -> AnyInstance,
) -> Vec<Nearby> {
    let flipped = |cell: Point| {
        let CellClaims { if_walled, if_free, is_ignored } = claims(cell);
        let mut changed = grid.clone();
        let _ = changed.set_wall(cell, grid.is_free(cell));
        let (change, claim, ignored_obstacle) = if grid.is_free(cell) {
            ("a wall more", if_walled, None)
        } else {
            ("a wall less", if_free, Some(is_ignored))
        };
        Nearby {
            change,
            is_one_of_many: true,
            claim,
            ignored_obstacle,
            instance: instance(changed),
        }
    };
    grid.points().map(flipped).collect()
}

/// What a report may say about one cell.
pub struct CellClaims {
    /// The program's answer would be right if the cell were a wall.
    pub if_walled: Text,
    /// The program's answer would be right if the cell were free.
    pub if_free: Text,
    /// The program prints the same whether or not the wall is there.
    pub is_ignored: Text,
}

/// The grid cut down to this size, or padded to it with free cells.
pub fn resized(original: &Grid, rows: usize, cols: usize) -> Grid {
    grid(rows, cols, |cell| original.contains(cell) && !original.is_free(cell))
}

/// A maze with thin walls and exactly one route between any two cells, by a random depth-first
/// search. `rows` and `cols` must be odd.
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

/// Consecutive ranges within `0..count`: first its halves, then its quarters, and so on down to
/// ranges of one element.
pub fn runs(count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let halve = |&length: &usize| (length > 1).then_some(length.div_ceil(2));
    let lengths = iter::successors(Some(count.div_ceil(2).max(1)), halve);
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    })
}

/// A change to a grid. It is cheap to store, so that thousands can be listed and applied only when
/// needed.
#[derive(Clone)]
pub enum GridEdit {
    /// Removes these rows and these columns.
    RemoveLines { rows: Range<usize>, cols: Range<usize> },
    /// Clears these walls, counted in reading order.
    ClearWalls(Range<usize>),
    /// Builds walls on these free cells, counted in reading order.
    BuildWalls(Range<usize>),
}

impl GridEdit {
    /// The edits that remove a range of rows or of columns. Edits that remove more cells come
    /// first. No edit removes all the rows or all the columns.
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
                let old = |cell: Point| Point::new(source(cell.row, rows), source(cell.col, cols));
                let is_wall = |cell: Point| !original.is_free(old(cell));
                changed = grid(original.rows() - rows.len(), original.cols() - cols.len(), is_wall);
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

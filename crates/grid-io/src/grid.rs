//! A rectangle of free cells and walls, one bit per cell.

use std::error::Error;
use std::fmt;

use crate::internal::BitSet;

/// A cell's place, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, where 0 is the top one.
    pub row: usize,
    /// The column, where 0 is the leftmost one.
    pub col: usize,
}

impl Point {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell that is `down` rows below this one and `right` columns to its right, or `None` if a
    /// coordinate would be negative or overflow.
    ///
    /// ```
    /// # use grid_io::Point;
    /// assert_eq!(Point::new(2, 0).offset(-1, 2), Some(Point::new(1, 2)));
    /// assert_eq!(Point::new(2, 0).offset(0, -1), None);
    /// ```
    #[inline]
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }
}

/// Converts a pair `(row, col)`.
///
/// ```
/// # use grid_io::Point;
/// assert_eq!(Point::from((2, 0)), Point::new(2, 0));
/// ```
impl From<(usize, usize)> for Point {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

/// Prints the row and the column.
///
/// ```
/// # use grid_io::Point;
/// assert_eq!(format!("{:>8}", Point::new(2, 0)), "  (2, 0)");
/// ```
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("({}, {})", self.row, self.col))
    }
}

/// Why a [`Grid`] could not be built or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The grid would have no cells, or more than [`Grid::MAX_CELLS`].
    Size,
    /// The row with this index differs in length from the first.
    Ragged(usize),
    /// The cell is not in the grid.
    Outside(Point),
}

impl fmt::Display for GridError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(out, "a grid has from 1 to {} cells", Grid::MAX_CELLS),
            Self::Ragged(row) => write!(out, "row {row} is not as long as row 0"),
            Self::Outside(Point { row, col }) => {
                write!(out, "row {row}, column {col} is outside the grid")
            }
        }
    }
}

impl Error for GridError {}

/// A rectangle of free cells and walls, with at least one cell. It takes one bit per cell.
///
/// ```
/// # use grid_io::{Grid, Point};
/// let mut grid = Grid::new(2, 3)?;
/// grid.set_wall(Point::new(0, 1), true)?;
/// assert!(!grid.is_free(Point::new(0, 1)));
/// assert_eq!(grid.to_string(), "0 1 0\n0 0 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// A set bit is a wall. Rows follow each other with no padding, so that a thin grid is as compact
    /// as a square one.
    pub(crate) walls: BitSet,
}

impl Grid {
    /// The most cells in a grid.
    pub const MAX_CELLS: usize = 1 << 30;

    /// A grid with no walls.
    ///
    /// # Errors
    /// [`GridError::Size`] if the grid would have no cells, or too many.
    pub fn new(rows: usize, cols: usize) -> Result<Self, GridError> {
        let len = Self::cell_count(rows, cols)?;
        Ok(Self { rows, cols, walls: BitSet::new(len) })
    }

    /// Builds a grid by calling `is_wall` on each cell, row by row. A cell is a wall if the call
    /// returns `true`.
    ///
    /// ```
    /// # use grid_io::Grid;
    /// let diagonal = Grid::from_fn(2, 2, |cell| cell.row == cell.col)?;
    /// assert_eq!(diagonal.to_string(), "1 0\n0 1\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GridError::Size`] if the grid would have no cells, or too many.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        is_wall: impl FnMut(Point) -> bool,
    ) -> Result<Self, GridError> {
        Self::cell_count(rows, cols)?;
        Ok(Self { rows, cols, walls: points(rows, cols).map(is_wall).collect() })
    }

    /// A grid from rows of cells, where `true` is a wall.
    ///
    /// ```
    /// # use grid_io::Grid;
    /// let grid = Grid::from_rows(&[[false, true], [false, false]])?;
    /// assert_eq!(grid.to_string(), "0 1\n0 0\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GridError::Ragged`] if the rows differ in length, and [`GridError::Size`] if they hold no
    /// cells, or too many.
    pub fn from_rows(rows: &[impl AsRef<[bool]>]) -> Result<Self, GridError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        match rows.iter().position(|row| row.as_ref().len() != cols) {
            Some(ragged) => Err(GridError::Ragged(ragged)),
            None => Self::from_fn(rows.len(), cols, |cell| rows[cell.row].as_ref()[cell.col]),
        }
    }

    pub(crate) fn from_bits(rows: usize, cols: usize, walls: BitSet) -> Self {
        assert_eq!(Self::cell_count(rows, cols), Ok(walls.len));
        Self { rows, cols, walls }
    }

    /// The number of cells in a grid of this size, if a grid may have that size.
    pub(crate) fn cell_count(rows: usize, cols: usize) -> Result<usize, GridError> {
        let in_range = |cells: &usize| (1..=Self::MAX_CELLS).contains(cells);
        rows.checked_mul(cols).filter(in_range).ok_or(GridError::Size)
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at the bottom right.
    #[inline]
    pub fn last(&self) -> Point {
        Point::new(self.rows - 1, self.cols - 1)
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + Clone + use<> {
        points(self.rows, self.cols)
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub fn contains(&self, cell: Point) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Whether `cell` is inside the grid and is not a wall.
    #[inline]
    pub fn is_free(&self, cell: Point) -> bool {
        self.contains(cell) && !self.walls.contains(cell.row * self.cols + cell.col)
    }

    /// Makes `cell` a wall if `wall` is true, and free otherwise.
    ///
    /// # Errors
    /// [`GridError::Outside`] if the grid has no such cell.
    #[inline]
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), GridError> {
        if !self.contains(cell) {
            return Err(GridError::Outside(cell));
        }
        self.walls.replace(cell.row * self.cols + cell.col, wall);
        Ok(())
    }

    /// The grid with rows and columns swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let cells = points(self.cols, self.rows);
        let walls =
            cells.map(|cell| self.walls.contains(cell.col * self.cols + cell.row)).collect();
        Self { rows: self.cols, cols: self.rows, walls }
    }
}

/// Prints one row on each line, as a judge does, with 0 for a free cell and 1 for a wall.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().try_for_each(|cell| {
            out.write_str(match (self.is_free(cell), cell.col + 1 == self.cols) {
                (true, false) => "0 ",
                (false, false) => "1 ",
                (true, true) => "0\n",
                (false, true) => "1\n",
            })
        })
    }
}

/// Every cell of a rectangle, row by row.
pub(crate) fn points(rows: usize, cols: usize) -> impl DoubleEndedIterator<Item = Point> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Point::new(row, col)))
}

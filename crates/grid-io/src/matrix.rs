//! A rectangle of values of any type.

use std::ops::{Index, IndexMut};

use crate::grid::points;
use crate::{Grid, GridError, Point};

/// The steps to the cells that share a side with a cell, as (rows down, columns right).
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
/// The steps to the cells that share a side or a corner with a cell.
const SIDES_AND_CORNERS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A rectangle of values, indexed by [`Point`], with at least one cell.
///
/// A [`Reader`](crate::read::Reader) reads a matrix with
/// [`integers`](crate::read::Reader::integers), [`digits`](crate::read::Reader::digits) or
/// [`characters`](crate::read::Reader::characters). [`map`](Self::map) makes another matrix of the
/// same size, such as the table of distances for a search.
///
/// ```
/// use grid_io::{Matrix, Point};
///
/// let mut heights = Matrix::from_fn(2, 3, |cell| cell.row + cell.col)?;
/// heights[Point::new(0, 1)] = 7;
/// let around_the_corner = heights.neighbours4(Point::new(0, 0)).map(|cell| heights[cell]);
/// assert!(around_the_corner.eq([7, 1]));
/// # Ok::<(), grid_io::GridError>(())
/// ```
///
/// Indexing panics outside the matrix, as it does for a slice. [`get`](Self::get) does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    rows: usize,
    cols: usize,
    /// The values in row-major order.
    cells: Vec<T>,
}

impl<T> Matrix<T> {
    /// Builds a matrix by calling `value_of` on each cell, row by row.
    ///
    /// # Errors
    /// [`GridError::Size`] if it would have no cells, or more than [`Grid::MAX_CELLS`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        value_of: impl FnMut(Point) -> T,
    ) -> Result<Self, GridError> {
        Grid::cell_count(rows, cols)?;
        Ok(Self::from_cells(rows, cols, points(rows, cols).map(value_of).collect()))
    }

    pub(crate) fn from_cells(rows: usize, cols: usize, cells: Vec<T>) -> Self {
        assert_eq!(Grid::cell_count(rows, cols), Ok(cells.len()));
        Self { rows, cols, cells }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at the bottom right.
    pub fn last(&self) -> Point {
        Point::new(self.rows - 1, self.cols - 1)
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + Clone + use<T> {
        points(self.rows, self.cols)
    }

    /// The value of `cell`, or `None` if it is outside the matrix.
    pub fn get(&self, cell: Point) -> Option<&T> {
        self.cells.get(self.index_of(cell)?)
    }

    /// Builds a matrix of the same size by calling `convert` on each value, row by row.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Matrix<U> {
        Matrix::from_cells(self.rows, self.cols, self.cells.iter().map(convert).collect())
    }

    /// The cells of the matrix that share a side with `cell`: up, left, right and down.
    ///
    /// The iterator does not borrow the matrix, so a loop over it may change the values.
    pub fn neighbours4(&self, cell: Point) -> impl Iterator<Item = Point> + Clone + use<T> {
        self.neighbours(cell, &SIDES)
    }

    /// The cells of the matrix that share a side or a corner with `cell`, row by row.
    ///
    /// The iterator does not borrow the matrix, so a loop over it may change the values.
    pub fn neighbours8(&self, cell: Point) -> impl Iterator<Item = Point> + Clone + use<T> {
        self.neighbours(cell, &SIDES_AND_CORNERS)
    }

    fn neighbours(
        &self,
        cell: Point,
        steps: &'static [(isize, isize)],
    ) -> impl Iterator<Item = Point> + Clone + use<T> {
        let (rows, cols) = (self.rows, self.cols);
        let around = steps.iter().filter_map(move |&(down, right)| cell.offset(down, right));
        around.filter(move |neighbour| neighbour.row < rows && neighbour.col < cols)
    }

    fn index_of(&self, cell: Point) -> Option<usize> {
        (cell.row < self.rows && cell.col < self.cols).then(|| cell.row * self.cols + cell.col)
    }

    #[track_caller]
    fn index_or_panic(&self, cell: Point) -> usize {
        let Some(index) = self.index_of(cell) else {
            panic!("{cell} is outside a matrix of {} rows and {} columns", self.rows, self.cols)
        };
        index
    }
}

impl<T> Index<Point> for Matrix<T> {
    type Output = T;

    fn index(&self, cell: Point) -> &T {
        &self.cells[self.index_or_panic(cell)]
    }
}

impl<T> IndexMut<Point> for Matrix<T> {
    fn index_mut(&mut self, cell: Point) -> &mut T {
        let index = self.index_or_panic(cell);
        &mut self.cells[index]
    }
}

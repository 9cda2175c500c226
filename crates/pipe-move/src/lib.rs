#![doc = include_str!("../README.md")]

#[cfg_attr(minimal, path = "minimal.rs")]
mod auto;
mod dfs;
mod dp;
#[cfg(feature = "draw")]
mod draw;
mod parse;
mod routes;
mod rules;

use std::error::Error;
use std::fmt;

pub use grid_io::count::{Count, CountOverflow, InvalidModulus, Modulus};
#[cfg(feature = "draw")]
pub use grid_io::draw::{Drawing, TooLarge};
use grid_io::internal::arithmetic::Exact;
use grid_io::internal::chosen_method;
use grid_io::internal::work::{Meter, with_remedy};
pub use grid_io::{Grid, GridError, Point, Progress, ReadError, ReadErrorKind, Remedy, TooCostly};
#[doc(hidden)]
pub use parse::baekjoon;
pub use routes::Routes;
pub use rules::{Direction, Pipe};

/// What a caller may choose about a solve: the method, the threads, the bound on work, a progress
/// callback and a way to cancel.
pub type Options<'a> = grid_io::Options<'a, Method>;

/// How to count. All methods give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest method: the table of `Dp`, filled with vector instructions from both corners at
    /// once.
    #[default]
    Auto,
    /// The textbook search, which walks every push sequence.
    Dfs,
    /// The textbook table, with three counts per cell.
    Dp,
}

/// Why a grid cannot be made into a [`Room`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomError {
    /// The pipe does not fit in a single column.
    TooNarrow,
    /// The grid has more than [`Room::MAX_CELLS`] cells.
    TooLarge,
}

impl fmt::Display for RoomError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooNarrow => out.write_str("a room has at least 2 columns"),
            Self::TooLarge => write!(out, "a room has at most {} cells", Room::MAX_CELLS),
        }
    }
}

impl Error for RoomError {}

/// A rectangle with walls. The pipe lies across its first two cells, and its head must reach the
/// last.
///
/// ```
/// let room: pipe_move::Room = "3\n0 0 0\n0 0 0\n0 0 0\n".parse()?;
/// assert_eq!(room.count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    grid: Grid,
}

impl Room {
    /// The most cells in a room: 10,000 × 10,000, in any shape.
    pub const MAX_CELLS: usize = 100_000_000;

    /// Makes a room of any rectangular grid. A wall under the starting pipe is allowed, and gives a
    /// count of 0.
    ///
    /// ```
    /// use pipe_move::{Grid, Room};
    ///
    /// assert_eq!(Room::new(Grid::new(2, 5)?)?.count()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The grid has one column, or more than [`Room::MAX_CELLS`].
    pub fn new(grid: Grid) -> Result<Self, RoomError> {
        match (grid.rows(), grid.cols()) {
            (_, ..2) => Err(RoomError::TooNarrow),
            (rows, cols) if rows * cols > Self::MAX_CELLS => Err(RoomError::TooLarge),
            _ => Ok(Self { grid }),
        }
    }

    /// The room's cells, each free or a wall.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Builds a wall on `cell`, or clears it.
    ///
    /// ```
    /// use pipe_move::{Grid, Point, Room};
    ///
    /// let mut room = Room::new(Grid::new(6, 6)?)?;
    /// room.set_wall(Point::new(1, 1), true)?;
    /// assert_eq!(room.count()?, 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GridError::Outside`].
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), GridError> {
        self.grid.set_wall(cell, wall)
    }

    /// The number of push sequences, exactly. An N × N room takes O(N³) time and O(N²) bits.
    ///
    /// ```
    /// use pipe_move::{Grid, Room};
    ///
    /// let count = Room::new(Grid::new(40, 40)?)?.count()?;
    /// assert_eq!(count.to_string(), "10855202636760297537");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The work would exceed its bound. This never happens for a square room.
    pub fn count(&self) -> Result<Count, TooCostly> {
        self.count_with(&Options::new())
    }

    /// [`count`](Self::count), with options.
    ///
    /// ```
    /// use pipe_move::{Grid, Method, Options, Remedy, Room};
    ///
    /// let dfs = Options::new().method(Method::Dfs);
    /// assert_eq!(Room::new(Grid::new(8, 8)?)?.count_with(&dfs)?, 279);
    /// let refusal = Room::new(Grid::new(50, 50)?)?.count_with(&dfs).unwrap_err();
    /// assert_eq!(refusal.remedy(), Remedy::Auto);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The method would exceed the bound on work or memory, which is known before it starts, or the
    /// count was cancelled.
    pub fn count_with(&self, options: &Options<'_>) -> Result<Count, TooCostly> {
        self.solve(Exact, options)
    }

    /// The count modulo any number, in time linear in the cells.
    ///
    /// ```
    /// use pipe_move::{Grid, Modulus, Room};
    ///
    /// assert_eq!(Room::new(Grid::new(16, 16)?)?.count_mod(Modulus::new(1000)?)?, 993);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The work would exceed its bound. With the default bound, this never happens for any room.
    pub fn count_mod(&self, modulus: Modulus) -> Result<u64, TooCostly> {
        self.count_mod_with(modulus, &Options::new())
    }

    /// [`count_mod`](Self::count_mod), with options.
    ///
    /// # Errors
    /// The method would exceed the bound on work or memory, which is known before it starts, or the
    /// count was cancelled.
    pub fn count_mod_with(
        &self,
        modulus: Modulus,
        options: &Options<'_>,
    ) -> Result<u64, TooCostly> {
        self.solve(modulus, options)
    }

    fn solve<N: auto::Numbers>(
        &self,
        numbers: N,
        options: &Options<'_>,
    ) -> Result<N::Number, TooCostly> {
        let meter = Meter::start(options)?;
        let count = match chosen_method(options) {
            Method::Auto => auto::count(self, numbers, &meter),
            Method::Dfs => dfs::count(self, &meter).map(|count| numbers.number(count)),
            Method::Dp => dp::count(self, numbers, &meter),
        };

        let remedy =
            || meter.remedy_for_count(auto::cost(self, numbers), auto::cost(self, Modulus::MAX));
        count.map_err(|refusal| with_remedy(refusal, remedy))
    }
}

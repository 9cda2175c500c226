//! The judge's format: `K`, then `W H`, then H rows of W cells.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_io::read::{Field, Reader};

use crate::{Board, Point, ReadError, ReadErrorKind};

/// The limits in the problem's statement. Strict reading refuses an input that is past them.
#[doc(hidden)]
pub mod baekjoon {
    use std::ops::RangeInclusive;

    pub const JUMPS: RangeInclusive<u64> = 0..=30;
    pub const SIDE: RangeInclusive<u64> = 1..=200;
}

const MOST_CELLS: u64 = Board::MAX_CELLS as u64;
const K: Field = Field::new("the number of jumps K", 0..=1_000_000_000, baekjoon::JUMPS);
const W: Field = Field::new("the width W", 1..=MOST_CELLS, baekjoon::SIDE);
const H: Field = Field::new("the height H", 1..=MOST_CELLS, baekjoon::SIDE).on_same_line();

impl Board {
    /// Reads a board. The text may have any line ends, separators, comments or titles. K is at most
    /// 10⁹. `source` needs no buffer. [`str::parse`] does the same for a string.
    ///
    /// ```
    /// let board = horse_monkey::Board::read("```\n1\n3 2\n001\n100\n```".as_bytes())?;
    /// assert_eq!((board.jumps(), board.grid().cols(), board.grid().rows()), (1, 3, 2));
    /// # Ok::<(), horse_monkey::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The input is not one whole board, or the source failed.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::new(source))
    }

    /// Reads only what the judge could have given: its layout, K ≤ 30, W and H up to 200, and a
    /// free start and goal.
    ///
    /// ```
    /// let error = horse_monkey::Board::read_strict("0\n2 1\n0 1\n".as_bytes()).unwrap_err();
    /// assert_eq!((error.line(), error.column()), (3, 3));
    /// ```
    ///
    /// # Errors
    /// The input is anything else, or the source failed.
    pub fn read_strict(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::strict(source))
    }

    #[doc(hidden)]
    pub fn read_from(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        let jumps = reader.header(&K)?;
        let width = reader.header(&W)?;
        let height = reader.header(&H)?;
        let cells = width.value() * height.value();
        if cells > MOST_CELLS {
            let cause =
                format!("expected W times H within the limit, {MOST_CELLS}, but found {cells}");
            return Err(reader.refuse(height, ReadErrorKind::Value, cause));
        }

        let rows = height.value() as usize;
        let cols = width.value() as usize;
        let start = Point::new(0, 0);
        let goal = Point::new(rows - 1, cols - 1);
        reader.on_swapped_sides("W and H look swapped: the width comes first");
        let grid = reader.grid(rows, cols, &[(start, "the start"), (goal, "the goal")])?;
        reader.finish()?;
        Ok(Self { grid, jumps: jumps.value() as usize, start, goal })
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Prints the judge's format, which has no place for a start or a goal. When the text is read back,
/// the start is the top left cell and the goal is the bottom right cell, even if other cells were
/// chosen with [`between`](Board::between). To keep the chosen cells, store them separately, and
/// call `between` again after reading.
///
/// ```
/// use horse_monkey::{Board, Grid, Point};
///
/// let board = Board::new(Grid::new(3, 3)?, 0)?.between(Point::new(1, 1), Point::new(1, 2))?;
/// let read_back: Board = board.to_string().parse()?;
/// assert_eq!((board.fewest_moves()?, read_back.fewest_moves()?), (Some(1), Some(4)));
/// assert_eq!(read_back.between(board.start(), board.goal())?, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{} {}\n{}", self.jumps, self.grid.cols(), self.grid.rows(), self.grid)
    }
}

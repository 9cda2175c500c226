//! The judge's format: `N`, then N rows of N cells.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_io::read::{Field, Reader};

use self::baekjoon::LARGEST_ANSWER;
use crate::{Point, ReadError, ReadErrorKind, Room};

/// The limits in the problem statement on Baekjoon. Strict reading refuses an input that breaks
/// them.
#[doc(hidden)]
pub mod baekjoon {
    use std::ops::RangeInclusive;

    pub const SIDE: RangeInclusive<u64> = 3..=16;
    pub const LARGEST_ANSWER: u64 = 1_000_000;
}

const SIDE: Field = Field::new("the side N", 2..=10_000, baekjoon::SIDE);
const PROMISED_FREE: [(Point, &str); 2] = [
    (Point::new(0, 0), "each cell under the starting pipe"),
    (Point::new(0, 1), "each cell under the starting pipe"),
];

impl Room {
    /// Reads a square room of side 2 to 10,000. The text may have any line ends, separators,
    /// comments or titles. `source` needs no buffer. [`str::parse`] does the same for a string.
    ///
    /// ```
    /// let room = pipe_move::Room::read("예제 입력 1\r\n3\r\n000\r\n000\r\n000".as_bytes())?;
    /// assert_eq!(room.grid().rows(), 3);
    /// # Ok::<(), pipe_move::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The input is not one whole room, or the source failed.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::new(source))
    }

    /// Reads only what the judge could have given: its layout, 3 ≤ N ≤ 16, a free start and an
    /// answer of at most 1,000,000.
    ///
    /// ```
    /// let error = pipe_move::Room::read_strict("2\n0 0\n0 0\n".as_bytes()).unwrap_err();
    /// assert_eq!(error.kind(), pipe_move::ReadErrorKind::NotJudgeInput);
    /// ```
    ///
    /// # Errors
    /// The input is anything else, or the source failed.
    pub fn read_strict(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::strict(source))
    }

    #[doc(hidden)]
    pub fn read_from(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        let header = reader.header(&SIDE)?;
        let side = header.value() as usize;
        let room = Self { grid: reader.grid(side, side, &PROMISED_FREE)? };
        reader.finish()?;

        if reader.is_strict()
            && let Ok(count) = room.count()
            && count > LARGEST_ANSWER
        {
            let cause = format!(
                "the judge promises an answer of at most {LARGEST_ANSWER}, but this room's is {count}"
            );
            return Err(reader.refuse(header, ReadErrorKind::NotJudgeInput, cause));
        }
        Ok(room)
    }
}

impl FromStr for Room {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Prints the judge's format. Only a square room can be read back from it.
impl fmt::Display for Room {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.grid.rows(), self.grid)
    }
}

//! Reading a grid that has no header to tell its size.

use std::str::FromStr;

use crate::Grid;
use crate::read::scanner::Scanner;
use crate::read::{ReadError, Reader};

/// Parses the format that `Display` prints: one row on each line, with no header. Rows may be
/// packed (`010`), and the text may have any separators, comments and titles that the [`Reader`]
/// accepts.
///
/// ```
/// # use grid_io::{Grid, Point};
/// let grid: Grid = "0 1 0\n0 0 0\n".parse()?;
/// assert!(!grid.is_free(Point::new(0, 1)));
/// assert_eq!("010\r\n000".parse::<Grid>()?, grid);
/// assert_eq!("0 1\n0".parse::<Grid>().unwrap_err().line(), 2);
/// # Ok::<(), grid_io::ReadError>(())
/// ```
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let Size { rows, cols } = measure(text);
        let mut reader = Reader::new(text.as_bytes());
        let grid = reader.grid(rows.max(1), cols.max(1), &[])?;
        reader.finish()?;
        Ok(grid)
    }
}

struct Size {
    rows: usize,
    cols: usize,
}

/// Counts the lines of `text` that hold cells, and the cells on the first of them. It stops quietly
/// at a fault, which the reader then meets and reports.
fn measure(text: &str) -> Size {
    let mut scanner = Scanner::new(Box::new(text.as_bytes()), false);
    let mut size = Size { rows: 0, cols: 0 };
    let mut latest_line = 0;
    while let Ok(true) = scanner.find_token() {
        if scanner.line != latest_line {
            latest_line = scanner.line;
            size.rows += 1;
        }

        let digits = scanner.token().iter().take_while(|byte| byte.is_ascii_digit()).count();
        if size.rows == 1 {
            size.cols += digits.max(1);
        }
        if digits == 0 {
            break;
        }
        scanner.advance_over_value(digits);
    }
    size
}

//! The judge's format: `N M`, then `K`, then K closed roads `a b c d`.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_io::read::{Field, Number, Reader};

use self::baekjoon::LARGEST_ANSWER;
use crate::road::Road;
use crate::{City, CityError, Crossing, ReadError, ReadErrorKind};

/// The limits in the problem statement on Baekjoon. Strict reading refuses an input that breaks
/// them.
#[doc(hidden)]
pub mod baekjoon {
    use std::ops::RangeInclusive;

    pub const SIDE: RangeInclusive<u64> = 1..=100;
    pub const CLOSED_ROADS: RangeInclusive<u64> = 0..=50;
    pub const LARGEST_ANSWER: u64 = i64::MAX as u64;
}

const N: Field = Field::new("the side N", 0..=City::MAX_SIDE as u64, baekjoon::SIDE);
const M: Field = Field::new("the side M", 0..=City::MAX_SIDE as u64, baekjoon::SIDE).on_same_line();
const K: Field =
    Field::new("the number of closed roads K", 0..=City::MAX_CLOSED as u64, baekjoon::CLOSED_ROADS);

impl City {
    /// Reads a city. The text may have any line ends, separators, comments or titles. `source`
    /// needs no buffer. [`str::parse`] does the same for a string.
    ///
    /// ```
    /// let city = road_count::City::read("2, 1\r\n1 // one road\r\n0, 0, 0, 1".as_bytes())?;
    /// assert_eq!(city.closed_roads().len(), 1);
    /// # Ok::<(), road_count::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The input is not one whole city, or the source failed.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::new(source))
    }

    /// Reads only what the judge could have given: its layout, 1 ≤ N, M ≤ 100, K ≤ 50 and an
    /// answer of at most 2⁶³ − 1.
    ///
    /// ```
    /// let error = road_count::City::read_strict("100 100\n0\n".as_bytes()).unwrap_err();
    /// assert_eq!(error.kind(), road_count::ReadErrorKind::NotJudgeInput);
    /// ```
    ///
    /// # Errors
    /// The input is anything else, or the source failed.
    pub fn read_strict(source: impl Read) -> Result<Self, ReadError> {
        Self::read_from(&mut Reader::strict(source))
    }

    #[doc(hidden)]
    pub fn read_from(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        let n = reader.header(&N)?;
        let m = reader.header(&M)?;
        let k = reader.header(&K)?;
        let goal = crossing(n, m);

        let mut closed = Vec::new();
        reader.records("road", k.value() as usize, |[a, b, c, d]| {
            let road = Road::between(crossing(a, b), crossing(c, d), goal).map_err(|error| {
                let past_side = [(a, n), (b, m), (c, n), (d, m)]
                    .into_iter()
                    .find(|(number, side)| number.value() > side.value());
                (past_side.map_or(c, |(number, _)| number), explain(error, [a, b, c, d]))
            })?;
            closed.push(road);
            Ok(())
        })?;
        reader.finish()?;

        let city = Self::with_roads(goal, closed);
        if reader.is_strict()
            && let Ok(count) = city.count()
            && count > LARGEST_ANSWER
        {
            let cause = format!(
                "the judge promises an answer of at most 2^63 - 1, but this city's is {count}"
            );
            return Err(reader.refuse(n, ReadErrorKind::NotJudgeInput, cause));
        }
        Ok(city)
    }
}

/// The crossing with these coordinates. A number too large for `usize` becomes `usize::MAX`, which
/// is outside any city too.
fn crossing(x: Number, y: Number) -> Crossing {
    let [x, y] = [x, y].map(|number| usize::try_from(number.value()).unwrap_or(usize::MAX));
    Crossing::new(x, y)
}

/// The message for a road that is not in the city, with a hint if it would fit with x and y
/// swapped.
fn explain(error: CityError, [a, b, c, d]: [Number; 4]) -> String {
    let fits_swapped = |goal| Road::between(crossing(b, a), crossing(d, c), goal).is_ok();
    match error {
        CityError::Outside { goal, .. } if fits_swapped(goal) => {
            format!("expected a road of the city, but {error}; are N and M swapped?")
        }
        _ => format!("expected a road of the city, but {error}"),
    }
}

impl FromStr for City {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Prints the judge's format.
impl fmt::Display for City {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}\n{}", self.goal.x, self.goal.y, self.closed.len())?;
        self.closed_roads().try_for_each(|(start, end)| {
            writeln!(out, "{} {} {} {}", start.x, start.y, end.x, end.y)
        })
    }
}

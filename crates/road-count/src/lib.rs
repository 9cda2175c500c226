#![doc = include_str!("../README.md")]

#[cfg_attr(minimal, path = "minimal.rs")]
mod auto;
mod dp;
#[cfg(feature = "draw")]
mod draw;
mod parse;
mod road;
mod routes;
mod viable;

use std::cell::LazyCell;
use std::error::Error;
use std::fmt;

pub use grid_io::count::{Count, CountOverflow, InvalidModulus, Modulus};
#[cfg(feature = "draw")]
pub use grid_io::draw::{Drawing, TooLarge};
use grid_io::internal::arithmetic::Exact;
use grid_io::internal::chosen_method;
use grid_io::internal::work::{Meter, with_remedy};
pub use grid_io::{Progress, ReadError, ReadErrorKind, Remedy, TooCostly};
#[doc(hidden)]
pub use parse::baekjoon;
pub use road::Crossing;
use road::Road;
pub use routes::Routes;

/// What a caller may choose about a solve: the method, the threads, the bound on work, a progress
/// callback and a way to cancel.
pub type Options<'a> = grid_io::Options<'a, Method>;

/// How to count. All methods give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest method. It fills the table of `Dp` with vector instructions, or uses
    /// inclusion–exclusion over the closed roads, whichever it predicts to be cheaper.
    #[default]
    Auto,
    /// The textbook table, with one count per crossing.
    Dp,
}

/// Why a [`City`] could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CityError {
    /// A side is longer than [`City::MAX_SIDE`].
    TooLarge,
    /// More than [`City::MAX_CLOSED`] closed roads were given.
    TooManyRoads,
    /// A road has an end outside the city.
    #[non_exhaustive]
    Outside {
        /// The end that is outside.
        end: Crossing,
        /// The city's far corner.
        goal: Crossing,
    },
    /// A road's ends are not neighbours.
    NotARoad(Crossing, Crossing),
}

impl fmt::Display for CityError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(out, "a city's sides are at most {}", City::MAX_SIDE),
            Self::TooManyRoads => {
                write!(out, "at most {} closed roads can be given", City::MAX_CLOSED)
            }
            Self::Outside { end, goal } => {
                write!(
                    out,
                    "the crossing {end} is outside the city, which runs from (0, 0) to {goal}"
                )
            }
            Self::NotARoad(one, other) => {
                write!(out, "the ends {one} and {other} are not one apart")
            }
        }
    }
}

impl Error for CityError {}

/// Crossings from (0, 0) to (N, M), joined to their neighbours by roads, some of which are closed.
///
/// ```
/// let city: road_count::City = "6 6\n2\n0 0 0 1\n6 6 5 6\n".parse()?;
/// assert_eq!(city.count()?, 252);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct City {
    goal: Crossing,
    /// The closed roads are sorted, and none is repeated.
    closed: Vec<Road>,
}

impl City {
    /// The largest N and M.
    pub const MAX_SIDE: usize = 1_000_000;
    /// The most closed roads that can be given. A road that is repeated counts each time.
    pub const MAX_CLOSED: usize = 1_000_000;

    /// Makes a city whose far corner is (`n`, `m`). A closed road is given as its two ends, in
    /// either order, and may be repeated. It takes O(K log K) time for K closed roads.
    ///
    /// ```
    /// use road_count::{City, Crossing};
    ///
    /// let city = City::new(2, 2, [(Crossing::new(0, 1), Crossing::new(0, 0))])?;
    /// assert_eq!(city.count()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The city or the number of roads is too large, or a pair of crossings is not a road of this
    /// city.
    pub fn new(
        n: usize,
        m: usize,
        closed: impl IntoIterator<Item = (Crossing, Crossing)>,
    ) -> Result<Self, CityError> {
        if n.max(m) > Self::MAX_SIDE {
            return Err(CityError::TooLarge);
        }
        let goal = Crossing::new(n, m);
        let roads = closed.into_iter().enumerate().map(|(index, (one, other))| match index {
            Self::MAX_CLOSED.. => Err(CityError::TooManyRoads),
            _ => Road::between(one, other, goal),
        });
        Ok(Self::with_roads(goal, roads.collect::<Result<_, _>>()?))
    }

    fn with_roads(goal: Crossing, mut closed: Vec<Road>) -> Self {
        closed.sort_unstable();
        closed.dedup();
        Self { goal, closed }
    }

    /// The far corner, (N, M).
    pub fn goal(&self) -> Crossing {
        self.goal
    }

    /// The closed roads, each once, with the end nearer to (0, 0) first.
    ///
    /// ```
    /// use road_count::{City, Crossing};
    ///
    /// let city: City = "1 1\n2\n1 0 0 0\n0 0 1 0\n".parse()?;
    /// assert!(city.closed_roads().eq([(Crossing::new(0, 0), Crossing::new(1, 0))]));
    /// # Ok::<(), road_count::ReadError>(())
    /// ```
    pub fn closed_roads(&self) -> impl ExactSizeIterator<Item = (Crossing, Crossing)> {
        self.closed.iter().map(|road| (road.start(), road.end()))
    }

    /// The exact number of shortest routes. It takes either O(N·M) additions or O(K²)
    /// multiplications, whichever is cheaper. The numbers are up to N + M bits long.
    ///
    /// ```
    /// assert_eq!(road_count::City::new(35, 31, [])?.count()?, 6406484391866534976);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The city and the number of closed roads that routes can reach are both so large that the
    /// count would exceed the bound on work. That is known before the count starts.
    pub fn count(&self) -> Result<Count, TooCostly> {
        self.count_with(&Options::new())
    }

    /// [`count`](Self::count), with options.
    ///
    /// ```
    /// use road_count::{City, Method, Options};
    ///
    /// assert_eq!(City::new(5, 5, [])?.count_with(&Options::new().method(Method::Dp))?, 252);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The method would exceed the bound on work or memory, or the count was cancelled.
    pub fn count_with(&self, options: &Options<'_>) -> Result<Count, TooCostly> {
        self.solve(Exact, options)
    }

    /// The count modulo any number, in the lesser of O(N·M) and O(N + M + K²) time.
    ///
    /// ```
    /// use road_count::{City, Modulus};
    ///
    /// assert_eq!(City::new(35, 31, [])?.count_mod(Modulus::new(1000)?)?, 976);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The city and the number of closed roads are both so large that the count would exceed the
    /// bound on work.
    pub fn count_mod(&self, modulus: Modulus) -> Result<u64, TooCostly> {
        self.count_mod_with(modulus, &Options::new())
    }

    /// [`count_mod`](Self::count_mod), with options.
    ///
    /// # Errors
    /// The method would exceed the bound on work or memory, or the count was cancelled.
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
        let pruned = LazyCell::new(|| auto::pruned(self, numbers));
        let count = match chosen_method(options) {
            Method::Auto => auto::count(&pruned, numbers, &meter),
            Method::Dp => dp::count(self, numbers, &meter),
        };

        let remedy = || {
            meter.remedy_for_count(auto::cost(&pruned, numbers), auto::cost(&pruned, Modulus::MAX))
        };
        count.map_err(|refusal| with_remedy(refusal, remedy))
    }
}

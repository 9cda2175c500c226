#![doc = include_str!("../README.md")]

#[cfg_attr(minimal, path = "minimal.rs")]
mod auto;
mod bfs;
mod distances;
#[cfg(feature = "draw")]
mod draw;
mod parse;
mod route;

use std::error::Error;
use std::fmt;

pub use distances::Distances;
#[cfg(feature = "draw")]
pub use grid_io::draw::{Drawing, TooLarge};
use grid_io::internal::chosen_method;
use grid_io::internal::work::{Meter, with_remedy};
pub use grid_io::{Grid, GridError, Point, Progress, ReadError, ReadErrorKind, Remedy, TooCostly};
#[doc(hidden)]
pub use parse::baekjoon;
pub use route::{Move, MoveKind, Route};

/// The method, the threads, the bound on work, a progress callback and a way to cancel.
pub type Options<'a> = grid_io::Options<'a, Method>;

/// How to search. All methods give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest method. Its search skips a cell that it has already reached with no more moves
    /// and no more jumps (dominance pruning). It also uses lower bounds on the number of moves,
    /// found by Lagrangian relaxation, to finish early. It stores at most four numbers for each
    /// cell, whatever K is.
    #[default]
    Auto,
    /// The textbook breadth-first search over (row, column, jumps used).
    Bfs,
}

/// Why a [`Board`] could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The grid has more than [`Board::MAX_CELLS`] cells.
    TooLarge,
    /// The start or the goal is not on the board.
    Outside(Point),
}

impl fmt::Display for BoardError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(out, "a board has at most {} cells", Board::MAX_CELLS),
            Self::Outside(Point { row, col }) => {
                write!(out, "row {row}, column {col} is outside the board")
            }
        }
    }
}

impl Error for BoardError {}

/// A grid with obstacles, a start, a goal, and the most knight's jumps that the monkey may make.
///
/// ```
/// let board: horse_monkey::Board = "1\n4 4\n0 0 0 0\n1 0 0 0\n0 0 1 0\n0 1 0 0\n".parse()?;
/// assert_eq!(board.fewest_moves()?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    jumps: usize,
    start: Point,
    goal: Point,
}

impl Board {
    /// The most cells on a board, in any shape.
    pub const MAX_CELLS: usize = 25_000_000;

    /// A board to cross from the top left to the bottom right, with at most `jumps` jumps. The start
    /// or the goal may be blocked, and then there is no route.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid};
    ///
    /// assert_eq!(Board::new(Grid::new(2, 4)?, 1)?.fewest_moves()?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The grid has more than [`Board::MAX_CELLS`].
    pub fn new(grid: Grid, jumps: usize) -> Result<Self, BoardError> {
        if grid.rows() * grid.cols() > Self::MAX_CELLS {
            return Err(BoardError::TooLarge);
        }
        Ok(Self { start: Point::default(), goal: grid.last(), grid, jumps })
    }

    /// Returns the same board with another start and goal. The text that `Display` prints does not
    /// include the start and the goal, so they are lost if that text is read back.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid, Point};
    ///
    /// let board = Board::new(Grid::new(8, 8)?, 1)?.between(Point::new(7, 1), Point::new(5, 2))?;
    /// assert_eq!(board.fewest_moves()?, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The start or the goal is outside the grid.
    pub fn between(self, start: Point, goal: Point) -> Result<Self, BoardError> {
        match [start, goal].into_iter().find(|&end| !self.grid.contains(end)) {
            Some(end) => Err(BoardError::Outside(end)),
            None => Ok(Self { start, goal, ..self }),
        }
    }

    /// The grid, whose walls are the obstacles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Puts an obstacle on `cell`, or clears it.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid, Point};
    ///
    /// let mut board = Board::new(Grid::new(1, 3)?, 0)?;
    /// board.set_wall(Point::new(0, 1), true)?;
    /// assert_eq!(board.fewest_moves()?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GridError::Outside`].
    pub fn set_wall(&mut self, cell: Point, wall: bool) -> Result<(), GridError> {
        self.grid.set_wall(cell, wall)
    }

    /// The most jumps, K.
    pub fn jumps(&self) -> usize {
        self.jumps
    }

    /// Where the monkey starts.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the monkey must go.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// The fewest moves, or `None` if there is no way. It takes a few passes over the cells as a
    /// rule, and O(K) passes at worst.
    ///
    /// ```
    /// let board: horse_monkey::Board = "2\n5 2\n0 0 1 1 0\n0 0 1 1 0\n".parse()?;
    /// assert_eq!(board.fewest_moves()?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The work reached its bound.
    pub fn fewest_moves(&self) -> Result<Option<usize>, TooCostly> {
        self.fewest_moves_with(&Options::new())
    }

    /// [`fewest_moves`](Self::fewest_moves), with options.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid, Method, Options};
    ///
    /// let board = Board::new(Grid::new(200, 3)?, 0)?;
    /// assert_eq!(board.fewest_moves_with(&Options::new().method(Method::Bfs))?, Some(201));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The method's work or memory reached its bound.
    pub fn fewest_moves_with(&self, options: &Options<'_>) -> Result<Option<usize>, TooCostly> {
        let meter = Meter::start(options)?;
        match chosen_method(options) {
            Method::Auto => auto::fewest_moves(self, &meter),
            Method::Bfs => bfs::fewest_moves(self, &meter)
                .map_err(|refusal| with_remedy(refusal, || auto::REMEDY_FOR_BFS)),
        }
    }

    /// One shortest route, or `None` if there is no way. It is the same on every run.
    ///
    /// It comes from the same search as [`fewest_moves`](Self::fewest_moves), and so every board that
    /// gets an answer gets a route. Retracing the route is not counted against the bound on work.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid, MoveKind};
    ///
    /// let route = Board::new(Grid::new(2, 4)?, 1)?.route()?.unwrap();
    /// assert_eq!(route.moves().len(), 2);
    /// assert_eq!(route.moves().filter(|next| next.kind == MoveKind::Jump).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The work reached its bound.
    pub fn route(&self) -> Result<Option<Route>, TooCostly> {
        self.route_with(&Options::new())
    }

    /// [`route`](Self::route), with options. Routes always come from [`Method::Auto`].
    ///
    /// # Errors
    /// The work reached its bound.
    pub fn route_with(&self, options: &Options<'_>) -> Result<Option<Route>, TooCostly> {
        auto::route(self, &Meter::start(options)?)
    }

    /// The fewest moves from the start to every cell. The route to each cell may use at most K
    /// jumps. The goal is ignored. The search takes up to K + 1 passes over the cells, and only one
    /// pass if no shortest route needs K jumps. If K is at most 253, vector instructions make the
    /// passes many times faster in areas with few obstacles.
    ///
    /// ```
    /// use horse_monkey::{Board, Grid, Point};
    ///
    /// let distances = Board::new(Grid::new(8, 8)?, 1)?.distances()?;
    /// assert_eq!(distances.get(Point::new(2, 2)), Some(2));
    /// let within_one_move = distances.iter().filter(|&(_, moves)| moves <= 1);
    /// assert_eq!(within_one_move.count(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The work reached its bound.
    pub fn distances(&self) -> Result<Distances, TooCostly> {
        self.distances_with(&Options::new())
    }

    /// [`distances`](Self::distances), with options. Distances always come from [`Method::Auto`].
    ///
    /// # Errors
    /// The work reached its bound.
    pub fn distances_with(&self, options: &Options<'_>) -> Result<Distances, TooCostly> {
        auto::to_every_cell(self, &Meter::start(options)?)
    }

    /// K, limited to the most jumps that a shortest route can use. A shortest route never visits a
    /// cell twice, so it has fewer moves than the board has cells.
    fn usable_jumps(&self) -> usize {
        self.jumps.min(self.grid.rows() * self.grid.cols() - 1)
    }
}

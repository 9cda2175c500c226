//! The library, as the shared shell sees it.

use std::convert::Infallible;

use grid_io::cli::{About, ParseModulus, Puzzle, Solution};
use grid_io::internal::chosen_method;
use grid_io::read::Reader;
use horse_monkey::{Board, Drawing, Method, Options, ReadError, TooCostly, TooLarge};

pub struct Command(Board);

impl Puzzle for Command {
    type Method = Method;
    type Modulus = Infallible;

    const ABOUT: About = About {
        name: env!("CARGO_BIN_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        summary: "Finds the fewest moves with at most K knight jumps (BOJ 1600, 말이 되고픈 원숭이)",
        input: "K (up to 10^9), then W H (width first; up to 25000000 cells),\n\
                then H rows of W cells: 0 is free and 1 an obstacle.",
        example: "1\n4 4\n0 0 0 0\n1 0 0 0\n0 0 1 0\n0 1 0 0",
        example_answer: "4",
        route: "a cell `row column` a line, from 0",
    };
    const METHODS: &'static [(&'static str, Method, &'static str)] = &[
        ("auto", Method::Auto, "dominance pruning, cut short by Lagrangian relaxation"),
        ("bfs", Method::Bfs, "breadth first over (row, column, jumps used)"),
    ];
    const PARSE_MODULUS: Option<ParseModulus<Infallible>> = None;

    fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        Board::read_from(reader).map(Self)
    }

    fn solve(
        &self,
        _: Option<Infallible>,
        with_route: bool,
        options: &Options<'_>,
    ) -> Result<Solution, TooCostly> {
        let route = if with_route { self.0.route_with(options)? } else { None };
        let moves = if with_route && chosen_method(options) == Method::Auto {
            route.as_ref().map(|route| route.moves().len())
        } else {
            self.0.fewest_moves_with(options)?
        };
        Ok(Solution {
            answer: moves.map_or_else(|| "-1".to_owned(), |moves| moves.to_string()),
            route: route.map(|route| route.cells().iter().map(|at| [at.row, at.col]).collect()),
        })
    }

    fn show(&self) -> Result<Drawing, TooLarge> {
        self.0.show()
    }

    fn table(&self, _: Option<Infallible>) -> Result<Drawing, TooLarge> {
        self.0.table()
    }

    fn svg(&self) -> Result<String, TooLarge> {
        self.0.svg()
    }
}

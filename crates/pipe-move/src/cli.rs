//! The library, as the shared shell sees it.

use grid_io::cli::{About, ParseModulus, Puzzle, Solution};
use grid_io::read::Reader;
use pipe_move::{Drawing, Method, Modulus, Options, Pipe, ReadError, Room, TooCostly, TooLarge};

pub struct Command(Room);

impl Puzzle for Command {
    type Method = Method;
    type Modulus = Modulus;

    const ABOUT: About = About {
        name: env!("CARGO_BIN_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        summary: "Counts the ways to push a pipe across a room (BOJ 17070, 파이프 옮기기 1)",
        input: "N (2 to 10000), then N rows of N cells: 0 is free and 1 a wall.",
        example: "4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0",
        example_answer: "3",
        route: "the head's `row column` a line, from 1",
    };
    const METHODS: &'static [(&'static str, Method, &'static str)] = &[
        ("auto", Method::Auto, "vector sweeps along anti-diagonals, from both corners"),
        ("dfs", Method::Dfs, "walk every push sequence"),
        ("dp", Method::Dp, "a table of three counts per cell"),
    ];
    const PARSE_MODULUS: Option<ParseModulus<Modulus>> = Some(|text| Ok(text.parse()?));

    fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        Room::read_from(reader).map(Self)
    }

    fn solve(
        &self,
        modulus: Option<Modulus>,
        with_route: bool,
        options: &Options<'_>,
    ) -> Result<Solution, TooCostly> {
        let answer = match modulus {
            Some(modulus) => self.0.count_mod_with(modulus, options)?.to_string(),
            None => self.0.count_with(options)?.to_string(),
        };
        let from_one = |pipe: &Pipe| [pipe.head.row + 1, pipe.head.col + 1];
        let route = with_route.then(|| self.0.routes().next()).flatten();
        Ok(Solution { answer, route: route.map(|route| route.iter().map(from_one).collect()) })
    }

    fn show(&self) -> Result<Drawing, TooLarge> {
        self.0.show()
    }

    fn table(&self, modulus: Option<Modulus>) -> Result<Drawing, TooLarge> {
        self.0.table(modulus)
    }

    fn svg(&self) -> Result<String, TooLarge> {
        self.0.svg()
    }
}

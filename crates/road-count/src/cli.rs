//! The library, as the shared shell sees it.

use grid_io::cli::{About, ParseModulus, Puzzle, Solution};
use grid_io::read::Reader;
use road_count::{City, Drawing, Method, Modulus, Options, ReadError, TooCostly, TooLarge};

pub struct Command(City);

impl Puzzle for Command {
    type Method = Method;
    type Modulus = Modulus;

    const ABOUT: About = About {
        name: env!("CARGO_BIN_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        summary: "Counts the shortest routes past closed roads (BOJ 1577, 도로의 개수)",
        input: "N M, then K (each up to 1000000), then K lines `a b c d`:\n\
                the road between the crossings (a, b) and (c, d) is closed.",
        example: "6 6\n2\n0 0 0 1\n6 6 5 6",
        example_answer: "252",
        route: "a crossing `x y` a line, from 0",
    };
    const METHODS: &'static [(&'static str, Method, &'static str)] = &[
        ("auto", Method::Auto, "the cheaper of a vector sweep and inclusion-exclusion"),
        ("dp", Method::Dp, "a table of one count per crossing"),
    ];
    const PARSE_MODULUS: Option<ParseModulus<Modulus>> = Some(|text| Ok(text.parse()?));

    fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        City::read_from(reader).map(Self)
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
        let route = with_route.then(|| self.0.routes().next()).flatten();
        Ok(Solution {
            answer,
            route: route.map(|route| route.iter().map(|at| [at.x, at.y]).collect()),
        })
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

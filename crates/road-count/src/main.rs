//! The `road-count` command.

use std::process::ExitCode;

use grid_io::cli::{Command, Request, Solution};
use road_count::{City, Crossing, Method, TooCostly};

fn main() -> ExitCode {
    Command::with_request(env!("CARGO_BIN_NAME"), City::read_from, count)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Counts the shortest routes past closed roads (BOJ 1577, 도로의 개수)")
        .input_format(
            "N M, then K (each up to 1000000), then K lines `a b c d`:\n\
             the road between the crossings (a, b) and (c, d) is closed.",
        )
        .example("6 6\n2\n0 0 0 1\n6 6 5 6", "252")
        .method("auto", Method::Auto, "the cheaper of a vector sweep and inclusion-exclusion")
        .method("dp", Method::Dp, "a table of one count per crossing")
        .modulus()
        .route("a crossing `x y` a line, from 0", count_with_route)
        .show(City::show)
        .table(|city, request| city.table(request.modulus()))
        .svg(City::svg)
        .run()
}

fn count(city: &City, request: &Request<'_, Method>) -> Result<String, TooCostly> {
    Ok(match request.modulus() {
        Some(modulus) => city.count_mod_with(modulus, request.options())?.to_string(),
        None => city.count_with(request.options())?.to_string(),
    })
}

fn count_with_route<'p>(
    city: &'p City,
    request: &Request<'_, Method>,
) -> Result<Solution<'p>, TooCostly> {
    let answer = count(city, request)?;
    let pair = |crossing: Crossing| (crossing.x, crossing.y);
    Ok(Solution::new(answer, city.first_route().map(|route| route.map(pair))))
}

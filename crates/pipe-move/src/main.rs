//! The `pipe-move` command.

use std::process::ExitCode;

use grid_io::cli::{Command, Request, Solution};
use pipe_move::{Method, Pipe, Room, TooCostly};

fn main() -> ExitCode {
    Command::with_request(env!("CARGO_BIN_NAME"), Room::read_from, count)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Counts the ways to push a pipe across a room (BOJ 17070, 파이프 옮기기 1)")
        .input_format("N (2 to 10000), then N rows of N cells: 0 is free and 1 a wall.")
        .example("4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", "3")
        .method("auto", Method::Auto, "vector sweeps along anti-diagonals, from both corners")
        .method("dfs", Method::Dfs, "walk every push sequence")
        .method("dp", Method::Dp, "a table of three counts per cell")
        .modulus()
        .route("the head's `row column` a line, from 1", count_with_route)
        .show(Room::show)
        .table(|room, request| room.table(request.modulus()))
        .svg(Room::svg)
        .run()
}

fn count(room: &Room, request: &Request<'_, Method>) -> Result<String, TooCostly> {
    Ok(match request.modulus() {
        Some(modulus) => room.count_mod_with(modulus, request.options())?.to_string(),
        None => room.count_with(request.options())?.to_string(),
    })
}

fn count_with_route<'p>(
    room: &'p Room,
    request: &Request<'_, Method>,
) -> Result<Solution<'p>, TooCostly> {
    let answer = count(room, request)?;
    // The library counts rows and columns from 0, and the statement from 1.
    let head = |pipe: Pipe| (pipe.head.row + 1, pipe.head.col + 1);
    Ok(Solution::new(answer, room.routes().next().map(|route| route.into_iter().map(head))))
}

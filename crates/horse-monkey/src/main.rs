//! The `horse-monkey` command.

use std::process::ExitCode;

use grid_io::cli::{Command, Request, Solution};
use horse_monkey::{Board, Method, Route, TooCostly};

fn main() -> ExitCode {
    Command::with_request(env!("CARGO_BIN_NAME"), Board::read_from, solve)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Finds the fewest moves with at most K knight jumps (BOJ 1600, 말이 되고픈 원숭이)")
        .input_format(
            "K (up to 10^9), then W H (width first; up to 25000000 cells),\n\
             then H rows of W cells: 0 is free and 1 an obstacle.",
        )
        .example("1\n4 4\n0 0 0 0\n1 0 0 0\n0 0 1 0\n0 1 0 0", "4")
        .method("auto", Method::Auto, "dominance pruning, cut short by Lagrangian relaxation")
        .method("bfs", Method::Bfs, "breadth first over (row, column, jumps used)")
        .route("a cell `row column` a line, from 0", solve_with_route)
        .show(Board::show)
        .table(|board, _| board.table())
        .svg(Board::svg)
        .run()
}

fn solve(board: &Board, request: &Request<'_, Method>) -> Result<String, TooCostly> {
    board.fewest_moves_with(request.options()).map(answer)
}

fn solve_with_route<'p>(
    board: &'p Board,
    request: &Request<'_, Method>,
) -> Result<Solution<'p>, TooCostly> {
    let route = board.route_with(request.options())?;
    // The route is always found by the method `auto`. If the user chose that method, the length of
    // the route is the answer, and no second search is needed.
    let moves = match request.method() {
        Method::Auto => route.as_ref().map(|route| route.moves().len()),
        _ => board.fewest_moves_with(request.options())?,
    };
    Ok(Solution::new(answer(moves), route.map(Route::into_cells)))
}

/// Writes the number of moves as the judge wants it, with -1 for a goal that cannot be reached.
fn answer(moves: Option<usize>) -> String {
    moves.map_or_else(|| "-1".to_owned(), |moves| moves.to_string())
}

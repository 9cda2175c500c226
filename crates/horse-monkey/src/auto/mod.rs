//! `auto`: close in on the answer from below with bounds, and from above with routes.
//!
//! **Idea.** A search over (cell, jumps used) visits most cells K + 1 times, though only a thin
//! band of those states lies on a short route. Cheap stages come first, and each may settle it:
//!
//! 1. [`dive`](dive::dive) for a route as short as an open board's.
//! 2. Search by [`Levels`], for as long as it seldom comes back to a cell.
//! 3. [`Flood`](flood::Flood), to see whether there is a route at all.
//! 4. In [`rounds`], find the [`Costs`](toll::Costs) at two tolls. Dive with their bound; then search by levels only
//!    the states that the bound leaves, for ever longer routes.
//!
//! **Why it is correct.** A route is returned only when a lower bound has reached its length, or a
//! complete search has found nothing shorter. The guesses only decide how soon that happens.
//!
//! **Cost.** Three numbers a cell, whatever K is. A few passes over the cells as a rule; where no
//! toll gives a close bound, a small multiple of the plain search's K + 1 passes.

mod bidding;
mod dive;
mod field;
mod flood;
mod levels;
mod rounds;
#[cfg(test)]
mod tests;
mod toll;
mod unseen;

use dive::{Pace, dive, open_board_bound};
use field::{Cell, Field};
use grid_io::work::Meter;
use levels::{Effort, JumpCount, Levels, Outcome};

use crate::{Board, Route, TooCostly};

/// The rounds of tolls cost about as much as this many arrivals for each cell, and for each move of
/// the route.
const TOLLS_PER_CELL: f64 = 5.0;
const TOLLS_PER_MOVE: f64 = 60.0;

/// A route's length, and its cells if they were asked for.
struct Found {
    moves: u32,
    trail: Vec<Cell>,
}

impl Found {
    fn into_route(self, field: &Field) -> Route {
        Route { cells: self.trail.into_iter().map(|cell| field.point(cell)).collect() }
    }
}

pub(crate) fn fewest_moves(board: &Board, meter: &Meter<'_>) -> Result<Option<usize>, TooCostly> {
    if !board.ends_are_free() {
        return Ok(None);
    }
    Ok(solve(&Field::new(board), false, meter)?.map(|found| found.moves as usize))
}

pub(crate) fn route(board: &Board, meter: &Meter<'_>) -> Result<Option<Route>, TooCostly> {
    if !board.ends_are_free() {
        return Ok(None);
    }
    let field = Field::new(board);
    Ok(solve(&field, true, meter)?.map(|found| found.into_route(&field)))
}

/// Every cell that can be reached, in order, on a board whose goal cannot.
#[cfg(feature = "draw")]
pub(crate) fn reachable(board: &Board) -> Vec<crate::Point> {
    let field = Field::new(board);
    let mut flood = flood::Flood::new(&field);
    flood.fewest_jumps();
    let cells = 0..64 * field.open.len() as Cell;
    cells.filter(|&cell| flood.has_reached(cell)).map(|cell| field.point(cell)).collect()
}

/// The start and the goal must be free.
fn solve(field: &Field, keeps_trail: bool, meter: &Meter<'_>) -> Result<Option<Found>, TooCostly> {
    let open_board = open_board_bound(field);
    let shortest = field.next_length(open_board(field.start, 0));
    // On a thin board the route is most of the cells, and a plain search is quicker at those.
    if field.open_cells / 32 > shortest as usize
        && let Some(found) = dive(field, shortest, Pace::Even, open_board)
    {
        return Ok(Some(found));
    }
    // The search waits on memory, so the smallest type that holds K pays.
    match field.most_jumps {
        ..0xff => search(field, shortest, Levels::<u8>::new(field, keeps_trail, meter), meter),
        0xff..0xffff => {
            search(field, shortest, Levels::<u16>::new(field, keeps_trail, meter), meter)
        }
        _ => search(field, shortest, Levels::<u32>::new(field, keeps_trail, meter), meter),
    }
}

fn search<J: JumpCount>(
    field: &Field,
    shortest: u32,
    mut levels: Levels<'_, J>,
    meter: &Meter<'_>,
) -> Result<Option<Found>, TooCostly> {
    // Both sides are judged by the part of the board that has been seen.
    let rest_looks_dear = |Effort { arrivals, cells_seen, moves }| {
        let by_tolls = TOLLS_PER_CELL * cells_seen as f64 + TOLLS_PER_MOVE * f64::from(moves);
        let unseen = 1.0 - cells_seen as f64 / field.open_cells as f64;
        arrivals > field.open_cells / 64 && arrivals as f64 * unseen.max(0.25) > by_tolls
    };
    match levels.search(|_, _, _| true, rest_looks_dear)? {
        Outcome::Found(found) => Ok(Some(found)),
        Outcome::Exhausted(_) => Ok(None),
        Outcome::GaveUp => rounds::solve(field, shortest, &mut levels, meter),
    }
}

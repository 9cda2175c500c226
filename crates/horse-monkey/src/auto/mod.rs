//! `auto`: close in on the answer from below with bounds, and from above with routes.
//!
//! **Idea.** A search over (cell, jumps used) visits most cells K + 1 times, though only a thin
//! band of those states lies on a short route. Cheap stages come first, and each may settle it:
//!
//! 1. [`dive`](dive::dive) for a route as short as an open board's.
//! 2. Search by [`Levels`], for as long as it seldom comes back to a cell.
//! 3. [`Flood`], to see whether there is a route at all.
//! 4. In rounds, find the [`Costs`] at two tolls. Dive with their bound; then search by levels only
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
mod toll;

use std::sync::Mutex;

use bidding::{Bid, Bidding};
use dive::{Pace, dive, open_board_bound};
use field::{Cell, Field};
use flood::Flood;
use grid_io::work::{Meter, in_parallel};
use levels::{Levels, Outcome};
use toll::Costs;

use crate::{Board, Route, TooCostly};

/// The rounds of tolls cost about as much as this many arrivals for each cell.
const ARRIVALS_WORTH_TOLLS: usize = 4;
const MOST_ROUNDS: usize = 6;

/// A route's length, and its cells if they were asked for.
struct Found {
    moves: u32,
    trail: Vec<Cell>,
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
    let cells = |found: Found| found.trail.into_iter().map(|cell| field.point(cell)).collect();
    Ok(solve(&field, true, meter)?.map(|found| Route { cells: cells(found) }))
}

/// Every cell that can be reached, in order, on a board whose goal cannot.
#[cfg(feature = "draw")]
pub(crate) fn reachable(board: &Board) -> Vec<crate::Point> {
    let field = Field::new(board);
    let mut flood = Flood::new(&field);
    flood.fewest_jumps();
    let cells = 0..64 * field.open.len() as Cell;
    cells.filter(|&cell| flood.has_reached(cell)).map(|cell| field.point(cell)).collect()
}

fn solve(field: &Field, keeps_trail: bool, meter: &Meter<'_>) -> Result<Option<Found>, TooCostly> {
    let (cells, open_board) = (field.open_cells, open_board_bound(field));
    let shortest = next_possible(field, open_board(field.start, 0));
    // On a thin board the route is most of the cells, and a plain search is quicker at those.
    if cells / 32 > shortest as usize
        && let Some(found) = dive(field, shortest, Pace::Even, open_board)
    {
        return Ok(Some(found));
    }
    let mut levels = Levels::new(field, keeps_trail, meter);
    let rest_looks_dear = |arrivals: usize, seen: usize| {
        let rest = arrivals as f64 / seen as f64 * (cells - seen) as f64;
        arrivals > cells / 64 && rest > (ARRIVALS_WORTH_TOLLS * cells) as f64
            || arrivals > 4 * ARRIVALS_WORTH_TOLLS * cells
    };
    match levels.search(|_, _, _| true, rest_looks_dear)? {
        Outcome::Found(found) => Ok(Some(found)),
        Outcome::Exhausted(_) => Ok(None),
        Outcome::GaveUp => solve_by_tolls(field, shortest, &mut levels, meter),
    }
}

/// No route is shorter than `shortest`.
fn solve_by_tolls(
    field: &Field,
    mut shortest: u32,
    levels: &mut Levels<'_>,
    meter: &Meter<'_>,
) -> Result<Option<Found>, TooCostly> {
    let Some(fewest_jumps) = Flood::new(field).fewest_jumps() else { return Ok(None) };
    let most_jumps = field.most_jumps;
    let mut bidding = Bidding::new(most_jumps, fewest_jumps);
    // On open ground a jump saves two moves, until there are enough to jump all the way.
    let mut tolls = if most_jumps < shortest { [2, 3] } else { [0, 1] };
    let mut costs: Vec<Costs> = Vec::new();
    let mut best: Option<Found> = None;
    for round in 1.. {
        costs = costs_at(field, tolls, costs, meter)?;
        for costs in &costs {
            let (trail, jumps) = costs.cheapest_route(field);
            let moves = trail.len() as u32 - 1;
            bidding.record(Bid { toll: costs.toll(), moves, jumps });
            if jumps <= most_jumps && best.as_ref().is_none_or(|best| moves < best.moves) {
                best = Some(Found { moves, trail });
            }
        }
        let at_least = |cell: Cell, used: u32| {
            costs[0]
                .at_least(cell, most_jumps - used)
                .max(costs[1].at_least(cell, most_jumps - used))
                .max(0)
        };
        shortest = shortest.max(next_possible(field, at_least(field.start, 0)));
        let known = best.as_ref().map_or(u32::MAX, |best| best.moves);
        let is_last = round == MOST_ROUNDS || !bidding.can_improve(shortest);
        let mut budget = if is_last { usize::MAX } else { field.open_cells / 2 };
        let (mut slack, mut previous) = (0, 0);
        while shortest < known {
            if slack == 0
                && let Some(found) = dive(field, shortest, Pace::Eager, at_least)
            {
                return Ok(Some(found));
            }
            let longest = shortest.saturating_add(slack).min(known - 2);
            let hopeful =
                |cell, used, moves| i64::from(moves) + at_least(cell, used) <= longest.into();
            match levels.search(hopeful, |arrivals, _| arrivals > budget)? {
                Outcome::Found(found) => return Ok(Some(found)),
                Outcome::GaveUp => break,
                Outcome::Exhausted(arrivals) => {
                    budget = budget.saturating_sub(arrivals.max(field.open_cells / 16));
                    shortest = longest + 2;
                    slack = if arrivals < 3 * previous || arrivals < field.open_cells / 64 {
                        2 * slack + 2
                    } else {
                        slack
                    };
                    previous = arrivals;
                }
            }
        }
        if shortest >= known {
            break;
        }
        tolls = bidding.next_tolls();
    }
    Ok(best)
}

/// The costs at both tolls, in the memory of the `spent` ones.
fn costs_at(
    field: &Field,
    tolls: [u32; 2],
    spent: Vec<Costs>,
    meter: &Meter<'_>,
) -> Result<Vec<Costs>, TooCostly> {
    let work = 2 * toll::WORK_PER_CELL * field.open_cells as u64;
    meter.spend(work)?;
    let spent = Mutex::new(spent);
    Ok(in_parallel(meter.threads_for(work), 2, |index| {
        let memory = spent.lock().ok().and_then(|mut spent| spent.pop()).map(Costs::into_memory);
        Costs::new(field, tolls[index], memory.unwrap_or_default())
    }))
}

/// The least length from `bound` on that a route can have. Every move, step or jump, changes the
/// cell's colour on a chessboard, so all routes are even or all are odd.
fn next_possible(field: &Field, bound: i64) -> u32 {
    let (start, goal) = (field.point(field.start), field.point(field.goal));
    let parity = (start.row + start.col + goal.row + goal.col) as u32 % 2;
    let bound = u32::try_from(bound).unwrap_or(0);
    bound + (bound ^ parity) % 2
}

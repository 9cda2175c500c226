//! `auto`: a breadth-first search that always finishes, raced by a search with lower bounds that
//! usually finishes first.
//!
//! **Idea.** A search over (cell, jumps used) visits most cells K + 1 times, though only a thin
//! band of those states lies on a shortest route. Lower bounds can confine a search to that band,
//! but on some boards they prune nothing. So a search with bounds and one without take turns on one
//! thread:
//!
//! 1. A [`greedy`] search tries for a route as short as one on a board with no obstacles.
//! 2. The *uninformed search* starts. It is breadth first, and prunes only by [`dominance`].
//! 3. The [`informed`] search runs as far as its [`budget`] allows. A [`flood_fill`] finds whether
//!    there is a route at all, a Lagrangian [`relaxation`] finds lower bounds, and iterative
//!    deepening searches within those bounds.
//! 4. If the route is wanted, a breadth-first search keeps [`checkpoints`], and the one that
//!    reaches the goal uses them to [`retrace`] its way.
//!
//! **Why it is correct.** A route is returned only when a lower bound has reached its length, or a
//! complete search has found nothing shorter. Estimates and tuned constants only decide how soon
//! that happens.
//!
//! **Time.** The uninformed search makes at most K + 1 arrivals at each cell, and is never
//! restarted. The informed search spends at most a fifth of what the uninformed one is forecast to
//! take (a third in a maze), and never more than seven times what that one has taken so far. So the
//! worst case is eight uninformed searches and a few passes over the bits of the board. On a board
//! that is alike all over, the forecast is good, and the worst case is one search and a third.
//!
//! **Memory.** The answer takes up to four numbers for each cell, whatever K is. For a route, each
//! of the two searches takes up to three more numbers for each cell and 8 MB, and the route itself
//! takes 20 bytes a move.
//!
//! # Glossary
//!
//! - **K** is the most jumps that a route may use.
//! - An **arrival** is a state of the search: a cell, and the jumps used on the way to it.
//! - An arrival is **dominated** if its cell was reached no later, and with no more jumps.
//! - The **frontier** is the set of arrivals that the latest move made. A [sparse](sparse_frontier)
//!   frontier is a list. A [dense](dense_frontier) one is a set of **blocks**: rectangles of cells
//!   that vector instructions update together.
//! - A cell's **colour** is its colour on a chessboard. Every step and every jump changes it.
//! - A cell's **entry** is its number in the [`dominance_table`].
//! - **Work** is an estimate of time, in units of about a nanosecond. Choices depend on work and
//!   never on a clock, so every run on a board is the same.
//! - A **slice** is the few thousand arrivals that a search makes before it pauses.

mod budget;
mod checkpoints;
mod dense_frontier;
mod distances;
mod dominance;
mod dominance_table;
mod flood_fill;
mod greedy;
mod informed;
mod orientation;
mod padded_grid;
mod penalties;
mod relaxation;
mod retrace;
mod sparse_frontier;
mod terrain;
#[cfg(test)]
mod tests;
mod unvisited;

use budget::{Budget, Stop};
pub(crate) use distances::to_every_cell;
use greedy::{JumpPolicy, open_board_bound};
use grid_io::internal::work::Meter;
use padded_grid::{Cell, PaddedGrid};

use crate::{Board, Remedy, Route, TooCostly};

/// What to advise when the textbook method is refused as too costly.
pub(crate) const REMEDY_FOR_BFS: Remedy = Remedy::Auto;

/// One move of the greedy search takes about this many times as long as one arrival of the
/// uninformed search. So the greedy search is skipped unless the number of free cells is more than
/// this many times the lower bound on the route's length. On a thin board, for example, the route
/// covers most of the cells, and the greedy search would save no time.
const GREEDY_SLOWDOWN: usize = 32;

/// A shortest route. Its `cells` may be empty if only its length was asked for.
struct Found {
    moves: u32,
    cells: Vec<Cell>,
}

impl Found {
    fn into_route(self, grid: &PaddedGrid) -> Route {
        Route { cells: self.cells.into_iter().map(|cell| grid.point(cell)).collect() }
    }
}

pub(crate) fn fewest_moves(board: &Board, meter: &Meter<'_>) -> Result<Option<usize>, TooCostly> {
    Ok(solve(&PaddedGrid::new(board), false, meter)?.map(|found| found.moves as usize))
}

pub(crate) fn route(board: &Board, meter: &Meter<'_>) -> Result<Option<Route>, TooCostly> {
    let grid = PaddedGrid::new(board);
    Ok(solve(&grid, true, meter)?.map(|found| found.into_route(&grid)))
}

/// Finds a shortest route, or `None` if there is no route.
fn solve(
    grid: &PaddedGrid,
    wants_route: bool,
    meter: &Meter<'_>,
) -> Result<Option<Found>, TooCostly> {
    if !grid.free.contains(grid.start as usize) || !grid.free.contains(grid.goal as usize) {
        return Ok(None);
    }
    let bound = open_board_bound(grid, grid.goal_with_all_jumps());
    let shortest = grid.next_length(bound(grid.start, 0));
    if grid.free_cells / GREEDY_SLOWDOWN > shortest as usize
        && let Some(found) = greedy::search(grid, shortest, JumpPolicy::Even, bound)
    {
        return Ok(Some(found));
    }

    let mut budget = Budget::new(grid, wants_route, meter);
    match informed::solve(grid, shortest, &mut budget) {
        Ok(found) | Err(Stop::UninformedSearchEnded(found)) => Ok(found),
        Err(Stop::TooCostly(refusal)) => Err(refusal),
    }
}

//! `auto`: a breadth-first search that always finishes, and a short cut that usually finishes first.
//!
//! **Idea.** A search over (cell, jumps used) visits most cells K + 1 times, though only a thin band
//! of those states lies on a shortest route. Lower bounds can confine it to that band, but on some
//! boards they prune nothing. So both go on in turn:
//!
//! 1. A [`greedy`] search tries for a route as short as an open board's.
//! 2. The plain search starts: breadth first, with [`dominance`] pruning, and in [`dense_frontier`] of
//!    cells where a level is dense.
//! 3. As far as the [`budget`] allows, a [`flood_fill`] looks whether there is a route at all, a
//!    Lagrangian [`relaxation`] finds bounds, and iterative [`informed`] searches within them.
//!
//! **Why it is correct.** A route is returned only when a lower bound has reached its length, or a
//! complete search has found nothing shorter. The guesses only decide how soon that happens.
//!
//! **Cost.** One thread, and four numbers per cell, whatever K is. The plain search has at most
//! K + 1 arrivals per cell, and is never restarted. The short cut spends at most a fifth of what that
//! looks set to take, or a third in a maze, and never more than seven times what it has taken. So the
//! worst case is eight plain searches and a few passes over the bits of the board, and a board that
//! is alike all over takes at most one and a third. For a route, a search also keeps [`checkpoints`]
//! in up to three more numbers per cell and 8 MB, from which it can [`retrace`] its way.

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

pub(crate) const REMEDY_FOR_BFS: Remedy = Remedy::Auto;

/// The greedy search takes about this many times longer for a move than the plain one. On a thin
/// board the route is most of the cells, so it is not tried there.
const GREEDY_SLOWDOWN: usize = 32;

/// A route's length, and its cells if they were asked for.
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

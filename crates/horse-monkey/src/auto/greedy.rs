//! A greedy search under a lower bound: a quick try for a route that is as short as the bound.
//!
//! **Idea.** On an open board very many routes tie for shortest, and a breadth-first search would
//! visit them all. A depth-first search that takes only moves within the bound needs just one of
//! them.
//!
//! **Why it is correct.** A route that meets a lower bound is a shortest one. The search enters
//! each cell only once, so it may miss such a route. A failure therefore proves nothing.
//!
//! **Cost.** If the search never has to backtrack, it makes only as many moves as the route has.
//! Otherwise, it gives up after visiting a small share of the cells.

use super::Found;
use super::padded_grid::{Arrival, Cell, PaddedGrid};

/// The search may make one spare move for every this many free cells. It gives up when it has made
/// as many moves as the route's length plus these spare moves.
const CELLS_PER_SPARE_MOVE: usize = 256;
/// The measured work of one move, which computes twelve bounds and chooses among them.
const WORK_PER_MOVE: u64 = 100;

/// When the greedy search prefers a jump to a step.
#[derive(Clone, Copy)]
pub(super) enum JumpPolicy {
    /// Jump as soon as the bound allows. This suits a bound that accounts for the jumps that must
    /// be saved for later.
    Eager,
    /// Jump only when no step stays within the bound. This suits a bound that accounts for how many
    /// jumps can still be of use.
    Lazy,
    /// Spread the jumps evenly along the route, so that some are left for obstacles that the bound
    /// ignores.
    Even,
}

impl JumpPolicy {
    fn wants_jump(self, jumps_used: u32, most_jumps: u32, moves: u32, length: u32) -> bool {
        match self {
            Self::Eager => true,
            Self::Lazy => false,
            // Use the jumps a quarter faster than an even rate, since near the goal there is too
            // little room for them.
            Self::Even => {
                4 * u64::from(jumps_used) * u64::from(length)
                    <= 5 * u64::from(moves) * u64::from(most_jumps)
            }
        }
    }
}

fn most_moves(grid: &PaddedGrid, length: u32) -> usize {
    1 + length as usize + grid.free_cells / CELLS_PER_SPARE_MOVE
}

/// The most work that [`search`] takes for a route of this `length`.
pub(super) fn cost(grid: &PaddedGrid, length: u32) -> u64 {
    most_moves(grid, length) as u64 * WORK_PER_MOVE
}

/// Tries to find a route of at most `length` moves. `at_least(cell, jumps_used)` must be a lower
/// bound on the moves from that cell to the goal.
pub(super) fn search(
    grid: &PaddedGrid,
    length: u32,
    policy: JumpPolicy,
    at_least: impl Fn(Cell, u32) -> u32,
) -> Option<Found> {
    let goal = grid.point(grid.goal);
    let squared_distance = |cell: Cell| {
        let point = grid.point(cell);
        (point.row.abs_diff(goal.row) as u64).pow(2) + (point.col.abs_diff(goal.col) as u64).pow(2)
    };

    let mut unvisited = grid.free.clone();
    let mut path = vec![Arrival { cell: grid.start, jumps: 0 }];
    for _ in 0..most_moves(grid, length) {
        let here = *path.last()?;
        let moves = path.len() as u32 - 1;
        if here.cell == grid.goal {
            let cells = path.iter().map(|arrival| arrival.cell).collect();
            return Some(Found { moves, cells });
        }
        unvisited.replace(here.cell as usize, false);

        let is_within_bound = |next: &Arrival| {
            unvisited.contains(next.cell as usize)
                && next.jumps <= grid.most_jumps
                && moves + 1 + at_least(next.cell, next.jumps) <= length
        };
        // Among moves of the wanted kind, take the one that lands nearest to the goal in a straight
        // line, since that leaves the most shortest routes open.
        let wants_jump = policy.wants_jump(here.jumps, grid.most_jumps, moves, length);
        let preference =
            |next: &Arrival| ((next.jumps > here.jumps) != wants_jump, squared_distance(next.cell));

        match grid.moves(here).filter(is_within_bound).min_by_key(preference) {
            Some(next) => path.push(next),
            None => drop(path.pop()),
        }
    }
    None
}

/// Shortens the `route` with up to `spare_jumps` more jumps, each in place of three moves.
pub(super) fn cut_corners(grid: &PaddedGrid, route: &[Arrival], mut spare_jumps: u32) -> Found {
    let mut cells = Vec::with_capacity(route.len());
    let mut index = 0;
    while let Some(here) = route.get(index) {
        cells.push(here.cell);
        let is_a_jump_away =
            |ahead: &Arrival| grid.jumps.contains(&ahead.cell.wrapping_sub(here.cell));
        if spare_jumps > 0 && route.get(index + 3).is_some_and(is_a_jump_away) {
            spare_jumps -= 1;
            index += 3;
        } else {
            index += 1;
        }
    }
    Found { moves: cells.len() as u32 - 1, cells }
}

/// Returns a function of a cell and the jumps used, which gives a lower bound on the moves from
/// there to the `target`. The bound ignores obstacles: a step covers one cell, and a jump covers
/// three in all and at most two along one axis.
pub(super) fn open_board_bound(grid: &PaddedGrid, target: Arrival) -> impl Fn(Cell, u32) -> u32 {
    let goal = grid.point(target.cell);
    move |cell, jumps_used| {
        let here = grid.point(cell);
        let jumps_left = target.jumps - jumps_used;
        let down = here.row.abs_diff(goal.row) as u32;
        let across = here.col.abs_diff(goal.col) as u32;

        let both = down + across;
        let longer = down.max(across);
        let by_both = both.saturating_sub(2 * jumps_left).max(both.div_ceil(3));
        by_both.max(longer.saturating_sub(jumps_left)).max(longer.div_ceil(2))
    }
}

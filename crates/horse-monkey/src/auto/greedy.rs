//! A quick try for a route that is as short as a lower bound allows.
//!
//! **Idea.** On an open board very many routes tie for shortest, and a breadth-first search would
//! visit them all. A depth-first search that never leaves the bound needs just one.
//!
//! **Why it is correct.** A route that meets a lower bound is a shortest one. The dive enters each
//! cell once, so it may miss such a route; it then claims nothing.
//!
//! **Cost.** The route's length if all goes well, and a small share of the cells if not.

use super::Found;
use super::field::{Cell, Field, has};

/// When to spend the jumps.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// As soon as the bound allows. That suits a bound that knows how many must be kept.
    Eager,
    /// Only when the bound demands it. That suits one that knows how many can still be used.
    Lazy,
    /// Evenly along the route, so that some are left for obstacles that the bound does not see.
    Even,
}

/// A route of `length` moves. `at_least(cell, jumps used)` bounds the moves that remain.
pub(super) fn dive(
    field: &Field,
    length: u32,
    pace: Pace,
    at_least: impl Fn(Cell, u32) -> u32,
) -> Option<Found> {
    let goal = field.point(field.goal);
    let mut unvisited = field.open.clone();
    let mut trail: Vec<(Cell, u32)> = vec![(field.start, 0)];
    for _ in 0..=length as usize + field.open_cells / 64 {
        let (&(here, used), moves) = (trail.last()?, trail.len() as u32 - 1);
        if here == field.goal {
            return Some(Found { moves, trail: trail.into_iter().map(|(cell, _)| cell).collect() });
        }
        unvisited[here as usize / 64] &= !(1 << (here % 64));
        let wants_jump = match pace {
            Pace::Eager => true,
            Pace::Lazy => false,
            // A little ahead of time, since the last jumps need room.
            Pace::Even => {
                4 * u64::from(used) * u64::from(length)
                    <= 5 * u64::from(moves) * u64::from(field.most_jumps)
            }
        };
        let within_bound = |&(cell, jumps): &(Cell, u32)| {
            has(&unvisited, cell)
                && jumps <= field.most_jumps
                && moves + 1 + at_least(cell, jumps) <= length
        };
        // Heading straight for the goal leaves the most ways open.
        let preference = |&(cell, jumps): &(Cell, u32)| {
            let point = field.point(cell);
            let apart = [point.row.abs_diff(goal.row), point.col.abs_diff(goal.col)];
            (
                (jumps > used) != wants_jump,
                apart.map(|side| (side as u64).pow(2)).iter().sum::<u64>(),
            )
        };
        let onward = field.moves(here).map(|(cell, jumped)| (cell, used + jumped));
        match onward.filter(within_bound).min_by_key(preference) {
            Some(next) => trail.push(next),
            None => drop(trail.pop()),
        }
    }
    None
}

/// The fewest moves from `cell` with `used` jumps gone, even if there were no obstacles. A jump
/// covers three cells in all, and two along one axis.
pub(super) fn open_board_bound(field: &Field) -> impl Fn(Cell, u32) -> u32 {
    let goal = field.point(field.goal);
    move |cell, used| {
        let (here, left) = (field.point(cell), i64::from(field.most_jumps - used));
        let (down, across) =
            (here.row.abs_diff(goal.row) as i64, here.col.abs_diff(goal.col) as i64);
        let (both, longer) = (down + across, down.max(across));
        (both - 2 * left).max((both + 2) / 3).max(longer - left).max((longer + 1) / 2) as u32
    }
}

//! The informed search: rounds of Lagrangian relaxation, each followed by iterative deepening
//! within the lower bounds that it gives.
//!
//! **Why it is correct.** The search keeps a lower bound and a real route. The bound rises only to
//! a length that a relaxation or a complete search has proved, and the search ends only when the
//! route is as short as the bound. The last round has no limit on its arrivals, so the two always
//! meet.

use grid_io::internal::BitSet;

use super::budget::{Budget, Stop};
use super::dominance::Search;
use super::flood_fill::{self, Extent};
use super::greedy::{self, JumpPolicy};
use super::padded_grid::{Arrival, Cell, PaddedGrid};
use super::penalties::{Bracket, Sample};
use super::relaxation::{self, Costs, MOVE};
use super::{Found, retrace};
use crate::MoveKind;

// These constants were tuned on scattered obstacles, winding corridors and mazes, with sides of 500
// to 5000 cells.
/// After this many rounds of relaxation, the search makes do with the bounds that it has.
const MOST_ROUNDS: usize = 8;
/// The searches of one round give up when their arrivals reach the number of cells divided by this.
/// That many arrivals take about half as long as another relaxation.
const CELLS_PER_ARRIVAL: usize = 4;
/// The *slack* is how many moves past the lower bound a search of iterative deepening looks. The
/// slack doubles after a small search, which is one that made fewer than
/// `cells / CELLS_PER_ARRIVAL_IF_SMALL` arrivals.
const CELLS_PER_ARRIVAL_IF_SMALL: usize = 32;
/// Restarting a search clears its table, and clearing this many cells takes as long as one arrival.
const CELLS_PER_RESTART: usize = 40;
/// The first search of iterative deepening looks `penalty / SAVING_PER_FIRST_SLACK` moves past the
/// lower bound, where `penalty` is the penalty for one jump, in moves. The penalty is about the
/// number of moves that one jump saves, and the lower bound can be too low by a large part of that
/// number.
const SAVING_PER_FIRST_SLACK: u32 = 2;
/// The measured work of following a relaxation's cheapest route for one move.
const WORK_PER_MOVE: u64 = 20;
/// The measured work of one arrival that is tested against the bounds of two relaxations.
const WORK_PER_BOUNDED_ARRIVAL: u64 = 40;

/// Finds a shortest route, given that none has fewer than `shortest` moves.
pub(super) fn solve<'a>(
    grid: &'a PaddedGrid,
    shortest: u32,
    budget: &mut Budget<'a>,
) -> Result<Option<Found>, Stop> {
    // Leave out the cells that take too many jumps to reach. The relaxation has no limit on jumps,
    // and would otherwise find routes through them.
    let reach = flood_fill::fill(grid, Extent::OnRoutes, |work| budget.spend(work))?;
    let Some(fewest_jumps) = reach.fewest_jumps else { return Ok(None) };
    let cells = reach.cells.count_ones();
    budget.cells = cells;

    let mut gap = Gap { grid, cells, shortest, best: None, search: None };
    let mut bracket = Bracket::new(grid, shortest, fewest_jumps);
    let mut costs = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let Some(penalty) = bracket.next_penalty() else { break };
        relax(grid, &reach.cells, penalty, &mut costs, budget)?;
        for preferred in [MoveKind::Step, MoveKind::Jump] {
            let sample = gap.narrow_by(&costs[costs.len() - 1], preferred);
            bracket.record(sample);
            if gap.is_closed() {
                return Ok(gap.best);
            }
            budget.spend(u64::from(sample.moves) * WORK_PER_MOVE)?;
        }

        if bracket.is_close() {
            gap.deepen(&costs, cells / CELLS_PER_ARRIVAL, budget)?;
        }
        if gap.is_closed() {
            return Ok(gap.best);
        }
    }
    gap.deepen(&costs, usize::MAX, budget)?;
    Ok(gap.best)
}

/// Computes the relaxation at this `penalty`, and adds it to `costs`. At most two are kept, so the
/// one whose penalty is further from the new one may be dropped.
fn relax(
    grid: &PaddedGrid,
    reachable: &BitSet,
    penalty: u32,
    costs: &mut Vec<Costs>,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    budget.pay(relaxation::WORK_PER_CELL * reachable.count_ones() as u64)?;
    let old = match &costs[..] {
        [one, other] => {
            let is_further = one.penalty.abs_diff(penalty) > other.penalty.abs_diff(penalty);
            Some(costs.remove(if is_further { 0 } else { 1 }))
        }
        _ => None,
    };
    costs.push(Costs::new(grid, reachable, penalty, old, budget.meter)?);
    Ok(())
}

/// The gap between the lower bound and the best route so far. The search is over when it closes.
struct Gap<'a> {
    grid: &'a PaddedGrid,
    /// The number of cells that a route may pass through.
    cells: usize,
    /// The lower bound: no route has fewer moves.
    shortest: u32,
    best: Option<Found>,
    /// The last search of iterative deepening, which is kept to reuse its table.
    search: Option<Search<'a>>,
}

impl<'a> Gap<'a> {
    fn best_length(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.moves)
    }

    fn is_closed(&self) -> bool {
        self.shortest >= self.best_length()
    }

    fn close_with(&mut self, found: Found) {
        self.shortest = found.moves;
        self.best = Some(found);
    }

    /// Raises the lower bound to the bound that these `costs` give. If their cheapest route has at
    /// most K jumps, it is shortened with the unused jumps, and becomes the best route if it is
    /// shorter than the best so far. Returns the numbers of moves and jumps in the cheapest route,
    /// which guide the choice of the next penalty.
    fn narrow_by(&mut self, costs: &Costs, preferred: MoveKind) -> Sample {
        let grid = self.grid;
        let bound = grid.next_length(costs.at_least(grid.start, grid.most_jumps));
        self.shortest = self.shortest.max(bound);

        let route = costs.cheapest_route(grid, preferred);
        let moves = route.len() as u32 - 1;
        let jumps = route[route.len() - 1].jumps;
        if let Some(spare_jumps) = grid.most_jumps.checked_sub(jumps) {
            let found = greedy::cut_corners(grid, &route, spare_jumps);
            if found.moves < self.best_length() {
                self.best = Some(found);
            }
        }
        Sample { penalty: costs.penalty, moves, jumps }
    }

    /// Searches with an ever higher limit on the route's length, until the gap is closed or the
    /// searches have made `most_arrivals`.
    fn deepen(
        &mut self,
        costs: &[Costs],
        mut most_arrivals: usize,
        budget: &mut Budget<'a>,
    ) -> Result<(), Stop> {
        let grid = self.grid;
        let (older, newer) = (&costs[0], &costs[costs.len() - 1]);
        let at_least = |cell: Cell, jumps_used: u32| {
            let jumps_left = grid.most_jumps - jumps_used;
            older.at_least(cell, jumps_left).max(newer.at_least(cell, jumps_left))
        };

        // The slack is how many moves past the lower bound the next search looks. It is even,
        // because the lengths of all routes have the same parity.
        let mut slack = (newer.penalty / MOVE / SAVING_PER_FIRST_SLACK) & !1;
        let mut policies: &[JumpPolicy] = &[JumpPolicy::Eager, JumpPolicy::Lazy];
        while !self.is_closed() && most_arrivals > 0 {
            for &policy in policies {
                budget.spend(greedy::cost(grid, self.shortest))?;
                if let Some(found) = greedy::search(grid, self.shortest, policy, at_least) {
                    self.close_with(found);
                    return Ok(());
                }
            }

            let longest = self.shortest.saturating_add(slack).min(self.best_length() - 2);
            let is_within = |arrival: Arrival, moves: u32| {
                moves + at_least(arrival.cell, arrival.jumps) <= longest
            };
            let Some(arrivals) = self.search_within(is_within, most_arrivals, budget)? else {
                break;
            };
            self.shortest = longest + 2;
            most_arrivals = most_arrivals.saturating_sub(arrivals + self.cells / CELLS_PER_RESTART);
            if arrivals < self.cells / CELLS_PER_ARRIVAL_IF_SMALL {
                slack = slack.saturating_mul(2).max(2);
            }
            policies = &[];
        }
        Ok(())
    }

    /// Searches among the arrivals that pass `is_within`, and closes the gap if it reaches the
    /// goal. If it proves that there is no such route, it returns how many arrivals that took. It
    /// returns `None` if it found a route or gave up after `most_arrivals`.
    fn search_within(
        &mut self,
        is_within: impl Fn(Arrival, u32) -> bool,
        most_arrivals: usize,
        budget: &mut Budget<'a>,
    ) -> Result<Option<usize>, Stop> {
        budget.spend(self.grid.free.bits() as u64)?;
        self.search.iter_mut().for_each(Search::restart);
        let search = self
            .search
            .get_or_insert_with(|| Search::new(self.grid, budget.wants_route, budget.meter));

        while search.counts.arrivals <= most_arrivals {
            let before = search.counts.arrivals;
            search.run_slice(&is_within)?;
            if let Some(found) = retrace::result_of(search, &is_within)? {
                self.close_with(found);
                return Ok(None);
            }
            budget.pay((search.counts.arrivals - before) as u64 * WORK_PER_BOUNDED_ARRIVAL)?;
            if search.has_ended() {
                return Ok(Some(search.counts.arrivals));
            }
        }
        Ok(None)
    }
}

//! The short cut: rounds of relaxation, each followed by iterative deepening within its bounds.
//!
//! **Why it is correct.** `shortest` only ever rises to a length that a bound or a complete search
//! has proved, and `best` is always a real route. The last round searches until the two meet.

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

// These were tuned on scattered boards, snakes and mazes of 500 to 5000 per side.
/// After so many passes, the search goes on with the bounds that it has.
const MOST_ROUNDS: usize = 8;
/// A round's searches give way to a new round after one arrival for this many cells, which takes
/// about half as long as the round's pass.
const CELLS_PER_ARRIVAL: usize = 4;
/// After a search with fewer arrivals than one for this many cells, the stride doubles.
const CELLS_PER_ARRIVAL_IF_SMALL: usize = 32;
/// Starting a search again takes as long as one arrival for this many cells.
const CELLS_PER_RESTART: usize = 40;
/// The bound can be short by a good part of what one jump saves, so the first stride is this part.
const SAVING_PER_FIRST_SLACK: u32 = 2;
/// Walking a cheapest route, for each move. Measured.
const WORK_PER_MOVE: u64 = 20;
/// An arrival, with a look into both tables of costs. Measured.
const WORK_PER_BOUNDED_ARRIVAL: u64 = 40;

/// No route may be shorter than `shortest`.
pub(super) fn solve<'a>(
    grid: &'a PaddedGrid,
    shortest: u32,
    budget: &mut Budget<'a>,
) -> Result<Option<Found>, Stop> {
    // Cells that take too many jumps are left out, or the relaxation would find routes through them.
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

/// Adds the costs at this `penalty` to the `costs`. Of two, those at the further penalty give way.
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

/// What lies between the lower bound and the best route so far.
struct Gap<'a> {
    grid: &'a PaddedGrid,
    cells: usize,
    /// No route is shorter.
    shortest: u32,
    best: Option<Found>,
    /// Kept for its memory.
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

    /// Takes the bound at this penalty, and its cheapest route if that keeps to K.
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

    /// Looks for ever longer routes, until the gap is closed or `most_arrivals` are spent.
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

        // How far past the lower bound the next search looks.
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

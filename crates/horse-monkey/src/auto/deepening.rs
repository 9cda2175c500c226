//! The last stage, which always ends with the answer: rounds of tolls, each followed by searches
//! that the tolls' bounds confine.
//!
//! **Why it is correct.** `shortest` only ever rises to a length that a bound or a complete search
//! has proved, and `best` is always a real route. The last round searches until the two meet.

use std::sync::Mutex;

use grid_io::work::{Meter, in_parallel};
use itertools::iproduct;

use super::Found;
use super::bidding::{Bid, Bidding};
use super::dive::{Pace, dive};
use super::field::{Cell, Field};
use super::flood::Flood;
use super::levels::{JumpCount, Levels, Outcome};
use super::toll::{self, Costs, MOVE};
use crate::{MoveKind, TooCostly};

const MOST_ROUNDS: usize = 8;

struct Rounds<'r, 'a, J> {
    field: &'r Field,
    levels: &'r mut Levels<'a, J>,
    /// No route is shorter.
    shortest: u32,
    best: Option<Found>,
}

/// No route may be shorter than `shortest`, which is also what the first tolls are guessed from.
pub(super) fn solve<J: JumpCount>(
    field: &Field,
    shortest: u32,
    levels: &mut Levels<'_, J>,
    meter: &Meter<'_>,
) -> Result<Option<Found>, TooCostly> {
    let Some(fewest_jumps) = Flood::new(field).fewest_jumps() else { return Ok(None) };
    let mut rounds = Rounds { field, levels, shortest, best: None };
    let mut bidding = Bidding::new(field.most_jumps, fewest_jumps);
    // On open ground a jump saves two moves, until there are enough to jump all the way.
    let mut tolls =
        if field.most_jumps < shortest { [2, 3] } else { [0, 1] }.map(|toll| toll * MOVE);
    let mut costs = Vec::new();
    for round in 1..=MOST_ROUNDS {
        costs = costs_at(field, tolls, costs, meter)?;
        for (costs, preferred) in iproduct!(&costs, [MoveKind::Step, MoveKind::Jump]) {
            let bid = rounds.learn_from(costs, preferred);
            bidding.record(bid);
        }
        let tried = std::mem::replace(&mut tolls, bidding.next_tolls());
        let budget =
            match round == MOST_ROUNDS || tolls == tried || bidding.is_spent(rounds.shortest) {
                true => usize::MAX,
                false if bidding.is_close() => field.open_cells / 3 * round,
                false => 0,
            };
        rounds.search(&costs, budget)?;
        if rounds.is_settled() {
            break;
        }
    }
    Ok(rounds.best)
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
        Costs::new(field, tolls[index], spent.lock().map_or(None, |mut spent| spent.pop()))
    }))
}

impl<J: JumpCount> Rounds<'_, '_, J> {
    fn best_length(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.moves)
    }

    fn is_settled(&self) -> bool {
        self.shortest >= self.best_length()
    }

    fn settle(&mut self, found: Found) {
        (self.shortest, self.best) = (found.moves, Some(found));
    }

    /// Takes the bound at this toll, and its cheapest route if that keeps to K.
    fn learn_from(&mut self, costs: &Costs, preferred: MoveKind) -> Bid {
        let field = self.field;
        let bound = field.next_length(costs.at_least(field.start, field.most_jumps));
        self.shortest = self.shortest.max(bound);
        let (mut trail, mut jumps) = (vec![field.start], 0);
        for (cell, jumped) in costs.cheapest_route(field, preferred) {
            trail.push(cell);
            jumps += jumped;
        }
        let moves = trail.len() as u32 - 1;
        if jumps <= field.most_jumps && moves < self.best_length() {
            self.best = Some(Found { moves, trail });
        }
        Bid { toll: costs.toll(), moves, jumps }
    }

    /// Looks for ever longer routes, until it is settled or `budget` arrivals are spent.
    fn search(&mut self, costs: &[Costs], mut budget: usize) -> Result<(), TooCostly> {
        let (field, cells) = (self.field, self.field.open_cells);
        let (low, high) = (&costs[0], &costs[1]);
        let at_least = |cell: Cell, used: u32| {
            let left = field.most_jumps - used;
            low.at_least(cell, left).max(high.at_least(cell, left))
        };
        // The slack grows so that each search is a few times the one before, and the last is most.
        let (mut slack, mut previous) = (0, 0);
        while !self.is_settled() && budget > 0 {
            let dives = if slack <= 2 { &[Pace::Eager, Pace::Lazy][..] } else { &[] };
            if let Some(found) =
                dives.iter().find_map(|&pace| dive(field, self.shortest, pace, at_least))
            {
                self.settle(found);
                break;
            }
            let longest = self.shortest.saturating_add(slack).min(self.best_length() - 2);
            let hopeful = |cell, used, moves| moves + at_least(cell, used) <= longest;
            match self.levels.search(hopeful, |effort| effort.arrivals > budget)? {
                Outcome::Found(found) => self.settle(found),
                Outcome::GaveUp => break,
                Outcome::Exhausted(arrivals) => {
                    self.shortest = longest + 2;
                    budget = budget.saturating_sub(arrivals.max(cells / 64));
                    slack = match arrivals {
                        few if few < cells / 256 => slack.saturating_mul(4).saturating_add(2),
                        many if many > 4 * previous => slack.max(2),
                        _ => slack.saturating_mul(2).saturating_add(2),
                    };
                    previous = arrivals;
                }
            }
        }
        Ok(())
    }
}

//! The search for the Lagrange multiplier. Any penalty gives a true bound, so nothing here can make
//! an answer wrong.
//!
//! The higher the penalty, the fewer jumps the cheapest route takes, and the best penalty is where
//! that number passes K. So it is bracketed between a route with too many jumps and one with few
//! enough. Close up, it is the penalty at which those two cost the same. From afar, the jumps follow
//! a power of the penalty closely enough to aim by, so guesses are made on a logarithmic scale.

use std::cmp::Reverse;

use super::relaxation::MOVE;
use super::terrain::Terrain;

/// On open ground a jump saves just two moves.
const FIRST_IF_OPEN: [u32; 2] = [2 * MOVE, 3 * MOVE];
/// Among obstacles the best jumps save about three. Of the pairs tried on snakes with seeds 1 to 8,
/// this one had the best worst case.
const FIRST_IF_SCATTERED: [u32; 2] = [170, 185];
/// In a maze, the best K jumps each save about this many times a Kth of the way across the board.
const SAVING_IN_A_MAZE: u32 = 2;

// These were tuned on scattered boards, snakes and mazes of 500 to 5000 per side.
/// A route within this factor of K jumps gives bounds that are worth searching by.
const NEAR_FACTOR: u32 = 3;
/// Where a jump saves more moves than this, few routes tie.
const SAVING_WITHOUT_TIES: f64 = 16.0;
/// How the penalty must grow with the excess of jumps: among scattered obstacles, and in a maze.
const GROWTH_IF_SCATTERED: f64 = 0.3;
const EXPONENT_IN_A_MAZE: f64 = 1.85;
/// The higher guess aims this much too high, on the logarithmic scale, so that it brackets.
const OVERSHOOT: f64 = 0.1;
/// A bracket that is wider than this is still aimed into.
const WIDE_BRACKET: u32 = 3 * MOVE;

/// A cheapest route at one penalty.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub penalty: u32,
    pub moves: u32,
    pub jumps: u32,
}

pub(super) struct Bracket {
    most_jumps: u32,
    fewest_jumps: u32,
    /// Of the routes that jumped too often, the nearest to K.
    too_many: Option<Sample>,
    /// Of the others, the nearest to K.
    few_enough: Option<Sample>,
}

impl Bracket {
    pub fn new(most_jumps: u32, fewest_jumps: u32) -> Self {
        Self { most_jumps, fewest_jumps, too_many: None, few_enough: None }
    }

    pub fn record(&mut self, sample: Sample) {
        let order = |sample: &Sample| (sample.penalty, Reverse(sample.jumps));
        if sample.jumps > self.most_jumps {
            self.too_many = self.too_many.into_iter().chain([sample]).max_by_key(order);
        } else {
            self.few_enough = self.few_enough.into_iter().chain([sample]).min_by_key(order);
        }
    }

    /// Whether a route has come near K, or routes at close penalties lie on both sides of it. Until
    /// then the bounds are too weak to search by.
    pub fn is_close(&self) -> bool {
        let is_near = |it: Sample| {
            it.jumps.max(self.most_jumps) / NEAR_FACTOR <= it.jumps.min(self.most_jumps)
        };
        match (self.too_many, self.few_enough) {
            (Some(low), Some(high)) => {
                is_near(low) || is_near(high) || high.penalty <= low.penalty + MOVE
            }
            (low, high) => low.or(high).is_some_and(is_near),
        }
    }

    /// Whether no penalty could raise `bound` by a quarter of a jump's saving, and ties are not what
    /// is in the way. No bound is above the straight line between two real routes.
    pub fn is_exhausted(&self, bound: u32) -> bool {
        let (Some(low), Some(high)) = (self.too_many, self.few_enough) else { return false };
        let saving = saving_per_jump(low, high);
        let ceiling = f64::from(high.moves) - saving * f64::from(self.most_jumps - high.jumps);
        saving > SAVING_WITHOUT_TIES && ceiling < f64::from(bound) + saving / 4.0
    }

    /// Two penalties to start from. With enough jumps to jump all the way, a jump saves little.
    pub fn first_penalties(&self, least_moves: u32, terrain: Terrain) -> [u32; 2] {
        let penalties = match terrain {
            _ if self.most_jumps >= least_moves => [0, MOVE],
            Terrain::Open => FIRST_IF_OPEN,
            Terrain::Scattered => FIRST_IF_SCATTERED,
            Terrain::Maze => {
                let saving = SAVING_IN_A_MAZE * least_moves / self.most_jumps.max(1);
                in_order([3 * MOVE, saving.saturating_mul(MOVE)])
            }
        };
        penalties.map(|penalty| self.capped(penalty))
    }

    /// Two penalties to try next, the lower first.
    pub fn next_penalties(&self) -> [u32; 2] {
        let penalties = match (self.too_many, self.few_enough) {
            (None, _) => [0, MOVE],
            (Some(low), None) => self.extrapolate(low),
            (Some(low), Some(high)) => self.interpolate(low, high),
        };
        penalties.map(|penalty| self.capped(penalty))
    }

    /// One guess for each kind of board.
    fn extrapolate(&self, low: Sample) -> [u32; 2] {
        let excess = self.log_excess(low);
        let near = whole_moves(f64::from(low.penalty) * (1.0 + GROWTH_IF_SCATTERED * excess));
        let near = near.max(low.penalty.saturating_add(MOVE));
        let far = from_log_cost(log_cost(low) + EXPONENT_IN_A_MAZE * excess + OVERSHOOT);
        [near, far.max(near.saturating_add(MOVE))]
    }

    fn interpolate(&self, low: Sample, high: Sample) -> [u32; 2] {
        let break_even = (saving_per_jump(low, high) * f64::from(MOVE)).round() as u32;
        let part = self.log_excess(low) / (self.log_excess(low) - self.log_excess(high));
        let aimed = log_cost(low) + part * (log_cost(high) - log_cost(low));
        if high.penalty > low.penalty + WIDE_BRACKET && from_log_cost(aimed) != break_even {
            return in_order([break_even, from_log_cost(aimed)]);
        }

        // In a narrow bracket, `break_even` leans towards the route that is further from K.
        let aimed = (aimed.exp() - f64::from(MOVE)) as u32;
        let is_inside = low.penalty < break_even && break_even < high.penalty;
        if is_inside && aimed.abs_diff(break_even) > MOVE / 4 {
            return in_order([aimed, aimed.midpoint(break_even)]);
        }

        // Many routes tie at the best penalty. A hair below it, the bound also knows the most jumps
        // that such a route can still use, and a hair above it the fewest.
        if break_even >= high.penalty && high.penalty > low.penalty {
            [break_even - 1, break_even]
        } else {
            [break_even, break_even.saturating_add(1)]
        }
    }

    /// The logarithm of a route's jumps over K. Those that no route can do without do not respond
    /// to the penalty, so they are left out.
    fn log_excess(&self, sample: Sample) -> f64 {
        let log_spare = |jumps: u32| f64::from(jumps.saturating_sub(self.fewest_jumps) + 1).ln();
        log_spare(sample.jumps) - log_spare(self.most_jumps)
    }

    /// So that the cost of a route within K jumps fits in 32 bits.
    fn capped(&self, penalty: u32) -> u32 {
        penalty.min(i32::MAX as u32 / (self.most_jumps + 1))
    }
}

/// In moves, between a route with too many jumps and one with few enough.
fn saving_per_jump(low: Sample, high: Sample) -> f64 {
    (f64::from(high.moves) - f64::from(low.moves)) / f64::from(low.jumps - high.jumps)
}

/// The logarithm of what a jump cost.
fn log_cost(sample: Sample) -> f64 {
    f64::from(sample.penalty + MOVE).ln()
}

fn from_log_cost(log_cost: f64) -> u32 {
    whole_moves(log_cost.exp() - f64::from(MOVE))
}

/// Whole moves keep the runs of a pass few and long.
fn whole_moves(penalty: f64) -> u32 {
    ((penalty / f64::from(MOVE)).round() as u32).saturating_mul(MOVE)
}

fn in_order([one, other]: [u32; 2]) -> [u32; 2] {
    [one.min(other), one.max(other)]
}

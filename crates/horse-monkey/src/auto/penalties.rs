//! The search for the Lagrange multiplier. Any penalty gives a true bound, so nothing here can make
//! an answer wrong.
//!
//! The higher the penalty, the fewer jumps the cheapest route takes, and the best penalty is where
//! that number passes K. So it is bracketed between a route with too many jumps and one with few
//! enough. Close up, it is the penalty at which those two cost the same. From afar, the jumps follow
//! a power of the penalty closely enough to aim by, so guesses are made on a logarithmic scale.

use std::cmp::Reverse;

use super::padded_grid::PaddedGrid;
use super::relaxation::MOVE;

/// On open ground a jump saves two moves. In a maze, the best K jumps each save about this many
/// times a Kth of the way across the board.
const SAVING: u32 = 2;
/// The power of its excess of jumps by which a route's penalty must grow. Where a jump saves little
/// it is far lower than in a maze, so there it starts low, and grows with each guess that falls short.
const LEAST_EXPONENT: f64 = 0.1;
const MOST_EXPONENT: f64 = 1.85;
const GROWTH_OF_THE_EXPONENT: f64 = 3.0;
/// A route within this factor of K jumps gives bounds that are worth searching by.
const NEAR_FACTOR: u32 = 3;

/// A cheapest route at one penalty.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub penalty: u32,
    pub moves: u32,
    pub jumps: u32,
}

#[derive(Default)]
pub(super) struct Bracket {
    most_jumps: u32,
    fewest_jumps: u32,
    first_guess: u32,
    exponent: f64,
    tried: Vec<u32>,
    /// Of the routes that jumped too often, the nearest to K.
    too_many: Option<Sample>,
    /// Of the others, the nearest to K.
    few_enough: Option<Sample>,
}

impl Bracket {
    pub fn new(grid: &PaddedGrid, least_moves: u32, fewest_jumps: u32) -> Self {
        let most_jumps = grid.most_jumps;
        let (saving, exponent) = if most_jumps >= least_moves {
            // With enough jumps to jump all the way, one more saves little.
            (0, LEAST_EXPONENT)
        } else if grid.terrain.is_a_maze {
            (SAVING * least_moves / most_jumps.max(1), MOST_EXPONENT)
        } else {
            (SAVING, LEAST_EXPONENT)
        };
        let first_guess = saving.saturating_mul(MOVE);
        Self { most_jumps, fewest_jumps, first_guess, exponent, ..Self::default() }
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
        let is_near = |sample: Sample| {
            sample.jumps.max(self.most_jumps) / NEAR_FACTOR <= sample.jumps.min(self.most_jumps)
        };
        match (self.too_many, self.few_enough) {
            (Some(low), Some(high)) => {
                is_near(low) || is_near(high) || high.penalty <= low.penalty + MOVE
            }
            (low, high) => low.or(high).is_some_and(is_near),
        }
    }

    /// The penalty to try next. `None` if all that could help have been tried.
    pub fn next_penalty(&mut self) -> Option<u32> {
        let guesses = match (self.too_many, self.few_enough) {
            (None, None) => vec![self.first_guess],
            (Some(low), None) => vec![self.extrapolate(low).max(low.penalty.saturating_add(MOVE))],
            (None, Some(high)) => {
                vec![self.extrapolate(high).min(high.penalty.saturating_sub(MOVE))]
            }
            (Some(low), Some(high)) => self.interpolate(low, high),
        };

        // So that the cost of a route within K jumps fits in 32 bits.
        let highest = i32::MAX as u32 / (self.most_jumps + 1);
        let mut penalties = guesses.into_iter().map(|guess| guess.min(highest));
        let penalty = penalties.find(|penalty| !self.tried.contains(penalty))?;
        self.tried.push(penalty);
        Some(penalty)
    }

    fn extrapolate(&mut self, from: Sample) -> u32 {
        let aimed = from_log_cost(log_cost(from) + self.exponent * self.log_excess(from));
        self.exponent = MOST_EXPONENT.min(GROWTH_OF_THE_EXPONENT * self.exponent);
        aimed
    }

    /// The best guess first.
    fn interpolate(&self, low: Sample, high: Sample) -> Vec<u32> {
        let part = self.log_excess(low) / (self.log_excess(low) - self.log_excess(high));
        let aimed = from_log_cost(log_cost(low) + part * (log_cost(high) - log_cost(low)));
        let saving =
            (f64::from(high.moves) - f64::from(low.moves)) / f64::from(low.jumps - high.jumps);
        let break_even = (saving * f64::from(MOVE)).round() as u32;

        // Many routes tie at the best penalty. A hair below it, the bound also knows the most jumps
        // that such a route can still use, and a hair above it the fewest.
        let mut guesses =
            Vec::from_iter((low.penalty < aimed && aimed < high.penalty).then_some(aimed));
        guesses.extend([break_even, break_even.saturating_add(1), break_even.saturating_sub(1)]);
        guesses
    }

    /// The logarithm of a route's jumps over K. Those that no route can do without do not respond
    /// to the penalty, so they are left out.
    fn log_excess(&self, sample: Sample) -> f64 {
        let log_spare = |jumps: u32| f64::from(jumps.saturating_sub(self.fewest_jumps) + 1).ln();
        log_spare(sample.jumps) - log_spare(self.most_jumps)
    }
}

/// The logarithm of what a jump cost.
fn log_cost(sample: Sample) -> f64 {
    f64::from(sample.penalty + MOVE).ln()
}

/// In whole moves, which keep the runs of a pass few and long.
fn from_log_cost(log_cost: f64) -> u32 {
    let moves = log_cost.exp() / f64::from(MOVE) - 1.0;
    (moves.round() as u32).saturating_mul(MOVE)
}

//! The search for the best penalty for a jump, which is the Lagrange multiplier of the
//! [relaxation](super::relaxation). Any penalty gives a true bound, so nothing here can make an
//! answer wrong.
//!
//! The higher the penalty, the fewer jumps the cheapest route takes. The best penalty is the one at
//! which the number of jumps crosses K. So it lies between a penalty whose cheapest route has more
//! than K jumps, and a penalty whose cheapest route has at most K. When those two penalties are
//! close, the best penalty is the one at which their two routes cost the same. When they are far
//! apart, the next guess is made on a logarithmic scale, because the number of jumps is roughly
//! proportional to a power of the penalty.

use std::cmp::Reverse;

use super::padded_grid::PaddedGrid;
use super::relaxation::MOVE;

/// On open ground a jump saves this many moves. In a maze, each of the best K jumps saves about
/// this many times the distance across the board, divided by K.
const SAVING: u32 = 2;
/// If a route has r times too many jumps, the next guess multiplies the cost of a jump by r to some
/// power. In a maze that exponent is [`MOST_EXPONENT`]. Elsewhere it starts at this value, and is
/// multiplied by [`GROWTH_OF_THE_EXPONENT`] after each guess that falls short.
const LEAST_EXPONENT: f64 = 0.1;
const MOST_EXPONENT: f64 = 1.85;
const GROWTH_OF_THE_EXPONENT: f64 = 3.0;
/// The lower bounds from a penalty are strong enough to search with if its cheapest route has
/// between about `K / NEAR_FACTOR` and `K * NEAR_FACTOR` jumps.
const NEAR_FACTOR: u32 = 3;

/// The moves and jumps of a cheapest route at one penalty.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub penalty: u32,
    pub moves: u32,
    pub jumps: u32,
}

/// The samples that lie nearest to the best penalty on each side.
#[derive(Default)]
pub(super) struct Bracket {
    most_jumps: u32,
    /// No route to the goal has fewer jumps than this.
    fewest_jumps: u32,
    first_guess: u32,
    exponent: f64,
    tried: Vec<u32>,
    /// Of the samples with more than K jumps, the one with the highest penalty.
    too_many: Option<Sample>,
    /// Of the samples with at most K jumps, the one with the lowest penalty.
    few_enough: Option<Sample>,
}

impl Bracket {
    pub fn new(grid: &PaddedGrid, least_moves: u32, fewest_jumps: u32) -> Self {
        let most_jumps = grid.most_jumps;
        let (saving, exponent) = if most_jumps >= least_moves {
            // K may be enough to jump all the way, and then one more jump saves little.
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

    /// Whether the bounds are strong enough to search by: either a sample has nearly K jumps, or
    /// two samples with close penalties lie on both sides of K.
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

    /// Chooses the penalty to try next, or `None` if every penalty that could help has been tried.
    pub fn next_penalty(&mut self) -> Option<u32> {
        let guesses = match (self.too_many, self.few_enough) {
            (None, None) => vec![self.first_guess],
            (Some(low), None) => vec![self.extrapolate(low).max(low.penalty.saturating_add(MOVE))],
            (None, Some(high)) => {
                vec![self.extrapolate(high).min(high.penalty.saturating_sub(MOVE))]
            }
            (Some(low), Some(high)) => self.interpolate(low, high),
        };

        // The penalty is capped so that the cost of a route with K jumps fits in 32 bits.
        let highest = i32::MAX as u32 / (self.most_jumps + 1);
        let mut penalties = guesses.into_iter().map(|guess| guess.min(highest));
        let penalty = penalties.find(|penalty| !self.tried.contains(penalty))?;
        self.tried.push(penalty);
        Some(penalty)
    }

    /// Guesses a penalty when every sample so far lies on the same side of K as this one.
    fn extrapolate(&mut self, from: Sample) -> u32 {
        let aimed = from_log_cost(log_cost(from) + self.exponent * self.log_excess(from));
        self.exponent = MOST_EXPONENT.min(GROWTH_OF_THE_EXPONENT * self.exponent);
        aimed
    }

    /// Lists the penalties to try between a `low` and a `high` sample, the most promising first.
    fn interpolate(&self, low: Sample, high: Sample) -> Vec<u32> {
        let part = self.log_excess(low) / (self.log_excess(low) - self.log_excess(high));
        let aimed = from_log_cost(log_cost(low) + part * (log_cost(high) - log_cost(low)));
        let saving =
            (f64::from(high.moves) - f64::from(low.moves)) / f64::from(low.jumps - high.jumps);
        let break_even = (saving * f64::from(MOVE)).round() as u32;

        // Many routes have the same cost at the best penalty, so the penalties just below and just
        // above it are worth trying too. A slightly lower penalty favours the tied route with the
        // most jumps, so its bound reflects how many jumps a route can still use. A slightly higher
        // penalty favours the one with the fewest, so its bound reflects how many a route still
        // needs.
        let mut guesses =
            Vec::from_iter((low.penalty < aimed && aimed < high.penalty).then_some(aimed));
        guesses.extend([break_even, break_even.saturating_add(1), break_even.saturating_sub(1)]);
        guesses
    }

    /// The logarithm of the ratio of a `sample`'s jumps to K. No penalty can remove the
    /// `fewest_jumps` that every route needs, so that number is first subtracted from both the
    /// sample's jumps and K.
    fn log_excess(&self, sample: Sample) -> f64 {
        let log_spare = |jumps: u32| f64::from(jumps.saturating_sub(self.fewest_jumps) + 1).ln();
        log_spare(sample.jumps) - log_spare(self.most_jumps)
    }
}

/// The logarithm of the whole cost of a jump, one move and the penalty, in this `sample`.
fn log_cost(sample: Sample) -> f64 {
    f64::from(sample.penalty + MOVE).ln()
}

/// The inverse of [`log_cost`], rounded to a penalty of whole moves. Many cells then have equal
/// costs, and the relaxation settles such cells together.
fn from_log_cost(log_cost: f64) -> u32 {
    let moves = log_cost.exp() / f64::from(MOVE) - 1.0;
    (moves.round() as u32).saturating_mul(MOVE)
}

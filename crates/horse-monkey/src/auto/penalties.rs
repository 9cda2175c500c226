//! Choosing tolls. Any toll gives a true bound, so nothing here can make an answer wrong.
//!
//! The higher the toll, the fewer jumps the cheapest route takes, and the best toll is where that
//! number passes K. From afar, the jumps follow a power of the toll closely enough to aim by. Close
//! up, the best toll is the one at which the routes on either side of K cost the same.

use std::cmp::Reverse;

use super::toll::MOVE;

/// A cheapest route at one toll.
#[derive(Clone, Copy)]
pub(super) struct Bid {
    pub toll: u32,
    pub moves: u32,
    pub jumps: u32,
}

pub(super) struct Bidding {
    most_jumps: u32,
    fewest_jumps: u32,
    /// Of the routes that jumped too often, the nearest to K.
    too_many: Option<Bid>,
    /// Of the others, the nearest to K.
    few_enough: Option<Bid>,
}

impl Bidding {
    pub fn new(most_jumps: u32, fewest_jumps: u32) -> Self {
        Self { most_jumps, fewest_jumps, too_many: None, few_enough: None }
    }

    pub fn record(&mut self, bid: Bid) {
        let with = |known: Option<Bid>| known.into_iter().chain([bid]);
        if bid.jumps > self.most_jumps {
            self.too_many = with(self.too_many).max_by_key(|bid| (bid.toll, Reverse(bid.jumps)));
        } else {
            self.few_enough =
                with(self.few_enough).min_by_key(|bid| (bid.toll, Reverse(bid.jumps)));
        }
    }

    /// Whether a route has come within a factor of three of K, or routes at close tolls lie on
    /// both sides of it. Until then the bounds are too weak to search by.
    pub fn is_close(&self) -> bool {
        let is_near =
            |bid: Bid| bid.jumps.max(self.most_jumps) / 3 <= bid.jumps.min(self.most_jumps);
        match (self.too_many, self.few_enough) {
            (Some(low), Some(high)) => {
                is_near(low) || is_near(high) || high.toll <= low.toll + MOVE
            }
            (low, high) => low.or(high).is_some_and(is_near),
        }
    }

    /// Whether no toll could raise `bound` by much, and ties are not what is in the way. No toll's
    /// bound is above the straight line between two real routes.
    pub fn is_spent(&self, bound: u32) -> bool {
        let (Some(low), Some(high)) = (self.too_many, self.few_enough) else { return false };
        let per_jump =
            (f64::from(high.moves) - f64::from(low.moves)) / f64::from(low.jumps - high.jumps);
        let ceiling = f64::from(high.moves) - per_jump * f64::from(self.most_jumps - high.jumps);
        // Where a jump saves this much, few routes tie.
        per_jump > 16.0 && ceiling < f64::from(bound) + per_jump / 4.0
    }

    /// Two tolls to try next, the lower first.
    pub fn next_tolls(&self) -> [u32; 2] {
        // Jumps that no route can do without do not respond to the toll.
        let spare = |jumps: u32| f64::from(jumps - self.fewest_jumps + 1).ln();
        let excess = |bid: Bid| spare(bid.jumps) - spare(self.most_jumps);
        let scale = |bid: Bid| f64::from(bid.toll + MOVE).ln();
        // Whole tolls keep the levels of a pass few and large.
        let toll = |scale: f64| (scale.exp() / f64::from(MOVE) - 1.0).round() * f64::from(MOVE);
        let tolls = match (self.too_many, self.few_enough) {
            (None, _) => [0.0, MOVE.into()],
            (Some(low), None) => {
                // Among scattered obstacles the jumps fall off fast, and in a maze slowly.
                let near = f64::from(low.toll) * (1.0 + 0.3 * excess(low));
                let near = toll((near + f64::from(MOVE)).ln()).max((low.toll + MOVE).into());
                [near, toll(scale(low) + 1.85 * excess(low) + 0.1).max(near + f64::from(MOVE))]
            }
            (Some(low), Some(high)) => {
                let saved = f64::from(high.moves) - f64::from(low.moves);
                let even = (saved * f64::from(MOVE) / f64::from(low.jumps - high.jumps)).round();
                let part = excess(low) / (excess(low) - excess(high));
                let aimed = toll(scale(low) + part * (scale(high) - scale(low)));
                match high.toll > low.toll + 3 * MOVE && aimed != even {
                    true => [even.min(aimed), even.max(aimed)],
                    // Many routes tie at the best toll. A hair below it, the bound also knows the
                    // most jumps that such a route can still use, and a hair above it the fewest.
                    false if even >= high.toll.into() && high.toll > low.toll => [even - 1.0, even],
                    false => [even, even + 1.0],
                }
            }
        };
        tolls.map(|toll| (toll as u32).min(i32::MAX as u32 / (self.most_jumps + 1)))
    }
}

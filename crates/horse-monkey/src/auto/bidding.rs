//! Choosing tolls. Any toll gives a true bound, so nothing here can make an answer wrong.
//!
//! The higher the toll, the fewer jumps the cheapest route takes. The best toll is where that
//! number passes K, and on most boards it follows a power of the toll closely enough to aim by.

/// What the cheapest route was at one toll.
#[derive(Clone, Copy)]
pub(super) struct Bid {
    pub toll: u32,
    pub moves: u32,
    pub jumps: u32,
}

pub(super) struct Bidding {
    most_jumps: u32,
    fewest_jumps: u32,
    /// The highest toll whose route jumped too often.
    too_low: Option<Bid>,
    /// The lowest toll whose route did not.
    high_enough: Option<Bid>,
}

impl Bidding {
    pub fn new(most_jumps: u32, fewest_jumps: u32) -> Self {
        Self { most_jumps, fewest_jumps, too_low: None, high_enough: None }
    }

    pub fn record(&mut self, bid: Bid) {
        if bid.jumps > self.most_jumps {
            self.too_low = self.too_low.into_iter().chain([bid]).max_by_key(|bid| bid.toll);
        } else {
            self.high_enough = self.high_enough.into_iter().chain([bid]).min_by_key(|bid| bid.toll);
        }
    }

    /// Two tolls to try next, once one has been recorded.
    pub fn next_tolls(&self) -> [u32; 2] {
        // Jumps that no route can do without do not respond to the toll.
        let spare = |jumps: u32| f64::from(jumps - self.fewest_jumps + 1).ln();
        let scale = |bid: Bid| f64::from(bid.toll + 1).ln();
        let wanted = spare(self.most_jumps);
        let (aim, spread) = match (self.too_low, self.high_enough) {
            (Some(low), Some(high)) => {
                let part = (spare(low.jumps) - wanted) / (spare(low.jumps) - spare(high.jumps));
                let width = scale(high) - scale(low);
                (scale(low) + part.clamp(0.15, 0.85) * width, (width / 8.0).min(0.25))
            }
            (Some(low), None) => (scale(low) + 1.5 * (spare(low.jumps) - wanted) + 0.1, 0.3),
            (None, _) => return [0, 1],
        };
        let least = self.too_low.map_or(0, |bid| bid.toll);
        let most = self.high_enough.map_or(i32::MAX as u32 / (self.most_jumps + 1), |bid| bid.toll);
        let toll = |scale: f64| (scale.exp() - 1.0).round() as u32;
        let higher = toll(aim + spread).max(least + 2).min(most).max(1);
        [toll(aim - spread).max(least + 1).min(higher - 1), higher]
    }

    /// Whether other tolls could raise `bound` by much.
    pub fn can_improve(&self, bound: u32) -> bool {
        let (Some(low), Some(high)) = (self.too_low, self.high_enough) else { return true };
        // No toll's bound is above the straight line between two real routes.
        let part = f64::from(self.most_jumps - high.jumps) / f64::from(low.jumps - high.jumps);
        let ceiling = f64::from(high.moves) - part * (f64::from(high.moves) - f64::from(low.moves));
        high.toll > low.toll + 1 && ceiling > f64::from(bound)
    }
}

//! Seeded random choices. They use only the raw output of the PCG generator, which is the same in
//! every release of its crate.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn between(&mut self, range: RangeInclusive<usize>) -> usize {
        let choices = (range.end() - range.start()) as u64 + 1;
        range.start() + (self.0.next_u64() % choices) as usize
    }

    /// A number from `low` to `high`, both included. The two may be given in either order.
    pub fn within(&mut self, low: i64, high: i64) -> i64 {
        let choices = u128::from(high.abs_diff(low)) + 1;
        low.min(high).wrapping_add_unsigned((u128::from(self.0.next_u64()) % choices) as u64)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.between(0..=99) < percent
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(0..=items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.between(0..=last));
        }
    }
}

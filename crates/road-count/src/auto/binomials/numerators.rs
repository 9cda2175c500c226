//! Sums of many small products, limb by limb. A call to the big-number library for each product
//! takes twice as long as the arithmetic does.

use std::ops::Range;

use grid_io::internal::tuned::numbers::{DoubleLimb, Limb, from_limbs, limbs};

use crate::Count;

/// No coordinate, and no sum of two, has more bits.
pub(super) const BITS_PER_FACTOR: usize = 21;
const FACTORS_PER_LIMB: usize = Limb::BITS as usize / BITS_PER_FACTOR;

/// Sums of terms, each a count times some numbers in a row: one sum for each length of that row.
#[derive(Default)]
pub(super) struct Numerators {
    sums: Vec<Vec<Limb>>,
    /// The product of the latest term's numbers, kept for its memory.
    product: Vec<Limb>,
}

impl Numerators {
    pub fn add(&mut self, count: &Count, numbers: Range<usize>) {
        self.product.clear();
        self.product.push(1);
        for first in numbers.clone().step_by(FACTORS_PER_LIMB) {
            // A loop of fixed length has no branch to mispredict.
            let some = (0..FACTORS_PER_LIMB).map(|ahead| first + ahead);
            let word = some.map(|number| if number < numbers.end { number as Limb } else { 1 });
            multiply(&mut self.product, word.product());
        }

        if self.sums.len() <= numbers.len() {
            self.sums.resize(numbers.len() + 1, Vec::new());
        }
        let sum = &mut self.sums[numbers.len()];
        let count = limbs(count);
        // One limb to spare takes the carries of all terms, which are far fewer than 2³².
        let needed = count.len() + self.product.len() + 1;
        if sum.len() < needed {
            sum.resize(2 * needed, 0);
        }

        for (place, &limb) in self.product.iter().enumerate() {
            add_multiple(&mut sum[place..], count, limb);
        }
    }

    /// By the length of the row, from 0.
    pub fn totals(&self) -> Vec<Count> {
        self.sums.iter().map(|sum| from_limbs(sum)).collect()
    }
}

fn multiply(number: &mut Vec<Limb>, factor: Limb) {
    let mut carry = 0;
    for limb in number.iter_mut() {
        carry += DoubleLimb::from(*limb) * DoubleLimb::from(factor);
        *limb = carry as Limb;
        carry >>= Limb::BITS;
    }
    if carry > 0 {
        number.push(carry as Limb);
    }
}

/// Adds `number` times `factor` to `sum`, which has room for the result.
fn add_multiple(sum: &mut [Limb], number: &[Limb], factor: Limb) {
    let (low, high) = sum.split_at_mut(number.len());
    let mut carry = 0;
    for (limb, &other) in low.iter_mut().zip(number) {
        carry += DoubleLimb::from(*limb) + DoubleLimb::from(other) * DoubleLimb::from(factor);
        *limb = carry as Limb;
        carry >>= Limb::BITS;
    }

    for limb in high {
        if carry == 0 {
            break;
        }
        carry += DoubleLimb::from(*limb);
        *limb = carry as Limb;
        carry >>= Limb::BITS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_library_where_every_limb_carries() {
        let mut numerators = Numerators::default();
        let mut expected = vec![Count::default(); 65];
        for (length, numbers) in itertools::iproduct!([3, 0, 1, 9, 9, 2], [64, 0, 1, 3, 4, 7]) {
            let mut term = from_limbs(&vec![Limb::MAX; length]);
            let row = 2_000_001 - numbers..2_000_001;
            numerators.add(&term, row.clone());

            row.for_each(|number| term *= number as u64);
            expected[numbers] += &term;
            assert_eq!(numerators.totals(), expected);
        }
    }
}

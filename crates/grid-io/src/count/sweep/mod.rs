//! Counting routes across a rectangle, a diagonal at a time. Plumbing for the counting solvers.
//!
//! **Idea.** Where routes only go down and right, the cells of a diagonal (`row + col` constant) do
//! not depend on each other, so a vector updates four of them at once. Three things make big
//! numbers cheap:
//!
//! 1. A count is cut into 48-bit digits, each in a 64-bit lane. The recurrence only adds, so each
//!    *plane* of digits is swept on its own, and carries are passed on once in 16 diagonals.
//! 2. A plane is swept only where it is not zero, so a short count costs little.
//! 3. Two sweeps, one from each corner, meet in the middle. That halves the counts' length, and
//!    gives each half a thread.
//!
//! Modulo a number there is one plane, and each addition reduces.
//!
//! **Why it is correct.** The recurrence is linear, so it may be applied to each digit apart, and
//! [`Recurrence::step`] promises that no lane overflows between carries. Every route crosses the
//! middle exactly once, so the count is a sum of products of the two halves' counts.
//!
//! **Cost.** A quarter of a vector step for each cell and digit, and one product of big numbers
//! for each crossing of the middle. Memory is two diagonals.

mod front;
mod gates;
mod kernel;

use std::ops::BitAnd;

use fearless_simd::Level;
use front::Front;

use super::arithmetic::{Arithmetic, Exact, binomial_bits};
use super::{Count, Modulus};
use crate::work::{Meter, TooCostly, in_parallel};

/// A vector of counts. `&` with a gate keeps a count where the gate is open, and zeroes it where
/// it is shut.
pub trait Lanes: Copy + BitAnd<Output = Self> + std::ops::Add<Output = Self> {}

/// One half of a count: a sweep from the top left of a rectangle, with `TRACKS` counts a cell.
///
/// Cells below or to the right of the rectangle may hold anything, since nothing flows back.
pub trait Recurrence<const TRACKS: usize>: Sync {
    /// Rows and columns. Memory follows the rows, so they should be the shorter side.
    fn size(&self) -> (usize, usize);

    /// The diagonal that the sweep starts on, and which tracks hold a 1 in which row of it.
    fn start(&self) -> Start<TRACKS>;

    /// Shuts gates, which come open. Bit `i` of `gates[r]` is for the cell in row `first_row + r`
    /// on diagonal `first_diagonal + i`.
    fn shut_gates(&self, first_diagonal: usize, first_row: usize, gates: &mut [[u64; 2]]);

    /// A cell's counts, from those of its neighbours on the diagonal before and its two gates.
    ///
    /// Sixteen steps must multiply the largest count by at most 2¹⁶, on the way as well.
    fn step<V: Lanes>(left: [V; TRACKS], above: [V; TRACKS], gates: [V; 2]) -> [V; TRACKS];
}

pub struct Start<const TRACKS: usize> {
    pub diagonal: usize,
    /// Less than 4.
    pub row: usize,
    pub ones: [bool; TRACKS],
}

/// The counts that a sweep can work in.
pub trait Digits: Arithmetic {
    fn modulus(self) -> Option<Modulus>;

    /// The number with these digits, one from each plane.
    fn assemble(self, digits: impl Iterator<Item = u64>) -> Self::Number;
}

impl Digits for Exact {
    fn modulus(self) -> Option<Modulus> {
        None
    }

    fn assemble(self, digits: impl Iterator<Item = u64>) -> Count {
        const DIGIT_BYTES: usize = front::DIGIT_BITS as usize / 8;
        let mut bytes = Vec::with_capacity(DIGIT_BYTES * digits.size_hint().0);
        digits.for_each(|digit| bytes.extend_from_slice(&digit.to_le_bytes()[..DIGIT_BYTES]));
        Count::from_le_bytes(&bytes)
    }
}

impl Digits for Modulus {
    fn modulus(self) -> Option<Modulus> {
        Some(self)
    }

    fn assemble(self, mut digits: impl Iterator<Item = u64>) -> u64 {
        digits.next().unwrap_or(0)
    }
}

/// A way across the middle: a track and a row in each half, whose counts multiply.
pub type Crossing = [(usize, usize); 2];

/// The predicted work of [`count`], if routes are no more than the lattice paths.
pub fn cost(digits: impl Digits, tracks: usize, (rows, cols): (usize, usize)) -> u64 {
    let down = rows.min((rows + cols) / 4);
    let middle_bits = binomial_bits(down, (rows + cols) / 2 - down);
    // In a square, counts have half their final length on average. In a strip, nearly all of it.
    let mean_bits = middle_bits * (1.0 - 0.5 * rows as f64 / cols as f64);
    let planes = if digits.modulus().is_some() { 2.0 } else { 1.0 + mean_bits / 48.0 };
    let groups = (rows / kernel::GROUP_ROWS + 1) as f64 * cols as f64;
    let products = (rows * tracks) as u64 * product_cost(digits.words(middle_bits));
    ((groups * planes * front::step_cost(tracks)) as u64).saturating_add(products)
}

/// The work of multiplying two counts of that many words.
pub fn product_cost(words: u64) -> u64 {
    40 + (3.5 * (words as f64).powf(1.55)) as u64
}

/// Sweeps each half up to its last diagonal, and sums the products over the `crossings`.
pub fn count<const TRACKS: usize, R: Recurrence<TRACKS>, D: Digits>(
    digits: D,
    halves: [(R, usize); 2],
    crossings: &[Crossing],
    level: Level,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<D::Number, TooCostly> {
    let fronts = in_parallel(threads, 2, |half| {
        let (recurrence, last_diagonal) = &halves[half];
        Front::sweep(recurrence, *last_diagonal, digits.modulus(), level, meter)
    });
    let fronts: Vec<Front<TRACKS>> = fronts.into_iter().collect::<Result<_, _>>()?;
    let batches: Vec<&[Crossing]> = crossings.chunks(256).collect();
    let threads = if digits.modulus().is_some() { 1 } else { threads };
    let sums = in_parallel(threads, batches.len(), |batch| {
        let mut sum = D::Number::default();
        for crossing in batches[batch] {
            let [near, far] =
                [0, 1].map(|half| digits.assemble(fronts[half].digits(crossing[half])));
            digits.add(&mut sum, &digits.multiply(&near, &far));
        }
        sum
    });
    Ok(digits.sum(&sums))
}

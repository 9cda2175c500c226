//! Counting routes across a rectangle, one anti-diagonal at a time.
//!
//! **Idea.** Where routes only go down and right, the cells of an anti-diagonal (`row + col`
//! constant) do not depend on each other, so a vector updates four of them at once. Three things
//! make big numbers cheap:
//!
//! 1. A count is cut into 56-bit *limbs* (its digits), each in a 64-bit lane of a vector. The
//!    recurrence only adds, so each limb is swept on its own, and carries are passed on once in 8
//!    anti-diagonals.
//! 2. The rows are taken in *groups* of 12 or 32. Each group has only as many limbs as its counts
//!    need, so a short count costs little.
//! 3. Two sweeps, one from each corner, meet in the middle. That halves the counts' length, and
//!    gives each half a thread.
//!
//! Modulo a number there is one limb, and each addition reduces.
//!
//! A solver describes its problem as a [`Recurrence`]. Each cell has one count for each of a few
//! *states*, and two *masks*, which are single bits that say where obstacles are. A *step* moves on
//! by one anti-diagonal, and a *pass* is the 8 steps between two carries.
//!
//! **Why it is correct.** The recurrence is linear, so it may be applied to each limb apart, and
//! [`Recurrence::step`] promises that no lane overflows between carries. Every route crosses the
//! middle exactly once, so the count is a sum of products of the two halves' counts.
//!
//! **Cost.** One vector operation updates four cells, so each limb of each cell costs a quarter of
//! a vector step. Joining the halves costs one product of big numbers for each way in which a route
//! can cross the middle. Only two anti-diagonals are in memory, one for each half.
//!
//! **Memory layout.** An anti-diagonal has one cell in each row. Its counts are stored by group of
//! rows, then by limb. Within a limb the rows are dealt out across `DEPTH` vectors, here three:
//!
//! ```text
//!  rows  0-11  [ limb 0 | limb 1 ]
//!  rows 12-23  [ limb 0 | limb 1 | limb 2 ]
//!                           |
//!                  lane:   0    1    2    3
//!           vector 0    [ 21   18   15   12 ]   one such vector for each state
//!           vector 1    [ 22   19   16   13 ]
//!           vector 2    [ 23   20   17   14 ]
//! ```
//!
//! A cell's new count needs the old counts of its own row and of the row above. In this layout, the
//! rows above those of vector `i` are in the same lanes of vector `i - 1`. Only vector 0 has to get
//! them by moving values between lanes, which is slow. The group's last row is in lane 0, because
//! that row must be saved for the next group, and lane 0 is the cheapest lane to store alone.
//!
//! A limb stays in registers for a whole pass. At each step it records the group's last row, which
//! the group below needs as its row above. A group makes 8 passes before the next group starts, so
//! that it stays in the cache.

mod addition;
mod anti_diagonal;
mod kernel;

use std::ops::BitAnd;

pub use addition::Addition;
use anti_diagonal::AntiDiagonal;
use fearless_simd::Level;
use kernel::{LANES, LIMB_BITS};

use super::in_parallel;
use super::numbers::{Semiring, product_cost};
use crate::TooCostly;
use crate::internal::arithmetic::binomial_bits;
use crate::internal::work::Meter;

/// The products that join the two halves are shared among threads in batches of this many.
const BATCH: usize = 256;

/// A vector of counts. `&` with a mask keeps a count where the mask is set, and zeroes the others.
pub trait Lanes: Copy + BitAnd<Output = Self> {}

impl<V: Copy + BitAnd<Output = V>> Lanes for V {}

/// One half of a count: a sweep from the top left of a rectangle, with `STATES` counts per cell.
///
/// `DEPTH` is the number of vectors that hold one state of a group of rows. A greater `DEPTH` is
/// faster while `STATES * DEPTH` vectors, and a few more, fit in 16 registers.
///
/// Cells below or to the right of the rectangle may hold anything, since no count inside it depends
/// on them.
pub trait Recurrence<const STATES: usize, const DEPTH: usize>: Sync {
    /// For each state, whether [`step`](Self::step) reads that state's count in the cell above.
    /// Only the states that it reads are passed from one group of rows to the next.
    const READ_FROM_ABOVE: [bool; STATES];

    /// The size of the rectangle. Memory grows with the rows, so they should be the shorter side.
    fn size(&self) -> Size;

    fn start(&self) -> Start<STATES>;

    /// The anti-diagonal on which this half ends.
    fn last_diagonal(&self) -> usize;

    /// Marks the obstacles on the 64 anti-diagonals from `first_diagonal` on, by clearing bits of
    /// `masks`, which come all set. Bit `i` of each word of `masks[r]` is for the cell in row `r`
    /// on anti-diagonal `first_diagonal + i`. The sweep is faster if the first mask is seldom
    /// cleared.
    fn clear_masks(&self, first_diagonal: usize, masks: &mut [[u64; 2]]);

    /// A cell's counts, from its two masks and the counts of its neighbours one anti-diagonal back.
    ///
    /// A limb has only 8 spare bits. So within eight steps no count, and no partial sum, may grow
    /// to more than 2⁸ times the largest count before them.
    fn step<V: Lanes>(
        addition: impl Addition<V>,
        left: [V; STATES],
        above: [V; STATES],
        masks: [V; 2],
    ) -> [V; STATES];
}

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

/// The one cell that has counts on the first anti-diagonal.
pub struct Start<const STATES: usize> {
    pub diagonal: usize,
    /// The row must be less than 4, so that it lies in the first group.
    pub row: usize,
    /// Which of the cell's states have the count 1. The others have 0.
    pub ones: [bool; STATES],
}

/// The place of one count on an anti-diagonal.
#[derive(Clone, Copy)]
pub struct Entry {
    pub state: usize,
    pub row: usize,
}

/// One way for a route to cross from the start's half (`near`) to the goal's half (`far`). The
/// number of routes that cross in this way is the product of the counts at `near` and at `far`.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub near: Entry,
    pub far: Entry,
}

/// The predicted work of [`count`]. It assumes that a cell has no more routes than it would have by
/// single steps right and down with no obstacles.
pub fn cost(numbers: impl Semiring, states: usize, depth: usize, Size { rows, cols }: Size) -> u64 {
    let down = rows.min((rows + cols) / 4);
    let middle_bits = binomial_bits(down, (rows + cols) / 2 - down);

    // In a square, counts have half their final length on average. In a thin rectangle they
    // have nearly all of it.
    let mean_bits = middle_bits * (1.0 - 0.5 * rows as f64 / cols as f64);
    let limbs = match numbers.modulus() {
        Some(_) => anti_diagonal::COST_OF_REDUCING,
        None => 1.0 + mean_bits / f64::from(LIMB_BITS),
    };
    let groups = (rows / (LANES * depth) + 1) as f64 * cols as f64;
    let sweeps = (groups * limbs * anti_diagonal::step_cost(states, depth)) as u64;

    let products = (rows * states) as u64 * product_cost(numbers.words(middle_bits));
    sweeps.saturating_add(products)
}

/// Sweeps both halves, and sums the products over the `meetings`.
pub fn count<const STATES: usize, const DEPTH: usize, R: Recurrence<STATES, DEPTH>, N: Semiring>(
    numbers: N,
    halves: [R; 2],
    meetings: &[Meeting],
    level: Level,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<N::Number, TooCostly> {
    let sweep = |half: usize| AntiDiagonal::sweep(&halves[half], numbers.modulus(), level, meter);
    let middles: Vec<_> = in_parallel(threads, 2, sweep).into_iter().collect::<Result<_, _>>()?;

    let batches: Vec<&[Meeting]> = meetings.chunks(BATCH).collect();
    let threads = if numbers.modulus().is_some() { 1 } else { threads };
    let sums = in_parallel(threads, batches.len(), |batch| {
        numbers.sum(batches[batch].iter().map(|meeting| {
            let near = middles[0].count(numbers, meeting.near);
            let far = middles[1].count(numbers, meeting.far);
            numbers.multiply(&near, &far)
        }))
    });
    Ok(numbers.sum(sums.into_iter()))
}

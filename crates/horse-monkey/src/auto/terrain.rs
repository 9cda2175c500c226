//! Classifies a board, by counting its 2 × 2 squares and by sampling the surroundings of its cells.
//! Neither measure depends on whether the board is transposed. The result only guides estimates of
//! work, so nothing here can make an answer wrong.

use std::ops::Range;

use grid_io::internal::BitSet;

use super::padded_grid::REACH;

// The next three constants were measured in corridors, in mazes, and among 10% and 30% of scattered
// obstacles.
/// The work of one arrival where the processor predicts every branch.
pub(super) const WORK_IF_REGULAR: u64 = 4;
/// The work of an arrival grows by this much, multiplied by the number of wall corners per free
/// cell.
const WORK_PER_CORNER: u64 = 20;
/// The highest estimate of the work of one arrival.
const MOST_WORK: u64 = 20;
/// Branchless code is quicker once an arrival takes this much work, as it does among 20% of
/// scattered obstacles.
const LEAST_WORK_FOR_BRANCHLESS: u64 = 14;
/// A board counts as a maze if it has less than one free 2 × 2 square for this many free cells. A
/// true maze has no such square, and a board with 40% of scattered obstacles has one for every five
/// free cells.
const CELLS_PER_SQUARE_IN_A_MAZE: u64 = 16;
/// At most this many cells are sampled. A repeating pattern has far fewer different surroundings
/// than this, and random walls have far more.
const SAMPLES: usize = 2048;
/// At most one cell in this many is sampled, so that sampling does not slow a small board.
const CELLS_PER_SAMPLE: usize = 64;
/// A board whose [`novelty`] is below this range repeats a pattern, such as a slope or a ring. One
/// above the range is random, as a maze is.
const NOVELTY: Range<f64> = 0.1..0.3;

#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// The estimated work of one arrival in a sparse frontier. The more corners the walls have, the
    /// more branches are mispredicted.
    pub work_per_arrival: u64,
    /// Whether the walls have corners all over the board, in no repeating pattern.
    pub is_irregular: bool,
    /// Whether the walls have so many corners that branchless code is quicker.
    pub prefers_branchless: bool,
    /// Whether the board is irregular and all narrow passages, so that one jump can save many
    /// moves.
    pub is_a_maze: bool,
}

impl Terrain {
    /// Judges a padded grid by its `free` cells, whose rows are `stride` apart.
    pub fn of(free: &BitSet, stride: usize) -> Self {
        let (mut cells, mut corners, mut squares) = (0, 0, 0);
        for index in (0..free.bits() - stride - 1).step_by(64) {
            let [here, right, below, diagonal] =
                [0, 1, stride, stride + 1].map(|offset| free.word_from(index + offset));
            cells += u64::from(here.count_ones());
            corners += u64::from((here ^ right ^ below ^ diagonal).count_ones());
            squares += u64::from((here & right & below & diagonal).count_ones());
        }

        // The processor learns to predict a repeating pattern, so corners count only as far as the
        // walls are random.
        let randomness = (novelty(free, stride) - NOVELTY.start) / (NOVELTY.end - NOVELTY.start);
        let corners = (corners as f64 * randomness.clamp(0.0, 1.0)) as u64;
        let work = WORK_IF_REGULAR + WORK_PER_CORNER * corners / cells.max(1);
        let is_irregular = work > WORK_IF_REGULAR;
        Self {
            work_per_arrival: work.min(MOST_WORK),
            is_irregular,
            prefers_branchless: work >= LEAST_WORK_FOR_BRANCHLESS,
            is_a_maze: is_irregular && squares < cells / CELLS_PER_SQUARE_IN_A_MAZE,
        }
    }
}

/// Samples free cells, and returns the share of them whose 5 × 5 surroundings no earlier sample
/// had.
fn novelty(free: &BitSet, stride: usize) -> f64 {
    const SIDE: usize = 2 * REACH + 1;
    // This is 2⁶⁴ divided by the golden ratio. Its multiples spread evenly over the board, and fall
    // in step with no pattern of walls.
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    const HASH_BITS: u32 = 16;

    let places = free.bits() - SIDE * stride;
    let mut seen = BitSet::new(1 << HASH_BITS);
    let (mut cells, mut new) = (0_u32, 0_u32);
    for sample in 0..SAMPLES.min(places / CELLS_PER_SAMPLE) as u64 {
        let corner = ((u128::from(sample.wrapping_mul(GOLDEN)) * places as u128) >> 64) as usize;
        if !free.contains(corner + REACH * stride + REACH) {
            continue;
        }

        let mut surroundings = 0;
        for row in 0..SIDE {
            let in_row = free.word_from(corner + row * stride) % (1 << SIDE);
            surroundings = surroundings << SIDE | in_row;
        }
        let hash = surroundings.wrapping_mul(GOLDEN) >> (u64::BITS - HASH_BITS);
        cells += 1;
        new += u32::from(!seen.replace(hash as usize, true));
    }
    f64::from(new) / f64::from(cells.max(1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRng;
    use rstest::rstest;

    use super::super::padded_grid::PaddedGrid;
    use crate::{Board, Grid, Point};

    fn is_irregular(is_wall: impl FnMut(Point) -> bool) -> bool {
        let board = Board::new(Grid::from_fn(500, 500, is_wall).unwrap(), 2).unwrap();
        PaddedGrid::new(&board).terrain.is_irregular
    }

    #[rstest]
    #[case::diagonals(|cell: Point| (cell.row + cell.col) % 9 < 3)]
    #[case::slopes(|cell: Point| (2 * cell.row + cell.col) % 16 < 6)]
    #[case::zigzags(|cell: Point| (cell.col + (cell.row % 16).abs_diff(8)) % 9 < 4)]
    #[case::pillars(|cell: Point| cell.row % 3 == 1 && cell.col % 3 == 1)]
    fn a_pattern_is_regular_whatever_its_corners(#[case] is_wall: fn(Point) -> bool) {
        assert!(!is_irregular(is_wall));
    }

    #[rstest]
    fn random_walls_are_irregular(#[values(0.1, 0.4)] density: f64) {
        let mut rng = TestRng::deterministic_rng(Default::default());
        assert!(is_irregular(|_| rng.random_bool(density)));
    }
}

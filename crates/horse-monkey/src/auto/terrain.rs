//! What kind of board it is, from a count of its 2 × 2 squares. A board and its transpose are alike
//! in that. It only guides guesses, so nothing here can make an answer wrong.

use grid_io::internal::BitSet;

// The work of one arrival, measured in corridors, among 10% and 30% of obstacles, and in mazes.
const WORK_IF_REGULAR: u64 = 4;
const WORK_PER_CORNER: u64 = 20;
const MOST_WORK: u64 = 20;
/// That of 20% scattered obstacles.
const WORK_THAT_DEFEATS_BRANCHES: u64 = 14;
/// A maze has no free square. With 40% scattered obstacles there is one for five free cells.
const CELLS_PER_SQUARE_IN_A_MAZE: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// The more corners the walls have, the more branches are mispredicted.
    pub work_per_arrival: u64,
    /// Whether they have corners all over.
    pub is_broken_up: bool,
    /// Whether they have so many that it pays to do without a branch.
    pub defeats_branches: bool,
    /// Whether it is also all passages, so that a jump can save many moves.
    pub is_a_maze: bool,
}

impl Terrain {
    pub fn of(free: &BitSet, stride: usize) -> Self {
        let (mut cells, mut corners, mut squares) = (0, 0, 0);
        for index in (0..free.bits() - stride - 1).step_by(64) {
            let [a, b, c, d] =
                [0, 1, stride, stride + 1].map(|offset| free.word_from(index + offset));
            cells += u64::from(a.count_ones());
            corners += u64::from((a ^ b ^ c ^ d).count_ones());
            squares += u64::from((a & b & c & d).count_ones());
        }

        let work = WORK_IF_REGULAR + WORK_PER_CORNER * corners / cells.max(1);
        let is_broken_up = work > WORK_IF_REGULAR;
        Self {
            work_per_arrival: work.min(MOST_WORK),
            is_broken_up,
            defeats_branches: work >= WORK_THAT_DEFEATS_BRANCHES,
            is_a_maze: is_broken_up && squares < cells / CELLS_PER_SQUARE_IN_A_MAZE,
        }
    }
}

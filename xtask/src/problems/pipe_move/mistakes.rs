//! Wrong solvers: the table of three counts a cell, with one rule bent at a time.

use itertools::iproduct;

use crate::problems::{Mistake, Prediction, numbers};

const RIGHT: usize = 0;
const DIAGONAL: usize = 1;
const DOWN: usize = 2;

pub const ALL: &[Mistake] = &[
    Mistake {
        name: "diagonal-checks-too-few-cells",
        explanation: "A diagonal push needs three free cells: the new head, the one above it and the \
                      one to its left. Your solution checks only some of them.",
        variants: 4,
        model: |input, variant| {
            let checks: [&[_]; 4] =
                [&[(0, 0)], &[(0, 0), (1, 0)], &[(0, 0), (0, 1)], &[(1, 0), (0, 1)]];
            Rules { diagonal_checks: checks[variant], ..RULES }.count(input)
        },
    },
    Mistake {
        name: "right-angle-turn",
        explanation: "Your pipe turns by 90° in one push. Between pointing right and pointing down it \
                      must point diagonally.",
        variants: 3,
        model: |input, variant| {
            let sharp_turns = [[true, true], [true, false], [false, true]][variant];
            Rules { sharp_turns, ..RULES }.count(input)
        },
    },
    Mistake {
        name: "some-directions-at-goal",
        explanation: "The pipe may arrive pointing any of the three ways, and your answer leaves some \
                      out. Add up all three counts at the goal.",
        variants: 6,
        model: |input, variant| {
            Rules { counted: [1, 2, 4].map(|way| (variant + 1) & way != 0), ..RULES }.count(input)
        },
    },
    Mistake {
        name: "first-row-past-a-wall",
        explanation: "The first row is filled with 1s even past a wall. From the first wall in that \
                      row on, the count is 0.",
        variants: 2,
        model: |input, variant| Rules { first_row_ones: Some(variant == 0), ..RULES }.count(input),
    },
    Mistake {
        name: "wall-on-goal",
        explanation: "The goal itself may be a wall, and then the answer is 0. Your solution counts an \
                      arrival without checking that cell.",
        variants: 1,
        model: |input, _| Rules { checks_goal: false, ..RULES }.count(input),
    },
    Mistake {
        name: "marks-visited",
        explanation: "Your search marks positions as visited, so routes that meet are counted once. \
                      Every push sequence counts: drop the marks, or add up counts instead.",
        variants: 3,
        model: |input, variant| match variant {
            0 => Rules { most: [1, u64::MAX], ..RULES }.count(input),
            1 => Rules { most: [1, 1], ..RULES }.count(input),
            _ => Rules { most: [1, u64::MAX], marks_goal: false, ..RULES }.count(input),
        },
    },
];

#[derive(Clone, Copy)]
struct Rules {
    /// Rows up and columns left from the new head.
    diagonal_checks: &'static [(usize, usize)],
    /// Right then down, and down then right.
    sharp_turns: [bool; 2],
    counted: [bool; 3],
    /// Fills the first row with 1s, and whether that spares the walls themselves.
    first_row_ones: Option<bool>,
    checks_goal: bool,
    /// The most that a position counts for, and the most that the answer can be.
    most: [u64; 2],
    marks_goal: bool,
}

const RULES: Rules = Rules {
    diagonal_checks: &[(0, 0), (1, 0), (0, 1)],
    sharp_turns: [false; 2],
    counted: [true; 3],
    first_row_ones: None,
    checks_goal: true,
    most: [u64::MAX; 2],
    marks_goal: true,
};

impl Rules {
    fn count(self, input: &str) -> Prediction {
        let numbers = numbers(input);
        let (side, cells) = (numbers[0], &numbers[1..]);
        let is_goal = |row: usize, col: usize| row.min(col) == side - 1;
        let is_free = |row: usize, col: usize| {
            cells[row * side + col] == 0 || !self.checks_goal && is_goal(row, col)
        };
        let mut ways = vec![vec![[0_u64; 3]; side]; side];
        ways[0][1][RIGHT] = 1;
        for col in 2..side {
            ways[0][col][RIGHT] = match self.first_row_ones {
                Some(spares_walls) => u64::from(is_free(0, col) || !spares_walls),
                None => u64::from(is_free(0, col)) * ways[0][col - 1][RIGHT],
            };
        }
        for (row, col) in iproduct!(1..side, 1..side) {
            let (left, above) = (ways[row][col - 1], ways[row - 1][col]);
            let [to_down, to_right] = self.sharp_turns.map(u64::from);
            let free = u64::from(is_free(row, col));
            let clear = self.diagonal_checks.iter().all(|(up, back)| is_free(row - up, col - back));
            let most = if is_goal(row, col) && !self.marks_goal { u64::MAX } else { self.most[0] };
            ways[row][col] = [
                free * (left[RIGHT] + left[DIAGONAL] + to_right * left[DOWN]),
                u64::from(clear) * ways[row - 1][col - 1].iter().sum::<u64>(),
                free * (above[DOWN] + above[DIAGONAL] + to_down * above[RIGHT]),
            ]
            .map(|count| count.min(most));
        }
        let counted =
            (0..3).filter(|&way| self.counted[way]).map(|way| ways[side - 1][side - 1][way]);
        Prediction::number(counted.sum::<u64>().min(self.most[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_rule_bent_the_model_is_right() {
        for case in crate::test_set::generated(&super::super::PipeMove, 1, 200) {
            assert_eq!(RULES.count(&case.input), Prediction::Prints(case.expected));
        }
    }
}

//! Wrong solvers: the table of three counts per cell, with some of its rules bent.

use std::num::Wrapping;
use std::sync::LazyLock;

use itertools::iproduct;
use pipe_move::{Grid, Point};

use self::Direction::{Diagonal, Down, Right};
use crate::builtin::{Catalogued, slips};
use crate::words::Text;

/// The last shows only in a large room.
pub const FOR_LARGE_ROOMS: &[Catalogued<Slip>] = &[
    Catalogued {
        name: "diagonal-checks-too-few-cells",
        explanation: Text::new(
            "A diagonal push needs three free cells: the new head, the cell above it and the cell to \
             its left. The mistake is to check only some of them.",
            "대각선으로 밀려면 새 머리 칸, 그 위 칸, 그 왼쪽 칸이 모두 빈칸이어야 합니다. 이 세 칸 중 \
             일부만 확인하는 실수입니다.",
        ),
        variants: || {
            let checks: [&[_]; 4] = [&[HEAD], &[HEAD, ABOVE], &[HEAD, LEFT], &[ABOVE, LEFT]];
            Vec::from_iter(checks.map(Slip::DiagonalChecks))
        },
    },
    Catalogued {
        name: "right-angle-turn",
        explanation: Text::new(
            "The pipe turns by 90° in one push. Between pointing right and pointing down, it must \
             point diagonally.",
            "파이프가 한 번에 90도 도는 실수입니다. 가로와 세로 사이에는 반드시 대각선을 거쳐야 합니다.",
        ),
        variants: || {
            let turns: [&[_]; 3] =
                [&[(Right, Down), (Down, Right)], &[(Right, Down)], &[(Down, Right)]];
            Vec::from_iter(turns.map(Slip::AllowsTurns))
        },
    },
    Catalogued {
        name: "some-directions-at-goal",
        explanation: Text::new(
            "The pipe may arrive pointing any of the three ways, and the answer leaves some out. Add \
             up all three counts at the goal.",
            "도착할 때의 방향은 세 가지 모두 가능한데 일부를 빠뜨리는 실수입니다. 도착점에서 세 방향의 \
             경우의 수를 모두 더하세요.",
        ),
        variants: || {
            let ways: [&[_]; 6] = [
                &[Right],
                &[Diagonal],
                &[Down],
                &[Right, Diagonal],
                &[Right, Down],
                &[Diagonal, Down],
            ];
            Vec::from_iter(ways.map(Slip::LeavesOut))
        },
    },
    Catalogued {
        name: "first-row-past-a-wall",
        explanation: Text::new(
            "The first row is filled with 1s even past a wall. From the first wall in that row on, \
             the count is 0.",
            "첫 행을 벽 너머까지 1로 채우는 실수입니다. 첫 행에서 벽이 나온 뒤로는 모두 0이어야 합니다.",
        ),
        variants: || {
            Vec::from_iter([FirstRow::OnesOnFreeCells, FirstRow::AllOnes].map(Slip::FirstRow))
        },
    },
    Catalogued {
        name: "wall-on-goal",
        explanation: Text::new(
            "The goal itself may be a wall, and then the answer is 0. The mistake is to count an \
             arrival without checking that cell.",
            "도착점이 벽일 수도 있고, 그때 답은 0입니다. 그 칸을 확인하지 않고 도착으로 세는 실수입니다.",
        ),
        variants: || vec![Slip::IgnoresWallOnGoal],
    },
    Catalogued {
        name: "marks-visited",
        explanation: Text::new(
            "The search marks positions as visited, so routes that meet are counted once. Every \
             sequence counts: drop the marks, or add up counts instead.",
            "방문 배열 때문에 중간에 만나는 경로들을 한 번만 세는 실수입니다. 모든 방법을 세야 하므로 방문 \
             배열을 없애거나 점화식으로 경우의 수를 더하세요.",
        ),
        variants: || {
            Vec::from_iter(
                [Marks::Everywhere, Marks::ExceptGoal, Marks::AndStopsAtGoal].map(Slip::Marks),
            )
        },
    },
    Catalogued {
        name: "32-bit-count",
        explanation: Text::new(
            "The count overflows 32 bits: an empty room of 22 already has 4,345,413,252 ways. Use a \
             64-bit integer.",
            "경우의 수가 32비트 정수 범위를 넘는 실수입니다. N = 22인 빈 방의 답이 이미 4,345,413,252이므로 \
             64비트 정수(long long, long)를 쓰세요.",
        ),
        variants: || Vec::from_iter([Width::Signed32, Width::Unsigned32].map(Slip::Width)),
    },
];

/// By their numbers.
pub static SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(|| slips(FOR_LARGE_ROOMS));

pub const FOR_SMALL_ROOMS: &[Catalogued<Slip>] =
    FOR_LARGE_ROOMS.split_at(FOR_LARGE_ROOMS.len() - 1).0;

/// Rows down and columns right, from the new head.
type Offset = (isize, isize);
const HEAD: Offset = (0, 0);
const ABOVE: Offset = (-1, 0);
const LEFT: Offset = (0, -1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Right,
    Diagonal,
    Down,
}

impl Direction {
    pub const ALL: [Self; 3] = [Right, Diagonal, Down];

    pub fn arrow(self) -> char {
        match self {
            Right => '→',
            Diagonal => '↘',
            Down => '↓',
        }
    }

    /// Where the head was before a push this way.
    fn origin(self) -> Offset {
        match self {
            Right => LEFT,
            Diagonal => (-1, -1),
            Down => ABOVE,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Slip {
    DiagonalChecks(&'static [Offset]),
    AllowsTurns(&'static [(Direction, Direction)]),
    LeavesOut(&'static [Direction]),
    FirstRow(FirstRow),
    IgnoresWallOnGoal,
    Marks(Marks),
    Width(Width),
}

#[derive(Clone, Copy)]
pub enum FirstRow {
    OnesOnFreeCells,
    AllOnes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    Everywhere,
    ExceptGoal,
    AndStopsAtGoal,
}

#[derive(Clone, Copy)]
pub enum Width {
    Signed32,
    Unsigned32,
}

#[derive(Clone, Copy)]
pub struct Rules {
    diagonal_checks: &'static [Offset],
    /// By the direction before, and the direction after.
    may_turn: [[bool; 3]; 3],
    is_counted: [bool; 3],
    first_row: Option<FirstRow>,
    checks_goal: bool,
    marks: Option<Marks>,
    width: Option<Width>,
}

impl Rules {
    pub const RIGHT: Self = Self {
        diagonal_checks: &[HEAD, ABOVE, LEFT],
        may_turn: [[true, true, false], [true, true, true], [false, true, true]],
        is_counted: [true; 3],
        first_row: None,
        checks_goal: true,
        marks: None,
        width: None,
    };

    pub fn with(slips: &[Slip]) -> Self {
        let mut rules = Self::RIGHT;
        for &slip in slips {
            match slip {
                Slip::DiagonalChecks(cells) => rules.diagonal_checks = cells,
                Slip::AllowsTurns(turns) => {
                    for &(from, to) in turns {
                        rules.may_turn[from as usize][to as usize] = true;
                    }
                }
                Slip::LeavesOut(ways) => {
                    rules = ways.iter().copied().fold(rules, Self::not_counting)
                }
                Slip::FirstRow(filling) => rules.first_row = Some(filling),
                Slip::IgnoresWallOnGoal => rules.checks_goal = false,
                Slip::Marks(marks) => rules.marks = Some(marks),
                Slip::Width(width) => rules.width = Some(width),
            }
        }
        rules
    }

    pub fn not_counting(mut self, way: Direction) -> Self {
        self.is_counted[way as usize] = false;
        self
    }

    pub fn forbidding(mut self, from: Direction, to: Direction) -> Self {
        self.may_turn[from as usize][to as usize] = false;
        self
    }

    pub fn checking_only_the_head(self) -> Self {
        Self { diagonal_checks: &[HEAD], ..self }
    }

    pub fn count(self, grid: &Grid) -> i64 {
        let goal = grid.last();
        let mut ways = vec![vec![[Wrapping(0_i64); 3]; grid.cols()]; grid.rows()];
        ways[0][1][Right as usize] = Wrapping(1);

        for (head, push) in iproduct!(grid.points().skip(2), Direction::ALL) {
            let (down, right) = push.origin();
            let Some(from) = head.offset(down, right) else { continue };
            let turning =
                Direction::ALL.into_iter().filter(|&it| self.may_turn[it as usize][push as usize]);
            let arriving: Wrapping<i64> =
                turning.map(|it| ways[from.row][from.col][it as usize]).sum();

            let is_marked =
                self.marks.is_some_and(|marks| marks != Marks::ExceptGoal || head != goal);
            ways[head.row][head.col][push as usize] = match self.first_row {
                Some(FirstRow::AllOnes) if head.row == 0 => Wrapping(1),
                _ if !self.fits(grid, head, push) => Wrapping(0),
                Some(FirstRow::OnesOnFreeCells) if head.row == 0 => Wrapping(1),
                _ if is_marked => arriving.min(Wrapping(1)),
                _ => arriving,
            };
        }

        let counted = ways[goal.row][goal.col].iter().zip(self.is_counted).filter(|(_, is)| *is);
        let Wrapping(total) = counted.map(|(count, _)| count).sum();
        match self.width {
            Some(Width::Signed32) => (total as i32).into(),
            Some(Width::Unsigned32) => (total as u32).into(),
            None if self.marks == Some(Marks::AndStopsAtGoal) => total.min(1),
            None => total,
        }
    }

    fn fits(self, grid: &Grid, head: Point, push: Direction) -> bool {
        let is_free = |cell: Point| grid.is_free(cell) || !self.checks_goal && cell == grid.last();
        let checked = if push == Diagonal { self.diagonal_checks } else { &[HEAD] };
        checked.iter().all(|&(down, right)| head.offset(down, right).is_some_and(is_free))
    }
}

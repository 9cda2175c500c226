//! Wrong solvers: the table of three counts per cell, with some of its rules bent.

use std::collections::VecDeque;
use std::num::Wrapping;

use itertools::iproduct;
use pipe_move::{Grid, Point};

use self::Direction::{Diagonal, Down, Right};

/// The counts by row, column and direction.
type Table = Vec<Vec<[Wrapping<i64>; 3]>>;

/// Rows down and columns right, from the new head.
type Offset = (isize, isize);
pub const HEAD: Offset = (0, 0);
pub const ABOVE: Offset = (-1, 0);
pub const LEFT: Offset = (0, -1);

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
    /// The `cells` that it checks for a diagonal push `after` these directions.
    DiagonalChecks {
        cells: &'static [Offset],
        after: &'static [Direction],
    },
    /// A table is often filled from its third column, which rules out a turn at the start.
    AllowsTurns {
        turns: &'static [(Direction, Direction)],
        first_column: usize,
    },
    NeverTurns(Direction, Direction),
    LeavesOut(&'static [Direction]),
    FirstRow(FirstRow),
    Starts(Start),
    /// It looks for each wall so many rows and columns further on, perhaps at the start too.
    WallsShifted {
        by: isize,
        checks_start: bool,
    },
    LeavesUnread(Unread),
    IgnoresWallOnGoal,
    NeverChecksTheLastPush,
    Marks(Marks),
    /// It adds up the counts in a breadth-first search, which tries the pushes in this order.
    AddsInQueueOrder([Direction; 3]),
    Width(Width),
}

#[derive(Clone, Copy)]
pub struct Start {
    pub head: Point,
    pub pointing: Direction,
}

#[derive(Clone, Copy)]
pub struct Unread {
    pub last_row: bool,
    pub last_column: bool,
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
    start: Start,
    wall_shift: isize,
    checks_start: bool,
    unread: Unread,
    /// By the direction before.
    diagonal_checks: [&'static [Offset]; 3],
    /// By the direction before, and the direction after.
    may_turn: [[bool; 3]; 3],
    first_column: usize,
    is_counted: [bool; 3],
    first_row: Option<FirstRow>,
    checks_goal: bool,
    checks_last_push: bool,
    marks: Option<Marks>,
    queue_order: Option<[Direction; 3]>,
    width: Option<Width>,
}

impl Rules {
    pub const RIGHT: Self = Self {
        start: Start { head: Point::new(0, 1), pointing: Right },
        wall_shift: 0,
        checks_start: false,
        unread: Unread { last_row: false, last_column: false },
        diagonal_checks: [&[HEAD, ABOVE, LEFT]; 3],
        may_turn: [[true, true, false], [true, true, true], [false, true, true]],
        first_column: 0,
        is_counted: [true; 3],
        first_row: None,
        checks_goal: true,
        checks_last_push: true,
        marks: None,
        queue_order: None,
        width: None,
    };

    pub fn with(slips: &[Slip]) -> Self {
        let mut rules = Self::RIGHT;
        for &slip in slips {
            match slip {
                Slip::DiagonalChecks { cells, after } => {
                    for &before in after {
                        rules.diagonal_checks[before as usize] = cells;
                    }
                }
                Slip::AllowsTurns { turns, first_column } => {
                    rules.first_column = first_column;
                    for &(from, to) in turns {
                        rules.may_turn[from as usize][to as usize] = true;
                    }
                }
                Slip::NeverTurns(from, to) => rules = rules.forbidding(from, to),
                Slip::LeavesOut(ways) => {
                    rules = ways.iter().copied().fold(rules, Self::not_counting)
                }
                Slip::FirstRow(filling) => rules.first_row = Some(filling),
                Slip::Starts(start) => rules.start = start,
                Slip::WallsShifted { by, checks_start } => {
                    rules = Self { wall_shift: by, checks_start, ..rules }
                }
                Slip::LeavesUnread(unread) => rules.unread = unread,
                Slip::IgnoresWallOnGoal => rules.checks_goal = false,
                Slip::NeverChecksTheLastPush => rules.checks_last_push = false,
                Slip::Marks(marks) => rules.marks = Some(marks),
                Slip::AddsInQueueOrder(pushes) => rules.queue_order = Some(pushes),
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
        Self { diagonal_checks: [&[HEAD]; 3], ..self }
    }

    pub fn count(self, grid: &Grid) -> i64 {
        let goal = grid.last();
        let mut ways = vec![vec![[Wrapping(0_i64); 3]; grid.cols()]; grid.rows()];
        let Start { head: start, pointing } = self.start;
        if self.checks_start && self.sees_a_wall(grid, start) {
            return 0;
        }
        ways[start.row][start.col][pointing as usize] = Wrapping(1);
        match self.queue_order {
            Some(pushes) => self.fill_from_a_queue(grid, pushes, &mut ways),
            None => self.fill_row_by_row(grid, &mut ways),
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

    fn fill_row_by_row(self, grid: &Grid, ways: &mut Table) {
        let later = grid.points().skip_while(|&cell| cell != self.start.head).skip(1);
        for (head, push) in iproduct!(later, Direction::ALL) {
            let (down, right) = push.origin();
            let Some(from) = head.offset(down, right) else { continue };
            let mut arriving = Wrapping(0);
            for before in Direction::ALL {
                let count = ways[from.row][from.col][before as usize];
                if count != Wrapping(0) && self.allows(grid, head, before, push) {
                    arriving += count;
                }
            }

            let is_marked =
                self.marks.is_some_and(|marks| marks != Marks::ExceptGoal || head != grid.last());
            ways[head.row][head.col][push as usize] = match self.first_row {
                Some(FirstRow::AllOnes) if head.row == 0 => Wrapping(1),
                Some(FirstRow::OnesOnFreeCells) if head.row == 0 => {
                    Wrapping(i64::from(!self.sees_a_wall(grid, head)))
                }
                _ if is_marked => arriving.min(Wrapping(1)),
                _ => arriving,
            };
        }
    }

    /// A state passes its count on once, though a longer sequence may add to it later.
    fn fill_from_a_queue(self, grid: &Grid, pushes: [Direction; 3], ways: &mut Table) {
        let mut queue = VecDeque::from([(self.start.head, self.start.pointing)]);
        while let Some((from, pointing)) = queue.pop_front() {
            let arriving = ways[from.row][from.col][pointing as usize];
            for push in pushes {
                let (up, left) = push.origin();
                let Some(head) = from.offset(-up, -left).filter(|&it| grid.contains(it)) else {
                    continue;
                };
                if !self.allows(grid, head, pointing, push) {
                    continue;
                }

                let count = &mut ways[head.row][head.col][push as usize];
                if *count == Wrapping(0) {
                    queue.push_back((head, push));
                }
                *count += arriving;
            }
        }
    }

    /// Whether a pipe that pointed `before` may be pushed so that its head comes to `head`.
    fn allows(&self, grid: &Grid, head: Point, before: Direction, push: Direction) -> bool {
        if !self.may_turn[before as usize][push as usize] || head.col < self.first_column {
            return false;
        }
        if head == grid.last() && !self.checks_last_push {
            return true;
        }
        let is_free = |cell: Point| !self.sees_a_wall(grid, cell);
        let checked =
            if push == Diagonal { self.diagonal_checks[before as usize] } else { &[HEAD] };
        checked.iter().all(|&(down, right)| head.offset(down, right).is_some_and(is_free))
    }

    fn sees_a_wall(&self, grid: &Grid, cell: Point) -> bool {
        let goal = grid.last();
        let is_unread = self.unread.last_row && cell.row == goal.row
            || self.unread.last_column && cell.col == goal.col;
        if is_unread || cell == goal && !self.checks_goal {
            return false;
        }
        let looked_at = cell.offset(self.wall_shift, self.wall_shift);
        looked_at.is_some_and(|it| grid.contains(it) && !grid.is_free(it))
    }
}

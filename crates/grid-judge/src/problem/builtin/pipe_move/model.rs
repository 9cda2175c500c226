//! A model of wrong solutions. It fills the usual table, which has one count for each cell and each
//! direction of the pipe, and makes the chosen mistakes while it does so.

use std::collections::VecDeque;
use std::num::Wrapping;

use itertools::iproduct;
use pipe_move::{Grid, Point};

use self::Direction::{Diagonal, Down, Right};

/// How many sequences of pushes bring the head to each row and column, pointing in each direction.
type Table = Vec<Vec<[Wrapping<i64>; 3]>>;

/// A cell's position relative to the pipe's new head: rows down and columns right.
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

/// One way in which a solution is wrong.
#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    /// For a diagonal push `after` these directions, it checks only these `cells`.
    DiagonalChecks { cells: &'static [Offset], after: &'static [Direction] },
    /// The solution allows these `turns` of 90°. It fills its table only from `first_column` on,
    /// counted from 0. If that is 2, the pipe cannot go straight down from the start, even when the
    /// turn is allowed.
    AllowsTurns { turns: &'static [(Direction, Direction)], first_column: usize },
    /// It never pushes in the second direction after the first.
    NeverTurns(Direction, Direction),
    /// It does not count the arrivals in these directions.
    LeavesOut(&'static [Direction]),
    /// It fills the first row without following the pushes.
    FirstRow(FirstRow),
    /// It starts with the head on this cell, pointing this way.
    Starts(Point, Direction),
    /// To check a cell for a wall, the solution looks at the cell that is `by` rows below and `by`
    /// columns to the right. With `checks_start`, it prints 0 if it sees a wall at the start.
    WallsShifted { by: isize, checks_start: bool },
    /// It takes the last row, the last column or both for free cells.
    LeavesLastUnread { row: bool, column: bool },
    /// It takes the goal for a free cell.
    IgnoresWallOnGoal,
    /// It counts an arrival before it checks any cell of that push.
    NeverChecksTheLastPush,
    /// It marks states as visited, and so counts each only once.
    Marks(Marks),
    /// It adds up the counts in a breadth-first search, which tries the pushes in this order.
    AddsInQueueOrder([Direction; 3]),
    /// It counts in a signed 32-bit integer.
    Signed32,
    /// It counts in an unsigned 32-bit integer.
    Unsigned32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FirstRow {
    OnesOnFreeCells,
    AllOnes,
}

/// Which states a solution marks as visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    Everywhere,
    ExceptGoal,
    AndStopsAtGoal,
}

/// What a solution with these `variants` prints for the `grid`. If `variants` is empty, the result
/// is the right count.
pub fn count(grid: &Grid, variants: &[Variant]) -> i64 {
    let (mut start, mut pointing, mut queue_order) = (Point::new(0, 1), Right, None);
    let mut counted = Direction::ALL.to_vec();
    let mut checks_start = false;
    for &variant in variants {
        match variant {
            Variant::Starts(head, direction) => (start, pointing) = (head, direction),
            Variant::AddsInQueueOrder(pushes) => queue_order = Some(pushes),
            Variant::LeavesOut(ways) => counted.retain(|way| !ways.contains(way)),
            Variant::WallsShifted { checks_start: checks, .. } => checks_start = checks,
            _ => {}
        }
    }
    let model = Model { grid, variants };
    if checks_start && model.sees_a_wall(start) {
        return 0;
    }

    let mut ways = vec![vec![[Wrapping(0_i64); 3]; grid.cols()]; grid.rows()];
    ways[start.row][start.col][pointing as usize] = Wrapping(1);
    match queue_order {
        Some(pushes) => model.fill_from_a_queue(start, pointing, pushes, &mut ways),
        None => model.fill_row_by_row(start, &mut ways),
    }

    let arrivals = ways[grid.last().row][grid.last().col];
    let Wrapping(total) = counted.iter().map(|&way| arrivals[way as usize]).sum();
    variants.iter().fold(total, |total, variant| match variant {
        Variant::Signed32 => (total as i32).into(),
        Variant::Unsigned32 => (total as u32).into(),
        Variant::Marks(Marks::AndStopsAtGoal) => total.min(1),
        _ => total,
    })
}

struct Model<'a> {
    grid: &'a Grid,
    variants: &'a [Variant],
}

impl Model<'_> {
    fn fill_row_by_row(&self, start: Point, ways: &mut Table) {
        let later = self.grid.points().skip_while(|&cell| cell != start).skip(1);
        for (head, push) in iproduct!(later, Direction::ALL) {
            let (down, right) = push.origin();
            let Some(from) = head.offset(down, right) else { continue };
            let mut arriving = Wrapping(0);
            for before in Direction::ALL {
                let count = ways[from.row][from.col][before as usize];
                if count != Wrapping(0) && self.allows(head, before, push) {
                    arriving += count;
                }
            }
            ways[head.row][head.col][push as usize] = Wrapping(self.stored(head, arriving.0));
        }
    }

    /// The count that the solution stores when so many sequences are `arriving` at `head`.
    fn stored(&self, head: Point, arriving: i64) -> i64 {
        self.variants.iter().fold(arriving, |count, variant| match variant {
            Variant::FirstRow(FirstRow::AllOnes) if head.row == 0 => 1,
            Variant::FirstRow(FirstRow::OnesOnFreeCells) if head.row == 0 => {
                i64::from(!self.sees_a_wall(head))
            }
            Variant::Marks(Marks::ExceptGoal) if head == self.grid.last() => count,
            Variant::Marks(_) => count.min(1),
            _ => count,
        })
    }

    /// Fills `ways` by a breadth-first search, as a wrong solution does. A state is a cell with a
    /// direction. Each state adds its count to the next states only once, when it leaves the queue.
    /// So the sequences that reach the state later, with more pushes, are lost.
    fn fill_from_a_queue(
        &self,
        start: Point,
        way: Direction,
        pushes: [Direction; 3],
        ways: &mut Table,
    ) {
        let mut queue = VecDeque::from([(start, way)]);
        while let Some((from, pointing)) = queue.pop_front() {
            let arriving = ways[from.row][from.col][pointing as usize];
            for push in pushes {
                let (up, left) = push.origin();
                let Some(head) = from.offset(-up, -left) else { continue };
                if self.grid.contains(head) && self.allows(head, pointing, push) {
                    let count = &mut ways[head.row][head.col][push as usize];
                    if *count == Wrapping(0) {
                        queue.push_back((head, push));
                    }
                    *count += arriving;
                }
            }
        }
    }

    /// Whether a pipe that pointed `before` may be pushed so that its head comes to `head`.
    fn allows(&self, head: Point, before: Direction, push: Direction) -> bool {
        let mut may_turn = before == push || [before, push].contains(&Diagonal);
        let mut checked: &[Offset] = if push == Diagonal { &[HEAD, ABOVE, LEFT] } else { &[HEAD] };
        for &variant in self.variants {
            match variant {
                Variant::NeverTurns(from, to) if (from, to) == (before, push) => return false,
                Variant::AllowsTurns { first_column, .. } if head.col < first_column => {
                    return false;
                }
                Variant::AllowsTurns { turns, .. } => may_turn |= turns.contains(&(before, push)),
                Variant::DiagonalChecks { cells, after }
                    if push == Diagonal && after.contains(&before) =>
                {
                    checked = cells
                }
                _ => {}
            }
        }
        let is_unchecked =
            head == self.grid.last() && self.variants.contains(&Variant::NeverChecksTheLastPush);
        let is_free = |&(down, right): &Offset| {
            head.offset(down, right).is_some_and(|cell| !self.sees_a_wall(cell))
        };
        may_turn && (is_unchecked || checked.iter().all(is_free))
    }

    fn sees_a_wall(&self, cell: Point) -> bool {
        let goal = self.grid.last();
        let mut looked_at = Some(cell);
        for &variant in self.variants {
            match variant {
                Variant::LeavesLastUnread { row: true, .. } if cell.row == goal.row => {
                    return false;
                }
                Variant::LeavesLastUnread { column: true, .. } if cell.col == goal.col => {
                    return false;
                }
                Variant::IgnoresWallOnGoal if cell == goal => return false,
                Variant::WallsShifted { by, .. } => looked_at = cell.offset(by, by),
                _ => {}
            }
        }
        looked_at.is_some_and(|cell| self.grid.contains(cell) && !self.grid.is_free(cell))
    }
}

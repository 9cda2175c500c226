//! One input of the problem: a board, with the smaller and nearby boards that help to explain a
//! failure.

use std::fmt;
use std::sync::Arc;

use horse_monkey::{Grid, Point, ReadError};
use itertools::{Itertools, chain};

use super::mistakes::VARIANTS;
use super::search::Search;
use super::{JUMPS, Move, STEPS, generators, model, words};
use crate::problem::builtin::boards::{self, CellClaims, GridEdit};
use crate::problem::builtin::definition::picture;
use crate::problem::{
    Answer, AnyInstance, Equivalent, Instance, Lazy, Mistakes, Nearby, Neighbours, Picture,
    Pictures, Prediction, Routes,
};
use crate::support::words::{Counted, Text};

/// The search for a second route gives up after this many moves, and then claims nothing.
const MOST_MOVES_TRIED: usize = 100_000;
/// When an input is shrunk, up to this many adjacent rows or columns are also removed while K is
/// lowered by one. Those lines may be a wall that takes one jump to cross.
const WIDEST_WALL: usize = 3;

pub struct BoardInput {
    pub jumps: usize,
    pub grid: Grid,
}

impl BoardInput {
    pub fn any(jumps: usize, grid: Grid) -> AnyInstance {
        Arc::new(Self { jumps, grid })
    }

    pub fn read(text: &[u8]) -> Result<AnyInstance, ReadError> {
        let board = horse_monkey::Board::read(text)?;
        Ok(Self::any(board.jumps(), board.grid().clone()))
    }

    /// The grid that a program reads if it swaps W and H: the same cells in the same order, in rows
    /// of the other length.
    pub fn with_sides_swapped(&self) -> Grid {
        let mut cells = self.grid.points().map(|cell| !self.grid.is_free(cell));
        boards::grid(self.grid.cols(), self.grid.rows(), |_| cells.next().unwrap_or(true))
    }

    fn for_solver(&self) -> Option<horse_monkey::Board> {
        horse_monkey::Board::new(self.grid.clone(), self.jumps).ok()
    }

    fn with_jumps(&self, jumps: usize) -> AnyInstance {
        Self::any(jumps, self.grid.clone())
    }

    /// The same board with as many jumps as it has cells, which no route can use up.
    fn with_unlimited_jumps(&self) -> AnyInstance {
        self.with_jumps(self.grid.rows() * self.grid.cols())
    }

    fn without_obstacles(&self) -> AnyInstance {
        Self::any(self.jumps, boards::grid(self.grid.rows(), self.grid.cols(), |_| false))
    }

    fn after(&self, fewer_jumps: usize, change: GridEdit) -> Lazy<'_> {
        Box::new(move || {
            Self::any(self.jumps.saturating_sub(fewer_jumps), change.apply(&self.grid))
        })
    }

    /// Whether the answer changes if the monkey may not make this move.
    fn needs(&self, forbidden: Move) -> bool {
        let mut search = Search::new(self);
        search.steps.retain(|&step| step != forbidden);
        search.jumps.retain(|&jump| jump != forbidden);
        search.run().is_wrong(self.solve())
    }

    /// Counts the ways to finish a route that has visited `trail`, and stops at two. `None` if the
    /// `effort` runs out first.
    fn count_routes(
        &self,
        trail: &mut Vec<Point>,
        jumps: usize,
        effort: &mut usize,
    ) -> Option<usize> {
        let here = *trail.last()?;
        if here == self.grid.last() {
            return Some(1);
        }
        *effort = effort.checked_sub(trail.len())?;

        let mut routes = 0;
        for (down, right) in chain(STEPS, JUMPS) {
            let Some(left) = jumps.checked_sub(usize::from(down * right != 0)) else { continue };
            let Some(next) = here.offset(down, right) else { continue };
            if routes < 2 && self.grid.is_free(next) && !trail.contains(&next) {
                trail.push(next);
                routes += self.count_routes(trail, left, effort)?;
                trail.pop();
            }
        }
        Some(routes)
    }

    /// The answer if no move may land on these cells.
    fn solve_avoiding(&self, is_avoided: impl Fn(Point) -> bool) -> Answer {
        let is_wall =
            |cell| cell != Point::new(0, 0) && is_avoided(cell) || !self.grid.is_free(cell);
        Self::any(self.jumps, boards::grid(self.grid.rows(), self.grid.cols(), is_wall)).solve()
    }

    /// The nearby inputs that come from a change to the whole input, such as raising K by one. Each
    /// such change gives one input, whereas changing a cell gives one input for every cell.
    fn nearby_in_one_way(&self) -> Vec<Nearby> {
        let (jumps, rows, cols) = (self.jumps, self.grid.rows(), self.grid.cols());
        let resized = |rows: usize, cols: usize| {
            Self::any(jumps, boards::resized(&self.grid, rows.max(1), cols.max(1)))
        };
        let (more, fewer) = (jumps + 1, jumps.saturating_sub(1));
        let swapped = Self::any(jumps, self.with_sides_swapped());
        vec![
            Nearby::new("K more", words::right_with_one_jump_more(more), self.with_jumps(more)),
            Nearby::new("K less", words::right_with_one_jump_less(fewer), self.with_jumps(fewer)),
            Nearby::new("no jumps", words::RIGHT_WITHOUT_JUMPS, self.with_jumps(0)),
            Nearby::new("any jumps", words::RIGHT_WITHOUT_LIMIT, self.with_unlimited_jumps()),
            Nearby::new("no obstacles", words::RIGHT_WITHOUT_OBSTACLES, self.without_obstacles()),
            Nearby::new("a row short", words::RIGHT_A_ROW_SHORT, resized(rows - 1, cols)),
            Nearby::new("a column short", words::RIGHT_A_COLUMN_SHORT, resized(rows, cols - 1)),
            Nearby::new("swapped", words::RIGHT_IF_SIDES_SWAPPED, swapped),
        ]
    }
}

impl fmt::Display for BoardInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{} {}\n{}", self.jumps, self.grid.cols(), self.grid.rows(), self.grid)
    }
}

impl Instance for BoardInput {
    fn header(&self) -> Vec<u64> {
        [self.jumps, self.grid.cols(), self.grid.rows()].map(|number| number as u64).to_vec()
    }

    fn solve(&self) -> Answer {
        let moves = self.for_solver().and_then(|board| board.fewest_moves().ok()?);
        Answer::Moves(moves.map(|moves| moves as u64))
    }

    fn reductions(&self) -> Vec<Lazy<'_>> {
        let lines = GridEdit::fewer_lines(&self.grid);
        let mut reductions = Vec::new();
        for fewer_jumps in [self.jumps, self.jumps / 2, 1] {
            reductions.push(self.after(fewer_jumps, GridEdit::ClearWalls(0..0)));
        }
        for change in chain(lines.clone(), GridEdit::fewer_walls(&self.grid)) {
            reductions.push(self.after(0, change));
        }

        // Often a jump can be removed only together with the wall that it was needed for.
        for change in lines {
            if let GridEdit::RemoveLines { rows, cols } = &change
                && rows.len() + cols.len() <= WIDEST_WALL
            {
                reductions.push(self.after(1, change));
            }
        }
        reductions
    }

    fn is_an_edge_case(&self) -> bool {
        self.grid.last() == Point::new(0, 0)
    }

    fn validate(&self) -> Result<(), Text> {
        let ends = [Point::new(0, 0), self.grid.last()];
        let are_free = ends.iter().all(|&end| self.grid.is_free(end));
        if are_free { Ok(()) } else { Err(words::END_IS_BLOCKED) }
    }
}

impl Pictures for BoardInput {
    fn summary(&self) -> Text {
        let (width, height) = (self.grid.cols(), self.grid.rows());
        match boards::walls(&self.grid).count() {
            0 => words::summary_of_open_board(width, height, self.jumps),
            count => words::summary(width, height, Counted(count, "obstacle"), self.jumps),
        }
    }

    fn picture(&self) -> Option<Picture> {
        let legend =
            if self.solve().has_route() { words::LEGEND } else { words::LEGEND_WITHOUT_ROUTE };
        Some(picture(&self.for_solver()?.show().ok()?, legend))
    }
}

impl Mistakes for BoardInput {
    fn predict(&self, numbers: &[usize]) -> Prediction {
        model::predict(self, &numbers.iter().map(|&number| VARIANTS[number]).collect_vec())
    }
}

impl Neighbours for BoardInput {
    fn nearby(&self) -> Vec<Nearby> {
        let mut nearby = self.nearby_in_one_way();
        let claims = |Point { row, col }| CellClaims {
            if_walled: words::right_if_blocked(row, col),
            if_free: words::right_if_free(row, col),
            is_ignored: words::obstacle_decides(row, col),
        };
        let instance = |grid: Grid| Self::any(self.jumps, grid);
        nearby.extend(boards::with_one_cell_flipped(&self.grid, claims, instance));
        nearby.retain(|one| one.instance.validate().is_ok());
        nearby
    }

    fn features(&self) -> Vec<Text> {
        let (width, height) = (self.grid.cols(), self.grid.rows());
        let answer = self.solve();
        let needs_all_jumps = self.with_jumps(self.jumps.saturating_sub(1)).solve() != answer;
        let features = [
            (boards::walls(&self.grid).next().is_some(), words::WITH_OBSTACLES),
            (width != height, words::NOT_SQUARE),
            (width > height, words::WIDE),
            (width < height, words::TALL),
            (width.max(height) == 1, words::ONE_CELL),
            (width.min(height) == 1, words::ONE_LINE),
            (self.with_jumps(0).solve() != answer, words::JUMP_HELPS),
            (needs_all_jumps, words::NEEDS_ALL_JUMPS),
            (self.jumps > 0 && answer.has_route() && !needs_all_jumps, words::HAS_SPARE_JUMPS),
            (self.with_unlimited_jumps().solve() != answer, words::MORE_JUMPS_HELP),
            (self.without_obstacles().solve() != answer, words::OBSTACLES_MATTER),
            (self.solve_avoiding(|cell| cell.row == 0) != answer, words::NEEDS_FIRST_ROW),
            (self.solve_avoiding(|cell| cell.col == 0) != answer, words::NEEDS_FIRST_COLUMN),
        ];
        features.into_iter().filter_map(|(holds, label)| holds.then_some(label)).collect()
    }

    fn equivalents(&self) -> Vec<Equivalent> {
        let instance = Self::any(self.jumps, self.grid.transposed());
        vec![Equivalent { claim: words::TRANSPOSING_MATTERS, instance }]
    }

    fn with_like_answers(&self) -> Vec<AnyInstance> {
        let Answer::Moves(Some(moves @ 1..)) = self.solve() else { return Vec::new() };
        let moves = moves as usize;
        let counts = [(moves, 5), (moves - 1, 1), (moves + 1, 1)].into_iter();
        counts.flat_map(|(moves, count)| generators::with_answer(moves, count)).collect()
    }
}

impl Routes for BoardInput {
    /// Changes that remove routes from the board. The first turns every cell outside one shortest
    /// route into a wall, and the next ones add fewer walls. The last lowers K by one, because a
    /// spare jump can also make another route possible.
    fn obstructions(&self) -> Vec<Lazy<'_>> {
        let only_the_route: Lazy<'_> = Box::new(|| {
            let route = self.for_solver().and_then(|board| board.route().ok()?);
            let cells = route.as_ref().map_or(&[][..], |route| route.cells());
            let grid =
                boards::grid(self.grid.rows(), self.grid.cols(), |cell| !cells.contains(&cell));
            Self::any(self.jumps, grid)
        });
        let walls =
            GridEdit::more_walls(&self.grid).into_iter().map(|change| self.after(0, change));
        chain!([only_the_route], walls, [self.after(1, GridEdit::ClearWalls(0..0))]).collect()
    }

    fn has_lone_route(&self) -> bool {
        let mut effort = MOST_MOVES_TRIED;
        self.count_routes(&mut vec![Point::new(0, 0)], self.jumps, &mut effort) == Some(1)
    }

    fn needed_moves(&self) -> Vec<String> {
        let arrow = |by: isize, back: char, on: char| {
            String::from(if by < 0 { back } else { on }).repeat(by.unsigned_abs())
        };
        let needed = chain(STEPS, JUMPS).filter(|&one| self.needs(one));
        needed.map(|(down, right)| arrow(down, '↑', '↓') + &arrow(right, '←', '→')).collect()
    }
}

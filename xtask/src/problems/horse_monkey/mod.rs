//! BOJ 1600.

mod mistakes;
mod shapes;
mod workloads;

use horse_monkey::{Board, Grid};
use itertools::iproduct;

use super::boards::Cut;
use super::{Facts, Mistake, Problem, Reduction, Shape, Workload, reductions};

/// Rows down and columns right.
type Move = (isize, isize);

const STEPS: [Move; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const JUMPS: [Move; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub struct HorseMonkey;

impl Problem for HorseMonkey {
    fn facts(&self) -> Facts {
        Facts {
            name: "horse-monkey",
            number: 1600,
            seconds: 2,
            extra_time: true,
            megabytes: 256,
            textbook_methods: &["bfs"],
            usual_waste: "A depth-first search tries far too many routes, and marking a state when it \
                          leaves the queue lets it enter many times. Search breadth first, and mark on entry.",
        }
    }

    fn answer(&self, input: &str) -> Option<String> {
        let moves = Board::read_strict(input.as_bytes()).ok()?.fewest_moves().ok()?;
        Some(moves.map_or("-1".to_owned(), |moves| moves.to_string()))
    }

    fn shapes(&self) -> &'static [Shape] {
        shapes::ALL
    }

    fn reductions(&self, input: &str) -> Vec<Reduction> {
        let Ok(board) = input.parse::<Board>() else { return Vec::new() };
        let (jumps, grid) = (board.jumps(), board.grid());
        let fewer_jumps = [jumps, jumps / 2, 1].map(|fewer| (fewer, Cut::Walls(0..0)));
        let cuts = Cut::of_lines(grid).into_iter().chain(Cut::of_walls(grid)).map(|cut| (0, cut));
        // A jump can often go only together with the wall that it was needed for.
        let narrow =
            |cut: &Cut| matches!(cut, Cut::Lines(rows, cols) if rows.len() + cols.len() <= 3);
        let with_a_jump = iproduct!([1], Cut::of_lines(grid).into_iter().filter(narrow));
        let edits: Vec<(usize, Cut)> =
            fewer_jumps.into_iter().chain(cuts).chain(with_a_jump).collect();
        reductions(board, edits, |board, (fewer, cut)| {
            text(board.jumps().saturating_sub(*fewer), &cut.apply(board.grid()))
        })
    }

    fn mistakes(&self) -> &'static [Mistake] {
        mistakes::ALL
    }

    fn draw(&self, input: &str) -> Option<String> {
        Some(input.parse::<Board>().ok()?.show().ok()?.to_string())
    }

    fn workloads(&self) -> &'static [Workload] {
        workloads::ALL
    }
}

fn text(jumps: usize, grid: &Grid) -> String {
    format!("{jumps}\n{} {}\n{grid}", grid.cols(), grid.rows())
}

//! BOJ 17070.

mod mistakes;
mod shapes;

use itertools::iproduct;
use pipe_move::{Grid, Room};

use super::boards::{Cut, runs, scattered_with_clear_ends};
use super::{Facts, Mistake, Problem, Reduction, Shape, Workload, reductions};

pub struct PipeMove;

impl Problem for PipeMove {
    fn facts(&self) -> Facts {
        Facts {
            name: "pipe-move",
            number: 17070,
            seconds: 1,
            extra_time: false,
            megabytes: 512,
            textbook_methods: &["dfs", "dp"],
            usual_waste: "A search that follows every route, by recursion or with a queue, makes \
                          millions of moves even when the answer is 0. Three counts a cell take a few hundred.",
        }
    }

    fn answer(&self, input: &str) -> Option<String> {
        Some(Room::read_strict(input.as_bytes()).ok()?.count().ok()?.to_string())
    }

    fn shapes(&self) -> &'static [Shape] {
        shapes::ALL
    }

    fn reductions(&self, input: &str) -> Vec<Reduction> {
        let Ok(room) = input.parse::<Room>() else { return Vec::new() };
        // A room stays square, so rows and columns go together.
        let side = room.grid().rows();
        let blocks = runs(side).filter(|run| run.len() > 1).map(|run| Cut::Lines(run.clone(), run));
        let pairs =
            iproduct!(0..side, 0..side).map(|(row, col)| Cut::Lines(row..row + 1, col..col + 1));
        let cuts: Vec<Cut> = blocks.chain(Cut::of_walls(room.grid())).chain(pairs).collect();
        reductions(room, cuts, |room, cut| text(&cut.apply(room.grid())))
    }

    fn mistakes(&self) -> &'static [Mistake] {
        mistakes::ALL
    }

    fn draw(&self, input: &str) -> Option<String> {
        Some(input.parse::<Room>().ok()?.show().ok()?.to_string())
    }

    fn workloads(&self) -> &'static [Workload] {
        const LARGE: Workload = Workload::new("pipe-4000", "pipe_dp", 4.0, |random| {
            text(&scattered_with_clear_ends(random, 4000, 2))
        });
        const ALL: &[Workload] = &[
            Workload::new("pipe-16", "pipe_dp", 0.9, |random| {
                text(&scattered_with_clear_ends(random, 16, 5))
            }),
            LARGE,
            Workload { name: "pipe-4000-mod", modulus: Some("1000000007"), target: 2.0, ..LARGE },
        ];
        ALL
    }
}

fn text(grid: &Grid) -> String {
    format!("{}\n{grid}", grid.rows())
}

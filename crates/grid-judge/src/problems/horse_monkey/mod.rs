//! BOJ 1600.

mod board;
mod mistakes;
mod search;
mod shapes;
mod words;

use std::time::Duration;

use super::{Bound, Limits, Problem, Programs, Series, WrongProgram};

/// Rows down and columns right.
type Move = (isize, isize);

const STEPS: [Move; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const JUMPS: [Move; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const MOST_JUMPS: usize = 30;

pub static PROBLEM: Problem = Problem {
    number: 1600,
    name: "horse-monkey",
    statement: words::STATEMENT,
    limits: Limits {
        time: Duration::from_secs(2),
        has_extra_time: true,
        megabytes: 256,
        header: &[
            Bound { name: "K", range: 0..=MOST_JUMPS as u64 },
            Bound { name: "W", range: 1..=200 },
            Bound { name: "H", range: 1..=200 },
        ],
        largest_answer: None,
    },
    fixture_groups: &["sample", "judge"],
    textbook_methods: &["bfs"],
    read: board::Board::read,
    shapes: shapes::ALL,
    mistakes: mistakes::ALL,
    series: &[
        Series { conclusion: words::TIME_FOLLOWS_ROUTES, steps: shapes::ever_more_routes },
        Series { conclusion: words::TIME_FOLLOWS_BOARD, steps: shapes::ever_larger },
        Series { conclusion: words::TIME_FOLLOWS_JUMPS, steps: shapes::ever_more_jumps },
    ],
    programs: Some(Programs {
        validator: include_str!("../../../programs/horse-monkey/validate.cpp"),
        accepted: include_str!("../../../programs/horse-monkey/accepted.cpp"),
        wrong: &[
            WrongProgram {
                name: "one-visited-flag",
                right: "visited[next.row][next.col][next.jumps]",
                wrong: "visited[next.row][next.col][0]",
            },
            WrongProgram {
                name: "w-and-h-swapped",
                right: ">> width >> height",
                wrong: ">> height >> width",
            },
        ],
    }),
};

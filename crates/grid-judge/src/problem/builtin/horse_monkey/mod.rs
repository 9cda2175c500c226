//! BOJ 1600: the fewest moves across a board, of which at most K are a knight's jumps.

mod board;
mod generators;
mod mistakes;
mod model;
mod search;
mod words;

use std::time::Duration;

use super::definition::baekjoon_limits;
use super::{Catalogued, Definition, Programs, TypedSeries, WrongProgram};
use crate::support::words::Text;

/// How many rows down and columns right a step or a jump goes.
type Move = (isize, isize);

const STEPS: [Move; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const JUMPS: [Move; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const MOST_JUMPS: usize = *horse_monkey::baekjoon::JUMPS.end() as usize;

pub static PROBLEM: Definition = Definition {
    number: 1600,
    name: "horse-monkey",
    title: Text::new("The Monkey That Jumps Like a Knight", "말이 되고픈 원숭이"),
    statement: words::STATEMENT,
    resources: baekjoon_limits(Duration::from_secs(2), 256),
    fixture_groups: &["sample", "judge"],
    read: board::BoardInput::read,
    generators: generators::ALL,
    mistakes: || Catalogued::numbered(mistakes::ALL),
    series: &[
        TypedSeries { conclusion: words::TIME_FOLLOWS_ROUTES, steps: generators::ever_more_routes },
        TypedSeries { conclusion: words::TIME_FOLLOWS_BOARD, steps: generators::ever_larger },
        TypedSeries { conclusion: words::TIME_FOLLOWS_JUMPS, steps: generators::ever_more_jumps },
    ],
    programs: Programs {
        validator: program_text!("horse-monkey/validate.cpp"),
        accepted: program_text!("horse-monkey/accepted.cpp"),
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
    },
};

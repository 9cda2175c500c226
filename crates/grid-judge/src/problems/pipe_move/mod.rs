//! BOJ 17070 and 17069: one problem, with two rows of limits.

mod mistakes;
mod room;
mod shapes;
mod words;

use std::time::Duration;

use room::Room;

use super::{Bound, Limits, Problem, Programs, Series, WrongProgram};
use crate::words::Text;

pub static SMALL: Problem = Problem {
    number: 17070,
    name: "pipe-move",
    statement: words::statement(Text::new("Moving a Pipe 1", "파이프 옮기기 1")),
    limits: Limits {
        time: Duration::from_secs(1),
        has_extra_time: false,
        megabytes: 512,
        header: &[Bound { name: "N", range: 3..=16 }],
        largest_answer: Some(1_000_000),
    },
    fixture_groups: &["sample", "judge"],
    textbook_methods: &["dfs", "dp"],
    read: Room::read,
    shapes: shapes::FOR_SMALL_ROOMS,
    mistakes: mistakes::FOR_SMALL_ROOMS,
    series: &[Series { conclusion: words::TIME_FOLLOWS_ROUTES, steps: shapes::ever_more_routes }],
    programs: Some(PROGRAMS),
};

pub static LARGE: Problem = Problem {
    number: 17069,
    name: SMALL.name,
    statement: words::statement(Text::new("Moving a Pipe 2", "파이프 옮기기 2")),
    limits: Limits {
        time: Duration::from_millis(500),
        header: &[Bound { name: "N", range: 3..=32 }],
        largest_answer: None,
        ..SMALL.limits
    },
    fixture_groups: &["sample", "judge", "judge-17069"],
    textbook_methods: SMALL.textbook_methods,
    read: Room::read,
    shapes: shapes::FOR_LARGE_ROOMS,
    mistakes: mistakes::FOR_LARGE_ROOMS,
    series: SMALL.series,
    programs: Some(Programs { wrong: WRONG_PROGRAMS, ..PROGRAMS }),
};

const PROGRAMS: Programs = Programs {
    validator: include_str!("../../../programs/pipe-move/validate.cpp"),
    accepted: include_str!("../../../programs/pipe-move/accepted.cpp"),
    wrong: WRONG_PROGRAMS.split_at(2).0,
};

/// The last is wrong only in a large room.
const WRONG_PROGRAMS: &[WrongProgram] = &[
    WrongProgram {
        name: "diagonal-checks-too-few-cells",
        right: "!wall[row - 1][col] && !wall[row][col - 1]",
        wrong: "!wall[row - 1][col]",
    },
    WrongProgram {
        name: "right-angle-turn",
        right: "above.down + above.diagonal",
        wrong: "above.total()",
    },
    WrongProgram { name: "32-bit-count", right: "Count = long long", wrong: "Count = unsigned" },
];

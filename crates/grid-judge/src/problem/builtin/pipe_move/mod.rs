//! BOJ 17070 and 17069, which are one problem with two sets of limits.

mod generators;
mod mistakes;
mod model;
mod room;
mod words;

use std::time::Duration;

use pipe_move::baekjoon;
use room::RoomInput;

use super::definition::baekjoon_limits;
use super::{Catalogued, Definition, Programs, TypedSeries, WrongProgram};
use crate::problem::{Bound, Resources};
use crate::support::words::Text;

pub static SMALL: Definition = Definition {
    number: 17070,
    name: "pipe-move",
    title: Text::new("Moving a Pipe 1", "파이프 옮기기 1"),
    statement: words::statement(
        &[Bound { name: "N", range: baekjoon::SIDE }],
        Some(baekjoon::LARGEST_ANSWER),
    ),
    resources: Resources { has_extra_time: false, ..baekjoon_limits(Duration::from_secs(1), 512) },
    fixture_groups: &["sample", "judge"],
    read: RoomInput::read,
    generators: generators::FOR_SMALL_ROOMS,
    mistakes: || Catalogued::numbered(mistakes::FOR_SMALL_ROOMS),
    series: &[TypedSeries {
        conclusion: words::TIME_FOLLOWS_ROUTES,
        steps: generators::ever_more_routes,
    }],
    programs: PROGRAMS,
};

pub static LARGE: Definition = Definition {
    number: 17069,
    name: SMALL.name,
    title: Text::new("Moving a Pipe 2", "파이프 옮기기 2"),
    statement: words::statement(&[Bound { name: "N", range: 3..=32 }], None),
    resources: Resources { time: Duration::from_millis(500), ..SMALL.resources },
    fixture_groups: &["sample", "judge", "judge-17069"],
    read: RoomInput::read,
    generators: generators::FOR_LARGE_ROOMS,
    mistakes: || Catalogued::numbered(mistakes::FOR_LARGE_ROOMS),
    series: SMALL.series,
    programs: Programs { wrong: WRONG_PROGRAMS, ..PROGRAMS },
};

const PROGRAMS: Programs = Programs {
    validator: program_text!("pipe-move/validate.cpp"),
    accepted: program_text!("pipe-move/accepted.cpp"),
    wrong: WRONG_PROGRAMS.split_at(2).0,
};

/// The last of these programs is wrong only in a large room, so 17070 leaves it out.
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

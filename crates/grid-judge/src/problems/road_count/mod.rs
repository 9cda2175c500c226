//! BOJ 1577.

mod city;
mod mistakes;
mod road;
mod shapes;
mod words;

use std::time::Duration;

use super::{Bound, Limits, Problem, Programs, Series, WrongProgram};

pub static PROBLEM: Problem = Problem {
    number: 1577,
    name: "road-count",
    statement: words::STATEMENT,
    limits: Limits {
        time: Duration::from_secs(2),
        has_extra_time: true,
        megabytes: 16,
        header: &[
            Bound { name: "N", range: 1..=100 },
            Bound { name: "M", range: 1..=100 },
            Bound { name: "K", range: 0..=50 },
        ],
        largest_answer: Some(i64::MAX as u64),
    },
    fixture_groups: &["sample", "judge"],
    textbook_methods: &["dp"],
    read: city::City::read,
    shapes: shapes::ALL,
    mistakes: mistakes::ALL,
    series: &[
        Series { conclusion: words::TIME_FOLLOWS_ROUTES, steps: shapes::ever_more_routes },
        Series { conclusion: words::TIME_FOLLOWS_DEAD_ENDS, steps: shapes::ever_more_dead_ends },
    ],
    programs: Some(Programs {
        validator: include_str!("../../../programs/road-count/validate.cpp"),
        accepted: include_str!("../../../programs/road-count/accepted.cpp"),
        wrong: &[
            WrongProgram {
                name: "ends-taken-as-ordered",
                right: "closed.insert({c, d, a, b});",
                wrong: "",
            },
            WrongProgram {
                name: "32-bit-count",
                right: "Count = unsigned long long",
                wrong: "Count = unsigned",
            },
        ],
    }),
};

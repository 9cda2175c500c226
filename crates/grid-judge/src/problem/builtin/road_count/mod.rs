//! BOJ 1577: the number of shortest routes across a city in which some roads are closed.

mod city;
mod generators;
mod mistakes;
mod model;
mod road;
mod words;

use std::time::Duration;

use super::definition::baekjoon_limits;
use super::{Catalogued, Definition, Programs, TypedSeries, WrongProgram};
use crate::support::words::Text;

pub static PROBLEM: Definition = Definition {
    number: 1577,
    name: "road-count",
    title: Text::new("Counting Routes", "도로의 개수"),
    statement: words::STATEMENT,
    resources: baekjoon_limits(Duration::from_secs(2), 16),
    fixture_groups: &["sample", "judge"],
    read: city::CityInput::read,
    generators: generators::ALL,
    mistakes: || Catalogued::numbered(mistakes::ALL),
    series: &[
        TypedSeries { conclusion: words::TIME_FOLLOWS_ROUTES, steps: generators::ever_more_routes },
        TypedSeries {
            conclusion: words::TIME_FOLLOWS_DEAD_ENDS,
            steps: generators::ever_more_dead_ends,
        },
    ],
    programs: Programs {
        validator: program_text!("road-count/validate.cpp"),
        accepted: program_text!("road-count/accepted.cpp"),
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
    },
};

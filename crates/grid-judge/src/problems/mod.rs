//! The problems: their limits as data, and their inputs as types. Nothing here starts a process.

pub mod boards;
mod horse_monkey;
mod instance;
mod mistake;
mod naming;
mod pipe_move;
mod random;
mod road_count;

use std::ops::RangeInclusive;
use std::time::Duration;

use grid_io::ReadError;
pub use instance::{Answer, AnyInstance, Caveat, Equivalent, Instance, Lazy, Nearby, Picture};
use itertools::Itertools;
pub use mistake::{Mistake, Prediction, Variant};
pub use naming::in_path;
pub use random::Random;

use crate::Result;
use crate::words::{Text, errors};

/// Every problem. Where two share a crate, its name means the first.
pub static ALL: &[&Problem] =
    &[&pipe_move::SMALL, &pipe_move::LARGE, &road_count::PROBLEM, &horse_monkey::PROBLEM];

/// The problem with this crate name or BOJ number.
pub fn find(name: &str) -> Result<&'static Problem> {
    let found = ALL.iter().find(|it| it.name == name || it.number.to_string() == name);
    found.copied().ok_or_else(|| {
        let mut known = ALL.iter().map(|it| format!("{} ({})", it.name, it.number));
        errors::unknown_problem(name, known.join(", "))
    })
}

pub struct Problem {
    pub number: u32,
    /// The solver's crate, and its folder under `testdata`.
    pub name: &'static str,
    pub statement: Statement,
    pub limits: Limits,
    /// The groups of fixtures that it runs.
    pub fixture_groups: &'static [&'static str],
    /// The solver's values of `--method`, besides `auto`.
    pub textbook_methods: &'static [&'static str],
    /// Reads an input as forgivingly as the solver does.
    pub read: fn(&[u8]) -> std::result::Result<AnyInstance, ReadError>,
    /// The kinds of generated case, those that catch most for their cost first.
    pub shapes: &'static [Shape],
    pub mistakes: &'static [Mistake],
    /// Experiments on what a slow solution's time follows, the likeliest first.
    pub series: &'static [Series],
    /// What a package for another judge needs, if it can have one.
    pub programs: Option<Programs>,
}

/// In our own words. The limits are not here, but in [`Limits`].
pub struct Statement {
    pub title: Text,
    pub rules: Text,
    pub input: Text,
    pub output: Text,
    /// What usually makes a solution too slow or too large.
    pub performance_hint: Text,
}

/// What Baekjoon allowed and promised.
pub struct Limits {
    pub time: Duration,
    /// Whether slow languages got their extra time.
    pub has_extra_time: bool,
    pub megabytes: u64,
    /// One for each number of the header, in order.
    pub header: &'static [Bound],
    pub largest_answer: Option<u64>,
}

pub struct Bound {
    pub name: &'static str,
    pub range: RangeInclusive<u64>,
}

/// A kind of generated case.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    pub frequency: Frequency,
    /// What it makes is drawn again if the judge could not have given it.
    pub make: fn(&mut Random) -> AnyInstance,
}

/// A shape comes once in this many rounds through the shapes.
#[derive(Clone, Copy)]
pub enum Frequency {
    /// For a shape that costs a solution next to nothing.
    Often = 1,
    Sometimes = 4,
    /// For one that takes a slow language seconds.
    Rarely = 50,
}

/// Inputs in which one thing grows.
pub struct Series {
    /// What it means if the time grows with them.
    pub conclusion: Text,
    pub steps: fn() -> Vec<Step>,
}

pub struct Step {
    /// Such as `K = 4`.
    pub label: String,
    pub instance: AnyInstance,
}

/// C++ sources.
pub struct Programs {
    pub validator: &'static str,
    pub accepted: &'static str,
    pub wrong: &'static [WrongProgram],
}

/// The accepted program, with one text replaced, so that it gives a wrong answer.
pub struct WrongProgram {
    /// The mistake's.
    pub name: &'static str,
    pub right: &'static str,
    pub wrong: &'static str,
}

crate::words::sentences! { Text:
    out_of_range(name, value, least, most) {
        "{name} is {value}, but must be from {least} to {most}",
        "{name} 값은 {least} 이상 {most} 이하여야 하는데 {value}입니다"
    }
    answer_too_large(most) {
        "its answer is more than {most}, and the problem promises that it is not",
        "답이 {most} 이하라는 조건이 있는데, 이 입력의 답은 그보다 큽니다"
    }
}

impl Problem {
    /// The right answer, or why the judge could not have given this input.
    pub fn admit(&self, instance: &dyn Instance) -> std::result::Result<Answer, Text> {
        for (Bound { name, range }, value) in self.limits.header.iter().zip(instance.header()) {
            if !range.contains(&value) {
                return Err(out_of_range(name, value, range.start(), range.end()));
            }
        }
        if let Some(promise) = instance.broken_promise() {
            return Err(promise);
        }

        let answer = instance.solve();
        match self.limits.largest_answer {
            Some(most) if answer.number() > i128::from(most) => Err(answer_too_large(most)),
            _ => Ok(answer),
        }
    }

    /// The names that people give their input files.
    pub fn usual_input_files(&self) -> Vec<String> {
        vec!["input.txt".to_owned(), format!("{}.txt", self.number)]
    }
}

//! A built-in problem as constants.

use std::time::Duration;

use horse_monkey::{Drawing, ReadError};

use crate::problem::{
    AnyInstance, Frequency, Instance, Mistake, Picture, Random, Resources, Statement, Step,
};
use crate::support::words::Text;

/// All that the judge knows of one built-in problem.
pub struct Definition {
    pub number: u32,
    /// The solver's crate, and its folder under `testdata`.
    pub name: &'static str,
    pub title: Text,
    pub statement: Statement,
    pub resources: Resources,
    /// The folders under `testdata/<name>` whose cases it runs.
    pub(super) fixture_groups: &'static [&'static str],
    /// Reads an input as forgivingly as the solver does.
    pub read: fn(&[u8]) -> Result<AnyInstance, ReadError>,
    pub(super) generators: &'static [TypedGenerator],
    pub(super) mistakes: fn() -> Vec<Mistake>,
    /// The series of growing inputs that may explain a slow solution, the likeliest first.
    pub(super) series: &'static [TypedSeries],
    /// The programs that an export to another judge includes.
    pub programs: Programs,
}

/// A Baekjoon problem's limits, with Baekjoon's usual extra time and memory for slow languages.
pub(super) const fn baekjoon_limits(time: Duration, megabytes: u64) -> Resources {
    Resources {
        time,
        megabytes,
        output_megabytes: None,
        is_time_a_guess: false,
        has_extra_time: true,
        has_extra_memory: true,
        is_memory_in_doubt: false,
    }
}

pub(super) struct TypedGenerator {
    pub name: &'static str,
    pub about: Text,
    pub frequency: Frequency,
    /// Draws one input. If that is not valid, the caller draws again.
    pub make: fn(&mut Random) -> AnyInstance,
}

/// A series of inputs in which one quantity, such as the size of the board, grows. `conclusion` is
/// what the report says if a solution's time grows along the series.
pub(super) struct TypedSeries {
    pub conclusion: Text,
    pub steps: fn() -> Vec<Step>,
}

/// One input of a series, with a `label` such as `K = 4`.
pub(super) fn step(label: String, input: &dyn Instance) -> Step {
    Step { label, size: None, input: input.to_string() }
}

/// A known mistake. Each way in which people make the mistake is one value of `Variant`, a type
/// that each problem defines for itself.
pub(super) struct Catalogued<Variant> {
    pub name: &'static str,
    pub explanation: Text,
    pub variants: fn() -> Vec<Variant>,
}

impl<Variant> Catalogued<Variant> {
    /// The mistakes of the `catalogue`. Each variant's number is its index in [`all_variants`].
    pub fn numbered(catalogue: &[Self]) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let mut next = 0;
        for Self { name, explanation, variants } in catalogue {
            let variants = next..next + variants().len();
            next = variants.end;
            mistakes.push(Mistake { name, explanation: explanation.clone(), variants });
        }
        mistakes
    }
}

/// Every variant of every mistake.
pub(super) fn all_variants<Variant>(catalogue: &[Catalogued<Variant>]) -> Vec<Variant> {
    catalogue.iter().flat_map(|mistake| (mistake.variants)()).collect()
}

/// A solver's drawing, with `legend` in place of its last line, which is only in English.
pub(super) fn picture(drawing: &Drawing, legend: Text) -> Picture {
    let without_legend = |text: String| {
        text.trim_end().rsplit_once('\n').map_or(String::new(), |(board, _)| board.to_owned())
    };
    Picture {
        plain: without_legend(drawing.to_string()),
        coloured: without_legend(drawing.coloured()),
        legend,
    }
}

/// The C++ sources that an exported package includes.
pub struct Programs {
    pub validator: &'static str,
    pub accepted: &'static str,
    pub wrong: &'static [WrongProgram],
}

/// The accepted program, with one text replaced, so that it gives a wrong answer.
pub struct WrongProgram {
    /// The name of the mistake that the replacement makes.
    pub name: &'static str,
    pub right: &'static str,
    pub wrong: &'static str,
}

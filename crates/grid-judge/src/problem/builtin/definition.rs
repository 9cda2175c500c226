//! A built-in problem as constants.

use horse_monkey::{Drawing, ReadError};

use crate::problem::{
    AnyInstance, Frequency, Mistake, Picture, Random, Resources, Statement, Step,
};
use crate::support::words::Text;

pub struct Definition {
    pub number: u32,
    /// The solver's crate, and its folder under `testdata`.
    pub name: &'static str,
    pub title: Text,
    pub statement: Statement,
    pub resources: Resources,
    /// The groups of fixtures that it runs.
    pub(super) fixture_groups: &'static [&'static str],
    /// Reads an input as forgivingly as the solver does.
    pub read: fn(&[u8]) -> Result<AnyInstance, ReadError>,
    pub(super) generators: &'static [TypedGenerator],
    pub(super) mistakes: fn() -> Vec<Mistake>,
    /// The likeliest first.
    pub(super) series: &'static [TypedSeries],
    /// What a package for another judge needs.
    pub programs: Programs,
}

pub(super) struct TypedGenerator {
    pub name: &'static str,
    pub about: Text,
    pub frequency: Frequency,
    /// What it makes is drawn again if it is not valid.
    pub make: fn(&mut Random) -> AnyInstance,
}

pub(super) struct TypedSeries {
    pub conclusion: Text,
    pub steps: fn() -> Vec<Step>,
}

/// A mistake, with its variants as values of one problem's own type.
pub(super) struct Catalogued<Slip> {
    pub name: &'static str,
    pub explanation: Text,
    pub variants: fn() -> Vec<Slip>,
}

impl<Slip> Catalogued<Slip> {
    /// The mistakes, with each variant's place in [`slips`] for its number.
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
pub(super) fn slips<Slip>(catalogue: &[Catalogued<Slip>]) -> Vec<Slip> {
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

//! The problems that are written in Rust, and answered by our solvers. Nothing here starts a
//! process.
//!
//! Each has a catalogue of known *mistakes*. A *variant* is one way to make a mistake, and a
//! problem's *model* is a small solver that predicts what a program with some variants prints.

mod boards;
mod definition;
mod horse_monkey;
mod pipe_move;
mod read_errors;
mod road_count;
mod testdata;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use definition::{Catalogued, TypedGenerator, TypedSeries, all_variants};
pub use definition::{Definition, Programs, WrongProgram};
use itertools::Itertools;
pub use testdata::Testdata;

use crate::Result;
use crate::problem::{
    AnyInstance, Batch, Bound, Case, Draw, DropKind, Dropped, Generator, Info, Inputs, Insight,
    Instance, Origin, Problem, Random, RawInput, Reductions, Series, Typed, Validated,
};
use crate::support::cache::Key;
use crate::support::parallel::{cores, in_parallel};
use crate::support::words::{OrReason, Text, errors, sentences};

/// Every built-in problem. Two problems may share a solver crate, and so have the same `name`.
/// Looking up that name finds the one that comes first in this list.
pub static ALL: &[&Definition] =
    &[&pipe_move::SMALL, &pipe_move::LARGE, &road_count::PROBLEM, &horse_monkey::PROBLEM];

/// The most valid inputs that are drawn for one case. The first input with a route to the goal is
/// used, or the last input if none has a route. This keeps the answers 0 and −1 rare.
const TRIES_FOR_A_ROUTE: usize = 6;
const TRIES_FOR_A_VALID_INPUT: usize = 1000;

/// The problem with this crate name or Baekjoon number.
pub fn find(name: &str) -> Option<&'static Definition> {
    let is_named =
        |problem: &&Definition| problem.name == name || problem.number.to_string() == name;
    ALL.iter().copied().find(is_named)
}

pub struct Builtin {
    definition: &'static Definition,
    testdata: Testdata,
    info: Info,
    generators: Vec<Generator>,
    insight: Insight,
    stored: OnceLock<Result<Vec<Case>>>,
}

sentences! { Text:
    out_of_range(name, value, least, most) {
        "{name} is {value}, but must be from {least} to {most}",
        "{name} 값은 {least} 이상 {most} 이하여야 하는데 {value}입니다"
    }
    answer_too_large(most) {
        "its answer is more than {most}, and the problem promises that it is not",
        "답이 {most} 이하라는 조건이 있는데, 이 입력의 답은 그보다 큽니다"
    }
}

impl Builtin {
    pub fn new(definition: &'static Definition, testdata: Testdata) -> Self {
        let info = Info {
            identity: Key::of(&[&definition.number.to_le_bytes()]),
            id: definition.number.to_string(),
            number: Some(definition.number),
            name: definition.name.to_owned(),
            title: definition.title.clone(),
            link: None,
            resources: definition.resources,
            has_checker: false,
            is_from_a_library: false,
            has_one_input: false,
            unused_files: Vec::new(),
            files_for_comparing: Some(Vec::new()),
            allows_other_words: false,
            refusal: None,
        };
        let listed = |&TypedGenerator { name, ref about, frequency, .. }: &TypedGenerator| {
            Generator { name: name.to_owned(), about: about.clone(), frequency }
        };
        let generators = definition.generators.iter().map(listed).collect();
        let insight =
            Insight { statement: &definition.statement, mistakes: (definition.mistakes)() };
        Self { definition, testdata, info, generators, insight, stored: OnceLock::new() }
    }

    /// The `instance` with its answer, or why it is not valid.
    fn solved(&self, instance: AnyInstance) -> OrReason<Typed> {
        let statement = &self.definition.statement;
        for (Bound { name, range }, value) in statement.header.iter().zip(instance.header()) {
            if !range.contains(&value) {
                return Err(out_of_range(name, value, range.start(), range.end()));
            }
        }
        instance.validate()?;

        let answer = instance.solve();
        match statement.largest_answer {
            Some(most) if answer.number() > i128::from(most) => Err(answer_too_large(most)),
            _ => Ok(Typed { instance, answer }),
        }
    }

    fn draw(&self, generator: &TypedGenerator, seed: u64) -> Result<String> {
        let TypedGenerator { name, make, .. } = generator;
        let mut random = Random::new(seed);
        let draws = (0..TRIES_FOR_A_VALID_INPUT).flat_map(|_| self.solved(make(&mut random)));
        let chosen = draws.take(TRIES_FOR_A_ROUTE).find_or_last(|typed| typed.answer.has_route());
        Ok(chosen.ok_or_else(|| errors::shape_is_never_legal(name))?.instance.to_string())
    }

    fn read(&self, name: &str, origin: Origin, input: &[u8]) -> OrReason<Case> {
        let instance = (self.definition.read)(input).map_err(read_errors::in_both_languages)?;
        let typed = self.solved(instance)?;
        let plain = Case::new(name, origin, &typed.instance.to_string(), &typed.answer.to_string());
        Ok(Case { caveats: typed.instance.caveats(), typed: Some(typed), ..plain })
    }
}

impl Problem for Builtin {
    fn info(&self) -> &Info {
        &self.info
    }

    fn samples(&self) -> Result<Vec<Case>> {
        let mut cases = self.stored_cases()?.cases;
        cases.retain(|case| case.origin == Origin::Sample);
        Ok(cases)
    }

    fn stored_cases(&self) -> Result<Batch> {
        self.stored.get_or_init(|| self.testdata.cases(self)).clone().map(Batch::of)
    }

    fn validate(&self, inputs: &[RawInput<'_>], origin: Origin) -> Result<Vec<Validated>> {
        let read = |&RawInput { name, bytes }: &RawInput<'_>| {
            self.read(name, origin, bytes)
                .map_err(|reason| Dropped::new(name, DropKind::Invalid, reason))
        };
        Ok(inputs.iter().map(read).collect())
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }

    fn insight(&self) -> Option<&Insight> {
        Some(&self.insight)
    }
}

impl Inputs for Builtin {
    fn generators(&self) -> &[Generator] {
        &self.generators
    }

    fn are_cheap(&self) -> bool {
        true
    }

    fn generate(&self, draw: Draw) -> Result<OrReason<String>> {
        self.draw(&self.definition.generators[draw.generator], draw.seed).map(Ok)
    }

    fn generated_cases(&self, draws: &[Draw]) -> Result<Batch> {
        let cases = in_parallel(cores(), draws.len(), |index| {
            let Draw { generator, seed } = draws[index];
            let generator = &self.definition.generators[generator];
            let name = format!("{} (seed {seed})", generator.name);
            Ok(self.read(&name, Origin::Generated, self.draw(generator, seed)?.as_bytes()).ok())
        });
        cases.into_iter().flatten_ok().collect::<Result<_>>().map(Batch::of)
    }

    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Reductions<'a>> {
        let smaller = case.typed.iter().flat_map(|typed| typed.instance.reductions());
        Ok(Reductions { changes: <dyn Instance>::changes(smaller.collect()), is_exhaustive: true })
    }

    fn series(&self, _: &Case) -> Result<Vec<Series>> {
        let series = |series: &TypedSeries| Series {
            conclusion: series.conclusion.clone(),
            is_like_the_case: false,
            steps: (series.steps)(),
        };
        Ok(self.definition.series.iter().map(series).collect())
    }
}

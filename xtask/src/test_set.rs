//! The cases that a solution is tried on. Every one is an input that the judge could have given.

use std::fs;

use anyhow::{Context, Result, ensure};
use grid_io::work::in_parallel;
use itertools::Itertools;

use crate::fixtures::{self, Expected};
use crate::problems::{Problem, Random, Shape};
use crate::{run, workspace};

/// How many generated cases a solution that starts slowly can be given in half a minute.
pub const USUAL_COUNT: usize = 200;
/// How often a shape is drawn again, so that few cases have the answer 0 or −1.
const TRIES_FOR_A_ROUTE: usize = 6;
/// A rare shape first comes in this round, after the cheap ones have had their chance.
const FIRST_RARE_ROUND: usize = 3;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: String,
    pub expected: String,
}

impl Case {
    /// `None` unless the judge could have given `input`.
    pub fn new(problem: &dyn Problem, name: String, input: String) -> Option<Self> {
        Some(Self { name, expected: problem.answer(&input)?, input })
    }
}

/// The samples, the `judge` fixtures from small to large, then `count` generated cases.
pub fn all(problem: &dyn Problem, seed: u64, count: usize) -> Result<Vec<Case>> {
    Ok(stored(problem)?.into_iter().chain(generated(problem, seed, count)).collect())
}

pub fn stored(problem: &dyn Problem) -> Result<Vec<Case>> {
    let fixtures = fixtures::load(&workspace::testdata())?.cases.into_iter();
    let mut cases = Vec::new();
    for fixture in fixtures.filter(|it| it.owner == problem.facts().name && it.is_judge_input()) {
        let Expected::Answer(answer) = fixture.expected else { continue };
        let stem = fixture.path.file_stem().unwrap_or_default().to_string_lossy();
        let case = fs::read_to_string(&fixture.path)
            .ok()
            .and_then(|input| Case::new(problem, format!("{}/{stem}", fixture.group), input))
            .with_context(|| format!("{} does not pass --strict", fixture.path.display()))?;
        ensure!(case.expected == answer, "{} has a wrong .out file", fixture.path.display());
        cases.push(case);
    }
    let order = |case: &Case| (!case.name.starts_with("sample/"), case.input.len());
    Ok(cases.into_iter().sorted_by_key(order).collect())
}

/// Rounds through the shapes. The same seed gives the same cases, and a higher `count` only adds.
pub fn generated(problem: &dyn Problem, seed: u64, count: usize) -> Vec<Case> {
    let mut seeds = Random::new(seed);
    let round = move |round: usize| {
        let is_due =
            move |shape: &&Shape| round % shape.every == FIRST_RARE_ROUND.min(shape.every - 1);
        problem.shapes().iter().filter(is_due)
    };
    let shapes = (0..).flat_map(round).take(count);
    let orders = shapes.map(|shape| (shape, seeds.between(0..=999_999_999) as u64)).collect_vec();
    in_parallel(run::cores(), count, |index| of_shape(problem, orders[index].0, orders[index].1))
}

/// What `cargo xtask gen --shape NAME --seed N` prints.
pub fn of_shape(problem: &dyn Problem, shape: &Shape, seed: u64) -> Case {
    let mut random = Random::new(seed);
    let mut tries = 0;
    loop {
        let name = format!("shape {}, seed {seed}", shape.name);
        if let Some(case) = Case::new(problem, name, (shape.make)(&mut random)) {
            tries += 1;
            if tries == TRIES_FOR_A_ROUTE || !["0", "-1"].contains(&case.expected.as_str()) {
                return case;
            }
        }
    }
}

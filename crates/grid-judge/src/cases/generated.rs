//! Cases made from a seed.

use std::collections::HashSet;
use std::sync::Arc;

use crate::parallel::in_parallel;
use itertools::Itertools;

use super::{Case, Origin};
use crate::Result;
use crate::parallel::cores;
use crate::problems::{Problem, Random, Shape};
use crate::words::errors;

/// How many generated cases a solution that starts slowly can be given in a few seconds.
pub const USUAL_COUNT: usize = 200;

/// How often a shape is drawn again, so that few cases have the answer 0 or −1.
const TRIES_FOR_A_ROUTE: usize = 6;
const TRIES_FOR_A_LEGAL_INPUT: usize = 1000;
/// A rare shape first comes in this round, after the cheap ones have had their chance.
const FIRST_RARE_ROUND: usize = 3;
/// A problem with few inputs in all gives fewer cases than were asked for.
const MOST_DRAWS_PER_CASE: usize = 10;

/// Adds `count` cases with new inputs, in rounds through the shapes. The same seed gives the same
/// cases, and a higher `count` only adds.
pub fn extend(cases: &mut Vec<Case>, problem: &Problem, seed: u64, count: usize) -> Result<()> {
    let due_in = |round: usize| {
        problem.shapes.iter().filter(move |shape| {
            let period = shape.frequency as usize;
            round % period == FIRST_RARE_ROUND.min(period - 1)
        })
    };
    let mut seeds = Random::new(seed);
    let rounds = (0..MOST_DRAWS_PER_CASE * count).flat_map(due_in);
    let mut draws = rounds.map(|shape| (shape, seeds.between(0..=999_999_999) as u64));

    let mut inputs: HashSet<Arc<str>> = cases.iter().map(|case| case.input.clone()).collect();
    let wanted = cases.len() + count;
    loop {
        let batch = draws.by_ref().take(wanted - cases.len()).collect_vec();
        if batch.is_empty() {
            return Ok(());
        }
        for case in
            in_parallel(cores(), batch.len(), |at| of_shape(problem, batch[at].0, batch[at].1))
        {
            let case = case?;
            if inputs.insert(case.input.clone()) {
                cases.push(case);
            }
        }
    }
}

/// What `gen --shape NAME --seed N` prints.
pub fn of_shape(problem: &Problem, shape: &Shape, seed: u64) -> Result<Case> {
    let mut random = Random::new(seed);
    let draw = |_| {
        let name = format!("{} (seed {seed})", shape.name);
        Case::new(problem, name, Origin::Generated(shape.name), (shape.make)(&mut random)).ok()
    };
    let legal = (0..TRIES_FOR_A_LEGAL_INPUT).filter_map(draw).take(TRIES_FOR_A_ROUTE);
    let chosen = legal.find_or_last(|case| case.expected.has_route());
    chosen.ok_or_else(|| errors::shape_is_never_legal(shape.name))
}

//! The method `auto`. After [`pruning`] the city, it runs whichever of four algorithms its
//! [`prediction`] finds cheapest: [`sweep`], [`inclusion_exclusion`], [`series`] or
//! [`multimodular`].
//!
//! # Glossary
//!
//! - **Work** is an estimate of time, which is the same in every run.
//! - An **open route** is a shortest route that uses no closed road.
//! - A **target** is a crossing whose open routes are counted: a closed road's start, or the goal.
//! - A **term** is one product in the sum for a target: a count times a binomial coefficient.
//! - An **offset** is how far one crossing is from another along each axis.

mod binomials;
mod geometry;
mod inclusion_exclusion;
mod multimodular;
mod prediction;
mod pruning;
mod series;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use binomials::Binomials as Numbers;
use grid_io::internal::arithmetic::Exact;
use grid_io::internal::tuned::vectors::Level;
use grid_io::internal::work::Meter;
use prediction::Algorithm;
pub(crate) use pruning::pruned;

use crate::{City, TooCostly};

/// The predicted work of [`count`].
pub(crate) fn cost(city: &City, numbers: impl Numbers) -> u64 {
    prediction::cheapest(city, numbers).work
}

pub(crate) fn count<N: Numbers>(
    city: &City,
    numbers: N,
    meter: &Meter<'_>,
) -> Result<N::Number, TooCostly> {
    let plan = prediction::cheapest(city, numbers);
    let exact = match plan.algorithm {
        Algorithm::Sweep => return sweep::count(city, numbers, Level::new(), meter),
        Algorithm::ModularPairs => {
            return inclusion_exclusion::count(city, numbers, plan.work, meter);
        }
        Algorithm::ExactPairs => inclusion_exclusion::count(city, Exact, plan.work, meter),
        Algorithm::Multimodular => multimodular::count(city, plan.work, Level::new(), meter),
        Algorithm::Series => series::count(city, meter),
    };
    exact.map(|count| numbers.reduce(count))
}

//! `auto`: whichever of four algorithms its [`prediction`] finds cheapest.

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

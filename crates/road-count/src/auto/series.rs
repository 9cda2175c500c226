//! For a thin city: inclusion–exclusion with a generating function, so that no pair of closed roads
//! is ever looked at.
//!
//! **Idea.** Let u run along the city's long side and v across it. With every road open, the routes
//! from (u₀, v₀) to (u, v) are the coefficient of tᵛ in
//!
//! ```text
//! t^v₀ · (1 − t)^u₀ · (1 − t)^−(u + 1).
//! ```
//!
//! The last factor does not depend on where the routes start. So all the terms of
//! [`inclusion_exclusion`](super::inclusion_exclusion) can be added up beforehand into one
//! polynomial: 1 for the routes from the origin, less (open routes to its
//! start) · t^v₀ · (1 − t)^u₀ for each closed road that ends at (u₀, v₀). Only powers up to the
//! city's width matter.
//!
//! **Why it is correct.** The formula is valid for u₀ ≤ u, so the roads are processed in the order
//! of their starts. When the routes to (u, v) are counted, every road that is already in the
//! polynomial ends at u₀ ≤ u + 1. A road with u₀ = u + 1 must not affect the count. For such a road
//! the formula is just t^v₀, which affects the coefficient of tᵛ only if v₀ = v. The only such road
//! is the one that starts at (u, v) itself and runs along u. So of two roads that start at one
//! crossing, the one along u is processed last.
//!
//! **Cost.** For each closed road, as many multiplications as the city is wide.

use std::mem;

use grid_io::internal::arithmetic::binomial_bits;
use grid_io::internal::tuned::numbers::{Signed, magnitude, product_cost};
use grid_io::internal::work::Meter;

use crate::{City, Count, Crossing, TooCostly};

/// The work for one closed road, or for the goal.
fn work_per_road(Crossing { x, y }: Crossing) -> u64 {
    // These are fitted to timings.
    const WORK_PER_POWER: u64 = 40;
    const WORK_PER_WORD: u64 = 4;
    let words = 1 + binomial_bits(x, y) as u64 / 64;
    (x.min(y) as u64 + 1) * (WORK_PER_POWER + WORK_PER_WORD * words + product_cost(words / 2) / 2)
}

pub(crate) fn cost(city: &City) -> u64 {
    work_per_road(city.goal).saturating_mul(city.closed.len() as u64 + 1)
}

pub(crate) fn count(city: &City, meter: &Meter<'_>) -> Result<Count, TooCostly> {
    meter.predict(cost(city))?;
    let road_work = work_per_road(city.goal);

    let is_long_in_x = city.goal.x >= city.goal.y;
    let u_and_v = |Crossing { x, y }| if is_long_in_x { (x, y) } else { (y, x) };
    let mut roads =
        Vec::from_iter(city.closed_roads().map(|(start, end)| (u_and_v(start), u_and_v(end))));
    // Of two roads from one crossing, the one along u has the greater end, and so sorts last.
    roads.sort_unstable();

    let mut polynomial = vec![Signed::ZERO; u_and_v(city.goal).1 + 1];
    polynomial[0] = Signed::ONE;
    for (start, (end_u, end_v)) in roads {
        let blocked = binomial_series(open_routes(&polynomial, start), end_u as i64);
        for (coefficient, routes) in polynomial[end_v..].iter_mut().zip(blocked) {
            *coefficient -= routes;
        }
        meter.spend(road_work)?;
    }
    Ok(magnitude(open_routes(&polynomial, u_and_v(city.goal))))
}

/// The number of open routes to (`u`, `v`), which is the coefficient of tᵛ in
/// `polynomial` · (1 − t)^−(u + 1).
fn open_routes(polynomial: &[Signed], (u, v): (usize, usize)) -> Signed {
    let terms = polynomial[..=v].iter().rev().zip(binomial_series(Signed::ONE, -(u as i64 + 1)));
    terms.map(|(coefficient, routes)| coefficient * routes).sum()
}

/// The coefficients of `factor` · (1 − t)^`exponent`, from that of t⁰ on.
fn binomial_series(factor: Signed, exponent: i64) -> impl Iterator<Item = Signed> {
    (0_i64..).scan(factor, move |coefficient, power| {
        let next = &*coefficient * (power - exponent) / (power + 1);
        Some(mem::replace(coefficient, next))
    })
}
